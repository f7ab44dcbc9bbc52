//! Reads a channel's past: what people sent, and whether one of the bot's own posts got through.

use serenity::model::id::{ChannelId, MessageId};

use super::wire::Message;
use crate::platform::discord::http::failure::{Failure, optional};
use crate::platform::discord::writing::layout::Layout;
use crate::platform::discord::writing::mark;
use crate::platform::discord::{Discord, snowflake};
use crate::service::{Backlog, Clock, Place, Source, Watch};
use game::time::{Period, Time};
use talk::identity;

/// The most messages that Discord returns at once.
const PAGE: u8 = 100;
/// How far the search for one of the bot's posts goes.
const MOST_PAGES: usize = 50;
/// How far the arbiter's clock may have been ahead of Discord's.
pub const CLOCK_SLACK: Period = Period::minutes(1);

impl Discord {
    pub(in crate::platform::discord) async fn backlog(
        &self,
        watch: &Watch,
    ) -> Result<Backlog, Failure> {
        let cursor = watch.cursor.as_ref().and_then(|cursor| cursor.parse().ok());
        let after = cursor.unwrap_or_else(|| snowflake::just_before(watch.since));
        let (place, page) = match &watch.source {
            Source::Thread { server, channel, .. } => {
                let (page, thread) = self.thread_page(snowflake::parse(channel)?, after).await?;
                let (server, channel) = (server.clone(), channel.clone());
                (Place::Public { server, channel, thread }, page)
            }
            Source::Inbox { user, inbox } => {
                let inbox = match inbox {
                    Some(known) => snowflake::parse(known)?,
                    None => self.inbox_to_read(snowflake::parse(&user.id)?).await?,
                };
                let place = Place::Private { inbox: identity::ChannelId(inbox.to_string()) };
                (place, self.page(inbox, after).await?)
            }
        };
        let mut messages = Vec::new();
        for message in page.iter().filter(|message| message.is_from_a_person()) {
            messages.push(self.message_in(message, place.clone()).await);
        }
        // Keep the cursor short of the very latest messages, as an earlier one may still show up.
        let more = is_full(&page);
        let settled = |message: &&Message| more || snowflake::stamp(message.id).time <= watch.until;
        let cursor = page.iter().rfind(settled).map(|message| message.id.to_string());
        Ok(Backlog { messages, cursor, more })
    }

    /// A page of messages, and whether the channel is a thread. Fails if the bot lacks Read Message
    /// History, which Discord shows only by returning an empty page.
    async fn thread_page(
        &self,
        id: ChannelId,
        after: u64,
    ) -> Result<(Vec<Message>, bool), Failure> {
        let thread = optional(self.rest.channel(id).await)?;
        if thread.as_ref().is_some_and(super::wire::Channel::is_locked) {
            return Err(Failure::Locked);
        }
        let page = self.page(id, after).await?;
        let is_thread = thread.as_ref().is_none_or(super::wire::Channel::is_thread);
        let latest = thread.and_then(|thread| thread.last_message_id);
        // The latest message may have been deleted, but then older ones can still be read.
        if page.is_empty()
            && latest.is_some_and(|latest| latest.get() > after)
            && self.rest.messages(id, None, 1).await?.is_empty()
        {
            return Err(Failure::NoHistory);
        }
        Ok((page, is_thread))
    }

    async fn page(&self, channel: ChannelId, after: u64) -> Result<Vec<Message>, Failure> {
        let mut page = self.rest.messages(channel, Some(after), PAGE).await?;
        page.retain(|message| message.id.get() > after);
        Ok(page)
    }

    /// The message that an earlier attempt at this post made, if any did.
    pub(in crate::platform::discord) async fn find_own_post(
        &self,
        channel: ChannelId,
        layout: &Layout,
        since: Time,
    ) -> Result<Option<MessageId>, Failure> {
        let is_it = |message: &&Message| {
            // If Discord has stripped some of the mark, match on what is left, the text and the
            // time.
            let same_words = || {
                mark::is_worn_copy(&message.content.0, &layout.content)
                    && snowflake::stamp(message.id).time >= since - Clock::DRIFT
            };
            message.author.id == self.me
                && (message.content.0.ends_with(&layout.mark) || same_words())
        };
        let mut after = snowflake::just_before(since - CLOCK_SLACK);
        for _ in 0..MOST_PAGES {
            let page = optional(self.page(channel, after).await)?.unwrap_or_default();
            if let Some(message) = page.iter().find(is_it) {
                return Ok(Some(message.id));
            }
            match page.last() {
                Some(last) if is_full(&page) => after = last.id.get(),
                _ => break,
            }
        }
        Ok(None)
    }
}

fn is_full(page: &[Message]) -> bool {
    page.len() >= usize::from(PAGE)
}
