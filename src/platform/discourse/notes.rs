//! The forum's small state that outlasts a restart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::quota::Spent;
use super::wire::{MemberId, TopicId};
use game::time::Time;

/// Small values from the platform's parts, gathered to be stored in one bookmark. Each field is
/// explained in the part that owns it.
#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    pub(super) moderators: BTreeMap<String, MemberId>,
    pub(super) trouble_thread: Option<(String, TopicId)>,
    pub(super) queued: BTreeMap<String, Time>,
    pub(super) no_new_threads_until: Time,
    pub(super) allowances: BTreeMap<MemberId, Spent>,
    pub(super) game_topics: BTreeMap<TopicId, Time>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) daily_limits: BTreeMap<Posting, Reached>,
}

/// The kinds of post that the forum limits each day.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Posting {
    Replies,
    Topics,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reached {
    pub until: Time,
    /// The moderators have been told.
    pub told: bool,
}

impl Notes {
    pub const BOOKMARK: &str = "notes";
}
