//! Why a request failed, and what the arbiter should make of it.

use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;
use serenity::model::id::ChannelId;

use crate::platform::http::root_cause;
use crate::service::Fault;
use game::time::Period;

/// Discord's JSON error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u32 = 10003;
    pub const UNKNOWN_SERVER: u32 = 10004;
    pub const UNKNOWN_MEMBER: u32 = 10007;
    pub const UNKNOWN_MESSAGE: u32 = 10008;
    pub const UNKNOWN_USER: u32 = 10013;
    pub const SLOW_MODE: u32 = 20016;
    pub const QUARANTINED: u32 = 20026;
    pub const CHANNEL_BUSY: u32 = 20028;
    pub const SERVER_BUSY: u32 = 20029;
    pub const OPENING_DMS_TOO_FAST: u32 = 40003;
    pub const SENDING_DISABLED: u32 = 40004;
    pub const TOO_LARGE: u32 = 40005;
    pub const SENT_TO_FORUM: u32 = 40058;
    pub const SERVICE_BUSY: u32 = 40062;
    pub const TAG_REQUIRED: u32 = 40067;
    pub const BLOCKED_BY_CLOUDFLARE: u32 = 40333;
    pub const MISSING_ACCESS: u32 = 50001;
    pub const CANNOT_DM: u32 = 50007;
    pub const NOT_A_TEXT_CHANNEL: u32 = 50008;
    pub const MISSING_PERMISSIONS: u32 = 50013;
    pub const WRONG_CHANNEL_TYPE: u32 = 50024;
    pub const THREAD_ARCHIVED: u32 = 50083;
    pub const NO_SHARED_SERVER: u32 = 50278;
    pub const OVERLOADED: u32 = 130_000;
    pub const THREAD_LOCKED: u32 = 160_005;
    pub const TOO_MANY_THREADS: u32 = 160_006;
    pub const TOO_MANY_ANNOUNCEMENT_THREADS: u32 = 160_007;
    pub const AUTOMOD_MESSAGE: u32 = 200_000;
    pub const AUTOMOD_TITLE: u32 = 200_001;
    pub const HARMFUL_LINK: u32 = 240_000;
    pub const UPLOADS_LIMITED: u32 = 400_001;
}

/// Why a request failed. This keeps nothing of the request or of the answer's text, as an address
/// may hold an interaction's token and an error may quote a secret move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("Discord didn't answer in time")]
    TimedOut,
    #[error("the connection to Discord failed ({0})")]
    Unreachable(String),
    #[error("Discord's answer couldn't be read")]
    Garbled,
    #[error("Discord's rate limit was reached")]
    Limited(Duration),
    /// `field` has the path of the request's invalid field, and the name of the rule that it broke.
    #[error("Discord answered {status}{}", details(*code, field.as_deref()))]
    Refused { status: StatusCode, code: Option<u32>, field: Option<String> },
    #[error("too many DMs have just been opened")]
    TooSoon(Period),
    #[error("That isn't a place or a person on Discord.")]
    ForeignId,
    #[error(
        "I lack {names} in <#{channel}>. A moderator can grant that in the channel's settings."
    )]
    Lacks { names: String, channel: ChannelId },
    #[error("{LOCKED}")]
    Locked,
    #[error("I can't read what was said there. Give me the Read Message History permission.")]
    NoHistory,
}

pub const LOCKED: &str = "The thread is locked, so a moderator needs to unlock it.";

/// The wait before retrying a refusal that won't lift at once. Many refused requests get a host
/// banned.
const COOL_OFF: Period = Period::minutes(1);

fn details(code: Option<u32>, field: Option<&str>) -> String {
    let code = code.map(|code| format!(", error {code}"));
    code.into_iter().chain(field.map(|field| format!(", about {field}"))).collect()
}

/// The first field named in a refusal's `errors`. The messages are left out, as they may quote the
/// field's value.
pub fn refused_field(mut errors: &Value) -> Option<String> {
    const MOST_CHARS: usize = 200;
    let mut path = Vec::new();
    while errors["_errors"].is_null() {
        let (key, inner) = errors.as_object()?.iter().next()?;
        path.push(key.as_str());
        errors = inner;
    }
    let path = if path.is_empty() { "the whole".to_owned() } else { path.join(".") };
    let field = format!("{path} ({})", errors["_errors"][0]["code"].as_str()?);
    Some(field.chars().filter(|c| !c.is_control()).take(MOST_CHARS).collect())
}

impl Failure {
    pub fn status(status: StatusCode) -> Failure {
        Failure::Refused { status, code: None, field: None }
    }

    pub fn code(&self) -> Option<u32> {
        if let Failure::Refused { code, .. } = self { *code } else { None }
    }

    pub fn field(&self) -> Option<&str> {
        if let Failure::Refused { field, .. } = self { field.as_deref() } else { None }
    }

    pub fn is_bad_token(&self) -> bool {
        matches!(self, Failure::Refused { status: StatusCode::UNAUTHORIZED, .. })
    }

    /// Whether a proxy or a test server lacks the route. Discord's own 404s have an error code.
    pub fn is_unknown_route(&self) -> bool {
        let Failure::Refused { status, code: None, .. } = self else { return false };
        matches!(status.as_u16(), 404 | 405 | 501)
    }

