//! Resolved rounds, as they are stored and read back.

use serde::{Deserialize, Serialize};

use crate::game::{Occupant, PersonId, RosterEntry, Serial, Settings, Turns};
use crate::time::Time;
use rules::{History, Move, Outcome, Point, Position, Repeat, Seat};

/// A resolved round. It holds the outcome as well as the moves, so that no later release can
/// change the past. Stored as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Resolved {
    pub number: u32,
    /// A seat that was asked to move and is left out missed the round.
    pub moves: Vec<(Seat, Move)>,
    pub outcome: Outcome,
    pub repeat: Option<Repeat>,
    /// When the round closed, or `None` if it was imported.
    pub closed: Option<Time>,
    /// The roster entries of the seats that were asked to move, just before the round closed.
    pub asked: Vec<RosterEntry>,
    /// The seats whose substitute came after the cut-off.
    pub too_late: Vec<Seat>,
    /// The players who spent a grace on the round.
    pub graced: Vec<PersonId>,
    /// The players who left during the round before and rejoined in this one. Ratings count the
    /// round that they skipped as missed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped_last: Vec<PersonId>,
    /// The seats whose move a substitute locked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<Seat>,
    /// The seats whose players were away, and made no move of their own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub away: Vec<Seat>,
    /// The points on which the same exchange has now been played so often that it is pointed out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stuck: Vec<Point>,
    /// Where seats take turns, the clocks before this move.
    pub turns: Option<Turns>,
}

impl Resolved {
    /// An imported round, whose players are unknown.
    pub fn from_elsewhere(
        number: u32,
        moves: Vec<(Seat, Move)>,
        outcome: Outcome,
        repeat: Option<Repeat>,
        settings: &Settings,
    ) -> Resolved {
        let empty = |&seat: &Seat| RosterEntry {
            seat,
            occupant: Occupant::Empty,
            misses: 0,
            offer: Serial::LOBBY,
        };
        let asked = settings.seats.iter().map(empty).collect();
        let turns = settings
            .time_control
            .zip(moves.first())
            .map(|(control, (seat, _))| Turns::new(control, seat.team()));
        Resolved {
            number,
            moves,
            outcome,
            repeat,
            closed: None,
            asked,
            too_late: Vec::new(),
            graced: Vec::new(),
            skipped_last: Vec::new(),
            locked: Vec::new(),
            away: Vec::new(),
            stuck: Vec::new(),
            turns,
        }
    }

    pub fn move_of(&self, seat: Seat) -> Option<Move> {
        self.moves.iter().find(|&&(mover, _)| mover == seat).map(|&(_, play)| play)
    }

    /// The position with this round's stones placed, and nothing captured yet.
    pub fn placed(&self, after: &Position) -> Position {
        after.filled(self.outcome.removed.iter().map(|stone| ([stone.point; 2], stone.colours)))
    }

    pub fn before(&self, after: &Position) -> Position {
        self.placed(after).without(self.moves.iter().filter_map(|(_, play)| play.point()))
    }

    /// This round's roster entry for the same seat as `now`, if it had the same occupant.
    pub(crate) fn entry_like(&self, now: &RosterEntry) -> Option<&RosterEntry> {
        self.asked.iter().find(|then| (then.seat, then.occupant) == (now.seat, now.occupant))
    }

    /// The seats that had someone who could move for them, each with that person.
    pub fn able(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        self.asked.iter().filter_map(|entry| match entry.occupant {
            Occupant::Substitute(_)
                if self.too_late.contains(&entry.seat) && self.move_of(entry.seat).is_none() =>
            {
                None
            }
            _ if self.away.contains(&entry.seat) => None,
            occupant => Some((entry.seat, occupant.person()?)),
        })
    }

    /// The players who sent no move for their own seat.
    pub fn latecomers(&self) -> impl Iterator<Item = PersonId> {
        self.asked.iter().filter_map(|entry| match entry.occupant {
            Occupant::Player(person) if self.move_of(entry.seat).is_none() => Some(person),
            _ => None,
        })
    }
}

/// What a game needs of its earlier rounds.
#[derive(Debug, Clone)]
pub struct Past {
    pub history: History,
    pub last: Option<Resolved>,
}
