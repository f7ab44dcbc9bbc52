//! Posts that have been fetched but not yet handed to the arbiter. They are stored as first seen.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::api::Feed;
use super::wire::{MemberId, Post, PostId};
use crate::time::Time;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sighting {
    pub post: Post,
    pub feed: Feed,
    /// An earlier version of it has been seen.
    pub is_edit: bool,
    /// Somebody else has left its thread since, and could read it.
    pub overheard: bool,
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Waiting(Vec<Sighting>);

impl Waiting {
    pub const BOOKMARK: &str = "waiting posts";

    pub fn add(&mut self, post: Post, feed: Feed, is_edit: bool) {
        if post.records_departure() {
            let earlier = self.0.iter_mut().filter(|it| it.post.id < post.id);
            for sighting in earlier.filter(|it| it.post.topic_id == post.topic_id) {
                sighting.overheard |= post.leaver() != sighting.post.user_id;
            }
        }
        if let Err(place) = self.0.binary_search_by_key(&post.id, |it| it.post.id) {
            self.0.insert(place, Sighting { post, feed, is_edit, overheard: false });
        }
    }

    pub fn remove(&mut self, id: PostId) {
        self.0.retain(|it| it.post.id != id);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, id: PostId) -> bool {
        self.0.iter().any(|it| it.post.id == id)
    }

    pub fn sent_by(&self, author: MemberId, until: Time) -> Option<&Post> {
        let mut posts = self.0.iter().map(|it| &it.post);
        posts.find(|post| post.is_by(author) && post.created_at <= until)
    }

    /// Drops all of an author's posts but the `most` newest.
    pub fn trim(&mut self, author: MemberId, most: usize) {
        let theirs = self.0.iter().map(|it| &it.post).filter(|post| post.is_by(author));
        if let Some(last_dropped) = theirs.map(|post| post.id).nth_back(most) {
            self.0.retain(|it| it.post.id > last_dropped || !it.post.is_by(author));
        }
    }

    /// As they were sent, except that a slow one goes last, with all that its author sent later.
    pub fn in_order(&self, is_slow: impl Fn(&Sighting) -> bool) -> Vec<Sighting> {
        let mut slow_authors = HashSet::new();
        let (mut first, last): (Vec<_>, Vec<_>) = self.0.iter().cloned().partition(|it| {
            slow_authors.extend(is_slow(it).then_some(it.post.user_id));
            !slow_authors.contains(&it.post.user_id)
        });
        first.extend(last);
        first
    }
}
