//! The forum's default rate limits, in windows that slide.

use std::collections::{HashMap, VecDeque};

use game::time::{Period, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    pub code: &'static str,
    most: usize,
    window: Period,
}

pub const fn limit(code: &'static str, most: usize, window: Period) -> Limit {
    Limit { code, most, window }
}

pub const PER_ADDRESS: [Limit; 2] = [
    limit("ip_10_secs_limit", 50, Period::seconds(10)),
    limit("ip_60_secs_limit", 200, Period::minutes(1)),
];
pub const PER_USER_KEY: [Limit; 2] = [
    limit("user_api_key_limiter_60_secs", 20, Period::minutes(1)),
    limit("user_api_key_limiter_1_day", 2880, Period::days(1)),
];
pub const PER_ADMIN_KEY: [Limit; 1] = [limit("admin_api_key_rate_limit", 60, Period::minutes(1))];
pub const POSTS: Limit = limit("create_post", 1, Period::seconds(5));
pub const POSTS_WHEN_NEW: Limit = limit("create_post", 1, Period::seconds(30));
pub const FIRST_DAYS_REPLIES: Limit = limit("first_day_replies", 10, Period::days(1));
pub const FIRST_DAYS_TOPICS: Limit = limit("first_day_topics", 3, Period::days(1));
pub const TOPICS: Limit = limit("create_topic", 1, Period::seconds(15));
pub const TOPICS_PER_DAY: Limit = limit("topics_per_day", 20, Period::days(1));
pub const THREADS_PER_DAY: Limit = limit("pms_per_day", 20, Period::days(1));
pub const UPLOADS: Limit = limit("uploads_per_minute", 10, Period::minutes(1));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exceeded {
    pub code: &'static str,
    pub wait: Period,
}

#[derive(Default)]
pub struct Windows(HashMap<&'static str, VecDeque<Time>>);

impl Windows {
    /// Counts one act against all of those limits, or against none.
    pub fn spend(&mut self, limits: &[Limit], now: Time) -> Result<(), Exceeded> {
        for limit in limits {
            let acts = self.0.entry(limit.code).or_default();
            while acts.pop_front_if(|&mut at| at + limit.window <= now).is_some() {}
            if acts.len() >= limit.most {
                return Err(Exceeded { code: limit.code, wait: acts[0] + limit.window - now });
            }
        }
        limits.iter().for_each(|limit| self.0.entry(limit.code).or_default().push_back(now));
        Ok(())
    }
}
