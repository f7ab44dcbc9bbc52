//! Upgrades a game that an earlier release stored, when it is loaded.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Correction, Delay, Game, Hold, Motion, News, Order, PersonId, ProposedOrder, RuleSet, Settings,
};
use crate::time::Time;

/// A proposed amendment as an earlier release stored it, when no other order could need consent.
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
        // In an old stored game, a disputed count may be held for a referee with no time limit.
        if table.clock.release(Hold::Referee, now) {
            self.wait_for_referee(now);
            self.announce(News::DeadlineMoved(Delay::Extended));
        }
    }
}

impl<'de> Deserialize<'de> for Settings {
    /// Database versions up to 9 store no rule set, so it is inferred from the clock and the seats.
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
