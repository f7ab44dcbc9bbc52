//! Bringing the arbiter up to date, for a poll or for a deadline.

use super::allowance::{Credit, REQUESTS_PER_ANSWER};
use super::api::Feed;
use super::closures::Spot;
use super::failure::Failure;
use super::feed::Cursor;
use super::gist::Gist;
use super::handover::waiting;
use super::inbound::Event;
use super::memory::{load, save};
use super::threads::Threads;
use super::waiting::Waiting;
use super::wire::{MemberId, Post, PostId, TopicId};
use super::{Discourse, SETTLE, lock};
use crate::identity::{ChannelId, MessageId};
use crate::service::{Arbiter, Backlog, Fault, Redelivery, Source, Watch};
use crate::store::StoreError;
use crate::time::Time;

#[derive(Default)]
pub struct Reader {
    /// The arbiter has been handed all that both feeds held at this time, but for what waits.
    reached: Time,
    /// Whether the arbiter has been told that the forum can be read.
    connected: bool,
    pub threads: Threads,
}

impl Reader {
    pub fn connect(&mut self, arbiter: &Arbiter) {
        if !std::mem::replace(&mut self.connected, true) {
            arbiter.connected(Redelivery::Complete);
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Interruption {
    #[error(transparent)]
    Forum(#[from] Failure),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<Interruption> for Fault {
    fn from(interruption: Interruption) -> Fault {
        match interruption {
            Interruption::Forum(failure) => failure.into(),
            Interruption::Store(error) => Fault::passing(error.to_string()),
        }
    }
}

impl Feed {
    fn bookmark(self) -> &'static str {
        match self {
            Feed::Private => "private feed",
            Feed::Public => "public feed",
        }
    }
}

impl Discourse {
    /// One reading of the feeds serves every inbox, and every game with the same deadline.
    pub(super) async fn backlog(&self, arbiter: &Arbiter, watch: &Watch) -> Result<Backlog, Fault> {
        let channel = match &watch.source {
            Source::Thread { channel, .. } => channel,
            Source::Inbox { user, .. } => {
                let Some(player) = MemberId::of(&user.id) else { return Ok(Backlog::default()) };
                self.catch_up(arbiter, watch.until).await?;
                self.hand_over_from(arbiter, player, watch.until).await?;
                return Ok(Backlog::default());
            }
        };
        TopicId::of(channel).into_iter().for_each(|topic| self.note_game_topic(topic));
        let reading = async {
            self.catch_up(arbiter, watch.until).await?;
            self.topic_backlog(arbiter, channel, watch).await
        };
        self.unless_closed(Spot::Topic(channel.clone()), reading).await
    }

    /// Reads the feeds, unless that has been done since `time`.
    pub(super) async fn catch_up(&self, arbiter: &Arbiter, time: Time) -> Result<(), Interruption> {
        let mut reader = self.reader.lock().await;
        if reader.reached >= time {
            return Ok(());
        }
        let started = self.now();
        let reading = self.read_feeds(arbiter, &mut reader).await;
        match reading {
            Ok(()) => reader.reached = started,
            Err(_) if std::mem::take(&mut reader.connected) => arbiter.disconnected(),
            Err(_) => {}
        }
        reading
    }

    async fn read_feeds(&self, arbiter: &Arbiter, reader: &mut Reader) -> Result<(), Interruption> {
        let mut private = self.cursor(arbiter, Feed::Private).await?;
        let mut public = self.cursor(arbiter, Feed::Public).await?;
        let mut news = Vec::new();
        for (feed, cursor) in [(Feed::Private, &private), (Feed::Public, &public)] {
            news.extend(self.client.news(feed, cursor).await?.into_iter().map(|post| (feed, post)));
        }
        news.sort_by_key(|(_, post)| post.id);

        let mut waiting = waiting(arbiter).await?;
        let (has_news, had_waiting) = (!news.is_empty(), !waiting.is_empty());
        // Before any is marked, which can make a cursor forget older ones.
        let edits: Vec<_> = news
            .iter()
            .map(|(_, post)| {
                private.has_seen_any_version(post) || public.has_seen_any_version(post)
            })
            .collect();
        for ((feed, post), is_edit) in news.into_iter().zip(edits) {
            post.author().inspect(|author| self.learn(author));
            lock(&self.closures).note_post_in(post.topic_id, post.is_by(self.me()));
            reader.threads.note(&post);
            match feed {
                Feed::Private => private.mark(&post),
                Feed::Public => public.mark(&post),
            }
            waiting.add(post, feed, is_edit, self.now());
        }

        let handing = self.hand_over(arbiter, reader, &mut waiting, None).await;
        // Before the cursors, so that they never pass a post that is stored nowhere.
        if had_waiting || !waiting.is_empty() {
            save(arbiter, Waiting::BOOKMARK, &waiting).await?;
        }
        if has_news {
            save(arbiter, Feed::Private.bookmark(), &private).await?;
            save(arbiter, Feed::Public.bookmark(), &public).await?;
        }
        handing.map(|()| reader.connect(arbiter))
    }

    /// On the very first run, the forum's past is not the arbiter's business.
    async fn cursor(&self, arbiter: &Arbiter, feed: Feed) -> Result<Cursor, Interruption> {
        if let Some(cursor) = load(arbiter, feed.bookmark()).await? {
            return Ok(cursor);
        }
        let cursor = self.client.cursor_at(feed, self.connected_at - SETTLE).await?;
        save(arbiter, feed.bookmark(), &cursor).await?;
        Ok(cursor)
    }

    /// The feed leaves out unlisted topics and posts in staff colour, and can't tell of a closing.
    async fn topic_backlog(
        &self,
        arbiter: &Arbiter,
        channel: &ChannelId,
        watch: &Watch,
    ) -> Result<Backlog, Fault> {
        let (id, topic) = self.usable_topic(channel).await?;
        let cursor = watch.cursor.clone().and_then(|id| PostId::of(&MessageId(id)));
        let since = if cursor.is_some() { Time::MIN } else { watch.since };
        let posts = self.client.topic_back(id, topic, cursor.unwrap_or_default(), since).await?;

        let polled = self.cursor(arbiter, Feed::Public).await?;
        let waiting = waiting(arbiter).await?;
        let mut messages = Vec::new();
        for post in posts.iter().filter(|post| !polled.has_seen(post) && !waiting.holds(post.id)) {
            post.author().inspect(|author| self.learn(author));
            let gist = self.gist(post, Feed::Public);
            if gist.is_for_me {
                if !self.is_read_at_deadline(arbiter, post, &gist).await? {
                    continue;
                }
                self.charge(post, REQUESTS_PER_ANSWER);
            }
            if let Event::Message(message) = self.public_event(post, &gist).await? {
                messages.push(*message);
            }
        }
        let cursor = posts.last().map(|post| MessageId::from(post.id).0);
        Ok(Backlog { messages, cursor, more: false })
    }

    /// A player's command is, whatever they have spent.
    async fn is_read_at_deadline(
        &self,
        arbiter: &Arbiter,
        post: &Post,
        gist: &Gist,
    ) -> Result<bool, Interruption> {
        Ok(match (self.credit(arbiter, post).await?, post.user_id) {
            (Credit::Any, _) => true,
            (Credit::None, Some(author)) => {
                gist.acts() && arbiter.is_playing(&author.into()).await?
            }
            _ => gist.acts(),
        })
    }
}
