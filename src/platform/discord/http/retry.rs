//! Retries with backoff. Waits are in real time, as they are about the network and not a game.

use super::failure::Failure;
use game::time::{Backoff, Period};

/// Even with no count of logins from Discord, this wait allows only 720 of its 1000 a day.
pub const LONGEST_WAIT: Period = Period::minutes(2);

/// Repeats a request until it works, or fails in a way that waiting won't fix.
pub async fn retry<T, F>(purpose: &str, request: impl Fn() -> F) -> Result<T, Failure>
where
    F: Future<Output = Result<T, Failure>>,
{
    let mut backoff = Backoff::up_to(LONGEST_WAIT);
    loop {
        let failure = match request().await {
            Err(failure) if failure.is_transient() => failure,
            outcome => return outcome,
        };
        let wait = backoff.next_wait().to_std();
        let wait = if let Failure::Limited(asked) = failure { asked.max(wait) } else { wait };
        tracing::warn!("can't {purpose}: {failure}. Trying again in {} s", wait.as_secs());
        tokio::time::sleep(wait).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_failures_stays_under_the_session_limit() {
        let mut backoff = Backoff::up_to(LONGEST_WAIT);
        let waited = (0..900).fold(Period::ZERO, |waited, _| waited + backoff.next_wait());
        assert!(waited > Period::days(1));
    }
}
