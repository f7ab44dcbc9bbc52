//! Dates and times as people write them. `parse_datetime` reads them, but it would also take "3/4",
//! "5" and "monday a", so each word is first put in a form that has only one meaning.

use std::str::FromStr;

use jiff::civil::date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use super::{is_listed, is_number};
use game::time::Time;

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// People name these zones all year round, and mean their summer time too.
const ZONES_WITH_SUMMER: &str = "cet eet wet";
const AMERICAN_ZONES: [(&str, &str); 4] = [
    ("et", "America/New_York"),
    ("ct", "America/Chicago"),
    ("mt", "America/Denver"),
    ("pt", "America/Los_Angeles"),
];
/// Any instant would do to see whether words make a date. This is 1 January 2028, in a leap year.
const SOME_NEW_YEAR: i64 = 1_830_297_600_000;

/// A day, a time of day, or both. The time is 00:00 and the zone is UTC, unless they are given.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Date {
    /// Set for one of Discord's timestamps, which needs no other field.
    exact: Option<Time>,
    day: Vec<String>,
    /// From 0 for Monday.
    weekday: Option<usize>,
    /// Four digits, which are a year or a time of day.
    digits: Option<String>,
    time: Option<String>,
    is_midnight: bool,
    /// Such as `pst` or `+01:00`.
    offset: Option<String>,
    zone: Option<TimeZone>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BadDate;

impl Date {
    /// The first matching time from `now` on. A day that can only be one day may be in the past.
    pub fn next(&self, now: Time) -> Result<Time, BadDate> {
        if let Some(exact) = self.exact {
            return Ok(exact);
        }
        let now = Timestamp::from_millisecond(now.millis()).map_err(|_| BadDate)?;
        let now = ZonedDateTime::new(now, self.zone.clone().unwrap_or(TimeZone::UTC));
        let text = self.spelt_out(now.year());
        let read = |base: ZonedDateTime| {
            parse_datetime::parse_datetime_at_date(base, &text).ok()?.into_zoned()
        };

        let is_relative = self.day.iter().any(|word| is_listed("today tomorrow next", word));
        let days = [-1, 0, 1].into_iter().filter_map(|days| now.checked_add(days.days()).ok());
        let years = (1..=4).filter_map(|years| {
            now.with().date(date((now.year() + years).min(9998), 1, 1)).build().ok()
        });
        let mut readings = days.chain(years).filter(|_| !is_relative).filter_map(read);
        let found = readings.find(|it| *it >= now).or_else(|| read(now.clone())).ok_or(BadDate)?;

        let weekday = (found.weekday().to_monday_zero_offset() as usize + 7
            - usize::from(self.is_midnight))
            % 7;
        let fits = self.weekday.is_none_or(|named| named == weekday);
        if fits { Ok(Time::from_millis(found.timestamp().as_millisecond())) } else { Err(BadDate) }
    }

    fn spelt_out(&self, this_year: i16) -> String {
        let is_near =
            |digits: &str| digits.parse().is_ok_and(|it: i16| it.abs_diff(this_year) <= 1);
        let (year, time) = match (self.digits.as_deref(), self.time.as_deref()) {
            (Some(digits), None) if !is_near(digits) => {
                ("", format!("{}:{}", &digits[..2], &digits[2..]))
            }
            (year, time) => (year.unwrap_or_default(), time.unwrap_or("00:00").to_owned()),
        };
        let offset = self.offset.as_deref().unwrap_or_default();
        // Friday's midnight is its end.
        let later = if self.is_midnight { "1 day" } else { "" };
        format!("{time} {offset} {} {year} {later}", self.day.join(" "))
    }

