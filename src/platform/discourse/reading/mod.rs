//! From the forum's posts to the arbiter's messages.
//!
//! Every fetched post waits in [`Waiting`] until the poller hands it over. A deadline's reading
//! returns copies, so a crash before the arbiter has handled them loses nothing.

mod feeds;
mod floods;
mod parsed;
mod repeats;
mod threads;
mod translate;
mod waiting;

use std::sync::Arc;

pub use feeds::{Cursor, READ_DELAY, ReadError};
pub use floods::surplus;
pub use parsed::ParsedPost;
pub use waiting::{Outcome, Waiting};

use self::feeds::Feeds;
use self::repeats::Novelty;
use self::threads::Threads;
use self::translate::translate;
use super::failure::Failure;
use super::forum::Forum;
use super::recent::Recent;
use super::topics::PublicPlace;
use super::wire::{Feed, MemberId, Post, PostId, TopicId};
use crate::service::{Backlog, Fault, Inbound, Source, Watch};
use crate::store::StoreResult;
use game::time::{Period, Time};
use talk::identity::{MessageId, UserId};

pub(super) struct Reader {
    forum: Arc<Forum>,
    feeds: Feeds,
    threads: Threads,
    pub waiting: Waiting,
    /// The last post fetched from each game's topic, so that a second reading fetches none again.
    topics_read: Recent<TopicId, PostId>,
}

impl Reader {
    pub async fn open(forum: &Arc<Forum>) -> StoreResult<Reader> {
        Ok(Reader {
            forum: forum.clone(),
            feeds: Feeds::open(forum).await?,
            threads: Threads::new(&forum.client.clock),
            waiting: Waiting::load(&forum.bookmarks).await?,
            topics_read: Recent::new(&forum.client.clock, Period::days(1)),
        })
    }

    /// When both feeds were last read.
    pub fn reached(&self) -> Time {
        self.feeds.reached
    }

    pub async fn fetch_feeds(&mut self, glance: bool) -> Result<(), ReadError> {
        self.fetch_lost().await?;
        for (post, feed, is_edit) in self.feeds.news(&self.forum, glance).await? {
            self.forum.topics.note_post_in(post.topic_id, post.is_by(self.forum.members.me()));
            self.threads.note(&post);
            self.add(post, feed, is_edit);
        }
        Ok(())
    }

    async fn fetch_lost(&mut self) -> Result<(), Failure> {
        let lost = self.waiting.lost().clone();
        for feed in [Feed::Private, Feed::Public] {
            let Some(&(_, oldest)) = lost.iter().find(|it| it.0 == feed) else { continue };
            for post in self.forum.client.feed_back(feed, |post| post.id <= oldest).await? {
                if lost.contains(&(feed, post.id)) && !post.user_deleted {
                    self.add(post, feed, false);
                }
            }
        }
        self.waiting.forget_lost();
        Ok(())
    }

    /// Saves the waiting posts first, so that no cursor passes a post that is stored nowhere.
    pub async fn save(&mut self) -> StoreResult<()> {
        self.waiting.save(&self.forum.bookmarks).await?;
        self.feeds.save(&self.forum.bookmarks).await
    }

    /// Starts a pass over the waiting posts, or over one author's. Returns them oldest first.
    pub fn begin(&mut self, author: Option<MemberId>) -> Vec<ParsedPost> {
        self.threads.begin_reading();
        self.waiting.keep_speech(self.forum.members.me());
        let wanted = self.waiting.iter().filter(|it| author.is_none_or(|id| it.post.is_by(id)));
        wanted.filter_map(|it| ParsedPost::new(it, &self.forum)).collect()
    }

    /// Whether translating a post takes nothing from its author's share.
    pub fn is_free(&self, parsed: &ParsedPost) -> bool {
        parsed.waiting.outcome.is_some()
            || parsed.payer.is_none()
            || !parsed.purpose.is_for_arbiter
            || self.threads.is_foreign(&parsed.waiting)
    }

    /// The outcome is kept with the post, so that a second call costs nothing.
    pub async fn translate(&mut self, parsed: &ParsedPost) -> Result<Outcome, Failure> {
        if let Some(outcome) = &parsed.waiting.outcome {
            return Ok(outcome.clone());
        }
        let outcome = translate(&self.forum, &mut self.threads, parsed).await?;
        self.waiting.keep_outcome(&parsed.waiting.post, &outcome);
        if matches!(outcome, Outcome::Message(_)) && parsed.purpose.forgets_author {
            self.waiting.drop_earlier(&parsed.waiting.post);
        }
        Ok(outcome)
    }

