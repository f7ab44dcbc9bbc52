//! What the forum's refusals mean.

use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use crate::platform::http::root_cause;
use crate::service::Fault;
use game::text::capitalised;
use game::time::Period;

/// Why a request failed. Its words never come from the forum, which may echo a post.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A transient failure. A post may have got through all the same.
    #[error("{0}")]
    Unavailable(String),
    #[error(
        "Cloudflare, in front of the forum, answered with a challenge that only a browser can pass. Ask the \
         forum's admin to let this host's address, or the user agent fractional-go-arbiter, skip it"
    )]
    Challenged,
    #[error("the forum's limit on requests is reached for {wait}")]
    Limited { wait: Period, scope: Scope },
    #[error("the forum doesn't allow this account or key to do that")]
    Forbidden,
    #[error("the forum has no such page")]
    Missing,
    #[error("the forum refused it")]
    Refused(Reasons),
}

/// What a limit holds up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The key's limit, or the network address's.
    Everything,
    /// One kind of act, such as opening a message thread.
    Action,
}

/// The forum's own prose, in its own language. It may quote the post that was refused.
#[derive(Clone, PartialEq, Eq)]
pub struct Reasons(pub String);

impl std::fmt::Debug for Reasons {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("…")
    }
}

impl Failure {
    /// The wait after a 429 that doesn't give one.
    const USUAL_WAIT: Period = Period::minutes(1);
    const REASON_CHARS: usize = 200;

    pub fn from_answer(status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Failure {
        let json = serde_json::from_slice::<Value>(body).ok();
        match (status.as_u16(), json) {
            _ if is_challenge(headers) => Failure::Challenged,
            (429, json) => Failure::limited(headers, json.as_ref()),
            // Without JSON, these statuses come from a proxy or a firewall, and not from the forum.
            (401 | 403, Some(_)) => Failure::Forbidden,
            (404 | 410, Some(_)) => Failure::Missing,
            (400 | 422, Some(json)) => Failure::Refused(reasons(&json)),
            (413, _) => Failure::Refused(Reasons("it is too large".to_owned())),
            (300..400, _) => Failure::Unavailable(format!(
                "the forum answered {status}, so `url` may not be its exact address"
            )),
            _ => Failure::Unavailable(format!("the forum answered {status}")),
        }
    }

    /// A rejection whose text is a whole sentence, which can go into a report to moderators.
    pub fn rejection(&self) -> Fault {
        Fault::Rejected(capitalised(format!("{self}.")))
    }

    /// Reads a 429. Discourse itself answers in JSON, and the limiter in front of it in plain text.
    fn limited(headers: &HeaderMap, json: Option<&Value>) -> Failure {
        let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
        let seconds = header(RETRY_AFTER.as_str()).and_then(|value| value.trim().parse().ok());
        let seconds: Option<f64> = seconds.or_else(|| json?["extras"]["wait_seconds"].as_f64());
        // The forum rounds down, so one more second is needed.
        let wait = seconds.map_or(Failure::USUAL_WAIT, |seconds| {
            Period::seconds(seconds.clamp(0.0, 86_400.0) as i64 + 1)
        });
        let code = header("Discourse-Rate-Limit-Error-Code").unwrap_or_default();
        let general = json.is_none() || code.contains("api_key") || code.starts_with("ip_");
        Failure::Limited { wait, scope: if general { Scope::Everything } else { Scope::Action } }
    }
}

pub fn is_challenge(headers: &HeaderMap) -> bool {
    headers.get("cf-mitigated").is_some_and(|value| value == "challenge")
}

fn reasons(json: &Value) -> Reasons {
    let errors = json["errors"].as_array().into_iter().flatten().chain([&json["message"]]);
    let prose = errors.filter_map(Value::as_str).collect::<Vec<_>>().join("; ");
    Reasons(prose.chars().filter(|c| !c.is_control()).take(Failure::REASON_CHARS).collect())
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Failure {
        Failure::Unavailable(format!("no answer from the forum ({})", root_cause(error)))
    }
}

/// Treats every failure as transient. A caller that knows better makes its own fault.
impl From<Failure> for Fault {
    fn from(failure: Failure) -> Fault {
        let retry_after = match failure {
            Failure::Limited { wait, .. } => Some(wait),
            _ => None,
        };
        Fault::Transient { cause: failure.to_string(), retry_after }
    }
}

/// Turns "it isn't there for this account" into `None`.
pub fn if_visible<T>(answer: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match answer {
        Err(Failure::Missing | Failure::Forbidden) => Ok(None),
        other => other.map(Some),
    }
}
