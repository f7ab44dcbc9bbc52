//! Bringing the arbiter up to date, for a poll or for a deadline.

use std::collections::HashSet;

use super::api::Feed;
use super::closures::Spot;
use super::failure::Failure;
use super::feed::Cursor;
use super::inbound::{Event, Threads};
use super::memory::{load, save};
use super::wire::{Post, PostId, TopicId};
use super::{Discourse, SETTLE, lock};
use crate::arbiter::{Arbiter, Backlog, Fault, Replay, Source, Watch};
use crate::identity::{ChannelId, MessageId};
use crate::store::StoreError;
use crate::time::Time;

#[derive(Default)]
pub struct Reader {
    /// The arbiter has been handed all that both feeds held at this time.
    reached: Time,
    /// Whether the arbiter has been told that the forum can be read.
    connected: bool,
    /// Message threads that the account can see but isn't in, as an admin's account can.
    foreign: HashSet<TopicId>,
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
        let Source::Thread { channel, .. } = &watch.source else {
            self.catch_up(arbiter, watch.until).await?;
            return Ok(Backlog::default());
        };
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

        // What came before a failure is still handed over, so that a long backlog gets shorter.
        let (events, translation) = self.translate_all(&news, &mut reader.foreign).await;
        if !reader.connected && (translation.is_ok() || !events.is_empty()) {
            arbiter.connected(Replay::Complete);
            reader.connected = true;
        }
        for ((feed, post), event) in news.iter().zip(events) {
            lock(&self.closures).note_post_in(post.topic_id, post.is_by(self.me()));
            match event {
                Event::Message(message) => arbiter.receive(*message).await?,
                Event::Deletion => arbiter.submit_deletion(post.id.into()),
                Event::Nothing => {}
            }
            match feed {
                Feed::Private => private.mark(post),
                Feed::Public => public.mark(post),
            }
        }
        if !news.is_empty() {
            save(arbiter, Feed::Private.bookmark(), &private).await?;
            save(arbiter, Feed::Public.bookmark(), &public).await?;
        }
        Ok(translation?)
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

    /// An event for each post, up to the first that fails.
    async fn translate_all(
        &self,
        news: &[(Feed, Post)],
        foreign: &mut HashSet<TopicId>,
    ) -> (Vec<Event>, Result<(), Failure>) {
        let mut threads = Threads::new(news.iter().map(|(_, post)| post), foreign);
        let mut events = Vec::new();
        for (feed, post) in news {
            let event = match feed {
                Feed::Private => self.private_event(post, &mut threads).await,
                Feed::Public => self.public_event(post).await,
            };
            match event {
                Ok(event) => events.push(event),
                Err(failure) => return (events, Err(failure)),
            }
        }
        (events, Ok(()))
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
        let mut messages = Vec::new();
        for post in posts.iter().filter(|post| !polled.has_seen(post)) {
            if let Event::Message(message) = self.public_event(post).await? {
                messages.push(*message);
            }
        }
        let cursor = posts.last().map(|post| MessageId::from(post.id).0);
        Ok(Backlog { messages, cursor, more: false })
    }
}
