//! The motions that players vote on, and the votes cast.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::game::upgrade::OldAmendment;
use crate::game::{Changes, PersonId, ProposedOrder, Respite, Serial, is_default};
use crate::time::Stamp;
use rules::Team;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Resign(Team),
    Tie,
    Continue,
    Accept,
    Respite(Respite),
    /// To stop a crowd's play, and count.
    Count,
    /// To change settings, as in [`Table::proposed_changes`](crate::Table::proposed_changes).
    Set,
    /// To allow the table's [`ProposedOrder`].
    Order,
    /// Only in games as release 0.2 stored them. See `game/upgrade.rs`.
    Amend(Team),
}

impl Motion {
    /// The motions that are open all through counting. A player can vote for at most one of them.
    pub(crate) const COUNTING: [Motion; 2] = [Motion::Accept, Motion::Continue];

    pub fn is_counting(self) -> bool {
        Motion::COUNTING.contains(&self)
    }

    /// Whether players vote for this motion with `agree`.
    pub fn is_proposal(self) -> bool {
        matches!(self, Motion::Respite(_) | Motion::Count | Motion::Set | Motion::Order)
    }
}

/// The votes for one motion: one per person, however many seats they play.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ballot {
    pub motion: Motion,
    pub question: Serial,
    pub voters: BTreeMap<PersonId, Stamp>,
    /// Those in a crowd who have said `disagree`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub against: BTreeSet<PersonId>,
    /// A vote sent before this was for something else.
    pub(crate) since: Stamp,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Votes {
    pub(crate) ballots: Vec<Ballot>,
    pub(crate) cleared: Stamp,
    /// When each person last said `unvote`, so that an earlier vote can't arrive late and undo it.
    pub(crate) taken_back: BTreeMap<PersonId, Stamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) order: Option<ProposedOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) changes: Changes,
    /// The serial of the latest proposal, even if it has ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) last_proposed: Serial,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) amendment: Option<OldAmendment>,
}

impl Votes {
    pub(crate) fn close_counting(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_counting());
    }

    /// Closes the motions that nobody votes for any more, but for those that need no mover.
    pub(crate) fn drop_unsupported(&mut self) {
        let needs_no_mover = |it: Motion| it.is_counting() || it == Motion::Order;
        self.ballots.retain(|it| needs_no_mover(it.motion) || !it.voters.is_empty());
    }

    pub(crate) fn close_proposal(&mut self) {
        self.ballots.retain(|ballot| !ballot.motion.is_proposal());
        (self.order, self.changes) = (None, Changes::default());
    }
}
