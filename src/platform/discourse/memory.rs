//! What this platform keeps across restarts, in the arbiter's bookmarks.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::allowance::Allowances;
use super::wire::{MemberId, TopicId};
use super::{Discourse, lock};
use crate::service::Arbiter;
use crate::store::StoreError;
use crate::time::{Period, Time};

const LEDGER: &str = "ledger";
const NOTES: &str = "notes";
/// Every round renews it.
const GAME_TOPIC_MEMORY: Period = Period::days(90);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// Whose each name in the config's `moderators` was when first seen. Names can change hands.
    pub moderators: BTreeMap<String, MemberId>,
    /// The thread in which trouble is reported, and whom it was opened with.
    pub trouble_thread: Option<(String, TopicId)>,
    /// When each post that waits for approval was sent, by its key.
    pub queued: BTreeMap<String, Time>,
    /// The forum's daily limit on new message threads is reached until then.
    pub no_new_threads_until: Time,
    pub allowances: Allowances,
    /// When each topic was last known to be a game's.
    game_topics: BTreeMap<TopicId, Time>,
}

impl Discourse {
    pub(super) fn note_game_topic(&self, topic: TopicId) {
        let (topics, now) = (&mut lock(&self.notes).game_topics, self.now());
        topics.retain(|_, seen| now - *seen < GAME_TOPIC_MEMORY);
        topics.insert(topic, now);
    }

    pub(super) fn is_game_topic(&self, topic: TopicId) -> bool {
        lock(&self.notes).game_topics.contains_key(&topic)
    }

    pub(super) async fn recall(&self, arbiter: &Arbiter) -> Result<(), StoreError> {
        let ledger = load(arbiter, LEDGER).await?.unwrap_or_default();
        let notes = load(arbiter, NOTES).await?.unwrap_or_default();
        lock(&self.client.ledger).absorb(ledger);
        *lock(&self.notes) = notes;
        Ok(())
    }

    /// Losing this costs a few requests at worst, so a failure stops nothing.
    pub(super) async fn remember(&self, arbiter: &Arbiter) {
        // Otherwise an older copy could be written after a newer one.
        let _alone = self.remembering.lock().await;
        lock(&self.notes).allowances.prune(self.now());
        let (ledger, notes) = (lock(&self.client.ledger).clone(), lock(&self.notes).clone());
        let saved = save(arbiter, LEDGER, &ledger).await;
        if let Err(error) = saved.and(save(arbiter, NOTES, &notes).await) {
            tracing::warn!(%error, "can't store the count of requests to the forum");
        }
    }
}

pub async fn load<T: DeserializeOwned>(
    arbiter: &Arbiter,
    key: &str,
) -> Result<Option<T>, StoreError> {
    Ok(arbiter.bookmark(key).await?.and_then(|json| serde_json::from_str(&json).ok()))
}

pub async fn save(arbiter: &Arbiter, key: &str, value: &impl Serialize) -> Result<(), StoreError> {
    let json = serde_json::to_string(value).expect("a bookmark has only numbers and strings");
    arbiter.set_bookmark(key, &json).await
}
