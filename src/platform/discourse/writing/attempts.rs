//! The forum has no idempotency keys, so before a retry the arbiter looks for its own post.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::platform::discourse::failure::{Failure, if_visible};
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::recent::Recent;
use crate::platform::discourse::text::markup::is_marked;
use crate::platform::discourse::wire::{Feed, Post, PostId, TopicId};
use crate::service::{Address, Fault, Outbound, Receipt};
use game::time::{Period, Time};

/// Allows for the two clocks having differed.
const MARGIN: Period = Period::minutes(1);
/// How long a post in the approval queue is remembered, if it is never retried.
const QUEUE_MEMORY: Period = Period::days(30);

const AWAITING_APPROVAL: &str = "My post is waiting for the forum's staff to approve it. They can \
    find it in the review queue, and can exempt my account from approval.";

pub struct Attempts {
    forum: Arc<Forum>,
    /// The key of each post that waits for approval.
    pub queued: Recent<String>,
}

impl Attempts {
    pub fn new(forum: &Arc<Forum>, queued: BTreeMap<String, Time>) -> Attempts {
        let queued = Recent::from_times(&forum.client.clock, QUEUE_MEMORY, queued);
        Attempts { forum: forum.clone(), queued }
    }

    /// The receipt, if an earlier attempt got through. Fails if the post awaits approval, or staff
    /// rejected it.
    pub async fn already_made(&self, post: &Outbound) -> Result<Option<Receipt>, Fault> {
        let queued = self.queued.times().remove(&post.key);
        let Some(since) = post.maybe_sent_since.into_iter().chain(queued).min() else {
            return Ok(None);
        };
        // Check the queue first, so that a post approved between the two requests is still found.
        if self.is_in_queue(post).await? {
            return Err(Fault::Closed(AWAITING_APPROVAL.to_owned()));
        }
        let posts = self.posts_since(&post.to, since - MARGIN).await?;
        self.queued.entries().remove(&post.key);
        let mut own = posts.iter().filter(|it| it.is_by(self.forum.members.me()));
        match own.find(|it| it.raw.as_ref().is_some_and(|raw| is_marked(raw, &post.key))) {
            None if queued.is_some() => {
                Err(Fault::Rejected("The forum's staff turned it down.".into()))
            }
            found => Ok(found.map(Receipt::from)),
        }
    }

    /// Returns a fault and not a receipt, as a round must not open with a post that nobody can see.
    pub fn note_queued(&self, post: &Outbound) -> Fault {
        self.queued.insert(post.key.clone(), ());
        Fault::Closed(AWAITING_APPROVAL.to_owned())
    }

    async fn is_in_queue(&self, post: &Outbound) -> Result<bool, Failure> {
        // Personal messages are never queued for approval.
        if matches!(post.to, Address::Person { .. } | Address::Moderators { .. }) {
            return Ok(false);
        }
        let pending =
            if_visible(self.forum.client.pending_posts(&self.forum.members.my_name()).await)?;
        Ok(pending.iter().flatten().any(|raw| is_marked(raw, &post.key)))
    }

    async fn posts_since(&self, address: &Address, since: Time) -> Result<Vec<Post>, Failure> {
        let feed = match address {
            Address::Person { .. } | Address::Moderators { .. } => Feed::Private,
            Address::NewThread { .. } => Feed::Public,
            Address::Channel(channel) => {
                let Some(id) = TopicId::of(channel) else { return Ok(Vec::new()) };
                let Some(topic) = self.forum.client.topic(id).await? else { return Ok(Vec::new()) };
                return self.forum.client.topic_back(id, topic, PostId::default(), since).await;
            }
        };
        self.forum.client.feed_back(feed, |post| post.created_at < since).await
    }
}

impl From<&Post> for Receipt {
    fn from(post: &Post) -> Receipt {
        Receipt { channel: post.topic_id.into(), sent: post.created_at }
    }
}
