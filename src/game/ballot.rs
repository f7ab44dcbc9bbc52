use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Correction, PersonId, Respite, Serial};
use crate::rules::Team;
use crate::time::Stamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Resign(Team),
    Tie,
    Continue,
    Accept,
    Respite(Respite),
    /// That team must agree to the table's amendment.
    Amend(Team),
}

impl Motion {
    /// These are open all through counting, and a player is for at most one of them.
    pub(super) const COUNTING: [Motion; 2] = [Motion::Accept, Motion::Continue];

    pub fn is_counting(self) -> bool {
        Motion::COUNTING.contains(&self)
    }

    /// Whether it is voted for with `agree`, and lapses with its round.
    pub fn is_proposal(self) -> bool {
        matches!(self, Motion::Respite(_) | Motion::Amend(_))
    }
}

/// The votes for one motion: one per person, however many seats they play.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ballot {
    pub motion: Motion,
    pub question: Serial,
    pub voters: BTreeMap<PersonId, Stamp>,
    /// A vote sent before this was for something else.
    pub(super) since: Stamp,
}

/// A correction of the last round that waits for the other team to agree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amendment {
    pub by: PersonId,
    pub corrections: Vec<Correction>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Votes {
    pub(super) ballots: Vec<Ballot>,
    pub(super) cleared: Stamp,
    /// Kept so that an earlier vote can't arrive and undo an `unvote`.
    pub(super) taken_back: BTreeMap<PersonId, Stamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) amendment: Option<Amendment>,
}

impl Votes {
    pub(super) fn close_counting(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_counting());
    }

    pub(super) fn close_proposal(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_proposal());
        self.amendment = None;
    }
}
