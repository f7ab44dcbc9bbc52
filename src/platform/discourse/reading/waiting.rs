//! Posts that have been fetched but not yet handed to the arbiter. They are stored as first seen.

use serde::{Deserialize, Serialize};

use crate::platform::discourse::wire::{Feed, MemberId, Post};
use crate::service::Inbound;
use crate::store::{Bookmarks, StoreResult};
use crate::time::Time;

#[derive(Clone, Serialize, Deserialize)]
pub struct WaitingPost {
    pub post: Post,
    pub feed: Feed,
    pub seen: Time,
    /// An earlier version of it has been seen.
    pub is_edit: bool,
    /// Somebody else has left its thread since, and could read it.
    pub overheard: bool,
    /// Set once it has been translated, and so paid for.
    #[serde(skip)]
    pub outcome: Option<Outcome>,
}

/// What a post comes to for the arbiter.
#[derive(Clone)]
pub enum Outcome {
    Message(Box<Inbound>),
    /// Its author took it back.
    Deletion,
    Nothing,
    /// Its thread can't be read, so nobody knows who else is there.
    NotYet,
    /// Its thread has been unreadable for too long.
    GivenUp,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Waiting {
    /// Oldest first.
    posts: Vec<WaitingPost>,
    #[serde(skip)]
    has_changed: bool,
}

impl Waiting {
    pub const BOOKMARK: &str = "waiting posts";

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
            let waiting =
                WaitingPost { post, feed, seen, is_edit, overheard: false, outcome: None };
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

    /// Drops all but what other people have said.
    pub fn keep_speech(&mut self, me: MemberId) {
        self.retain(|it| it.post.is_speech() && !it.post.is_by(me));
    }

    pub fn remove(&mut self, post: &Post) {
        self.retain(|it| !it.post.is_same_version(post));
    }

    /// Of the untranslated posts that its author made up to `last`, drops all but the `most` newest.
    pub fn drop_older(&mut self, last: &Post, most: usize) {
        let counts = |it: &WaitingPost| {
            it.post.user_id == last.user_id && it.post.id <= last.id && it.outcome.is_none()
        };
        if let Some(end) = self.posts.iter().filter(|it| counts(it)).nth_back(most) {
            let last_dropped = end.post.id;
            self.retain(|it| it.post.id > last_dropped || !counts(it));
        }
    }

    pub async fn save(&mut self, bookmarks: &Bookmarks) -> StoreResult<()> {
        if self.has_changed {
            bookmarks.save_secret(Waiting::BOOKMARK, self).await?;
            self.has_changed = false;
        }
        Ok(())
    }

    fn retain(&mut self, keep: impl FnMut(&WaitingPost) -> bool) {
        let before = self.posts.len();
        self.posts.retain(keep);
        self.has_changed |= self.posts.len() < before;
    }
}
