//! A game's settings: the values that they take, and what follows from them.

pub mod changes;
pub mod declared;
pub mod komi;
pub mod options;
pub mod rule_set;
mod settle;

use serde::{Deserialize, Serialize};

use super::{Compensation, Room, Settings};
use crate::time::{Period, Time};
use rules::{Colour, Team};

/// How long the computer thinks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    One,
    #[default]
    Two,
    Three,
}

impl Level {
    pub const ALL: [Level; 3] = [Level::One, Level::Two, Level::Three];

    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn named(number: &str) -> Option<Level> {
        Level::ALL.into_iter().find(|level| number.parse() == Ok(level.number()))
    }
}

/// What it takes for marks to stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarksNeed {
    /// Every player's acceptance.
    All,
    /// When time runs out, no opposition from the team that they count against.
    #[default]
    Unopposed,
}

/// Each side's clock, where seats take turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub start: Period,
    pub increment: Period,
    pub max_saved: Period,
    pub max_move: Period,
}

impl TimeControl {
    /// Whether a game with this clock is played at one sitting.
    pub fn is_quick(self) -> bool {
        self.start <= Period::hours(3) && self.increment <= Period::minutes(2)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Fixed,
    /// The deadline comes forward once everyone has moved.
    Early,
}

/// Whether it is public who has moved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    #[default]
    Shown,
    Hidden,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Threads {
    #[default]
    One,
    Teams,
}

/// A game on a smaller board is over too soon to say how strong its players are.
const SHORTEST_RATED_SIDE: u8 = 9;

impl Settings {
    pub fn has_quick_clock(&self) -> bool {
        self.time_control.is_some_and(TimeControl::is_quick)
    }

    pub fn compensation(&self) -> Compensation {
        Compensation { komi: self.komi, handicap: self.handicap }
    }

    /// How many players the game starts with, unless that is left to a crowd's opener.
    pub fn players(&self) -> Option<usize> {
        if self.rules.is_for_a_crowd() { self.starts_with } else { Some(self.seats.len()) }
    }

    /// Whether the computer can play under these rules, on this board.
    pub fn suits_computer(&self) -> bool {
        self.rules.has_set_seats() && !self.size.is_large()
    }

    /// In the order of each team's seats.
    pub fn second_colours(&self) -> impl Iterator<Item = Colour> {
        self.seats.iter().filter_map(|seat| seat.second()).take(self.seats.len() / 2)
    }

    /// Whether the result changes ratings.
    pub fn is_rated(&self) -> bool {
        !self.unrated
            && self.handicap == 0
            && self.size.width().min(self.size.height()) >= SHORTEST_RATED_SIDE
    }

    /// `at`, as it is typed.
    pub fn time_of_day(&self) -> Option<String> {
        self.at.map(|at| (Time::MIN + at).utc().time().to_string().chars().take(5).collect())
    }

    /// In a tournament's game of one against one, only the tournament changes a player.
    pub fn has_fixed_seats(&self) -> bool {
        self.tournament.is_some() && self.seats.len() == 2
    }

    pub fn rooms(&self) -> Vec<Room> {
        match self.threads {
            Threads::One => vec![Room::Main],
            Threads::Teams => vec![Room::Main, Room::Team(Team::Black), Room::Team(Team::White)],
        }
    }

    /// The deadline of a round that is timed from `start`.
    pub fn deadline_from(&self, start: Time) -> Time {
        let deadline = start + self.round;
        self.at.map_or(deadline, |at| deadline.rounded_up(Period::days(1), at))
    }

    /// A round that opens within this of the last deadline is timed from it, so none drifts.
    pub fn allowed_drift(&self) -> Period {
        Period::minutes(15).min(self.round / 10)
    }
}
