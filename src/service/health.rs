//! Counters and error reports, for the health check and the metrics.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Arbiter;
use crate::store::{Census, StoreError, StoreResult};
use game::time::Period;

/// A failure that keeps coming back is logged this often.
const REPEATED: Duration = Duration::from_secs(600);
/// A game that is this far past its time is counted as overdue.
const OVERDUE: Period = Period::minutes(5);

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, count: u64) {
        self.0.fetch_add(count, Ordering::Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Nothing here counts moves or private messages: in some games, who has moved is secret.
#[derive(Default)]
pub struct Monitor {
    pub rounds: Counter,
    pub send_failures: Counter,
    pub read_failures: Counter,
    store_errors: Counter,
    last_logged: Mutex<Option<(String, Instant)>>,
    failure: Mutex<Option<StoreError>>,
}

impl Monitor {
    pub fn report(&self, error: StoreError) {
        self.store_errors.add(1);
        let (words, mut last) = (error.to_string(), self.last_logged.lock());
        let is_one_row = error.is_one_row();
        if last.as_ref().is_none_or(|(said, at)| *said != words || at.elapsed() > REPEATED) {
            if is_one_row {
                tracing::error!("{words}");
            } else {
                tracing::error!(target: "arbiter::disk", "{words}");
            }
            *last = Some((words, Instant::now()));
        }
        if !is_one_row {
            *self.failure.lock() = Some(error);
        }
    }

    pub fn take_failure(&self) -> Option<StoreError> {
        self.failure.lock().take()
    }
}

/// How the service is doing on one platform. The totals are since the process started.
#[derive(Debug, Clone, Copy)]
pub struct Health {
    pub platform: &'static str,
    /// The arbiter can read, answer and save.
    pub working: bool,
    /// Why it may write first to nobody, if that is so. Games go on meanwhile.
    pub barred: Option<&'static str>,
    pub census: Census,
    pub rounds: u64,
    pub send_failures: u64,
    pub read_failures: u64,
    pub store_errors: u64,
}

pub async fn of(arbiter: &Arbiter) -> StoreResult<Health> {
    let (platform, now, monitor) = (arbiter.profile().name, arbiter.clock.now(), &arbiter.monitor);
    Ok(Health {
        platform,
        census: arbiter.store.begin(platform).await?.census(now - OVERDUE).await?,
        working: arbiter.connection.is_working(now),
        barred: arbiter.unreached.bar(),
        rounds: monitor.rounds.get(),
        send_failures: monitor.send_failures.get(),
        read_failures: monitor.read_failures.get(),
        store_errors: monitor.store_errors.get(),
    })
}
