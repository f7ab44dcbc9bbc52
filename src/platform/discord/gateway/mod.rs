//! One gateway session. The arbiter holds the socket to Discord, and serenity's shard speaks
//! through it.
//!
//! With a socket of its own, the shard swallows close codes and network errors, ignores the address
//! to resume at, gives up the session after one missed ACK, and hands events over out of order.

mod frame;
mod shard;

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;
use serenity::all::GatewayIntents;
use serenity::constants::{Opcode, close_codes};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

pub use self::frame::Ending;
use self::frame::{Frame, Next};
use self::shard::Shard;
use super::failure::Failure;
use super::rest::Rest;
use super::wire::Event;
use crate::backoff::Backoff;
use crate::time::Period;

/// After so many connections in a row that brought no event, a new session is begun.
const MOST_TRIES: u32 = 3;
/// Before resuming, for each connection since the last event.
const RETRY_GAP: Duration = Duration::from_millis(500);
/// After so many short-lived connections in a row, the waits grow.
const PROMPT_RETRIES: u32 = 4;
const RETRIES: Backoff = Backoff::up_to(Period::seconds(32));
/// A connection must bring its first event within this, and is short-lived if it ends sooner.
const PROBATION: Duration = Duration::from_secs(30);
/// A socket whose buffer stays full for this long is dead.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);

type ToDiscord = WebSocketStream<reqwest::Upgraded>;
type ToShard = WebSocketStream<TcpStream>;

pub enum Signal {
    /// `None` if it is of no use to the arbiter.
    Event(Option<Box<Event>>),
    /// The connection broke. If the session resumes, what was missed comes first.
    Resuming,
    /// The session is over, and the next one replays nothing.
    Ended,
}

/// How a connection ended, in words for the log, and what follows.
type Break = (String, Next);

pub struct Session<'a> {
    rest: &'a Rest,
    signals: &'a mpsc::UnboundedSender<Signal>,
    /// Known once the session has begun.
    resume_at: Option<String>,
    /// Connections since the last event.
    tries: u32,
}

