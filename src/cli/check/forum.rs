//! Asks a forum for something while the host waits at the terminal.

use crate::config::{DiscourseConfig, DiscourseKey};
use crate::platform::Finding;
use crate::platform::discourse::{self, DiscourseError};
use crate::service::Clock;
use game::time::Period;

/// After this long, all of a minute's requests are free again.
const PAUSE: Period = Period::seconds(61);

pub async fn findings(config: &DiscourseConfig, key: &DiscourseKey) -> Vec<Finding> {
    let found = patiently(|| discourse::check(config, key, Clock::running())).await;
    found.unwrap_or_else(|error| vec![Finding::Broken(error.to_string())])
}

/// Two commands in a row can use up a key's requests for the minute, so that is waited out, once.
pub async fn patiently<T, F>(request: impl Fn() -> F) -> Result<T, DiscourseError>
where
    F: Future<Output = Result<T, DiscourseError>>,
{
    match request().await {
        Err(DiscourseError::Limited { wait, .. }) if wait <= PAUSE => {
            eprintln!("The forum allows only so many requests in a minute. Waiting for the next…");
            tokio::time::sleep(PAUSE.to_std()).await;
            request().await
        }
        outcome => outcome,
    }
}
