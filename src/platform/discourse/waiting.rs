//! Posts that have been fetched but not yet handed to the arbiter. They are stored as first seen.

use serde::{Deserialize, Serialize};

use super::api::Feed;
use super::wire::{MemberId, Post, PostId};
use crate::time::Time;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sighting {
    pub post: Post,
    pub feed: Feed,
    pub seen: Time,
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

    pub fn add(&mut self, post: Post, feed: Feed, is_edit: bool, seen: Time) {
        if post.records_departure() {
            let earlier = self.0.iter_mut().filter(|it| it.post.id < post.id);
            for sighting in earlier.filter(|it| it.post.topic_id == post.topic_id) {
                sighting.overheard |= post.leaver() != sighting.post.user_id;
            }
        }
        if let Err(place) = self.0.binary_search_by_key(&post.id, |it| it.post.id) {
            self.0.insert(place, Sighting { post, feed, seen, is_edit, overheard: false });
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

    /// Everyone's, or only one author's.
    pub fn sightings(&self, only: Option<MemberId>) -> Vec<Sighting> {
        self.0
            .iter()
            .filter(|it| only.is_none_or(|author| it.post.is_by(author)))
            .cloned()
            .collect()
    }

    /// Of the posts that its author made up to `last`, drops all but the `most` newest.
    pub fn trim(&mut self, last: &Post, most: usize) {
        let counts = |post: &Post| post.user_id == last.user_id && post.id <= last.id;
        let theirs = self.0.iter().map(|it| &it.post).filter(|post| counts(post));
        if let Some(last_dropped) = theirs.map(|post| post.id).nth_back(most) {
            self.0.retain(|it| it.post.id > last_dropped || !counts(&it.post));
        }
    }
}
