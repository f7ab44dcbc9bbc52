//! What the gateway's frames and close codes mean.

use std::io::Read;

use serde::Deserialize;
use serde_json::value::RawValue;
use serenity::constants::{Opcode, close_codes};
use tokio_tungstenite::tungstenite::Message;

/// The longest frame, once it is unpacked. The largest servers' first events are a few megabytes.
pub const MOST_BYTES: usize = 64 << 20;
const INVALID_VERSION: u16 = 4012;

#[derive(Deserialize)]
pub struct Frame<'a> {
    pub op: Opcode,
    #[serde(rename = "s")]
    pub sequence: Option<u64>,
    #[serde(rename = "t")]
    pub event: Option<&'a str>,
    #[serde(rename = "d", borrow)]
    pub data: Option<&'a RawValue>,
}

/// A message's JSON. The session asks for compression, so a long message comes in zlib.
pub fn json(message: Message) -> Option<String> {
    match message {
        Message::Text(text) => Some(text.to_string()),
        Message::Binary(bytes) => std::io::read_to_string(
            flate2::read::ZlibDecoder::new(&bytes[..]).take(MOST_BYTES as u64),
        )
        .ok(),
        _ => None,
    }
}

/// What to do once a connection has ended.
pub enum Next {
    Resume,
    Ended(Ending),
}

pub enum Ending {
    /// Another session is worth trying.
    Lost,
    BadToken,
    IntentsRefused,
    /// Discord would close every session with that code.
    Refused(u16),
}

pub fn after_close(code: Option<u16>) -> Next {
    use close_codes::*;
    Next::Ended(match code {
        Some(AUTHENTICATION_FAILED) => Ending::BadToken,
        Some(INVALID_GATEWAY_INTENTS | DISALLOWED_GATEWAY_INTENTS) => Ending::IntentsRefused,
        Some(code @ (INVALID_SHARD | SHARDING_REQUIRED | INVALID_VERSION)) => Ending::Refused(code),
        // `NOT_AUTHENTICATED` comes when the token is reset or an intent removed. The next
        // session's close code says which.
        Some(NOT_AUTHENTICATED | INVALID_SEQUENCE | SESSION_TIMEOUT) => Ending::Lost,
        _ => return Next::Resume,
    })
}
