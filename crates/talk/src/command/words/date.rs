//! Dates and times as people write them, in UTC.

use std::str::FromStr;

use chrono::{Datelike, Month, NaiveDate, NaiveTime, Weekday};

use game::time::Time;

/// A day and a time. With no time of day, the time is 00:00.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Date {
    day: Day,
    time: NaiveTime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Day {
    Exact(NaiveDate),
    Yearly {
        month: u32,
        day: u32,
    },
    Weekly(Weekday),
    /// This many days from today.
    Relative(usize),
    /// Only a time of day was given.
    Any,
}

/// So that 29 February is a date.
const LEAP_YEAR: i32 = 2000;

impl Date {
    /// The first matching time from `now` on. An exact or relative day may give a time in the past.
    pub fn next(self, now: Time) -> Time {
        let on = |day: NaiveDate| Time::from(day.and_time(self.time).and_utc());
        let mut days = now.utc().date_naive().iter_days();
        let day = match self.day {
            Day::Exact(day) => Some(day),
            Day::Relative(ahead) => days.nth(ahead),
            Day::Yearly { month, day } => {
                days.find(|&it| (it.month(), it.day()) == (month, day) && on(it) >= now)
            }
            Day::Weekly(weekday) => days.find(|&it| it.weekday() == weekday && on(it) >= now),
            Day::Any => days.find(|&it| on(it) >= now),
        };
        day.map_or(Time::MAX, on)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BadDate;

impl FromStr for Date {
    type Err = BadDate;

    /// Reads lower-case words. `3/4` is no date, as half the world would mean the other month.
    fn from_str(text: &str) -> Result<Date, BadDate> {
        let text = text.strip_suffix("utc").or(text.strip_suffix('z')).unwrap_or(text);
        let mut words: Vec<&str> = match text.split_once('t') {
            Some((day, time)) if day.parse::<NaiveDate>().is_ok() && !day.ends_with(' ') => {
                vec![day, time.trim()]
            }
            _ => text.split_whitespace().collect(),
        };
        let time = words.last().and_then(|word| time_of_day(word));
        if time.is_some() {
            words.pop();
            words.pop_if(|word| *word == "at");
        }
        let day = if words.is_empty() && time.is_some() { Some(Day::Any) } else { day(&words) };
        Ok(Date { day: day.ok_or(BadDate)?, time: time.unwrap_or(NaiveTime::MIN) })
    }
}

fn time_of_day(word: &str) -> Option<NaiveTime> {
    let in_full = match word.split_at_checked(word.len().saturating_sub(2)) {
        Some((hour, half @ ("am" | "pm"))) if !hour.contains(':') => format!("{hour}:00{half}"),
        _ if word == "noon" => "12:00".to_owned(),
        _ => word.to_owned(),
    };
    let forms = ["%H:%M", "%H:%M:%S", "%I:%M%P"];
    forms.into_iter().find_map(|form| NaiveTime::parse_from_str(&in_full, form).ok())
}

fn day(words: &[&str]) -> Option<Day> {
    let month_and_day = |month: &str, day: &str| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end));
        Some((
            month.parse::<Month>().ok()?.number_from_month(),
            digits.unwrap_or(day).parse().ok()?,
        ))
    };
    let either_way = |one, other| month_and_day(one, other).or(month_and_day(other, one));
    match *words {
        ["today"] => Some(Day::Relative(0)),
        ["tomorrow"] => Some(Day::Relative(1)),
        [word] if word.len() >= "2027-1-1".len() && word.contains('-') => {
            word.parse().ok().filter(|day: &NaiveDate| day.year() >= LEAP_YEAR).map(Day::Exact)
        }
        [word] => word.parse().ok().map(Day::Weekly),
        [one, other] => {
            let (month, day) = either_way(one, other)?;
            NaiveDate::from_ymd_opt(LEAP_YEAR, month, day).map(|_| Day::Yearly { month, day })
        }
        [one, other, year] if year.len() == 4 => {
            let (month, day) = either_way(one, other)?;
            NaiveDate::from_ymd_opt(year.parse().ok()?, month, day).map(Day::Exact)
        }
        _ => None,
    }
}
