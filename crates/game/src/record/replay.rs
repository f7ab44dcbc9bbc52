//! Replaying a record's rounds by the rules.

use super::{Record, RecordError};
use rules::{History, Move, Outcome, Position, Repeat, Seat};

/// The result of playing a record's rounds.
#[derive(Debug, Clone)]
pub struct Replay {
    #[doc(hidden)]
    pub history: History,
    #[doc(hidden)]
    pub rounds: Vec<ReplayedRound>,
    #[doc(hidden)]
    pub takes_turns: bool,
    #[doc(hidden)]
    pub is_crowd: bool,
    /// The last round's position, unless an SGF file edits it afterwards.
    end: Position,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplayedRound {
    pub moves: Vec<(Seat, Move)>,
    pub outcome: Outcome,
    pub repeat: Option<Repeat>,
}

impl Record {
    /// Plays every round, without stopping at a repetition.
    pub fn replay(&self) -> Result<Replay, RecordError> {
        let (mut position, mut rounds) = (self.start.clone(), Vec::new());
        let mut history = History::starting_after(self.rounds_before, position.clone());
        for (number, moves) in self.numbered() {
            let outcome = position.resolve_with(self.collision(), moves);
            let outcome = outcome.map_err(|(seat, why)| RecordError::at(number, seat, why))?;
            let repeat = history.repeat_of(&position);
            rounds.push(ReplayedRound { moves: moves.clone(), outcome, repeat });
            history.push(position.clone());
            position = self.edited(&position, rounds.len()).unwrap_or(position);
        }
        let (takes_turns, is_crowd) = (self.rules().takes_turns(), self.rules().is_for_a_crowd());
        Ok(Replay { history, rounds, takes_turns, is_crowd, end: position })
    }
}

impl Replay {
    pub fn rounds(&self) -> &[ReplayedRound] {
        &self.rounds
    }

    /// The position at the end.
    pub fn position(&self) -> &Position {
        &self.end
    }
}
