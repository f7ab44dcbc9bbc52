//! The WebSocket gateway. It has one session at a time.

use std::io::Write;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedSender};

use super::world::APPLICATION;
use super::{BOT, Shared, TOKEN, World};

const MESSAGE_CONTENT: u64 = 1 << 15;
/// A client that asks for compression gets a longer payload than this in zlib.
const LONGEST_PLAIN: usize = 600;

/// A bot that starts more sessions than this in a day has its token reset.
const LOGINS_A_DAY: usize = 1000;

mod op {
    pub const DISPATCH: u64 = 0;
    pub const HEARTBEAT: u64 = 1;
    pub const IDENTIFY: u64 = 2;
    pub const RESUME: u64 = 6;
    pub const RECONNECT: u64 = 7;
    pub const INVALID_SESSION: u64 = 9;
    pub const HELLO: u64 = 10;
    pub const HEARTBEAT_ACK: u64 = 11;
}

type Link = UnboundedSender<Frame>;

#[derive(Default)]
pub struct Gateway {
    /// Refuses new connections.
    pub down: bool,
    pub refuses_token: bool,
    /// The code with which it closes on every attempt to resume.
    pub refuses_resumes: Option<u16>,
    /// The code with which it closes just after every resume.
    pub flaps: Option<u16>,
    /// It answers heartbeats, but not the next attempt to resume.
    pub ignores_a_resume: bool,
    /// Discord's usual one, unless set.
    pub heartbeat_millis: Option<u64>,
    /// The intents of each session so far.
    pub identified: Vec<u64>,
    /// Today's sessions before those.
    pub earlier_logins: usize,
    /// The time until the count of logins starts afresh. A day, unless set.
    pub renewal_millis: Option<u64>,
    pub resumed: usize,
    pub open_sockets: usize,
    /// The path of each connection so far.
    pub paths: Vec<String>,
    /// The session's events, in sequence.
    session: Option<Vec<Value>>,
    link: Option<Link>,
}

impl Gateway {
    /// How many events the session has had, if it has a connection.
    pub fn events_sent(&self) -> Option<u64> {
        self.link.as_ref().and(self.session.as_ref()).map(|events| events.len() as u64)
    }

    fn logins_left(&self) -> usize {
        LOGINS_A_DAY - self.earlier_logins - self.identified.len()
    }

    pub(super) fn logins_json(&self) -> Value {
        json!({
            "total": LOGINS_A_DAY, "remaining": self.logins_left(), "max_concurrency": 1,
            "reset_after": self.renewal_millis.unwrap_or(86_400_000),
        })
    }

    /// Breaks the connection. The session can be resumed.
    pub fn hang_up(&mut self) {
        self.close_with(Some(4000));
    }

    pub fn close_with(&mut self, code: Option<u16>) {
        let frame = code.map(|code| CloseFrame { code, reason: "".into() });
        self.link.take().unwrap().send(Frame::Close(frame)).ok();
    }

    pub fn ask_to_reconnect(&mut self) {
        send(&self.link.take().unwrap(), &json!({ "op": op::RECONNECT, "d": null }));
    }

    /// What happens from now until the next session is never replayed.
    pub fn end_session(&mut self) {
        self.session = None;
        if let Some(link) = self.link.take() {
            send(&link, &json!({ "op": op::INVALID_SESSION, "d": false }));
        }
    }

    /// The socket stays open, but nothing more comes out of it.
    pub fn go_silent(&mut self) {
        self.link = None;
    }

    pub(super) fn has_message_content(&self) -> bool {
        self.identified.last().is_some_and(|intents| intents & MESSAGE_CONTENT != 0)
    }

    pub fn dispatch(&mut self, name: &str, data: Value) {
        let Some(events) = &mut self.session else { return };
        let mut event = json!({ "op": op::DISPATCH, "s": events.len() + 1, "t": name });
        event["d"] = data;
        if let Some(link) = &self.link {
            send(link, &event);
        }
        events.push(event);
    }

    /// Sends a frame with an opcode that no client knows.
    pub fn dispatch_garbled(&self, data: &Value) {
        send(self.link.as_ref().unwrap(), &json!({ "op": 99, "d": data }));
    }

    fn is_linked_to(&self, link: &Link) -> bool {
        self.link.as_ref().is_some_and(|live| live.same_channel(link))
    }
}

