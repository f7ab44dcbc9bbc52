//! Where on the forum an address leads.

use super::failure::Failure;
use super::wire::{MemberId, Target, Topic, TopicId};
use super::{Discourse, lock};
use crate::identity::{ChannelId, User};
use crate::service::{Address, Fault, Outbound};
use crate::time::Period;

const INBOX_TITLE: &str = "Your Fractional Go moves";
const TROUBLE_TITLE: &str = "The Fractional Go arbiter needs a moderator";
/// Every forum has this group.
const STAFF_GROUP: &str = "moderators";
/// The forum's default limits on a topic's title.
const TITLE_CHARS: std::ops::RangeInclusive<usize> = 15..=255;
/// How long a post waits for a message thread that fails to load, before it goes to another.
const PATIENCE: Period = Period::hours(1);

pub const NO_NEW_THREADS: &str = "The forum lets me open no more message threads today.";

impl Discourse {
    pub(super) async fn route(&self, post: &Outbound) -> Result<Target, Fault> {
        match &post.to {
            Address::Channel(channel) => {
                let topic_id = TopicId::of(channel).ok_or_else(|| self.gone(channel))?;
                Ok(Target::Reply { topic_id })
            }
            Address::Person { user, inbox } => self.inbox(post, user, inbox.as_ref()).await,
            Address::NewThread { origin, title, .. } => Ok(Target::Topic {
                title: self.title(title, post.plain),
                category: self.category_beside(origin).await?,
            }),
            Address::Moderators { .. } => self.trouble_thread(post.plain).await,
        }
    }

    /// The topic, if the arbiter can still post in it.
    pub(super) async fn usable_topic(
        &self,
        channel: &ChannelId,
    ) -> Result<(TopicId, Topic), Fault> {
        let id = TopicId::of(channel).ok_or_else(|| self.gone(channel))?;
        let topic = self.client.topic(id).await?.ok_or_else(|| self.gone(channel))?;
        if !topic.takes_posts() {
            return Err(Fault::Closed(format!(
                "I can't post in {}: it is closed or archived, or my account is silenced. Staff \
                 can open it again, or a moderator can relocate the game.",
                self.config.url.page(["t", &channel.0])
            )));
        }
        Ok((id, topic))
    }

    fn gone(&self, channel: &ChannelId) -> Fault {
        Fault::Closed(format!(
            "I can't see {}: it is deleted, or in a category that is closed to me. Staff can \
             bring it back, or a moderator can relocate the game.",
            self.config.url.page(["t", &channel.0])
        ))
    }

    pub(super) fn newest_thread(&self, user: &User) -> Option<TopicId> {
        lock(&self.inboxes).get(&MemberId::of(&user.id)?).copied()
    }

    /// Anyone in a thread can invite others at any time, so it is looked at before every post.
    async fn inbox(
        &self,
        post: &Outbound,
        user: &User,
        inbox: Option<&ChannelId>,
    ) -> Result<Target, Fault> {
        let is_overdue = post.maybe_sent_since.is_some_and(|since| self.now() - since > PATIENCE);
        let (newest, given) = (self.newest_thread(user), inbox.and_then(TopicId::of));
        for topic_id in newest.into_iter().chain(given.filter(|_| given != newest)) {
            let thread = match self.client.topic(topic_id).await {
                Err(Failure::Unavailable(_)) if is_overdue => None,
                answer => answer?,
            };
            if let Some(player) = MemberId::of(&user.id)
                && let Some(thread) = thread
            {
                thread.members().iter().for_each(|member| self.learn(member));
                if thread.takes_posts() && thread.is_between(&[self.me(), player]) {
                    return Ok(Target::Reply { topic_id });
                }
            }
        }
        if lock(&self.notes).no_new_threads_until > self.now() {
            return Err(Fault::Closed(NO_NEW_THREADS.to_owned()));
        }
        match self.account_of(user).await? {
            Some(account) => Ok(Target::message(INBOX_TITLE, account.member.username)),
            None => Err(Fault::Closed("I can't find that account on the forum.".to_owned())),
        }
    }

    /// With the config's moderators. If there are none, or the forum refused that, with its staff.
    async fn trouble_thread(&self, refused: bool) -> Result<Target, Fault> {
        let listed = self.config.moderators.join(",");
        let recipients = if listed.is_empty() || refused { STAFF_GROUP.to_owned() } else { listed };
        let known = lock(&self.notes).trouble_thread.clone();
        if let Some((_, topic_id)) = known.filter(|(with, _)| *with == recipients)
            && self.client.topic(topic_id).await?.is_some_and(|thread| thread.takes_posts())
        {
            return Ok(Target::Reply { topic_id });
        }
        Ok(Target::message(TROUBLE_TITLE, recipients))
    }

    async fn category_beside(&self, origin: &ChannelId) -> Result<Option<u64>, Fault> {
        match (self.config.category, TopicId::of(origin)) {
            (None, Some(id)) => {
                Ok(self.client.topic(id).await?.and_then(|topic| topic.category_id))
            }
            (configured, _) => Ok(configured.map(u64::from)),
        }
    }

    /// A title that was refused has most likely been used before, as by an earlier database.
    fn title(&self, title: &str, refused: bool) -> String {
        let mut title = title.to_owned();
        if refused || title.chars().count() < *TITLE_CHARS.start() {
            title += &self.now().utc().format(" (opened %Y-%m-%d %H:%M)").to_string();
        }
        title.chars().take(*TITLE_CHARS.end()).collect()
    }
}
