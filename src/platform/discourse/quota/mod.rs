//! The key's limits on requests: what has been used, and how the rest is shared out.

mod count;
mod plan;
mod rhythm;
mod shares;

pub use count::RequestCount;
pub use plan::Plan;
pub use rhythm::Rhythm;
pub use shares::{Shares, Spent};

use crate::config::{DiscourseConfig, DiscourseKey};

/// How many requests the key may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quota {
    pub per_minute: u32,
    pub per_day: u32,
}

impl Quota {
    pub const USER_KEY: Quota = Quota { per_minute: 20, per_day: 2880 };
    /// All of a forum's admin keys share 60 a minute, so some are left for the others.
    pub const ADMIN_KEY: Quota = Quota { per_minute: 45, per_day: u32::MAX };

    pub fn new(config: &DiscourseConfig, key: &DiscourseKey) -> Quota {
        let usual = match key {
            DiscourseKey::User(_) => Quota::USER_KEY,
            DiscourseKey::Admin(_) => Quota::ADMIN_KEY,
        };
        let per_minute = config.requests_per_minute.map_or(usual.per_minute, u32::from);
        let per_day = config.requests_per_day.map_or(usual.per_day, u32::from);
        Quota { per_minute, per_day: per_day.min(per_minute.saturating_mul(1440)) }
    }

    /// Whether the day's requests can run out before the minute's do.
    pub fn has_daily_limit(self) -> bool {
        self.per_day < self.per_minute.saturating_mul(1440)
    }

    /// The daily total up to which bursts of polling are allowed. Even with [`Quota::most_spare`]
    /// added, that leaves room under the plan for a rush of deadlines.
    fn even_pace(self) -> i64 {
        i64::from(self.per_day) * 2 / 3
    }

    fn most_spare(self) -> i64 {
        i64::from(self.per_day) / 20
    }

    /// What a day may be planned to use. The rest is kept for deadlines and confirmations.
    pub fn planned_per_day(self) -> u32 {
        self.per_day - self.per_day / 5
    }
}
