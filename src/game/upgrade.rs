//! Brings a game that release 0.2 stored into today's form, when it is first loaded.

use serde::{Deserialize, Serialize};

use super::{Correction, Delay, Game, Hold, Motion, News, Order, PersonId, ProposedOrder};
use crate::time::Time;

/// An amendment was then the only order that could need consent.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct OldAmendment {
    by: PersonId,
    corrections: Vec<Correction>,
}

impl Game {
    pub(super) fn upgrade(&mut self, now: Time) {
        let table = &mut self.table;
        if let Some(OldAmendment { by, corrections }) = table.votes.amendment.take() {
            let rivals = table.veterans.get(&by).map(|team| table.people_of(team.other()));
            let (order, needs) = (Order::Amend(corrections), rivals.unwrap_or_default());
            table.votes.order = Some(ProposedOrder { by, order, needs, due: None });
            for ballot in &mut table.votes.ballots {
                if let Motion::Amend(_) = ballot.motion {
                    ballot.motion = Motion::Order;
                }
            }
        }
        // A count then waited for a referee without end.
        if table.clock.release(Hold::Referee, now) {
            self.wait_for_referee(now);
            self.announce(News::DeadlineMoved(Delay::Extended));
        }
    }
}
