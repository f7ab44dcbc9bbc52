//! A person's own data.

use super::{Handled, Turn};
use crate::game::{Action, Leaving, Stage};
use crate::store::Lane;
use crate::wording::service;

impl Turn<'_, '_> {
    pub(super) async fn set_reminders(&mut self, on: bool) -> Handled {
        self.work.tx.set_reminders(self.person, on).await?;
        self.reply(service::reminders(on)).await
    }

    pub(super) async fn forget(&mut self) -> Handled {
        let input = self.plain_input();
        let asker = self.work.asker.take();
        for listed in self.work.tx.games_of(self.person).await? {
            if listed.stage != Stage::Over
                && let Some(mut stored) = self.work.readable(listed.id).await?
                && stored.game.act(&Action::Leave(Leaving::All), &input, None).is_ok()
            {
                self.work.save(&mut stored, None).await?;
            }
        }
        self.work.tx.forget(self.person).await?;
        self.work.after.scrub = true;

        // The reply can't go by their number, which no longer leads anywhere.
        self.work.asker = asker.map(|mut asker| {
            if asker.lane == Lane::Person(self.person) {
                asker.lane = Lane::Channel(self.inbound.place.channel().clone());
            }
            if let Some((Lane::Answer { otherwise, .. }, _)) = &mut asker.ticket {
                **otherwise = asker.lane.clone();
            }
            asker.person = None;
            asker
        });
        self.reply(service::forgotten()).await
    }
}
