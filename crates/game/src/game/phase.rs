//! How far a game has got, and what it keeps at each stage.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Compensation, PersonId, Serial, TimeControl, is_default};
use crate::time::{Period, Time};
use rules::{ByTeam, Count, Move, Point, Seat, Team};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Lobby,
    Playing,
    Counting,
    Over,
}

impl Stage {
    pub(super) const UNDER_WAY: &[Stage] = &[Stage::Playing, Stage::Counting];
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Lobby,
    Playing(Round),
    Counting(Counting),
    Over(Ending),
}

/// The round that is open.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Round {
    /// Moves sent before this are refused.
    pub opened: Time,
    /// The post that opens the round, until that post has gone out.
    pub awaits: Option<Serial>,
    /// The time that the deadline was calculated from.
    pub(super) timed_from: Time,
    pub locks: BTreeMap<Seat, Lock>,
    /// The players who spent a grace to extend the round.
    pub graced: Vec<PersonId>,
    /// Who missed the round before.
    #[serde(rename = "latecomers")]
    pub(super) missed_last_round: Vec<PersonId>,
    /// After a restore from backup: the span in which a move may have been sent for a later round.
    pub(super) in_doubt: Option<(Time, Time)>,
    /// `pace=early` has already brought the deadline forward.
    pub(super) hastened: bool,
    /// Seats whose substitute came after the cut-off, and so can't be said to miss it.
    pub(super) too_late: Vec<Seat>,
    /// The players who left during the round before and rejoined in this one. Ratings count the
    /// round that they skipped as missed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) skipped_last: Vec<PersonId>,
    /// The seats that would count as away, but whose players are known to be here for this round.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) present: BTreeSet<Seat>,
    /// The seats that a teammate has played while their players were away.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) covered: BTreeSet<Seat>,
    /// Set once a deadline has passed with no move at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) missed_by_all: Option<MissedByAll>,
    /// The secret moves were lost with the encryption key, and have yet to be recovered from the
    /// players' messages.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lost_its_moves: bool,
}

/// What has been done about a round in which nobody moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MissedByAll {
    Extended,
    /// The deadline is the time at which the game becomes void.
    Paused,
}

/// A substitute's public move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub play: Move,
    pub by: PersonId,
    pub at: Time,
}

/// Play has stopped, and the players are agreeing on the count.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Counting {
    pub dead: BTreeSet<Point>,
    pub(super) opened: Time,
    /// The stones that each person has taken a mark off.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) spared: BTreeMap<PersonId, BTreeSet<Point>>,
    /// How often each of a crowd has cleared the others' acceptances.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) clearings: BTreeMap<PersonId, u8>,
    /// The moderators have been told that the marks may lapse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) called: bool,
    /// The person who asked the computer to suggest dead stones, until it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) suggestion_for: Option<PersonId>,
    /// For each team, the opposing stones that it says are dead. A claim survives the other team's
    /// unmarking them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) claims: ByTeam<BTreeSet<Point>>,
    /// The players who oppose the marks without naming a stone: by `disagree`, or by a vote to play
    /// on that has since been cleared.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) objectors: BTreeSet<PersonId>,
    /// The marked stones whose team has been warned that the marks decide the game.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) warned_of: BTreeSet<Point>,
    /// The marks are in dispute, and the moderators have been asked to rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) awaits_referee: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The count, made without the `dead` stones.
    Count {
        count: Count,
        dead: Vec<Point>,
        agreed: bool,
    },
    /// That team resigned.
    Resignation(Team),
    /// That team's clock ran out, where seats take turns.
    Time(Team),
    /// That team's player left the tournament.
    Forfeit(Team),
    Tie,
    Void,
    /// That person closed the lobby, or stopped their practice.
    Cancelled(PersonId),
}

impl Ending {
    pub fn is_cancelled(&self) -> bool {
        matches!(self, Ending::Cancelled(_))
    }

    pub fn winner(&self, compensation: Compensation) -> Option<Team> {
        match self {
            Ending::Count { count, .. } => compensation.leader(count),
            Ending::Resignation(loser) | Ending::Time(loser) | Ending::Forfeit(loser) => {
                Some(loser.other())
            }
            Ending::Tie | Ending::Void | Ending::Cancelled(_) => None,
        }
    }
}

/// The state of a turn-based game that carries over from move to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns {
    pub team: Team,
    /// Each side's remaining time when this turn began.
    pub saved: ByTeam<Period>,
    /// Consecutive passes.
    pub passes: u32,
    /// Whether play has already resumed once because the count wasn't agreed.
    pub resumed: bool,
}

impl Turns {
    pub(super) fn new(control: TimeControl, team: Team) -> Turns {
        Turns { team, saved: ByTeam::from_fn(|_| control.start), passes: 0, resumed: false }
    }
}
