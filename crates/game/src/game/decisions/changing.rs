//! Changing a game's settings on the way. The open round always keeps those that it began with.

use serde::{Deserialize, Serialize};

use crate::game::{Changes, Game, Motion, News, Refusal, Settings, Stage, Table};

/// A change that has taken effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changed {
    /// The first round that it applied to.
    pub round: u32,
    pub settings: Changes,
    pub before: Changes,
}

impl Table {
    /// The settings that the next round will have, if `changes` are made too.
    pub fn next_settings(&self, changes: &Changes) -> Result<Settings, Refusal> {
        self.settings.with(&self.coming).and_then(|it| it.with(changes)).map_err(Refusal::Setting)
    }

    /// All that would change if these changes were made, in the arbiter's own spelling.
    pub(super) fn effect_of(&self, changes: &Changes) -> Result<Changes, Refusal> {
        if let Some(tournament) = self.settings.tournament {
            return Err(Refusal::SettingsAreTournaments(tournament));
        }
        let (old, new) = (self.next_settings(&Changes::default())?, self.next_settings(changes)?);
        if old == new { Err(Refusal::ChangesNothing) } else { Ok(Changes::between(&old, &new)) }
    }

    /// What the open proposal would change, if it is a player's.
    pub fn proposed_changes(&self) -> Option<&Changes> {
        self.ballot(Motion::Set).map(|_| &self.votes.changes)
    }

    /// The first round that a change made now applies to.
    pub fn next_round_number(&self) -> u32 {
        self.round_number() + u32::from(self.round().is_some())
    }

    /// Call this between rounds.
    pub(crate) fn apply_changes(&mut self) {
        let is_due = |_: &Settings| !self.coming.is_empty();
        let Some(new) = self.settings.with(&self.coming).ok().filter(is_due) else { return };
        let old = std::mem::replace(&mut self.settings, new);
        self.coming = Changes::default();
        let settings = Changes::between(&old, &self.settings);
        if !settings.is_empty() && self.stage() != Stage::Lobby {
            // The first name may mention someone, so it isn't kept.
            let before = Changes::between(&self.settings, &Settings { name: None, ..old });
            self.changed.push(Changed { round: self.round_number(), settings, before });
        }
    }
}

impl Game {
    pub(super) fn change_settings(&mut self, changes: &Changes) -> Result<(), Refusal> {
        let (table, changes) = (&self.table, self.table.effect_of(changes)?);
        let from = (table.stage() != Stage::Lobby).then(|| table.next_round_number());
        self.table.coming.extend(changes.clone());
        if from.is_none() {
            self.table.apply_changes();
        }
        self.announce(News::SettingsChanged { changes, from });
        // A proposal was made against the old settings, and may now mean something else.
        if self.table.proposed_changes().is_some() {
            self.table.votes.close_proposal();
            self.announce(News::ProposalReplaced(Motion::Set));
        }
        Ok(())
    }
}