impl<'a> Session<'a> {
    pub fn new(rest: &'a Rest, signals: &'a mpsc::UnboundedSender<Signal>) -> Session<'a> {
        Session { rest, signals, resume_at: None, tries: 0 }
    }

    /// Runs until the session can't be resumed, and says why that is. It fails if this host is at fault.
    pub async fn run(
        mut self,
        first: &str,
        intents: GatewayIntents,
    ) -> std::io::Result<(String, Ending)> {
        let mut shard = Shard::start(self.rest.token(), intents).await?;
        let (mut short_lived, mut backoff) = (0, RETRIES);
        loop {
            // The last try is at the first address, in case only the other has gone.
            self.tries += 1;
            let address = match &self.resume_at {
                Some(address) if self.tries < MOST_TRIES => address,
                _ => first,
            };
            let began = Instant::now();
            let (why, next) = match self.dial(address).await {
                Ok(discord) => match shard.connection().await {
                    Ok(to_shard) => self.carry(discord, to_shard).await,
                    Err(error) => (
                        format!("no link to the shard on loopback: {error}"),
                        Next::Ended(Ending::Lost),
                    ),
                },
                Err(failure) => (failure.to_string(), Next::Resume),
            };
            match next {
                Next::Ended(ending) => return Ok((why, ending)),
                Next::Resume if self.resume_at.is_none() || self.tries >= MOST_TRIES => {
                    return Ok((why, Ending::Lost));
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

    async fn dial(&self, address: &str) -> Result<ToDiscord, Failure> {
        let most = Some(frame::MOST_BYTES);
        let limits =
            WebSocketConfig { max_message_size: most, max_frame_size: most, ..Default::default() };
        let stream = self.rest.upgrade(address).await?;
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(limits)).await)
    }

    /// Passes frames both ways until the connection ends. The shard is then told to resume.
    async fn carry(&mut self, mut discord: ToDiscord, mut shard: ToShard) -> Break {
        let (mut awaits_ack, first_event_due) = (false, Instant::now() + PROBATION);
        let broken = loop {
            let outcome = tokio::select! {
                heard = discord.next() => match heard {
                    Some(Ok(message)) => self.hear(message, &mut shard, &mut awaits_ack).await,
                    Some(Err(error)) => Err((format!("the connection broke ({error})"), Next::Resume)),
                    None => Err(("the connection broke".to_owned(), Next::Resume)),
                },
                () = sleep_until(first_event_due), if self.tries > 0 => {
                    Err(("Discord sent no event".to_owned(), Next::Resume))
                }
                said = shard.next() => match said {
                    Some(Ok(Message::Text(text))) => say(text, &mut discord, &mut shard, &mut awaits_ack).await,
                    _ => Err(("the shard gave up waiting for Discord".to_owned(), Next::Ended(Ending::Lost))),
                },
            };
            if let Err(broken) = outcome {
                break broken;
            }
        };
        let resume = CloseFrame { code: close_codes::UNKNOWN_ERROR.into(), reason: "".into() };
        shard.close(Some(resume)).await.ok();
        broken
    }

    async fn hear(
        &mut self,
        message: Message,
        shard: &mut ToShard,
        awaits_ack: &mut bool,
    ) -> Result<(), Break> {
        if let Message::Close(close) = message {
            let code = close.map(|close| u16::from(close.code));
            let with = code.map_or("no code".to_owned(), |code| format!("code {code}"));
            return Err((
                format!("Discord closed the connection with {with}"),
                frame::after_close(code),
            ));
        }
        let Some(text) = frame::json(message) else { return Ok(()) };
        let Ok(frame) = serde_json::from_str::<Frame>(&text) else { return Ok(()) };
        let data = frame.data.map_or("null", |data| data.get());
        let for_shard = match frame.op {
            Opcode::Dispatch => {
                self.dispatch(frame.event, data);
                match frame.event {
                    Some("READY" | "RESUMED") => text,
                    // Of the rest it needs only the number, to resume from.
                    _ => json!({ "op": Opcode::Dispatch, "s": frame.sequence, "t": "", "d": {} })
                        .to_string(),
                }
            }
            Opcode::HeartbeatAck => {
                *awaits_ack = false;
                return Ok(());
            }
            // The heartbeat that is asked for may follow closely on the last.
            Opcode::Heartbeat => {
                *awaits_ack = false;
                text
            }
            Opcode::Reconnect => return Err(("Discord asked for that".to_owned(), Next::Resume)),
            Opcode::InvalidSession => {
                let next = if data == "true" { Next::Resume } else { Next::Ended(Ending::Lost) };
                return Err(("Discord called the session invalid".to_owned(), next));
            }
            _ => text,
        };
        shard.send(Message::Text(for_shard)).await.ok();
        Ok(())
    }

    fn dispatch(&mut self, event: Option<&str>, data: &str) {
        #[derive(Deserialize)]
        struct Ready {
            resume_gateway_url: String,
        }
        self.tries = 0;
        if event == Some("READY") {
            self.resume_at =
                serde_json::from_str(data).ok().map(|ready: Ready| ready.resume_gateway_url);
            self.signals.send(Signal::Ended).ok();
        }
        let name = event.unwrap_or_default();
        // The parser's own error may quote a move.
        let event = Event::read(name, data).unwrap_or_else(|_| {
            tracing::warn!("a {name} event from Discord can't be read");
            None
        });
        self.signals.send(Signal::Event(event.map(Box::new))).ok();
    }
}

/// The shard gets its ACK from here, as it would end the session for want of one.
async fn say(
    text: String,
    discord: &mut ToDiscord,
    shard: &mut ToShard,
    awaits_ack: &mut bool,
) -> Result<(), Break> {
    if serde_json::from_str(&text).is_ok_and(|frame: Frame| frame.op == Opcode::Heartbeat) {
        shard.send(Message::Text(json!({ "op": Opcode::HeartbeatAck }).to_string())).await.ok();
        if std::mem::replace(awaits_ack, true) {
            return Err(("Discord didn't answer a heartbeat".to_owned(), Next::Resume));
        }
    }
    match tokio::time::timeout(SEND_TIMEOUT, discord.send(Message::Text(text))).await {
        Ok(Ok(())) => Ok(()),
        Ok(Err(error)) => Err((format!("the connection broke ({error})"), Next::Resume)),
        Err(_) => Err(("the connection stalled".to_owned(), Next::Resume)),
    }
}