fn send(link: &Link, payload: &Value) {
    let text = super::as_sent(payload);
    if text.len() <= LONGEST_PLAIN {
        return drop(link.send(Frame::text(text)));
    }
    let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(text.as_bytes()).unwrap();
    link.send(Frame::binary(zlib.finish().unwrap())).ok();
}

fn close(link: &Link, code: u16) {
    link.send(Frame::Close(Some(CloseFrame { code, reason: "".into() }))).ok();
}

pub async fn upgrade(
    State(shared): State<Shared>,
    uri: Uri,
    request: WebSocketUpgrade,
) -> Response {
    assert!(uri.query().is_some_and(|query| query.contains("v=10")), "no version in {uri}");
    shared.world().gateway.paths.push(uri.path().to_owned());
    if shared.world().gateway.down {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    request.on_upgrade(|socket| converse(shared, socket))
}

async fn converse(shared: Shared, mut socket: WebSocket) {
    let (link, mut outgoing) = mpsc::unbounded_channel();
    shared.world().gateway.open_sockets += 1;
    let interval = shared.world().gateway.heartbeat_millis.unwrap_or(41_250);
    send(&link, &json!({ "op": op::HELLO, "d": { "heartbeat_interval": interval } }));
    loop {
        tokio::select! {
            Some(frame) = outgoing.recv() => drop(socket.send(frame).await),
            frame = socket.recv() => match frame {
                Some(Ok(Frame::Text(text))) => {
                    shared.world().hear(&link, &serde_json::from_str(&text).unwrap());
                }
                Some(Ok(_)) => {}
                None | Some(Err(_)) => break,
            },
        }
    }
    let gateway = &mut shared.world().gateway;
    gateway.open_sockets -= 1;
    if gateway.is_linked_to(&link) {
        gateway.link = None;
    }
}

impl World {
    fn hear(&mut self, link: &Link, payload: &Value) {
        let data = &payload["d"];
        let known = data["token"] == format!("Bot {TOKEN}") && !self.gateway.refuses_token;
        match payload["op"].as_u64().unwrap() {
            op::RESUME if std::mem::take(&mut self.gateway.ignores_a_resume) => {}
            op::HEARTBEAT if self.gateway.is_linked_to(link) => {
                send(link, &json!({ "op": op::HEARTBEAT_ACK }));
            }
            op::IDENTIFY | op::RESUME if !known => close(link, 4004),
            op::IDENTIFY => self.identify(link, data["intents"].as_u64().unwrap()),
            op::RESUME => self.resume(link, data["seq"].as_u64().unwrap()),
            _ => {}
        }
    }

    fn identify(&mut self, link: &Link, intents: u64) {
        if self.gateway.logins_left() == 0 {
            self.gateway.refuses_token = true;
            return close(link, 4004);
        }
        if intents & MESSAGE_CONTENT != 0 && !self.message_content {
            return close(link, 4014);
        }
        self.gateway.identified.push(intents);
        self.gateway.session = Some(Vec::new());
        self.gateway.link = Some(link.clone());
        let ready = json!({
            "v": 10, "user": self.user_json(BOT), "guilds": [], "session_id": "session",
            "resume_gateway_url": format!("{}/resume", self.gateway_origin),
            "application": { "id": APPLICATION.to_string(), "flags": 0 },
        });
        self.gateway.dispatch("READY", ready);
        for id in self.servers.keys() {
            let mut server = self.server_json(*id);
            let channels = self.channels.iter().filter(|(_, channel)| channel.server == Some(*id));
            let channels = channels.filter(|(_, channel)| channel.parent.is_none());
            server["channels"] = channels.map(|(id, _)| self.channel_json(*id)).collect();
            self.gateway.dispatch("GUILD_CREATE", server);
        }
    }

    fn resume(&mut self, link: &Link, received: u64) {
        if let Some(code) = self.gateway.refuses_resumes {
            return close(link, code);
        }
        let Some(events) = &self.gateway.session else {
            return send(link, &json!({ "op": op::INVALID_SESSION, "d": false }));
        };
        for event in &events[usize::try_from(received).unwrap()..] {
            send(link, event);
        }
        self.gateway.resumed += 1;
        self.gateway.link = Some(link.clone());
        self.gateway.dispatch("RESUMED", json!({}));
        if self.gateway.flaps.is_some() {
            self.gateway.close_with(self.gateway.flaps);
        }
    }
}
