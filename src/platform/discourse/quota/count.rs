//! The requests made so far, counted as the forum counts them: in windows that slide.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Quota;
use game::time::{Period, Time};

/// This is stored, so that a restart doesn't reset the count.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct RequestCount {
    minute: Window,
    day: Window,
    /// The forum has asked for no requests until then.
    held_until: Time,
}

impl RequestCount {
    pub const BOOKMARK: &str = "ledger";
    /// A little longer than the forum's minute, as its clock may be a moment behind.
    const MINUTE: Period = Period::seconds(62);
    const DAY: Period = Period::days(1);
    /// The day's requests are counted by the quarter of an hour, to keep the stored form small.
    const DAY_STEP: Period = Period::minutes(15);

    /// For a request that the forum turned away or never got, and so doesn't count for the day.
    pub fn record_attempt(&mut self, now: Time) {
        self.minute.add(now, now + RequestCount::MINUTE);
    }

    pub fn record(&mut self, now: Time) {
        self.record_attempt(now);
        self.day
            .add(now, (now + RequestCount::DAY).rounded_up(RequestCount::DAY_STEP, Period::ZERO));
    }

    pub fn hold_until(&mut self, time: Time) {
        self.held_until = self.held_until.max(time);
    }

    /// The first time at which one more request is allowed. It may be in the past.
    pub fn next_free(&self, quota: Quota) -> Time {
        let (minute, day) = (self.minute.below(quota.per_minute), self.day.below(quota.per_day));
        minute.max(day).max(self.held_until)
    }

    /// How many requests the last day has saved against an even pace, up to [`Quota::most_spare`].
    /// As bursts spend only these, no day can use more than the even pace plus that maximum.
    pub fn spare(&self, quota: Quota, now: Time) -> i64 {
        let (mut used, most) = (0, quota.most_spare());
        let since = |(&expiry, &count): (&Time, &u32)| {
            used += i64::from(count);
            let elapsed = now - (expiry - RequestCount::DAY - RequestCount::DAY_STEP);
            most + quota.even_pace() * elapsed.millis() / RequestCount::DAY.millis() - used
        };
        self.day.0.iter().rev().map(since).fold(most, i64::min)
    }

    /// Whether the last day has used all that was planned, so that only the reserve is left.
    pub fn is_on_reserve(&self, quota: Quota, now: Time) -> bool {
        self.day.below(quota.planned_per_day()) > now
    }

    /// Whether practice must stop, so that it is never what slows the polling for real games.
    pub fn is_near_reserve(&self, quota: Quota, now: Time) -> bool {
        self.day.below(quota.per_day - quota.per_day / 4) > now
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
}
