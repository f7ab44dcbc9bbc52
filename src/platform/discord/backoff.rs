use std::time::Duration;

use super::failure::Failure;

/// Waits that double. They are in real time, as they are about the network and not about a game.
pub struct Backoff {
    next: Duration,
}

impl Backoff {
    const FIRST: Duration = Duration::from_secs(1);
    /// Discord resets the token of a bot that starts 1000 sessions in a day. This allows 720.
    pub const LONGEST: Duration = Duration::from_secs(120);

    pub fn new() -> Backoff {
        Backoff { next: Backoff::FIRST }
    }

    pub fn next_wait(&mut self) -> Duration {
        let wait = self.next;
        self.next = (wait * 2).min(Backoff::LONGEST);
        wait
    }

    /// Repeats a request until it works, or fails in a way that waiting won't mend.
    pub async fn retry<T, F>(purpose: &str, request: impl Fn() -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let mut backoff = Backoff::new();
        loop {
            let failure = match request().await {
                Err(failure) if failure.is_transient() => failure,
                outcome => return outcome,
            };
            let wait = match failure {
                Failure::Limited(asked) => asked.max(backoff.next_wait()),
                _ => backoff.next_wait(),
            };
            tracing::warn!("can't {purpose}: {failure}. Trying again in {} s", wait.as_secs());
            tokio::time::sleep(wait).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_failures_stays_under_the_session_limit() {
        let mut backoff = Backoff::new();
        let waited: Duration = (0..900).map(|_| backoff.next_wait()).sum();
        assert!(waited > Duration::from_secs(24 * 60 * 60));
    }
}
