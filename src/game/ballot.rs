use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::upgrade::OldAmendment;
use super::{PersonId, ProposedOrder, Respite, Serial};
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
    /// To allow the table's [`ProposedOrder`].
    Order,
    /// Only in games as release 0.2 stored them. See `upgrade.rs`.
    Amend(Team),
}

impl Motion {
    /// These are open all through counting, and a player is for at most one of them.
    pub(super) const COUNTING: [Motion; 2] = [Motion::Accept, Motion::Continue];

    pub fn is_counting(self) -> bool {
        Motion::COUNTING.contains(&self)
    }

    /// Whether it is voted for with `agree`.
    pub fn is_proposal(self) -> bool {
        matches!(self, Motion::Respite(_) | Motion::Order)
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

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Votes {
    pub(super) ballots: Vec<Ballot>,
    pub(super) cleared: Stamp,
    /// Kept so that an earlier vote can't arrive and undo an `unvote`.
    pub(super) taken_back: BTreeMap<PersonId, Stamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) order: Option<ProposedOrder>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) amendment: Option<OldAmendment>,
}

impl Votes {
    pub(super) fn close_counting(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_counting());
    }

    pub(super) fn close_proposal(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_proposal());
        self.order = None;
    }
}
