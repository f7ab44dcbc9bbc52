//! Vacations: the yearly allowance, and stopping a game's clock for one.

use chrono::{Datelike, TimeZone, Utc};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Hold, News, PersonId};
use crate::time::{Period, Time};

/// For each person, and for each seat of a game, in each calendar year.
const ALLOWANCE: Period = Period::days(30);

/// One person's or one seat's vacations, each from its start to its end, in order. Stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacations(Vec<(Time, Time)>);

/// A vacation needs more of a year's allowance than is left.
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

    /// The part of the present vacation, if there is one, that is no earlier than `since`.
    pub fn present_part(&self, since: Time, now: Time) -> Option<(Time, Time)> {
        let until = self.until(now)?;
        let joined =
            |from: Time, &(start, end): &(Time, Time)| if end >= from { start } else { from };
        Some((self.0.iter().rev().fold(until, joined).max(since), until))
    }

    /// What is left of a year's allowance. Years are in UTC.
    pub fn left_in(&self, year: i32) -> Period {
        let (first, next) = (new_year(year), new_year(year + 1));
        let within = self.0.iter().map(|&(start, end)| end.min(next) - start.max(first));
        within.filter(|&part| part > Period::ZERO).fold(ALLOWANCE, |left, part| left - part)
    }

    /// Starts a vacation or adds to the present one, and returns its end. Each day is charged to
    /// the year in which it falls.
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

    /// Takes as much of an interval as the allowance has room for, and returns where that ends.
    fn take_up_to(&mut self, from: Time, until: Time) -> Time {
        let start = self.until(from).unwrap_or(from);
        let mut end = start;
        for year in start.utc().year()..=until.utc().year() {
            let next_year = new_year(year + 1);
            end = (end + self.left_in(year).max(Period::ZERO)).min(next_year).min(until);
            if end < next_year {
                break;
            }
        }
        self.0.retain(|&(_, end)| end > new_year(from.utc().year()));
        if end > start {
            self.0.push((start, end));
        }
        end
    }

    /// Refunds all vacation time after `now`.
    fn cut_short(&mut self, now: Time) {
        self.0.retain_mut(|(start, end)| {
            *end = now.min(*end);
            start < end
        });
    }
}

/// How far a game waits for someone's vacation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    Whole,
    /// Only until this time, when the seat has used its allowance.
    Until(Time),
    /// The deadline came before the vacation. If the game goes on, it waits from then.
    TooLate,
}

impl Game {
    /// Stops the clock for a player's vacation, as far as their seat's allowance goes. Returns
    /// `None` if this game doesn't wait for them.
    pub fn send_on_vacation(
        &mut self,
        person: PersonId,
        (from, asked): (Time, Time),
        now: Time,
    ) -> Option<Wait> {
        let (table, hold) = (&mut self.table, Hold::Vacation(person));
        let seat = table.own_seat(person).or(table.covered_by(person).first().copied())?;
        if !table.settings.vacation || !table.is_under_way() {
            return None;
        }
        if table.deadline().is_some_and(|deadline| deadline <= from) {
            return Some(Wait::TooLate);
        }
        let until = table.vacations.entry(seat).or_default().take_up_to(from, asked);
        if until > now && table.clock.held_until(hold) < Some(until) {
            table.clock.hold(hold, from, until, now);
            self.announce(News::Held(hold));
        } else if until <= now && table.clock.give_back(from, until, Period::MAX) {
            // The request was read so late that the vacation is already over.
            table.clock.reminded = now;
            self.announce(News::Released(hold));
        }
        Some(if until == asked { Wait::Whole } else { Wait::Until(until.max(now)) })
    }

    /// Once the game waits for nobody, its seats get back the days that it didn't wait for.
    pub(crate) fn refund_vacations(&mut self, now: Time) {
        if !self.table.clock.holds().iter().any(|(hold, _)| matches!(hold, Hold::Vacation(_))) {
            self.table.vacations.values_mut().for_each(|taken| taken.cut_short(now));
        }
    }
}

fn new_year(year: i32) -> Time {
    Utc.with_ymd_and_hms(year, 1, 1, 0, 0, 0).single().map_or(Time::MAX, Time::from)
}
