//! Handing waiting posts to the arbiter, each as soon as it can be.

use std::collections::BTreeSet;

use super::allowance::Debtor;
use super::api::Feed;
use super::clean::clean;
use super::inbound::Event;
use super::memory::{load, save};
use super::read::{Interruption, Reader};
use super::waiting::{Sighting, Waiting};
use super::wire::{MemberId, Post};
use super::{Discourse, lock};
use crate::arbiter::{Arbiter, Fault};
use crate::time::Time;

/// How many of their newest posts wait for someone on whom no request can be spent.
const KEPT_FOR_A_PLAYER: usize = 20;
const KEPT_FOR_A_STRANGER: usize = 3;

impl Discourse {
    /// Leaves in `waiting` what must wait longer. With `only`, it hands over just that player's
    /// posts, whatever they have spent.
    pub(super) async fn hand_over(
        &self,
        arbiter: &Arbiter,
        reader: &mut Reader,
        waiting: &mut Waiting,
        only: Option<MemberId>,
    ) -> Result<(), Interruption> {
        reader.threads.begin_reading();
        let mut put_off = BTreeSet::new();
        let mut sightings = waiting.in_order(|it| self.is_slow(it));
        sightings.retain(|it| only.is_none_or(|player| it.post.is_by(player)));
        for sighting in sightings {
            let Sighting { post, feed, .. } = &sighting;
            let is_free = match feed {
                Feed::Private => reader.threads.is_foreign(post.topic_id),
                Feed::Public => !self.is_addressed(&words(post)),
            };
            if !is_free
                && only.is_none()
                && let Some(debtor) = self.debtor(arbiter, post).await?
            {
                put_off.insert(debtor);
                continue;
            }
            match self.event(&sighting, &mut reader.threads).await? {
                Event::Message(message) => {
                    reader.connect(arbiter);
                    lock(&self.closures).note_message(&message);
                    arbiter.receive(*message).await?;
                    if !is_free {
                        self.charge_for(post);
                    }
                }
                Event::Deletion => arbiter.submit_deletion(post.id.into()),
                Event::Nothing => {}
                Event::NotYet => continue,
            }
            waiting.remove(post.id);
        }
        for Debtor { member, is_player } in put_off {
            tracing::debug!("someone's posts wait until there are requests to spare");
            waiting.trim(member, if is_player { KEPT_FOR_A_PLAYER } else { KEPT_FOR_A_STRANGER });
        }
        Ok(())
    }

    /// Fails while something that the player sent by `until` has not reached the arbiter.
    pub(super) async fn hand_over_from(
        &self,
        arbiter: &Arbiter,
        player: MemberId,
        until: Time,
    ) -> Result<(), Fault> {
        let mut reader = self.reader.lock().await;
        let mut waiting = waiting(arbiter).await?;
        if waiting.sent_by(player, until).is_none() {
            return Ok(());
        }
        let handing = self.hand_over(arbiter, &mut reader, &mut waiting, Some(player)).await;
        save(arbiter, Waiting::BOOKMARK, &waiting).await.map_err(Interruption::from)?;
        handing?;
        waiting.sent_by(player, until).map_or(Ok(()), |post| {
            Err(Fault::passing(format!("the forum can't show message thread {}", post.topic_id.0)))
        })
    }

    /// A moderator's order keeps its place, as other people's posts may depend on it.
    fn is_slow(&self, sighting: &Sighting) -> bool {
        !self.is_by_moderator(&sighting.post) && self.needs_lookups(&words(&sighting.post))
    }
}

pub async fn waiting(arbiter: &Arbiter) -> Result<Waiting, Interruption> {
    Ok(load(arbiter, Waiting::BOOKMARK).await?.unwrap_or_default())
}

pub fn words(post: &Post) -> String {
    clean(post.raw.as_deref().unwrap_or_default()).text
}
