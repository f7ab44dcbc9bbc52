//! What is kept across restarts. Released databases hold these keys and fields, spelt this way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::members::Members;
use super::quota::{RequestCount, Shares, Spent};
use super::reading::{Cursor, Waiting};
use super::topics::Topics;
use super::wire::{Feed, MemberId, TopicId};
use super::writing::WritingNotes;
use crate::store::{Bookmarks, StoreError};
use crate::time::Time;

pub const REQUEST_COUNT: &str = "ledger";
pub const NOTES: &str = "notes";

/// The small things that the parts keep, in one bookmark. Each part explains its own.
#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    pub(super) moderators: BTreeMap<String, MemberId>,
    trouble_thread: Option<(String, TopicId)>,
    queued: BTreeMap<String, Time>,
    no_new_threads_until: Time,
    pub(super) allowances: BTreeMap<MemberId, Spent>,
    pub(super) game_topics: BTreeMap<TopicId, Time>,
}

impl Notes {
    pub(super) fn gather(
        members: &Members,
        topics: &Topics,
        shares: &Shares,
        WritingNotes { trouble_thread, queued, no_new_threads_until }: WritingNotes,
    ) -> Notes {
        Notes {
            moderators: members.moderators(),
            trouble_thread,
            queued,
            no_new_threads_until,
            allowances: shares.spent(),
            game_topics: topics.games.times(),
        }
    }

    pub(super) fn writing(self) -> WritingNotes {
        let Notes { trouble_thread, queued, no_new_threads_until, .. } = self;
        WritingNotes { trouble_thread, queued, no_new_threads_until }
    }
}

/// An error for each of the forum's bookmarks that is there but can't be read.
pub async fn unreadable(bookmarks: &Bookmarks) -> Vec<StoreError> {
    let errors = [
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Private)).await.err(),
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Public)).await.err(),
        bookmarks.load::<Waiting>(Waiting::BOOKMARK).await.err(),
        bookmarks.load::<RequestCount>(REQUEST_COUNT).await.err(),
        bookmarks.load::<Notes>(NOTES).await.err(),
    ];
    errors.into_iter().flatten().collect()
}
