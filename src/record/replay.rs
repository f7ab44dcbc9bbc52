use super::{Record, RecordError};
use crate::rules::{History, Move, Outcome, Position, Repeat, Seat};

/// A record, adjudicated.
#[derive(Debug, Clone)]
pub struct Replay {
    pub(crate) history: History,
    pub(crate) rounds: Vec<ReplayedRound>,
    pub(crate) takes_turns: bool,
    /// The last round's position, unless an SGF file edits it afterwards.
    end: Position,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayedRound {
    pub moves: Vec<(Seat, Move)>,
    pub outcome: Outcome,
    pub repeat: Option<Repeat>,
}

impl Record {
    /// Plays every round, on through any repetition.
    pub fn replay(&self) -> Result<Replay, RecordError> {
        let mut rounds = Vec::with_capacity(self.rounds.len());
        let (history, end) = self.play(|moves, outcome, repeat| {
            rounds.push(ReplayedRound { moves: moves.to_vec(), outcome, repeat });
        })?;
        Ok(Replay { history, rounds, takes_turns: self.rules().takes_turns(), end })
    }

    /// Tells `each` of every round in turn, and gives the history and the position at the end.
    pub(super) fn play(
        &self,
        mut each: impl FnMut(&[(Seat, Move)], Outcome, Option<Repeat>),
    ) -> Result<(History, Position), RecordError> {
        let mut position = self.start.clone();
        let mut history = History::starting_after(self.rounds_before, position.clone());
        for (number, moves) in self.numbered() {
            let outcome = position.resolve(moves);
            let outcome = outcome.map_err(|(seat, why)| RecordError::at(number, seat, why))?;
            each(moves, outcome, history.repeat_of(&position));
            history.push(position.clone());
            position =
                self.edited(&position, number - self.rounds_before as usize).unwrap_or(position);
        }
        Ok((history, position))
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
