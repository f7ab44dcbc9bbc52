//! Instants and lengths of time, to the millisecond.

mod backoff;
mod rate;

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Sub};
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};

pub use backoff::Backoff;
pub use rate::Rate;

/// An instant. Arithmetic stops at 1970 and at the end of 9999, so it can't overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "i64", into = "i64")]
pub struct Time(i64);

impl Time {
    pub const MIN: Time = Time(0);
    pub const MAX: Time = Time(253_402_300_799_999);

    pub fn from_millis(millis: i64) -> Time {
        Time(millis.clamp(Time::MIN.0, Time::MAX.0))
    }

    pub fn millis(self) -> i64 {
        self.0
    }

    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default()
    }

    pub fn rfc3339(self) -> String {
        self.utc().to_rfc3339_opts(SecondsFormat::AutoSi, true)
    }

    /// The first instant from this one on that is `offset` past a multiple of `step`.
    #[must_use]
    pub fn rounded_up(self, step: Period, offset: Period) -> Time {
        self + Period((offset.0 - self.0).rem_euclid(step.0))
    }
}

impl From<i64> for Time {
    fn from(millis: i64) -> Time {
        Time::from_millis(millis)
    }
}

impl From<Time> for i64 {
    fn from(time: Time) -> i64 {
        time.0
    }
}

impl From<DateTime<Utc>> for Time {
    fn from(time: DateTime<Utc>) -> Time {
        Time::from_millis(time.timestamp_millis())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a time is written like 2027-01-01T00:00:00Z")]
pub struct BadTime;

impl FromStr for Time {
    type Err = BadTime;

    fn from_str(text: &str) -> Result<Time, BadTime> {
        DateTime::parse_from_rfc3339(text).map(|time| time.to_utc().into()).map_err(|_| BadTime)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rfc3339())
    }
}

/// A length of time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Period(i64);

impl Period {
    pub const ZERO: Period = Period(0);
    pub const MAX: Period = Period(Time::MAX.0);

    pub const fn from_millis(millis: i64) -> Period {
        Period(millis)
    }

    pub const fn seconds(seconds: i64) -> Period {
        Period(seconds * 1000)
    }

    pub const fn minutes(minutes: i64) -> Period {
        Period::seconds(minutes * 60)
    }

    pub const fn hours(hours: i64) -> Period {
        Period::minutes(hours * 60)
    }

    pub const fn days(days: i64) -> Period {
        Period::hours(days * 24)
    }

    pub fn millis(self) -> i64 {
        self.0
    }

    pub fn is_multiple_of(self, unit: Period) -> bool {
        self.0 % unit.0 == 0
    }

    /// Zero if this is negative.
    pub fn to_std(self) -> std::time::Duration {
        std::time::Duration::from_millis(self.0.try_into().unwrap_or(0))
    }
}

impl From<std::time::Duration> for Period {
    fn from(duration: std::time::Duration) -> Period {
        Period(duration.as_millis().try_into().unwrap_or(i64::MAX).min(Time::MAX.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a length of time is written like 30m, 12h or 2d 6h")]
pub struct BadPeriod;

impl FromStr for Period {
    type Err = BadPeriod;

    fn from_str(text: &str) -> Result<Period, BadPeriod> {
        // Case doesn't matter in chat, and humantime would read "30M" as months.
        let text = format!(" {}", text.to_lowercase()).replace(" .", " 0.");
        // humantime would also read "1 2h" as twelve hours.
        let words = Vec::from_iter(text.split_whitespace());
        let splits_a_number = |pair: &[&str]| {
            pair[0].ends_with(|c: char| !c.is_alphabetic()) && pair[1].starts_with(char::is_numeric)
        };
        if words.windows(2).any(splits_a_number) {
            return Err(BadPeriod);
        }
        humantime::parse_duration(&text).map(Period::from).map_err(|_| BadPeriod)
    }
}

/// As it would be typed: `48h`, `3d 12h`, `1m 30s`.
impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> =
            self.parts().map(|(count, unit)| format!("{count}{}", &unit[..1])).collect();
        f.write_str(if parts.is_empty() { "0s".to_owned() } else { parts.join(" ") }.as_str())
    }
}

impl Period {
    /// The period's days, hours, minutes and seconds, leaving out zeros. Up to 48 hours is given
    /// without days.
    pub fn parts(self) -> impl Iterator<Item = (i64, &'static str)> {
        let mut left = self.0.max(0) / 1000;
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
        let units = units.into_iter().skip(usize::from(self <= Period::hours(48)));
        units.filter_map(move |(length, name)| {
            let count = left / length;
            left %= length;
            (count > 0).then_some((count, name))
        })
    }
}

impl Add<Period> for Time {
    type Output = Time;

    fn add(self, period: Period) -> Time {
        Time::from_millis(self.0.saturating_add(period.0))
    }
}

impl Sub<Period> for Time {
    type Output = Time;

    fn sub(self, period: Period) -> Time {
        Time::from_millis(self.0.saturating_sub(period.0))
    }
}

impl Sub for Time {
    type Output = Period;

    fn sub(self, earlier: Time) -> Period {
        Period(self.0 - earlier.0)
    }
}

impl Add for Period {
    type Output = Period;

    fn add(self, other: Period) -> Period {
        Period(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Period {
    fn add_assign(&mut self, other: Period) {
        *self = *self + other;
    }
}

impl Sub for Period {
    type Output = Period;

    fn sub(self, other: Period) -> Period {
        Period(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Period {
    type Output = Period;

    fn mul(self, times: i64) -> Period {
        Period(self.0.saturating_mul(times))
    }
}

impl Div<i64> for Period {
    type Output = Period;

    fn div(self, parts: i64) -> Period {
        Period(self.0 / parts)
    }
}

/// Where a message stands in its platform's order. Equal stamps take effect as they arrive.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stamp {
    pub time: Time,
    /// Orders messages of the same millisecond.
    pub sequence: u64,
}

impl From<Time> for Stamp {
    fn from(time: Time) -> Stamp {
        Stamp { time, sequence: 0 }
    }
}
