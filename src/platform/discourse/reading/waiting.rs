//! Posts that have been fetched but not yet handed to the arbiter. They are stored as first seen.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::platform::discourse::wire::{Feed, MemberId, Post, PostId};
use crate::service::Inbound;
use crate::store::{Bookmarks, StoreResult};
use game::time::Time;

#[derive(Clone, Serialize, Deserialize)]
pub struct WaitingPost {
    pub post: Post,
    pub feed: Feed,
    pub seen: Time,
    /// An earlier version of the post has been seen.
    pub is_edit: bool,
    /// Someone else could read the post, but has left its thread since.
    pub overheard: bool,
    /// If posts by this author were dropped and they haven't been told, the time of the last one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped_up_to: Option<Time>,
    /// Set once the post has been translated, and so paid for.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
}

/// What a post comes to for the arbiter.
#[derive(Clone)]
pub enum Outcome {
    Message(Box<Inbound>),
    /// The author deleted the post.
    Deletion,
    Nothing,
    /// The post's thread can't be read yet, so it isn't known who else is there.
    NotYet,
    /// The post's thread has been unreadable for too long.
    GivenUp,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Waiting {
    /// Oldest first.
    posts: Vec<WaitingPost>,
    #[serde(skip)]
    lost: BTreeSet<(Feed, PostId)>,
    #[serde(skip)]
    has_changed: bool,
}

impl Waiting {
    pub const BOOKMARK: &str = "waiting posts";
    /// The ids aren't sealed, so that the posts can be fetched again if the key is lost.
    const IDS_BOOKMARK: &str = "waiting ids";

    pub fn add(&mut self, post: Post, feed: Feed, is_edit: bool, seen: Time) {
        self.has_changed = true;
        let place = self.posts.partition_point(|it| it.post.id <= post.id);
        let earlier = &mut self.posts[..place];
        if post.records_departure() {
            for it in earlier.iter_mut().filter(|it| it.post.topic_id == post.topic_id) {
                it.overheard |= post.leaver() != it.post.user_id;
            }
        }
        // An edit is news only if the arbiter may have had the text that it replaces.
        let version_held = earlier.last().filter(|it| it.post.id == post.id);
        if version_held.is_none_or(|it| it.outcome.is_some() && !it.post.is_same_version(&post)) {
            let waiting = WaitingPost {
                post,
                feed,
                seen,
                is_edit,
                overheard: false,
                dropped_up_to: None,
                outcome: None,
            };
            self.posts.insert(place, waiting);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &WaitingPost> {
        self.posts.iter()
    }

    pub fn keep_outcome(&mut self, post: &Post, outcome: &Outcome) {
        if let Some(it) = self.posts.iter_mut().find(|it| it.post.is_same_version(post))
            && !matches!(outcome, Outcome::NotYet)
        {
            it.outcome = Some(outcome.clone());
        }
    }

    /// Drops the arbiter's own posts, and any that no person wrote for all in the topic to read.
    pub fn keep_speech(&mut self, me: MemberId) {
        self.retain(|it| it.post.is_speech() && !it.post.is_by(me));
    }

    pub fn remove(&mut self, post: &Post) {
        self.retain(|it| !it.post.is_same_version(post));
    }

    /// Drops the untranslated posts by the author of `last`, up to and including it.
    pub fn drop_earlier(&mut self, last: &Post) {
        self.retain(|it| {
            it.post.user_id != last.user_id || it.post.id > last.id || it.outcome.is_some()
        });
    }

    /// Drops a post, and notes that on its author's newest waiting post, so that they are told.
    pub fn give_up(&mut self, post: &Post) {
        self.remove(post);
        let theirs = || self.posts.iter().filter(|it| it.post.user_id == post.user_id);
        let told = theirs().filter_map(|it| it.dropped_up_to).max();
        let mut untold = told.max(Some(post.created_at));
        for it in self.posts.iter_mut().rev().filter(|it| it.post.user_id == post.user_id) {
            it.dropped_up_to = untold.take();
        }
    }

    /// The posts that were waiting when the key was lost, and have yet to be fetched again.
    pub fn lost(&self) -> &BTreeSet<(Feed, PostId)> {
        &self.lost
    }

    pub fn forget_lost(&mut self) {
        self.has_changed |= !std::mem::take(&mut self.lost).is_empty();
    }

    pub async fn load(bookmarks: &Bookmarks) -> StoreResult<Waiting> {
        let mut waiting: Waiting =
            bookmarks.load_secret(Waiting::BOOKMARK).await?.unwrap_or_default();
        let listed: BTreeSet<_> = bookmarks.load(Waiting::IDS_BOOKMARK).await?.unwrap_or_default();
        waiting.lost = &listed - &waiting.ids();
        Ok(waiting)
    }

    pub async fn save(&mut self, bookmarks: &Bookmarks) -> StoreResult<()> {
        if self.has_changed {
            bookmarks.save_secret(Waiting::BOOKMARK, self).await?;
            bookmarks.save(Waiting::IDS_BOOKMARK, &(&self.ids() | &self.lost)).await?;
            self.has_changed = false;
        }
        Ok(())
    }

    fn ids(&self) -> BTreeSet<(Feed, PostId)> {
        self.posts.iter().map(|it| (it.feed, it.post.id)).collect()
    }

    fn retain(&mut self, keep: impl FnMut(&WaitingPost) -> bool) {
        let before = self.posts.len();
        self.posts.retain(keep);
        self.has_changed |= self.posts.len() < before;
    }
}
