//! The forum has no way to make a repeated request harmless, so the arbiter looks for its own post.

use super::api::Feed;
use super::compose::is_marked;
use super::failure::{Failure, if_visible};
use super::wire::{Post, PostId, TopicId};
use super::{Discourse, lock};
use crate::service::{Address, Outbound, Receipt};
use crate::time::{Period, Time};

/// Allows for the two clocks having differed.
const MARGIN: Period = Period::minutes(1);
/// After this, a post that went to the queue and was never asked about again is forgotten.
const QUEUE_MEMORY: Period = Period::days(30);

/// What became of earlier attempts at a post.
pub enum Earlier {
    Nothing,
    Posted(Receipt),
    AwaitingApproval,
    TurnedDown,
}

impl Discourse {
    pub(super) async fn earlier(&self, post: &Outbound) -> Result<Earlier, Failure> {
        let queued = lock(&self.notes).queued.get(&post.key).copied();
        let Some(since) = post.maybe_sent_since.into_iter().chain(queued).min() else {
            return Ok(Earlier::Nothing);
        };
        // The queue comes first, so that a post approved between the two looks is still found.
        if self.is_in_queue(post).await? {
            return Ok(Earlier::AwaitingApproval);
        }
        let mut posts = self.posts_since(&post.to, since - MARGIN).await?;
        posts.retain(|other| other.is_by(self.me()));
        let marked =
            |other: &&Post| other.raw.as_ref().is_some_and(|raw| is_marked(raw, &post.key));
        lock(&self.notes).queued.remove(&post.key);
        Ok(match posts.iter().find(marked) {
            Some(found) => Earlier::Posted(found.into()),
            None if queued.is_some() => Earlier::TurnedDown,
            None => Earlier::Nothing,
        })
    }

    pub(super) fn note_queued(&self, post: &Outbound) {
        let (queued, now) = (&mut lock(&self.notes).queued, self.now());
        queued.retain(|_, since| now - *since < QUEUE_MEMORY);
        queued.insert(post.key.clone(), now);
    }

    async fn is_in_queue(&self, post: &Outbound) -> Result<bool, Failure> {
        // Messages are never queued.
        if matches!(post.to, Address::Person { .. } | Address::Moderators { .. }) {
            return Ok(false);
        }
        let pending = if_visible(self.client.pending_posts(&self.my_name()).await)?;
        Ok(pending.iter().flatten().any(|raw| is_marked(raw, &post.key)))
    }

    async fn posts_since(&self, address: &Address, since: Time) -> Result<Vec<Post>, Failure> {
        let feed = match address {
            Address::Person { .. } | Address::Moderators { .. } => Feed::Private,
            Address::NewThread { .. } => Feed::Public,
            Address::Channel(channel) => {
                let Some(id) = TopicId::of(channel) else { return Ok(Vec::new()) };
                let Some(topic) = self.client.topic(id).await? else { return Ok(Vec::new()) };
                return self.client.topic_back(id, topic, PostId::default(), since).await;
            }
        };
        self.client.feed_back(feed, |post| post.created_at < since).await
    }
}

impl From<&Post> for Receipt {
    fn from(post: &Post) -> Receipt {
        Receipt { channel: post.topic_id.into(), sent: post.created_at }
    }
}
