//! Keeps within Discord's rate limits.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use reqwest::Method;
use reqwest::header::HeaderMap;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::failure::Failure;

/// Discord allows 50, but counts them as they arrive, so this leaves a margin.
const REQUESTS_PER_SECOND: usize = 45;
/// A longer wait is returned to the caller as an error.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
/// Any wait that Discord asks for is capped at this.
const LONGEST_BAN: Duration = Duration::from_secs(24 * 60 * 60);

/// The requests that share one limit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Bucket {
    Global,
    /// With the id of the channel or the server, if the route has one.
    Route(Method, &'static str, Option<String>),
    /// Each interaction has its own limit, and none counts towards the global one.
    Interaction(u64),
}

#[derive(Default)]
pub struct Limiter {
    closed_until: Mutex<HashMap<Bucket, Instant>>,
    /// When the latest requests were let through, oldest first.
    recent: Mutex<VecDeque<Instant>>,
}

impl Limiter {
    /// Waits until a request may be sent, or fails at once if that is more than `LONGEST_WAIT`
    /// away.
    pub async fn admit(&self, bucket: &Bucket) -> Result<(), Failure> {
        self.wait_for(bucket).await?;
        if matches!(bucket, Bucket::Interaction(_)) {
            return Ok(());
        }
        let mut recent = self.recent.lock().await;
        self.wait_for(&Bucket::Global).await?;
        if recent.len() == REQUESTS_PER_SECOND
            && let Some(oldest) = recent.pop_front()
        {
            sleep_until(oldest + Duration::from_secs(1)).await;
        }
        recent.push_back(Instant::now());
        Ok(())
    }

    async fn wait_for(&self, bucket: &Bucket) -> Result<(), Failure> {
        let Some(until) = self.closed_until.lock().await.get(bucket).copied() else {
            return Ok(());
        };
        let wait = until.saturating_duration_since(Instant::now());
        if wait > LONGEST_WAIT {
            return Err(Failure::Limited(wait));
        }
        sleep_until(until).await;
        Ok(())
    }

    /// Closes a bucket until its reset, if the response's headers show that it is used up.
    pub async fn observe(&self, bucket: &Bucket, headers: &HeaderMap) {
        if headers.get("x-ratelimit-remaining").is_some_and(|left| left == "0")
            && let Some(wait) = header_seconds(headers, "x-ratelimit-reset-after")
        {
            self.close(bucket.clone(), wait).await;
        }
    }

    pub async fn close(&self, bucket: Bucket, wait: Duration) {
        let now = Instant::now();
        let mut closed_until = self.closed_until.lock().await;
        closed_until.retain(|_, until| *until > now);
        let until = closed_until.entry(bucket).or_insert(now);
        *until = (now + wait).max(*until);
    }
}

pub fn header_seconds(headers: &HeaderMap, name: &str) -> Option<Duration> {
    seconds(headers.get(name)?.to_str().ok()?.parse().ok()?)
}

pub fn seconds(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().map(|wait| wait.min(LONGEST_BAN))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bucket() -> Bucket {
        Bucket::Route(Method::GET, "gateway", None)
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_spread_over_seconds() {
        let (limiter, start) = (Limiter::default(), Instant::now());
        for _ in 0..=2 * REQUESTS_PER_SECOND {
            limiter.admit(&bucket()).await.unwrap();
        }
        assert_eq!(start.elapsed().as_secs(), 2);
    }

    #[tokio::test(start_paused = true)]
    async fn a_spent_bucket_is_waited_for() {
        let (limiter, start) = (Limiter::default(), Instant::now());
        let mut headers = HeaderMap::new();
        headers.insert("x-ratelimit-remaining", 0.into());
        headers.insert("x-ratelimit-reset-after", 3.into());
        limiter.observe(&bucket(), &headers).await;
        limiter.admit(&bucket()).await.unwrap();
        assert_eq!(start.elapsed().as_secs(), 3);
    }

    #[tokio::test(start_paused = true)]
    async fn a_global_limit_spares_interactions() {
        let (limiter, minute) = (Limiter::default(), Duration::from_secs(60));
        limiter.close(Bucket::Global, minute).await;
        assert_eq!(limiter.admit(&bucket()).await, Err(Failure::Limited(minute)));
        assert_eq!(limiter.admit(&Bucket::Interaction(1)).await, Ok(()));
    }

    #[test]
    fn absurd_waits_are_not_believed() {
        assert_eq!([-1.0, f64::NAN, f64::INFINITY].map(seconds), [None; 3]);
        assert_eq!(seconds(1e15), Some(LONGEST_BAN));
    }
}
