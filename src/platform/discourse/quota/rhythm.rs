//! When to poll next: in a burst after someone has written, and slowly when nobody has.

use super::{Plan, RequestCount};
use game::time::{Period, Time};

/// The shortest time between a burst's polls, for a key with a daily limit.
const THRIFTY_GAP: Period = Period::seconds(20);
/// Most people who write again do so within this.
const SHORT_BURST: Period = Period::minutes(2);
const LONG_BURST: Period = Period::minutes(5);

/// When someone last wrote to the arbiter.
#[derive(Default)]
pub struct Rhythm {
    pub in_private: Time,
    pub in_public: Time,
}

pub struct NextPoll {
    pub at: Time,
    /// The poll reads only the private feed, unless that has news.
    pub is_glance: bool,
}

impl Rhythm {
    /// `last` is when the last poll began, and `last_whole` when one last read both feeds.
    pub fn next(&self, plan: Plan, count: &RequestCount, last: Time, last_whole: Time) -> NextPoll {
        let (quota, whole) = (plan.quota, |at: Time| NextPoll { at, is_glance: false });
        if count.is_on_reserve(quota, last) {
            return whole(last_whole + plan.poll_on_reserve());
        }
        let spare = count.spare(quota, last);
        let idle =
            last_whole + if spare > quota.most_spare() / 4 { plan.poll } else { plan.slow_poll };
        let length = if spare > quota.most_spare() * 3 / 4 { LONG_BURST } else { SHORT_BURST };
        let feeds = match (last - self.in_public < length, last - self.in_private < length) {
            _ if spare <= 0 => return whole(idle),
            (false, false) => return whole(idle),
            (false, true) => 1,
            // Whoever joins in public is welcomed in private, and may answer there.
            (true, _) => 2,
        };
        // A third of the minute's requests, which leaves the rest for the answers.
        let quickest =
            (Period::minutes(3) * feeds / i64::from(quota.per_minute)).max(Period::seconds(1));
        let at = last + if quota.has_daily_limit() { quickest.max(THRIFTY_GAP) } else { quickest };
        if at < idle { NextPoll { at, is_glance: feeds == 1 } } else { whole(idle) }
    }
}
