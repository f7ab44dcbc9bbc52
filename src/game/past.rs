use serde::{Deserialize, Serialize};

use super::{Chair, Holder, PersonId, Question, Settings, Turns};
use crate::rules::{History, Move, Outcome, Repeat, Seat};
use crate::time::Time;

/// A resolved round. It holds the outcome as well as the moves, so that no later release can
/// change the past. Stored as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Resolved {
    pub number: u32,
    /// A seat that was asked to move and is left out missed the round.
    pub moves: Vec<(Seat, Move)>,
    pub outcome: Outcome,
    pub repeat: Option<Repeat>,
    /// Unknown if it was played elsewhere.
    pub closed: Option<Time>,
    /// The seats that were asked to move, as they were just before it closed.
    pub asked: Vec<Chair>,
    /// Who spent a grace on it.
    pub graced: Vec<PersonId>,
    /// In ordinary Go, the clocks before it.
    pub turns: Option<Turns>,
}

impl Resolved {
    /// A round that was played before the game came here, by nobody who is known.
    pub fn from_elsewhere(
        number: u32,
        moves: Vec<(Seat, Move)>,
        outcome: Outcome,
        repeat: Option<Repeat>,
        settings: &Settings,
    ) -> Resolved {
        let empty =
            |&seat: &Seat| Chair { seat, holder: Holder::Empty, misses: 0, offer: Question::LOBBY };
        let asked = settings.seats.iter().map(empty).collect();
        let turns = settings
            .classic
            .zip(moves.first())
            .map(|(control, (seat, _))| Turns::new(control, seat.team()));
        Resolved { number, moves, outcome, repeat, closed: None, asked, graced: Vec::new(), turns }
    }

    pub fn move_of(&self, seat: Seat) -> Option<Move> {
        self.moves.iter().find(|&&(mover, _)| mover == seat).map(|&(_, play)| play)
    }

    /// Who had a seat that was asked to move, and didn't.
    pub fn missed_by(&self) -> impl Iterator<Item = PersonId> {
        let missed = self.asked.iter().filter(|chair| self.move_of(chair.seat).is_none());
        missed.filter_map(|chair| chair.holder.person())
    }
}

/// What a game needs of its earlier rounds.
#[derive(Debug, Clone)]
pub struct Past {
    pub history: History,
    pub last: Option<Resolved>,
}
