//! Reading a feed or a topic back from its newest post.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::api::{Feed, POSTS_PER_REQUEST};
use super::client::Client;
use super::failure::Failure;
use super::wire::{Post, PostId, Topic, TopicId};
use crate::time::Time;

/// How far a feed has been read.
///
/// One highest id would miss edits, and a post that the forum finishes saving after a later one.
/// So this remembers each recent post, and which version of it was seen.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cursor {
    /// Posts up to this one are done with.
    floor: PostId,
    /// The `updated_at` of each post above the floor that has been handled.
    seen: BTreeMap<PostId, Time>,
}

impl Cursor {
    /// Two pages.
    const REMEMBERED: usize = 100;

    pub fn has_seen(&self, post: &Post) -> bool {
        self.seen.get(&post.id) == Some(&post.updated_at)
    }

    pub fn has_seen_any_version(&self, post: &Post) -> bool {
        self.seen.contains_key(&post.id)
    }

    pub fn mark(&mut self, post: &Post) {
        self.seen.insert(post.id, post.updated_at);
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

impl Client {
    /// A cursor that leaves out all that was posted before `start`.
    pub async fn cursor_at(&self, feed: Feed, start: Time) -> Result<Cursor, Failure> {
        let posts = self.feed_back(feed, |post| post.created_at < start).await?;
        let earlier = posts.iter().filter(|post| post.created_at < start).map(|post| post.id);
        Ok(Cursor { floor: earlier.max().unwrap_or_default(), ..Cursor::default() })
    }

    /// The posts that are new or changed, however many pages they fill.
    pub async fn news(&self, feed: Feed, cursor: &Cursor) -> Result<Vec<Post>, Failure> {
        let mut posts = self.feed_back(feed, |post| post.id <= cursor.newest()).await?;
        posts.retain(|post| post.id > cursor.floor && !cursor.has_seen(post));
        Ok(posts)
    }

    /// Pages back until a page ends with a post that is `far_enough`.
    pub async fn feed_back(
        &self,
        feed: Feed,
        far_enough: impl Fn(&Post) -> bool,
    ) -> Result<Vec<Post>, Failure> {
        let (mut posts, mut before) = (Vec::new(), None);
        loop {
            let mut page = self.feed(feed, before).await?;
            page.retain(|post| before.is_none_or(|before| post.id < before));
            let oldest = page.iter().min_by_key(|post| post.id);
            before = oldest.filter(|post| !far_enough(post)).map(|post| post.id);
            posts.append(&mut page);
            if before.is_none() {
                return Ok(posts);
            }
        }
    }

    /// A topic's posts above the id `after` and made from `since` on, oldest first.
    ///
    /// It asks by id. Paging by post number starts from the nearest post when the one named is
    /// deleted, and so can skip one.
    pub async fn topic_back(
        &self,
        id: TopicId,
        topic: Topic,
        after: PostId,
        since: Time,
    ) -> Result<Vec<Post>, Failure> {
        let (mut posts, mut wanted) = (topic.post_stream.posts, topic.post_stream.stream);
        wanted.retain(|&id| id > after && posts.iter().all(|post| post.id != id));
        for ids in wanted.rchunks(POSTS_PER_REQUEST) {
            let page = self.posts(id, ids).await?;
            let far_enough = page.iter().any(|post| post.created_at < since);
            posts.extend(page);
            if far_enough {
                break;
            }
        }
        posts.retain(|post| post.id > after && post.created_at >= since);
        posts.sort_by_key(|post| post.id);
        Ok(posts)
    }
}
