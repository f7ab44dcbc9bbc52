//! A game's clock: its deadline, the holds that stop it, and the time that it gives back.

use serde::{Deserialize, Serialize};

use crate::game::{PersonId, is_default};
use crate::time::{Period, Time};

/// How many separate stops a clock remembers. Time before the oldest can't be given back.
const MOST_STOPS: usize = 32;

/// A game's clock. It keeps one list of the time that doesn't count against the players, so pauses,
/// vacations and outages that overlap count once, in whatever order they are reported.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GameClock {
    state: State,
    holds: Vec<(Hold, Time)>,
    /// The full length of what is being timed.
    length: Period,
    /// No time before this can be given back.
    counted_from: Time,
    /// The intervals since `counted_from` that don't count, in order. While the clock is stopped,
    /// the last one ends at `Time::MAX`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stops: Vec<(Time, Time)>,
    /// How far the arbiter's own failures have put the deadline off.
    #[serde(default, skip_serializing_if = "is_default")]
    put_off_by: Period,
    /// The extra time given for outages near the deadline, beyond the time that they took.
    #[serde(default, skip_serializing_if = "is_default")]
    bonus: Period,
    /// Reminders up to this time are done.
    pub(crate) reminded: Time,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Running { deadline: Time },
    Stopped { left: Period },
}

/// Why a clock is stopped. Each hold is stored with a time: when it ends, or is next checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Pause,
    Vacation(PersonId),
    /// The thread can't be used. The hold ends when the thread works again.
    Thread,
    /// Only in games as release 0.2 stored them. See `game/upgrade.rs`.
    Referee,
}

