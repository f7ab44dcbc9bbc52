//! The requests made so far, counted as the forum counts them: in windows that slide.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::{DiscourseConfig, DiscourseKey};
use crate::time::{Period, Time};

/// How many requests the key may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub per_minute: u32,
    pub per_day: u32,
}

impl Limits {
    pub const USER_KEY: Limits = Limits { per_minute: 20, per_day: 2880 };
    /// All of a forum's admin keys share 60 a minute, so some are left for the others.
    pub const ADMIN_KEY: Limits = Limits { per_minute: 45, per_day: u32::MAX };

    pub fn new(config: &DiscourseConfig, key: &DiscourseKey) -> Limits {
        let usual = match key {
            DiscourseKey::User(_) => Limits::USER_KEY,
            DiscourseKey::Admin(_) => Limits::ADMIN_KEY,
        };
        let per_minute = config.requests_per_minute.map_or(usual.per_minute, u32::from);
        let per_day = config.requests_per_day.map_or(usual.per_day, u32::from);
        Limits { per_minute, per_day: per_day.min(per_minute.saturating_mul(1440)) }
    }

    /// Whether the day's requests can run out before the minute's do.
    pub fn has_daily_limit(self) -> bool {
        self.per_day < self.per_minute.saturating_mul(1440)
    }

    /// What a day may be planned to use. The rest is kept for deadlines and confirmations.
    pub fn planned_per_day(self) -> u32 {
        self.per_day - self.per_day / 5
    }
}

/// It is stored, so that a restart starts no new allowance.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    minute: Window,
    day: Window,
    /// The forum has asked for silence until then.
    held_until: Time,
}

impl Ledger {
    /// A little longer than the forum's, whose clock may be a moment behind.
    const MINUTE: Period = Period::seconds(62);
    const DAY: Period = Period::days(1);
    /// The day's requests are counted by the quarter of an hour, to keep the stored form small.
    const DAY_STEP: Period = Period::minutes(15);

    /// For a request that the forum turned away or never got, and so doesn't count for the day.
    pub fn record_attempt(&mut self, now: Time) {
        self.minute.add(now, now + Ledger::MINUTE);
    }

    pub fn record(&mut self, now: Time) {
        self.record_attempt(now);
        self.day.add(now, (now + Ledger::DAY).rounded_up(Ledger::DAY_STEP, Period::ZERO));
    }

    pub fn hold_until(&mut self, time: Time) {
        self.held_until = self.held_until.max(time);
    }

    /// The first time at which one more request is allowed. It may be past.
    pub fn next_free(&self, limits: Limits) -> Time {
        let (minute, day) = (self.minute.below(limits.per_minute), self.day.below(limits.per_day));
        minute.max(day).max(self.held_until)
    }

    /// Whether the last day has used all that was planned, so that only the reserve is left.
    pub fn is_on_reserve(&self, limits: Limits, now: Time) -> bool {
        self.day.below(limits.planned_per_day()) > now
    }

    /// Adds the requests of an earlier run.
    pub fn absorb(&mut self, earlier: Ledger) {
        self.minute.absorb(earlier.minute);
        self.day.absorb(earlier.day);
        self.hold_until(earlier.held_until);
    }
}

/// How many requests stop counting at each time.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Window(BTreeMap<Time, u32>);

impl Window {
    fn add(&mut self, now: Time, expiry: Time) {
        self.0.retain(|&expiry, _| expiry > now);
        *self.0.entry(expiry).or_default() += 1;
    }

    /// The time from which fewer than `limit` requests count.
    fn below(&self, limit: u32) -> Time {
        let mut later = 0;
        let reaches_limit = |&(_, &count): &(&Time, &u32)| {
            later += count;
            later >= limit
        };
        self.0.iter().rev().find(reaches_limit).map_or(Time::MIN, |(&expiry, _)| expiry)
    }

    fn absorb(&mut self, other: Window) {
        for (expiry, count) in other.0 {
            *self.0.entry(expiry).or_default() += count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { per_minute: 3, per_day: 10 };

    fn at(seconds: i64) -> Time {
        Time::MIN + Period::seconds(seconds)
    }

    fn ledger(seconds: impl IntoIterator<Item = i64>) -> Ledger {
        let mut ledger = Ledger::default();
        seconds.into_iter().for_each(|second| ledger.record(at(second)));
        ledger
    }

    #[test]
    fn a_full_minute_frees_up_as_its_oldest_request_leaves() {
        assert_eq!(ledger([10, 20]).next_free(LIMITS), Time::MIN);
        assert_eq!(ledger([10, 20, 30]).next_free(LIMITS), at(72));
    }

    #[test]
    fn the_reserve_is_the_last_fifth_of_the_day() {
        let hourly = |count: i64| ledger((0..count).map(|hour| hour * 3600));
        let now = at(10 * 3600);
        assert!(!hourly(7).is_on_reserve(LIMITS, now));
        assert!(hourly(8).is_on_reserve(LIMITS, now));
        assert!(hourly(9).next_free(LIMITS) < now);
        assert_eq!(hourly(10).next_free(LIMITS), at(24 * 3600));
    }

    #[test]
    fn a_stored_ledger_adds_to_the_new_run() {
        let stored = serde_json::to_string(&ledger([10, 20])).unwrap();
        let mut new = ledger([20]);
        new.absorb(serde_json::from_str(&stored).unwrap());
        assert_eq!(new.next_free(LIMITS), at(72));
    }
}
