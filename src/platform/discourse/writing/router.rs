//! Where on the forum an address leads.

use std::sync::Arc;

use parking_lot::Mutex;

use super::title;
use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::wire::{Company, MemberId, Target, TopicId};
use crate::service::{Address, Fault, Outbound};
use game::time::{Period, Time};
use talk::identity::{ChannelId, User};

const INBOX_TITLE: &str = "Your Fractional Go moves";
const TROUBLE_TITLE: &str = "The Fractional Go arbiter needs a moderator";
/// How long a post waits for a message thread that fails to load, before it goes to another.
const LONGEST_WAIT_FOR_THREAD: Period = Period::hours(1);

const NO_NEW_THREADS: &str = "The forum lets me start no more personal messages today.";

pub struct Router {
    pub forum: Arc<Forum>,
    /// The recipients and the id of the thread for reports of trouble.
    pub trouble_thread: Mutex<Option<(String, TopicId)>>,
    /// The forum's daily limit on new message threads is reached until then.
    pub no_new_threads_until: Mutex<Time>,
}

impl Router {
    pub async fn route(&self, post: &Outbound) -> Result<Target, Fault> {
        match &post.to {
            Address::Channel(channel) => {
                Ok(Target::Reply { topic_id: self.forum.topics.id(channel)? })
            }
            Address::Person { user, inbox } => self.inbox(post, user, inbox.as_ref()).await,
            Address::NewThread { origin, title, .. } => Ok(Target::Topic {
                title: match post.plain {
                    false => title::fitted(title, self.forum.client.clock.now()),
                    true => title::safest(title, self.forum.client.clock.now()),
                },
                category: self.category_beside(origin).await?,
                tags: self.forum.config.tags.clone(),
            }),
            Address::Moderators { .. } => self.moderators_thread(post.plain).await,
        }
    }

    /// Remembers a thread that a post has just opened.
    pub fn note_thread(&self, address: &Address, target: Target, thread: TopicId) {
        match (address, target) {
            (Address::Moderators { .. }, Target::Message { target_recipients, .. }) => {
                *self.trouble_thread.lock() = Some((target_recipients, thread));
            }
            (Address::Person { user, .. }, Target::Message { .. }) => {
                if let Some(id) = MemberId::of(&user.id) {
                    self.forum.topics.inboxes.insert(id, thread);
                }
            }
            (Address::NewThread { .. }, _) => self.forum.topics.games.insert(thread, ()),
            _ => {}
        }
    }

    pub fn open_no_threads_for(&self, wait: Period) -> Fault {
        *self.no_new_threads_until.lock() = self.forum.client.clock.now() + wait;
        Fault::Closed(NO_NEW_THREADS.to_owned())
    }

    pub fn newest_thread(&self, address: &Address) -> Option<TopicId> {
        let Address::Person { user, .. } = address else { return None };
        self.forum.topics.inboxes.get(&MemberId::of(&user.id)?)
    }

    /// A thread with this person alone. Anyone in a thread can invite others at any time, so its
    /// members are checked before every post.
    async fn inbox(
        &self,
        post: &Outbound,
        user: &User,
        inbox: Option<&ChannelId>,
    ) -> Result<Target, Fault> {
        let is_overdue = post
            .maybe_sent_since
            .is_some_and(|since| self.forum.client.clock.now() - since > LONGEST_WAIT_FOR_THREAD);
        let known = [self.newest_thread(&post.to), inbox.and_then(TopicId::of)];
        let mut known: Vec<_> = known.into_iter().flatten().collect();
        known.dedup();
        for topic_id in known {
            let thread = match self.forum.client.topic(topic_id).await {
                Err(Failure::Unavailable(_)) if is_overdue => None,
                answer => answer?,
            };
            if let Some(player) = MemberId::of(&user.id)
                && let Some(thread) = thread
            {
                thread.members().iter().for_each(|member| self.forum.members.learn(member));
                if thread.takes_posts()
                    && thread.company_of(self.forum.members.me()) == Company::Only(player)
                {
                    return Ok(Target::Reply { topic_id });
                }
            }
        }
        // Looked up first, as the advice that the person gets on failure depends on their trust
        // level.
        let account = self.forum.members.account_of(user).await?;
        if *self.no_new_threads_until.lock() > self.forum.client.clock.now() {
            return Err(Fault::Closed(NO_NEW_THREADS.to_owned()));
        }
        let account = account
            .ok_or_else(|| Fault::Closed("I can't find that account on the forum.".to_owned()))?;
        Ok(Target::message(INBOX_TITLE, account.member.username))
    }

    /// A thread with the config's moderators, or with the forum's staff if there are none or the
    /// forum refused.
    async fn moderators_thread(&self, refused: bool) -> Result<Target, Fault> {
        let listed = self.forum.config.moderators.join(",");
        let recipients = if listed.is_empty() || refused {
            self.forum.members.staff_group().await?
        } else {
            listed
        };
        let known = self.trouble_thread.lock().clone();
        if let Some((_, topic_id)) = known.filter(|(with, _)| *with == recipients)
            && self.forum.client.topic(topic_id).await?.is_some_and(|thread| thread.takes_posts())
        {
            return Ok(Target::Reply { topic_id });
        }
        Ok(Target::message(TROUBLE_TITLE, recipients))
    }

    async fn category_beside(&self, origin: &ChannelId) -> Result<Option<u64>, Fault> {
        match (self.forum.config.category, TopicId::of(origin)) {
            (None, Some(id)) => {
                Ok(self.forum.client.topic(id).await?.and_then(|topic| topic.category_id))
            }
            (configured, _) => Ok(configured.map(u64::from)),
        }
    }
}
