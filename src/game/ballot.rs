use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{PersonId, Question};
use crate::rules::Team;
use crate::time::Stamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Resign(Team),
    Tie,
    Continue,
    Accept,
}

impl Motion {
    /// These are open all through counting, and a player is for at most one of them.
    pub(super) const COUNTING: [Motion; 2] = [Motion::Accept, Motion::Continue];

    pub(super) fn is_counting(self) -> bool {
        Motion::COUNTING.contains(&self)
    }
}

/// The votes for one motion: one per person, however many seats they play.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ballot {
    pub motion: Motion,
    pub question: Question,
    pub voters: BTreeMap<PersonId, Stamp>,
    /// A vote sent before this was for something else.
    pub(super) since: Stamp,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Votes {
    pub(super) ballots: Vec<Ballot>,
    pub(super) cleared: Stamp,
    /// Kept so that an earlier vote can't arrive and undo an `unvote`.
    pub(super) taken_back: BTreeMap<PersonId, Stamp>,
}

impl Votes {
    pub(super) fn close_counting(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_counting());
    }
}
