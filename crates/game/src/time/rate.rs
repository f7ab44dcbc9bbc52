//! A limit on how often something may happen.

use super::{Period, Time};

/// A token bucket: `burst` uses at once, refilled by one in each `gap`.
pub struct Rate {
    pub burst: i64,
    pub gap: Period,
}

impl Rate {
    /// `paid_until` is the time at which the bucket will be full again.
    pub fn admits(&self, paid_until: &mut Time, at: Time) -> bool {
        let after = at.max(*paid_until) + self.gap;
        let admitted = after - at <= self.gap * self.burst;
        if admitted {
            *paid_until = after;
        }
        admitted
    }
}
