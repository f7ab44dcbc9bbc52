use serde::{Deserialize, Serialize};

use super::PersonId;
use crate::time::{Period, Time};

/// A game's clock. It stands still while anything holds it, so overlapping holds count once.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GameClock {
    state: State,
    holds: Vec<(Hold, Time)>,
    /// The full length of what is being timed.
    length: Period,
    /// Time before this is accounted for, and no outage can claim it again.
    counted_from: Time,
    /// Reminders up to this time are done.
    pub(super) reminded: Time,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Running { deadline: Time },
    Stopped { left: Period },
}

/// Why a clock stands still. Each hold has a time: when it ends, or is next looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Pause,
    Vacation(PersonId),
    /// The thread can't be used. This ends when it can.
    Thread,
    /// The players of ordinary Go can't agree on the count. This ends when they do, or by a ruling.
    Referee,
}

impl Hold {
    fn ends_by_itself(self) -> bool {
        matches!(self, Hold::Pause | Hold::Vacation(_))
    }
}

impl GameClock {
    pub(super) fn new(now: Time) -> GameClock {
        let state = State::Stopped { left: Period::ZERO };
        GameClock {
            state,
            holds: Vec::new(),
            length: Period::ZERO,
            counted_from: now,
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
    pub(super) fn next_release(&self) -> Option<(Hold, Time)> {
        let ending = self.holds.iter().filter(|(hold, _)| hold.ends_by_itself());
        ending.min_by_key(|(_, until)| until).copied()
    }

    /// Being unable to read or answer for longer than this is an outage. The least is a quarter
    /// of the shortest round, or a clock with moments left would be put off without end.
    pub fn tolerance(&self) -> Period {
        (self.length / 4).clamp(Period::seconds(15), Period::minutes(15))
    }

    /// Starts timing something new.
    pub(super) fn restart(&mut self, length: Period, deadline: Time, now: Time) {
        self.holds.retain(|&(hold, _)| hold != Hold::Referee);
        self.length = length;
        self.counted_from = now;
        self.set(deadline, now);
    }

    /// Moves the deadline. Reminders follow it.
    pub(super) fn set(&mut self, deadline: Time, now: Time) {
        self.reminded = now;
        self.state = if self.holds.is_empty() {
            State::Running { deadline }
        } else {
            State::Stopped { left: deadline - now }
        };
    }

    pub(super) fn extend(&mut self, by: Period, now: Time) {
        self.set(now + self.left(now) + by, now);
    }

    /// Leaves at least so much time on the clock.
    pub(super) fn top_up(&mut self, least: Period, now: Time) {
        self.set(now + self.left(now).max(least), now);
    }

    pub(super) fn hold(&mut self, hold: Hold, from: Time, until: Time) {
        self.state = State::Stopped { left: self.left(from.max(self.counted_from)) };
        self.holds.retain(|&(held, _)| held != hold);
        self.holds.push((hold, until));
    }

    /// Gives back the time that was left, once nothing else holds the clock.
    pub(super) fn release(&mut self, hold: Hold, at: Time) -> bool {
        let held = self.held_until(hold).is_some();
        if held {
            self.holds.retain(|&(other, _)| other != hold);
            self.counted_from = self.counted_from.max(at);
            self.extend(Period::ZERO, at);
        }
        held
    }

    pub(super) fn clear_holds(&mut self) {
        self.holds.clear();
    }

    /// Makes up for an outage, and gives the time that was lost if the deadline moved.
    pub(super) fn excuse(&mut self, start: Time, end: Time) -> Option<Period> {
        let start = start.max(self.counted_from);
        let (deadline, lost) = (self.deadline()?, end - start);
        if lost <= self.tolerance() || deadline <= start {
            return None;
        }
        self.counted_from = end;
        let moved = deadline.max((deadline + lost).min(end + self.length));
        (moved > deadline).then(|| {
            self.set(moved, end);
            lost
        })
    }
}
