use chrono::{Datelike, TimeZone, Utc};
use serde::{Deserialize, Serialize};

use crate::time::{Period, Time};

/// For each player, in each calendar year.
const ALLOWANCE: Period = Period::days(30);

/// One person's vacations, each from its start to its end, in order. Stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacations(Vec<(Time, Time)>);

/// A vacation needs more of a year than is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shortfall {
    pub year: i32,
    pub left: Period,
}

impl Vacations {
    /// When the present vacation ends, if there is one.
    pub fn until(&self, now: Time) -> Option<Time> {
        self.0.last().map(|&(_, end)| end).filter(|&end| end > now)
    }

    /// What is left of a year's allowance. Years are in UTC.
    pub fn left_in(&self, year: i32) -> Period {
        let (first, next) = (new_year(year), new_year(year + 1));
        let within = self.0.iter().map(|&(start, end)| end.min(next) - start.max(first));
        within.filter(|&part| part > Period::ZERO).fold(ALLOWANCE, |left, part| left - part)
    }

    /// Starts a vacation or adds to the present one, and gives its end. Each day is charged to the
    /// year in which it falls.
    pub fn take(&mut self, length: Period, now: Time) -> Result<Time, Shortfall> {
        let start = self.until(now).unwrap_or(now);
        let end = start + length;
        let mut after = self.clone();
        after.0.push((start, end));
        let mut years = start.utc().year()..=end.utc().year();
        if let Some(year) = years.find(|&year| after.left_in(year) < Period::ZERO) {
            return Err(Shortfall { year, left: self.left_in(year) });
        }
        after.0.retain(|&(_, end)| end > new_year(now.utc().year()));
        *self = after;
        Ok(end)
    }
}

fn new_year(year: i32) -> Time {
    Utc.with_ymd_and_hms(year, 1, 1, 0, 0, 0).single().map_or(Time::MAX, Time::from)
}
