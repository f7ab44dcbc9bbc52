//! Brings a game that an earlier release stored into today's form, when it is loaded.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Correction, Delay, Game, Hold, Motion, News, Order, PersonId, ProposedOrder, RuleSet, Settings,
};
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

impl<'de> Deserialize<'de> for Settings {
    /// Up to database 9 no rule set was stored. A game of turns is known by its clock and its seats.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
        let mut settings = Settings::deserialize(deserializer)?;
        if settings.rules == RuleSet::Fractional && settings.time_control.is_some() {
            let is_plain = settings.seats.iter().all(|seat| seat.second().is_none());
            settings.rules = if is_plain { RuleSet::Classic } else { RuleSet::Turns };
        }
        Ok(settings)
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Settings::serialize(self, serializer)
    }
}
