//! How far the two feeds have been read, and what is new in them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::repeats::{Novelty, Repeats};
use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::wire::{Feed, Post, PostId};
use crate::service::Fault;
use crate::store::{Bookmarks, StoreError, StoreResult};
use game::time::{Period, Time};

/// A post's time is taken before it is saved, and the two clocks may differ by a moment.
pub const READ_DELAY: Period = Period::seconds(10);

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Forum(#[from] Failure),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Fault {
        match error {
            ReadError::Forum(failure) => failure.into(),
            ReadError::Store(error) => Fault::transient(error.to_string()),
        }
    }
}

pub struct Feeds {
    /// Where a feed with no cursor starts. The forum's past is not the arbiter's business.
    start: Time,
    cursors: BTreeMap<Feed, Cursor>,
    is_saved: bool,
    pub repeats: Repeats,
    /// All that both feeds held at this time has been fetched.
    pub reached: Time,
}

impl Feeds {
    pub async fn open(forum: &Forum) -> StoreResult<Feeds> {
        let mut cursors = BTreeMap::new();
        for feed in Feed::BOTH {
            if let Some(cursor) = forum.bookmarks.load(Cursor::bookmark(feed)).await? {
                cursors.insert(feed, cursor);
            }
        }
        let start = forum.client.clock.now() - READ_DELAY;
        Ok(Feeds {
            start,
            cursors,
            is_saved: true,
            repeats: Repeats::default(),
            reached: Time::MIN,
        })
    }

    /// The posts that are new or changed, oldest first, and whether each has been seen before.
    /// A `glance` stops after the private feed if that has nothing new.
    pub async fn news(
        &mut self,
        forum: &Forum,
        glance: bool,
    ) -> Result<Vec<(Post, Feed, bool)>, ReadError> {
        let (started, mut fetched) = (forum.client.clock.now(), Vec::new());
        for feed in Feed::BOTH {
            if !self.cursors.contains_key(&feed) {
                self.cursors.insert(feed, self.first_cursor(forum, feed).await?);
            }
            let cursor = &self.cursors[&feed];
            let posts = forum.client.feed_back(feed, |post| post.id <= cursor.newest()).await?;
            let is_for_us = |post: &Post| cursor.is_news(post) && !post.is_by(forum.members.me());
            if glance && feed == Feed::Private && !posts.iter().any(is_for_us) {
                return Ok(Vec::new());
            }
            fetched.extend(posts.into_iter().map(|post| (post, feed)));
        }
        fetched.sort_by_key(|(post, _)| post.id);
        let (mut news, mut marks, mut follows) = (Vec::new(), Vec::new(), Time::MIN);
        for (mut post, feed) in fetched {
            let novelty = self.repeats.novelty(&post, follows);
            if self.cursors[&feed].is_news(&post) {
                marks.push((feed, post.id, post.updated_at));
                let is_edit = self.cursors.values().any(|it| it.seen.contains_key(&post.id));
                // A public copy is passed on with no text, so that a game's topic marks it as seen.
                if novelty == Novelty::Copy && feed == Feed::Public {
                    post.raw = Some(String::new());
                } else if novelty != Novelty::New {
                    continue;
                }
                news.push((post, feed, is_edit));
            } else if post.created_at <= started {
                // A post dated in the future would make every later post look like a copy.
                follows = follows.max(post.created_at);
            }
        }
        for (feed, post, updated) in marks {
            self.cursors.entry(feed).or_default().mark(post, updated);
            self.is_saved = false;
        }
        self.reached = started;
        Ok(news)
    }

    pub fn has_seen(&self, post: &Post) -> bool {
        self.cursors.values().any(|cursor| cursor.has_seen(post))
    }

    pub async fn save(&mut self, bookmarks: &Bookmarks) -> StoreResult<()> {
        if !self.is_saved {
            for (&feed, cursor) in &self.cursors {
                bookmarks.save(Cursor::bookmark(feed), cursor).await?;
            }
            self.is_saved = true;
        }
        Ok(())
    }

    /// A feed's first cursor is saved at once, as a restart after a crash would start from a later
    /// time.
    async fn first_cursor(&self, forum: &Forum, feed: Feed) -> Result<Cursor, ReadError> {
        let is_past = |post: &Post| post.created_at < self.start;
        let past = forum.client.feed_back(feed, is_past).await?.into_iter().filter(is_past);
        let floor = past.map(|post| post.id).max().unwrap_or_default();
        let cursor = Cursor { floor, ..Cursor::default() };
        forum.bookmarks.save(Cursor::bookmark(feed), &cursor).await?;
        Ok(cursor)
    }
}

/// How far a feed has been read. Keeping only the highest id would miss edits, and a post that the
/// forum finishes saving after a later one. So this keeps each recent post's id and version.
#[derive(Default, Serialize, Deserialize)]
pub struct Cursor {
    /// Posts up to this one are done with.
    floor: PostId,
    /// The `updated_at` of each post above the floor that has been fetched.
    seen: BTreeMap<PostId, Time>,
}

impl Cursor {
    /// Two pages of a feed.
    const REMEMBERED: usize = 100;

    pub fn bookmark(feed: Feed) -> &'static str {
        match feed {
            Feed::Private => "private feed",
            Feed::Public => "public feed",
        }
    }

    fn has_seen(&self, post: &Post) -> bool {
        self.seen.get(&post.id) == Some(&post.updated_at)
    }

    fn is_news(&self, post: &Post) -> bool {
        post.id > self.floor && !self.has_seen(post)
    }

    fn mark(&mut self, post: PostId, updated: Time) {
        self.seen.insert(post, updated);
        while self.seen.len() > Cursor::REMEMBERED
            && let Some((oldest, _)) = self.seen.pop_first()
        {
            self.floor = self.floor.max(oldest);
        }
    }

    fn newest(&self) -> PostId {
        self.seen.last_key_value().map_or(self.floor, |(&id, _)| id)
    }
}
