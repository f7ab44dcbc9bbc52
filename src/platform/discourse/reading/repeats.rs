//! Spots posts that look new but aren't: the forum's own edits, and its copies.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::platform::discourse::text::OwnWords;
use crate::platform::discourse::wire::{MemberId, Post, PostId, TopicId};
use game::time::{Period, Time};

/// Ten pages of a feed.
const REMEMBERED: usize = 500;
/// Ids rise with time. No post takes this long from getting its time to getting its id.
const MOST_OUT_OF_ORDER: Period = Period::minutes(10);

#[derive(PartialEq, Eq)]
pub enum Novelty {
    New,
    /// An edit has left its author's own words as they were.
    Unchanged,
    Copy,
}

#[derive(Default)]
pub struct Repeats(BTreeMap<PostId, Known>);

#[derive(Clone, Copy)]
struct Known {
    author: Option<MemberId>,
    topic: TopicId,
    created: Time,
    updated: Time,
    /// A hash of its author's own words.
    words: u64,
    is_copy: bool,
    /// The author's own words are the same as in the previous version.
    is_unchanged: bool,
}

impl Repeats {
    /// Must be called for every fetched post, oldest first. `follows` is the latest time of a post
    /// with a lower id that an earlier reading has seen.
    pub fn novelty(&mut self, post: &Post, follows: Time) -> Novelty {
        let known = match self.0.get(&post.id).copied() {
            Some(known) if known.updated == post.updated_at => known,
            Some(earlier) => {
                let words = words(post);
                Known {
                    updated: post.updated_at,
                    words,
                    is_unchanged: words == earlier.words,
                    ..earlier
                }
            }
            None => self.first_sight(post, follows),
        };
        self.0.insert(post.id, known);
        if self.0.len() > REMEMBERED {
            self.0.pop_first();
        }
        match known {
            Known { is_unchanged: true, .. } => Novelty::Unchanged,
            Known { is_copy: true, .. } => Novelty::Copy,
            _ => Novelty::New,
        }
    }

    /// Merging a topic copies its first post, with a new id and the old time.
    fn first_sight(&self, post: &Post, follows: Time) -> Known {
        let (author, topic, created, words) =
            (post.user_id, post.topic_id, post.created_at, words(post));
        let is_original = |it: &Known| {
            (it.author, it.created, it.words) == (author, created, words) && it.topic != topic
        };
        let is_copy = follows - created > MOST_OUT_OF_ORDER
            || self.0.range(..post.id).any(|(_, it)| is_original(it));
        Known {
            author,
            topic,
            created,
            updated: post.updated_at,
            words,
            is_copy,
            is_unchanged: false,
        }
    }
}

fn words(post: &Post) -> u64 {
    let (own, mut hasher) = (post.raw.as_deref().map(OwnWords::of), DefaultHasher::new());
    (own.as_ref().map(|own| own.text.trim()), post.user_deleted).hash(&mut hasher);
    hasher.finish()
}
