use std::collections::BTreeMap;

use serde::Serialize;

use super::{Record, RecordError};
use crate::rules::{ByTeam, Colours, History, Move, Outcome, Point, Position, Repeat, Seat, Step};

/// A record, adjudicated.
#[derive(Debug, Clone)]
pub struct Replay {
    pub(crate) history: History,
    pub(crate) rounds: Vec<ReplayedRound>,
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
        let mut position = self.start.clone();
        let mut history = History::new(position.clone());
        let mut rounds = Vec::with_capacity(self.rounds.len());
        let mut edits = self.edits.iter().peekable();
        for index in 0..=self.rounds.len() {
            while let Some((_, edit)) = edits.next_if(|(before, _)| *before == index) {
                position = edit.apply(&position)?;
            }
            let Some(moves) = self.rounds.get(index) else { break };
            let outcome = position.resolve(moves);
            let outcome = outcome.map_err(|(seat, why)| RecordError::at(index + 1, seat, why))?;
            let repeat = history.repeat_of(&position);
            rounds.push(ReplayedRound { moves: moves.clone(), outcome, repeat });
            history.push(position.clone());
        }
        Ok(Replay { history, rounds, end: position })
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

    /// The line that `arbiter replay --json` prints.
    pub(crate) fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Summary {
            rounds: Vec<Round>,
            stones: BTreeMap<Point, Colours>,
            score: ByTeam<u32>,
        }
        #[derive(Serialize)]
        struct Round {
            removed_old: Vec<Point>,
            removed_new: Vec<Point>,
            repeats: Option<u32>,
        }
        let round = |round: &ReplayedRound| Round {
            removed_old: round.outcome.removed_in(Step::Old).collect(),
            removed_new: round.outcome.removed_in(Step::New).collect(),
            repeats: round.repeat.map(|repeat| repeat.round),
        };
        let count = self.end.count();
        Summary {
            rounds: self.rounds.iter().map(round).collect(),
            stones: self.end.stones().collect(),
            score: ByTeam::from_fn(|team| count.teams[team].points()),
        }
    }
}
