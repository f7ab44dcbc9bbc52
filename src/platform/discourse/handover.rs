//! Handing waiting posts to the arbiter, in order, each as soon as it can be.

use super::allowance::{Credit, REQUESTS_PER_ANSWER};
use super::api::Feed;
use super::gist::Gist;
use super::inbound::Event;
use super::memory::{load, save};
use super::read::{Interruption, Reader};
use super::waiting::{Sighting, Waiting};
use super::wire::{MemberId, Post};
use super::{Discourse, lock};
use crate::command::Command;
use crate::service::{Arbiter, Fault, Inbound, hears};
use crate::store::StoreResult;
use crate::time::{Period, Time};
use crate::wording;

/// How many of their newest commands wait for someone on whom no request can be spent.
const MOST_WAITING: usize = 20;
/// How long a post waits for its thread to load, and so the longest that it can hold up a round.
const PATIENCE: Period = Period::hours(12);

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
        for sighting in waiting.sightings(only) {
            let Sighting { post, feed, .. } = &sighting;
            let gist = self.gist(post, *feed);
            let is_foreign = *feed == Feed::Private && reader.threads.is_foreign(post.topic_id);
            let is_free = !gist.is_for_me || is_foreign || only.is_some();
            let credit = if is_free { Credit::Any } else { self.credit(arbiter, post).await? };
            let event = match (credit, gist.acts()) {
                (Credit::Any, _) | (Credit::Acts, true) => {
                    self.event(&sighting, &gist, &mut reader.threads).await?
                }
                (Credit::None, true) => {
                    waiting.trim(post, MOST_WAITING);
                    continue;
                }
                (_, false) => Event::Nothing,
            };
            match event {
                Event::Message(message) => {
                    reader.connect(arbiter);
                    self.pass_on(arbiter, post, &gist, *message).await?;
                    if gist.command == Some(Command::Forget) {
                        waiting.trim(post, 0);
                    }
                }
                Event::Deletion => arbiter.submit_deletion(post.id.into()),
                Event::NotYet if self.now() - sighting.seen < PATIENCE => continue,
                Event::NotYet => {
                    if let Some(author) = self.speaker(post).filter(|_| gist.acts()) {
                        let apology = wording::service::never_read(post.created_at);
                        arbiter.tell(&author.into(), apology).await?;
                    }
                }
                Event::Nothing => {}
            }
            waiting.remove(post.id);
        }
        Ok(())
    }

    async fn pass_on(
        &self,
        arbiter: &Arbiter,
        post: &Post,
        gist: &Gist,
        message: Inbound,
    ) -> StoreResult<()> {
        if self.is_by_moderator(post) {
            gist.command.iter().for_each(|command| lock(&self.closures).note_order(command));
        }
        if hears(&message, &self.profile.me) {
            self.charge(post, REQUESTS_PER_ANSWER);
        }
        arbiter.receive(message).await
    }

    /// Fails while a command that the player sent by `until` has not reached the arbiter.
    pub(super) async fn hand_over_from(
        &self,
        arbiter: &Arbiter,
        player: MemberId,
        until: Time,
    ) -> Result<(), Fault> {
        let mut reader = self.reader.lock().await;
        let mut waiting = waiting(arbiter).await?;
        let unread = |waiting: &Waiting| {
            let mut theirs = waiting.sightings(Some(player)).into_iter();
            theirs.find(|it| it.post.created_at <= until && self.gist(&it.post, it.feed).acts())
        };
        if unread(&waiting).is_none() {
            return Ok(());
        }
        let handing = self.hand_over(arbiter, &mut reader, &mut waiting, Some(player)).await;
        save(arbiter, Waiting::BOOKMARK, &waiting).await.map_err(Interruption::from)?;
        handing?;
        unread(&waiting).map_or(Ok(()), |it| {
            let thread = it.post.topic_id.0;
            Err(Fault::passing(format!("the forum can't show message thread {thread}")))
        })
    }
}

pub async fn waiting(arbiter: &Arbiter) -> Result<Waiting, Interruption> {
    Ok(load(arbiter, Waiting::BOOKMARK).await?.unwrap_or_default())
}
