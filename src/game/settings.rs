use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Compensation, Komi, Room, TournamentId, is_default};
use crate::rules::{Colour, Seat, Size, Team};
use crate::time::{Period, Time};

/// How one game is played. Only `unrated` changes once it is opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub size: Size,
    /// Black's, then White's.
    pub seats: Vec<Seat>,
    pub round: Period,
    /// The time of day, in UTC, that each round's deadline is put off to.
    pub at: Option<Period>,
    /// How long before the deadline a substitute must move.
    pub notice: Period,
    pub pace: Pace,
    /// Misses per player that extend the round instead.
    pub grace: u32,
    /// Play stops when a position stands for this time.
    pub repeats: u32,
    pub komi: Komi,
    pub progress: Progress,
    pub threads: Threads,
    /// Whether a player's vacation stops this game's clock.
    pub vacation: bool,
    /// Black's stones at the start. White gets a point for each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handicap: u8,
    /// Set if seats take turns, and then `round` is only the time for counting.
    #[serde(rename = "classic")]
    pub time_control: Option<TimeControl>,
    /// Set by `rated=no`, `unrate`, a seat for the computer, or a leaver from a mixer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unrated: bool,
    /// Only if it isn't the default. See [`Settings::marks_need`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marks: Option<MarksNeed>,
    /// Its opener's own words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Level::is_usual")]
    pub level: Level,
    /// It is one person's, in private, against the computer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentId>,
}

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

    pub(super) fn is_usual(&self) -> bool {
        *self == Level::default()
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleSet {
    #[default]
    Fractional,
    Classic,
    /// Fractional Go's stones, played one at a time and in the open.
    Turns,
}

impl RuleSet {
    pub const ALL: [RuleSet; 3] = [RuleSet::Fractional, RuleSet::Classic, RuleSet::Turns];

    /// What a game has unless someone says otherwise.
    pub fn usual_komi(self, handicap: u8) -> Komi {
        let halves = match self {
            RuleSet::Fractional => 0,
            RuleSet::Turns => 12,
            RuleSet::Classic if handicap > 0 => 1,
            RuleSet::Classic => 15,
        };
        Komi { halves }
    }

    pub fn name(self) -> &'static str {
        match self {
            RuleSet::Fractional => "fractional",
            RuleSet::Classic => "classic",
            RuleSet::Turns => "turns",
        }
    }

    /// Whether seats move one at a time, and not all at once.
    pub fn takes_turns(self) -> bool {
        self != RuleSet::Fractional
    }

    pub fn named(name: &str) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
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
    /// Whether such a game is played at one sitting.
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
    pub fn rules(&self) -> RuleSet {
        match self.time_control {
            None => RuleSet::Fractional,
            Some(_) if self.has_second_colours() => RuleSet::Turns,
            Some(_) => RuleSet::Classic,
        }
    }

    pub fn has_quick_clock(&self) -> bool {
        self.time_control.is_some_and(TimeControl::is_quick)
    }

    /// Whether seats move one at a time, and not all at once.
    pub fn takes_turns(&self) -> bool {
        self.time_control.is_some()
    }

    /// Whether a move is kept secret until its round closes.
    pub fn has_secret_moves(&self) -> bool {
        !self.takes_turns()
    }

    pub fn marks_need(&self) -> MarksNeed {
        self.marks.unwrap_or_default()
    }

    pub fn compensation(&self) -> Compensation {
        Compensation { komi: self.komi, handicap: self.handicap }
    }

    /// Whether stones have a second colour, so that chains overlap.
    pub fn has_second_colours(&self) -> bool {
        self.seats.iter().any(|seat| seat.second().is_some())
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
