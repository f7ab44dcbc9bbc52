//! One gateway session, over as many connections as it takes to keep it.
//!
//! serenity's shard isn't used: it swallows close codes and network errors, ignores the address to
//! resume at, and hands events over out of order. twilight-gateway's can't go through a proxy.

mod frame;
mod heartbeat;
mod logins;

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::GatewayIntents;
use serenity::constants::Opcode;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

pub use self::frame::Ending;
use self::frame::{Frame, Next};
use self::heartbeat::Heartbeat;
pub use self::logins::Logins;
use super::http::failure::Failure;
use super::http::rest::Rest;
use super::reading::wire::Event;
use game::time::{Backoff, Period};

/// After so many connections in a row that brought no event, a new session is begun.
const MOST_TRIES: u32 = 3;
/// The wait before resuming grows by this for each connection since the last event.
const RETRY_GAP: Duration = Duration::from_millis(500);
/// After so many short-lived connections in a row, the waits grow.
const PROMPT_RETRIES: u32 = 4;
const RETRIES: Backoff = Backoff::up_to(Period::seconds(32));
/// A connection must bring its first event within this, and is short-lived if it ends sooner.
const PROBATION: Duration = Duration::from_secs(30);
/// A socket whose buffer stays full for this long is dead.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);

type Socket = WebSocketStream<reqwest::Upgraded>;

pub enum Signal {
    /// `None` for an event that the arbiter has no use for.
    Event(Option<Box<Event>>),
    /// The connection broke. If the session resumes, what was missed comes first.
    Resuming,
    /// The session is over, and the next one replays nothing.
    Ended,
}

/// How a connection ended, in words for the log, and what follows.
type Break = (String, Next);

/// What Discord's READY event gives, with which to resume.
#[derive(Deserialize)]
struct Ready {
    session_id: String,
    resume_gateway_url: String,
}

pub struct Session<'a> {
    rest: &'a Rest,
    intents: GatewayIntents,
    signals: &'a mpsc::UnboundedSender<Signal>,
    /// Known once the session has begun.
    ready: Option<Ready>,
    /// The number of the last event.
    sequence: Option<u64>,
    /// Connections since the last event.
    tries: u32,
}

