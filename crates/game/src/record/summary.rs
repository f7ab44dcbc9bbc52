//! The line that `arbiter replay --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Replay, ReplayedRound};
use rules::{ByTeam, Colour, Point, Step};

#[derive(Serialize)]
struct Summary {
    rounds: Vec<RoundSummary>,
    stones: BTreeMap<Point, Vec<Colour>>,
    score: ByTeam<u32>,
}

#[derive(Serialize)]
struct RoundSummary {
    removed_old: Vec<Point>,
    removed_new: Vec<Point>,
    /// The round whose position this one brought back.
    repeats: Option<u32>,
}

impl Replay {
    /// One line of JSON: what each round removed, and the last position with its score.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let of_round = |round: &ReplayedRound| RoundSummary {
            removed_old: round.outcome.removed_in(Step::Old).collect(),
            removed_new: round.outcome.removed_in(Step::New).collect(),
            repeats: round.repeat.map(|repeat| repeat.round),
        };
        let (end, teams) = (self.position(), self.position().count().teams);
        let summary = Summary {
            rounds: self.rounds().iter().map(of_round).collect(),
            stones: end.stones().map(|(point, stone)| (point, stone.iter().collect())).collect(),
            score: ByTeam::from_fn(|team| teams[team].points()),
        };
        serde_json::to_string(&summary).expect("every key is a point")
    }
}