    /// For a game's topic, returns every waiting post on the forum, since an order or a `join` can
    /// come from anywhere. For an inbox, returns its owner's posts.
    pub async fn backlog(&mut self, watch: &Watch) -> Result<Backlog, Fault> {
        let topics = &self.forum.clone().topics;
        let backlog = match &watch.source {
            Source::Thread { channel, players, .. } => {
                let id = topics.id(channel)?;
                topics.games.insert(id, ());
                topics.unless_closed(PublicPlace::Topic(id), self.topic(id, players, watch)).await
            }
            Source::Inbox { user, .. } => self.inbox(&user.id, watch.until).await,
        };
        self.save().await.map_err(ReadError::from)?;
        backlog
    }

    /// Fetches an inbox owner's private posts since `watch.since`, to be handed over again.
    pub async fn fetch_again(&mut self, watch: &Watch) -> Result<(), Failure> {
        let Source::Inbox { user, .. } = &watch.source else { return Ok(()) };
        let is_earlier = |post: &Post| post.created_at < watch.since;
        let posts = self.forum.client.feed_back(Feed::Private, is_earlier).await?;
        for post in posts.into_iter().rev() {
            if !is_earlier(&post) && post.user_id == MemberId::of(&user.id) && !post.user_deleted {
                self.add(post, Feed::Private, false);
            }
        }
        Ok(())
    }

    /// Reads the topic itself, as the feed leaves out unlisted topics and posts in staff colour,
    /// and doesn't show that a topic has closed.
    async fn topic(
        &mut self,
        id: TopicId,
        players: &[UserId],
        watch: &Watch,
    ) -> Result<Backlog, Fault> {
        self.fetch_feeds_up_to(watch.until).await?;
        let topic = self.forum.topics.usable(id).await?;
        let cursor = watch.cursor.clone().and_then(|id| PostId::of(&MessageId(id)));
        let since = if cursor.is_some() { Time::MIN } else { watch.since };
        let after = cursor.max(self.topics_read.get(&id));
        let posts = self.forum.client.topic_back(id, topic, after.unwrap_or_default(), since);
        for post in posts.await? {
            self.topics_read.insert(id, post.id);
            if !post.user_deleted
                && !self.feeds.has_seen(&post)
                && self.feeds.repeats.novelty(&post, Time::MIN) == Novelty::New
            {
                self.add(post, Feed::Public, false);
            }
        }
        let (messages, _) = self.messages(None, players).await?;
        let cursor = cursor.max(self.topics_read.get(&id)).map(|id| MessageId::from(id).0);
        Ok(Backlog { messages, cursor, more: false })
    }

    /// Fails while a command that the player sent by `until` can't be read.
    async fn inbox(&mut self, player: &UserId, until: Time) -> Result<Backlog, Fault> {
        let Some(author) = MemberId::of(player) else { return Ok(Backlog::default()) };
        self.fetch_feeds_up_to(until).await?;
        let (messages, unread) = self.messages(Some(author), std::slice::from_ref(player)).await?;
        match unread.iter().find(|post| post.created_at <= until).map(|post| post.topic_id.0) {
            Some(id) => {
                Err(Fault::transient(format!("the forum can't show personal message {id}")))
            }
            None => Ok(Backlog { messages, ..Backlog::default() }),
        }
    }

    /// The waiting messages that can be afforded, and the commands that can't be read yet.
    /// A player's command is taken whatever they have spent. The rest is left to the poller.
    async fn messages(
        &mut self,
        author: Option<MemberId>,
        players: &[UserId],
    ) -> Result<(Vec<Inbound>, Vec<Post>), Failure> {
        let (mut messages, mut unread) = (Vec::new(), Vec::new());
        for parsed in self.begin(author) {
            let (id, changes) = (parsed.author.id, parsed.purpose.changes_something);
            let is_player = players.contains(&id.into());
            let share = self.forum.shares.share(is_player, self.forum.client.is_on_reserve());
            if is_player && changes
                || self.is_free(&parsed)
                || self.forum.shares.covers(id, share, changes)
            {
                match self.translate(&parsed).await? {
                    Outcome::Message(message) => messages.push(*message),
                    Outcome::NotYet if changes => unread.push(parsed.waiting.post),
                    _ => {}
                }
            }
        }
        Ok((messages, unread))
    }

    /// One reading of the feeds serves every inbox, and every game with the same deadline.
    async fn fetch_feeds_up_to(&mut self, time: Time) -> Result<(), ReadError> {
        if self.feeds.reached < time { self.fetch_feeds(false).await } else { Ok(()) }
    }

    fn add(&mut self, post: Post, feed: Feed, is_edit: bool) {
        if let Some(author) = post.author() {
            self.forum.members.learn(&author);
            self.forum.members.learn_level(author.id, post.trust_level);
            self.forum.members.learn_admin(author.id, post.admin);
        }
        self.waiting.add(post, feed, is_edit, self.forum.client.clock.now());
    }
}