    /// Takes in one word. Returns `None` if it has no place in a date, or that place is taken.
    fn add(&mut self, word: &str) -> Option<()> {
        let once = |place: &mut Option<String>, value: &str| {
            place.replace(value.to_owned()).is_none().then_some(())
        };
        let named = |names: &str| {
            names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
        };
        let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
        let number = ordinal.unwrap_or(word);
        let starts_with_digit = word.starts_with(|c: char| c.is_ascii_digit());

        if let Some(day) = numeric_day(word) {
            self.day.push(day);
            Some(())
        } else if let Some(&(_, zone)) = AMERICAN_ZONES.iter().find(|it| it.0 == word) {
            self.zone.replace(TimeZone::get(zone).ok()?).is_none().then_some(())
        } else if is_listed("at on the of", word) {
            Some(())
        } else if is_listed("noon midday midnight", word) {
            self.is_midnight = word == "midnight";
            once(&mut self.time, if self.is_midnight { "00:00" } else { "12:00" })
        } else if is_listed("today tomorrow next this", word) || named(MONTHS).is_some() {
            self.day.push(word.to_owned());
            Some(())
        } else if let Some(weekday) = named(WEEKDAYS) {
            self.day.push(word[..3].to_owned());
            self.weekday.replace(weekday).is_none().then_some(())
        } else if is_number(number) && number.len() <= 2 {
            self.day.push(number.to_owned());
            Some(())
        } else if is_number(word) && word.len() == 4 {
            once(&mut self.digits, word)
        } else if word
            .split_once('-')
            .is_some_and(|(year, rest)| year.len() == 4 && is_number(year) && rest.contains('-'))
        {
            let (day, time) = word.split_once('t').unwrap_or((word, ""));
            self.day.push(day.to_owned());
            if time.is_empty() { Some(()) } else { once(&mut self.time, time) }
        } else if starts_with_digit
            && (word.contains(':') || word.ends_with("am") || word.ends_with("pm"))
        {
            once(&mut self.time, word)
        } else if word.contains('/') && !starts_with_digit || is_listed(ZONES_WITH_SUMMER, word) {
            self.zone.replace(TimeZone::get(word).ok()?).is_none().then_some(())
        } else if word.starts_with(['+', '-'])
            || word.starts_with("utc")
            || word.starts_with("gmt")
            || is_abbreviation(word)
        {
            once(&mut self.offset, word)
        } else {
            None
        }
    }

    /// Whether the day is one day of a month, if it has any number or month at all.
    fn is_whole(&self) -> bool {
        let numbers = self.day.iter().filter(|word| is_number(word)).count();
        let months = self
            .day
            .iter()
            .filter(|word| MONTHS.split(' ').any(|it| it.starts_with(word.as_str())))
            .count();
        let has_something = !self.day.is_empty() || self.time.is_some() || self.digits.is_some();
        has_something && numbers == months && numbers <= 1
    }
}

/// `2027/01/05`, `15.1.2027` or `1/15/2027` as `2027-1-15`, if it can be only one day.
fn numeric_day(word: &str) -> Option<String> {
    let numbers: Option<Vec<u16>> = word.split(['/', '.']).map(|it| it.parse().ok()).collect();
    let (year, month, day) = match numbers?[..] {
        [year @ 1000..=9999, month, day] => (year, month, day),
        [one, other, year @ 1000..=9999] if one == other || one.max(other) > 12 => {
            (year, one.min(other), one.max(other))
        }
        _ => return None,
    };
    Some(format!("{year}-{month}-{day}"))
}

/// Such as `pst` or `cest`. `parse_datetime` knows which of them are zones.
fn is_abbreviation(word: &str) -> bool {
    word == "z"
        || (3..=4).contains(&word.len())
            && (word.ends_with('t') && !is_listed("last", word) || word == "msk")
}

impl FromStr for Date {
    type Err = BadDate;

    /// Reads lower-case words. `3/4` is no date, as half the world would mean the other month.
    fn from_str(text: &str) -> Result<Date, BadDate> {
        // Discord writes `<t:1799172000:F>`, and a forum `[date=… time=… timezone="…"]`.
        if let Some(stamp) = text.strip_prefix("t:").filter(|it| !it.contains(' ')) {
            let seconds: i64 =
                stamp.split(':').next().unwrap_or_default().parse().map_err(|_| BadDate)?;
            return Ok(Date {
                exact: Some(Time::from_millis(seconds.saturating_mul(1000))),
                ..Date::default()
            });
        }
        let text =
            format!("{} ", text.replace(".m", "m")).replace(" am ", "am ").replace(" pm ", "pm ");
        let mut date = Date::default();
        for word in text.split_whitespace() {
            match word.split_once('=').map(|(key, value)| (key, value.trim_matches('"'))) {
                Some(("timezone", zone)) => {
                    date.zone = Some(TimeZone::get(zone).map_err(|_| BadDate)?)
                }
                Some(("date" | "time", value)) => date.add(value).ok_or(BadDate)?,
                Some(("format" | "timezones" | "countdown" | "displayedtimezone", _)) => {}
                _ => date.add(word).ok_or(BadDate)?,
            }
        }
        // Whether a weekday fits its date depends on the year.
        let any_weekday = Date { weekday: None, ..date.clone() };
        if date.is_whole() {
            any_weekday.next(Time::from_millis(SOME_NEW_YEAR)).map(|_| date)
        } else {
            Err(BadDate)
        }
    }
}