impl GameClock {
    pub(crate) fn new(now: Time) -> GameClock {
        GameClock {
            state: State::Stopped { left: Period::ZERO },
            holds: Vec::new(),
            length: Period::ZERO,
            counted_from: now,
            stops: Vec::new(),
            put_off_by: Period::ZERO,
            bonus: Period::ZERO,
            reminded: now,
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        if let State::Running { deadline } = self.state { Some(deadline) } else { None }
    }

    pub fn left(&self, now: Time) -> Period {
        match self.state {
            State::Running { deadline } => (deadline - now).max(Period::ZERO),
            State::Stopped { left } => left,
        }
    }

    pub fn length(&self) -> Period {
        self.length
    }

    pub fn holds(&self) -> &[(Hold, Time)] {
        &self.holds
    }

    pub fn held_until(&self, hold: Hold) -> Option<Time> {
        self.holds.iter().find(|&&(held, _)| held == hold).map(|&(_, until)| until)
    }

    /// The hold that is the next to end by itself.
    pub(crate) fn next_release(&self) -> Option<(Hold, Time)> {
        let ending = self.holds.iter().filter(|it| matches!(it.0, Hold::Pause | Hold::Vacation(_)));
        ending.min_by_key(|(_, until)| until).copied()
    }

    /// Starts timing something new.
    pub(crate) fn restart(&mut self, length: Period, deadline: Time, now: Time) {
        (self.length, self.counted_from) = (length, now);
        (self.put_off_by, self.bonus) = (Period::ZERO, Period::ZERO);
        self.stops.clear();
        self.set(deadline, now);
    }

    /// Restarts the same round, as the arbiter was late in announcing it.
    pub(crate) fn restart_late(&mut self, length: Period, deadline: Time, now: Time) {
        let later = self.deadline().map_or(Period::ZERO, |was| deadline - was);
        let put_off_by = self.put_off_by + later;
        self.restart(length, deadline, now);
        self.put_off_by = put_off_by;
    }

    pub(crate) fn put_off_by(&self) -> Period {
        self.put_off_by
    }

    /// Gives back the time of an outage, up to the full length. Returns whether the clock gained
    /// any.
    pub(crate) fn make_up(&mut self, from: Time, to: Time) -> bool {
        let was = self.deadline();
        let has_gained = self.give_back(from, to, self.length);
        self.put_off_by += self.deadline().zip(was).map_or(Period::ZERO, |(is, was)| is - was);
        has_gained
    }

    /// Adds time for players to retry what failed in an outage. The total is capped at half the
    /// full length, or an arbiter that keeps restarting would never reach a deadline.
    pub(crate) fn add_bonus(&mut self, wanted: Period, now: Time) {
        let bonus = wanted.min(self.length / 2 - self.bonus);
        if bonus > Period::ZERO {
            self.bonus += bonus;
            self.put_off(bonus, now);
        }
    }

    /// Adds time that the arbiter owes.
    pub(crate) fn put_off(&mut self, by: Period, now: Time) {
        match self.deadline() {
            Some(deadline) => self.set(deadline + by, now),
            None => self.extend(by, now),
        }
        self.put_off_by += by;
    }

    /// Brings the deadline forward, and forgets how far it had been put off.
    pub(crate) fn cut_short(&mut self, deadline: Time, now: Time) {
        self.put_off_by = Period::ZERO;
        self.set(deadline, now);
    }

    /// Moves the deadline. Reminders follow it.
    pub(crate) fn set(&mut self, deadline: Time, now: Time) {
        self.reminded = now;
        self.state = if self.holds.is_empty() {
            State::Running { deadline }
        } else {
            State::Stopped { left: deadline - now }
        };
    }

    pub(crate) fn extend(&mut self, by: Period, now: Time) {
        self.set(now + self.left(now) + by, now);
    }

    /// Lengthens the current period, without resetting the time that has passed.
    pub(crate) fn lengthen(&mut self, by: Period) {
        self.length += by;
    }

    /// Stops the clock as of `from`, which may be well before `now` if the request came late.
    pub(crate) fn hold(&mut self, hold: Hold, from: Time, until: Time, now: Time) {
        self.give_back(from, now, Period::MAX);
        if let State::Running { .. } = self.state {
            self.state = State::Stopped { left: self.left(now) };
            self.note_stop(now, Time::MAX);
        }
        self.holds.retain(|&(held, _)| held != hold);
        self.holds.push((hold, until));
    }

    /// Ends a hold, and returns whether it was in force. The clock runs again once nothing holds
    /// it.
    pub(crate) fn release(&mut self, hold: Hold, at: Time) -> bool {
        if self.held_until(hold).is_none() {
            return false;
        }
        self.holds.retain(|&(other, _)| other != hold);
        if self.holds.is_empty() {
            match self.stops.last_mut() {
                Some((start, end @ Time::MAX)) => *end = at.max(*start),
                // The clock has been stopped ever since it was restarted.
                _ => self.counted_from = self.counted_from.max(at),
            }
        }
        self.extend(Period::ZERO, at);
        true
    }

    pub(crate) fn clear_holds(&mut self) {
        self.holds.clear();
    }

    /// How long the clock was running between `from` and `to`.
    pub(crate) fn ran(&self, from: Time, to: Time) -> Period {
        let from = from.max(self.counted_from);
        let was_running = match self.state {
            State::Running { deadline } => from < deadline,
            State::Stopped { .. } => self.stops.last().is_some_and(|&(_, end)| end == Time::MAX),
        };
        if !was_running {
            return Period::ZERO;
        }
        let overlap = |start: Time, end: Time| (end.min(to) - start.max(from)).max(Period::ZERO);
        self.stops.iter().fold(overlap(from, to), |ran, &(start, end)| ran - overlap(start, end))
    }

    /// Gives back the time that ran between `from` and `to`, but not so as to leave more than
    /// `most` on the clock at `to`. Returns whether the clock gained anything.
    pub(crate) fn give_back(&mut self, from: Time, to: Time, most: Period) -> bool {
        let lost = self.ran(from, to);
        if lost == Period::ZERO {
            return false;
        }
        self.note_stop(from, to);
        let had = self.deadline().map_or(self.left(to), |deadline| deadline - to);
        let has = (had + lost).min(most);
        if has > had {
            self.set(to + has, to);
        }
        has > had
    }

    fn note_stop(&mut self, from: Time, to: Time) {
        let touches = |&mut (start, end): &mut (Time, Time)| start <= to && from <= end;
        let joined = self.stops.extract_if(.., touches);
        let stop = joined.fold((from, to), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.stops.insert(self.stops.partition_point(|&earlier| earlier < stop), stop);
        if self.stops.len() > MOST_STOPS {
            self.counted_from = self.counted_from.max(self.stops.remove(0).1);
        }
    }
}