impl<'a> Session<'a> {
    pub fn new(
        rest: &'a Rest,
        intents: GatewayIntents,
        signals: &'a mpsc::UnboundedSender<Signal>,
    ) -> Session<'a> {
        Session { rest, intents, signals, ready: None, sequence: None, tries: 0 }
    }

    /// Runs until the session can't be resumed, and says why that is.
    pub async fn run(mut self, first_address: &str) -> (String, Ending) {
        let (mut short_lived, mut backoff) = (0, RETRIES);
        loop {
            // The last try uses the first address, in case only the resume address is down.
            self.tries += 1;
            let address = match &self.ready {
                Some(ready) if self.tries < MOST_TRIES => &ready.resume_gateway_url,
                _ => first_address,
            };
            let began = Instant::now();
            let (why, next) = match self.dial(address).await {
                Ok(socket) => self.converse(socket).await,
                Err(failure) => (failure.to_string(), Next::Resume),
            };
            match next {
                Next::Ended(ending) => return (why, ending),
                Next::Resume if self.ready.is_none() || self.tries >= MOST_TRIES => {
                    return (why, Ending::Lost);
                }
                Next::Resume => tracing::info!("resuming the gateway session, as {why}"),
            }
            self.signals.send(Signal::Resuming).ok();
            if began.elapsed() < PROBATION {
                short_lived += 1;
            } else {
                (short_lived, backoff) = (0, RETRIES);
            }
            let wait =
                if short_lived > PROMPT_RETRIES { backoff.next_wait().to_std() } else { RETRY_GAP };
            sleep(RETRY_GAP * self.tries + wait).await;
        }
    }

    async fn dial(&self, address: &str) -> Result<Socket, Failure> {
        let most = Some(frame::MOST_BYTES);
        let limits = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
        let stream = self.rest.upgrade(address).await?;
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(limits)).await)
    }

    /// Keeps one connection until it ends. It is dropped with no close frame, as a normal close
    /// would end the session too.
    async fn converse(&mut self, mut socket: Socket) -> Break {
        let (mut heartbeat, first_event_due) = (Heartbeat::default(), Instant::now() + PROBATION);
        loop {
            let reply = tokio::select! {
                // After a stall, read any ACK that has arrived before deciding that it is missing.
                biased;
                heard = socket.next() => match heard {
                    Some(Ok(message)) => self.hear(message, &mut heartbeat),
                    Some(Err(error)) => Err(resume(format!("the connection broke ({error})"))),
                    None => Err(resume("the connection broke")),
                },
                was_answered = heartbeat.due() => match was_answered {
                    true => Ok(Some(self.beat())),
                    false => Err(resume("Discord didn't answer a heartbeat")),
                },
                () = sleep_until(first_event_due), if self.tries > 0 => {
                    Err(resume("Discord sent no event"))
                }
            };
            let sent = match reply {
                Ok(Some(payload)) => send(&mut socket, &payload).await,
                other => other.map(drop),
            };
            if let Err(broken) = sent {
                return broken;
            }
        }
    }

    /// Handles one message, and returns the payload to send in reply, if any.
    fn hear(
        &mut self,
        message: Message,
        heartbeat: &mut Heartbeat,
    ) -> Result<Option<Value>, Break> {
        if let Message::Close(close) = message {
            let code = close.map(|close| u16::from(close.code));
            let with = code.map_or("no code".to_owned(), |code| format!("code {code}"));
            let why = format!("Discord closed the connection with {with}");
            return Err((why, frame::after_close(code)));
        }
        let Some(text) = frame::json(message) else { return Ok(None) };
        let Ok(frame) = serde_json::from_str::<Frame>(&text) else { return Ok(None) };
        let data = frame.data.map_or("null", |data| data.get());
        match frame.op {
            Opcode::Hello => {
                let hello = serde_json::from_str(data);
                heartbeat.start(hello.map_err(|_| resume("Discord's greeting can't be read"))?);
                return Ok(Some(self.identify_or_resume()));
            }
            Opcode::Dispatch => {
                self.sequence = frame.sequence.or(self.sequence);
                self.dispatch(frame.event.unwrap_or_default(), data);
            }
            Opcode::HeartbeatAck => heartbeat.answered(),
            Opcode::Heartbeat => return Ok(Some(self.beat())),
            Opcode::Reconnect => return Err(resume("Discord asked for that")),
            Opcode::InvalidSession => {
                let next = if data == "true" { Next::Resume } else { Next::Ended(Ending::Lost) };
                return Err(("Discord called the session invalid".to_owned(), next));
            }
            _ => {}
        }
        Ok(None)
    }

    fn beat(&self) -> Value {
        json!({ "op": Opcode::Heartbeat, "d": self.sequence })
    }

    fn identify_or_resume(&self) -> Value {
        let token = self.rest.token().expose_secret();
        if let Some(Ready { session_id, .. }) = &self.ready {
            let data = json!({ "token": token, "session_id": session_id, "seq": self.sequence });
            return json!({ "op": Opcode::Resume, "d": data });
        }
        let name = env!("CARGO_PKG_NAME");
        let data = json!({
            "token": token,
            "intents": self.intents,
            "compress": true,
            "properties": { "os": std::env::consts::OS, "browser": name, "device": name },
        });
        json!({ "op": Opcode::Identify, "d": data })
    }

    fn dispatch(&mut self, name: &str, data: &str) {
        self.tries = 0;
        if name == "READY" {
            self.ready = serde_json::from_str(data).ok();
            self.signals.send(Signal::Ended).ok();
        }
        // The parser's own error may quote a move.
        let event = Event::read(name, data).unwrap_or_else(|_| {
            tracing::warn!("a {name} event from Discord can't be read");
            None
        });
        self.signals.send(Signal::Event(event.map(Box::new))).ok();
    }
}

fn resume(why: impl Into<String>) -> Break {
    (why.into(), Next::Resume)
}

async fn send(socket: &mut Socket, payload: &Value) -> Result<(), Break> {
    let sending = socket.send(Message::text(payload.to_string()));
    match tokio::time::timeout(SEND_TIMEOUT, sending).await {
        Ok(sent) => sent.map_err(|error| resume(format!("the connection broke ({error})"))),
        Err(_) => Err(resume("the connection stalled")),
    }
}