    /// Whether the same request may well work in a moment.
    pub fn is_transient(&self) -> bool {
        match self {
            Failure::TimedOut
            | Failure::Unreachable(_)
            | Failure::Garbled
            | Failure::Limited(_)
            | Failure::TooSoon(_) => true,
            Failure::Refused { status, code, .. } => {
                status.is_server_error()
                    || *status == StatusCode::REQUEST_TIMEOUT
                    || matches!(code.and_then(known_refusal), Some(Fault::Transient { .. }))
            }
            Failure::ForeignId | Failure::Lacks { .. } | Failure::Locked | Failure::NoHistory => {
                false
            }
        }
    }

    pub fn closes_the_place(&self) -> bool {
        matches!(Fault::from(self.clone()), Fault::Closed(_))
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Failure {
        if error.is_timeout() { Failure::TimedOut } else { Failure::Unreachable(root_cause(error)) }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Fault {
        let cause = failure.to_string();
        if let Some(fault) = failure.code().and_then(known_refusal) {
            return fault;
        }
        match failure {
            Failure::Limited(wait) => Fault::Transient { cause, retry_after: Some(wait.into()) },
            Failure::TooSoon(wait) => Fault::TooSoon { wait },
            _ if failure.is_transient() => Fault::transient(cause),
            _ if failure.is_bad_token() => later("Discord no longer accepts the bot's token"),
            Failure::Refused { status, code, .. } => {
                match (status.as_u16(), code) {
                    (400 | 413, _) => Fault::Rejected(format!("{cause}.")),
                    (_, Some(_)) => Fault::Closed(format!("{cause}. Check my access there.")),
                    // With no error code, a proxy refused it, which says nothing of this channel.
                    (_, None) => later(&cause),
                }
            }
            _ => Fault::Closed(cause),
        }
    }
}

fn later(cause: &str) -> Fault {
    Fault::Transient { cause: cause.to_owned(), retry_after: Some(COOL_OFF) }
}

/// The fault for a known error code. Moderators read all but `Transient` faults, so those are whole
/// sentences.
fn known_refusal(code: u32) -> Option<Fault> {
    use code::*;
    let closed = |words: &str| Fault::Closed(words.to_owned());
    let rejected = |words: &str| Fault::Rejected(words.to_owned());
    Some(match code {
        OPENING_DMS_TOO_FAST => later("Discord says that I am opening DMs too quickly"),
        SENDING_DISABLED => later("Discord has stopped messages there for a while"),
        BLOCKED_BY_CLOUDFLARE => {
            later("Cloudflare, in front of Discord, is blocking me (error 40333)")
        }
        SLOW_MODE | CHANNEL_BUSY | SERVER_BUSY | SERVICE_BUSY | OVERLOADED => {
            later(&format!("Discord asks me to slow down (error {code})"))
        }

        QUARANTINED => Fault::Barred(
            "Discord's anti-spam system has quarantined the bot (error 20026). No setting of a \
             player's is at fault. The owner of the bot's application must appeal at \
             https://dis.gd/report.",
        ),

        CANNOT_DM => closed("Their DMs are closed. They can allow them in Privacy Settings."),
        NO_SHARED_SERVER => closed("They share no server with me. They need to join one again."),
        UNKNOWN_USER => closed("Their account is gone. Give their seat to someone else."),
        UNKNOWN_CHANNEL => closed("The thread or channel was deleted."),
        UNKNOWN_SERVER => closed("I am no longer on that server. Invite me again."),
        MISSING_ACCESS => closed(
            "I can't see that channel. Give me View Channel there, or if it is a private thread, \
             mention me in it.",
        ),
        MISSING_PERMISSIONS => closed(
            "I lack a permission there. I need Send Messages, Send Messages in Threads, \
             Create Public Threads, Attach Files, Embed Links and Read Message History.",
        ),
        THREAD_ARCHIVED => closed("The thread is archived. Post in it to open it again."),
        THREAD_LOCKED => closed(LOCKED),
        TOO_MANY_THREADS | TOO_MANY_ANNOUNCEMENT_THREADS => {
            closed("The server has too many active threads. Close some.")
        }
        SENT_TO_FORUM | NOT_A_TEXT_CHANNEL => {
            closed("That channel takes no messages. Choose a text channel or a thread.")
        }
        WRONG_CHANNEL_TYPE => {
            closed("That channel can't have threads. Use a text channel or a forum.")
        }
        TAG_REQUIRED => closed("That forum requires a tag on each post. Turn that setting off."),
        AUTOMOD_TITLE => {
            closed("AutoMod blocked the thread's title. Exempt my role from the rule.")
        }

        AUTOMOD_MESSAGE => rejected("AutoMod blocked the post. Exempt my role from the rule."),
        HARMFUL_LINK => rejected("Discord's link filter blocked the post."),
        TOO_LARGE => rejected("The post's files are too large for Discord."),
        UPLOADS_LIMITED => Fault::NoFiles("Discord has limited uploads on that server.".to_owned()),
        _ => return None,
    })
}

/// For requests that the bot can do without: `None` if the server lacks the route.
pub fn optional<T>(answer: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match answer {
        Err(failure) if failure.is_unknown_route() => Ok(None),
        answer => answer.map(Some),
    }
}
