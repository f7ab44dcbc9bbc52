use std::sync::atomic::{AtomicU64, Ordering};

use super::link::STALL;
use super::{Arbiter, lock};
use crate::store::{Census, StoreResult};
use crate::time::Period;

/// A game that is this far past its time is counted as overdue.
const OVERDUE: Period = Period::minutes(5);

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Nothing here counts moves or private messages: in some games, who has moved is secret.
#[derive(Default)]
pub struct Counters {
    pub rounds: Counter,
    pub send_failures: Counter,
    pub read_failures: Counter,
    pub store_errors: Counter,
}

/// How the service is doing on one platform. The totals are since it started.
#[derive(Debug, Clone, Copy)]
pub struct Health {
    pub platform: &'static str,
    /// It can read, answer and save.
    pub working: bool,
    pub census: Census,
    pub rounds: u64,
    pub send_failures: u64,
    pub read_failures: u64,
    pub store_errors: u64,
}

impl Arbiter {
    pub async fn health(&self) -> StoreResult<Health> {
        let (platform, now) = (self.profile().name, self.clock.now());
        let census = self.store.begin(platform).await?.census(now - OVERDUE).await?;
        let link = lock(&self.link);
        let recent = |time| now - time <= STALL;
        Ok(Health {
            platform,
            working: link.is_up()
                && link.alive().is_some_and(recent)
                && link.mute_since().is_none_or(recent),
            census,
            rounds: self.counters.rounds.get(),
            send_failures: self.counters.send_failures.get(),
            read_failures: self.counters.read_failures.get(),
            store_errors: self.counters.store_errors.get(),
        })
    }
}
