//! Single values that outlast a restart.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{from_json, to_json};
use super::transaction::change;
use super::{Store, StoreResult, Tx};
use crate::time::Time;

/// What one platform keeps across restarts, as JSON under keys of its own.
#[derive(Clone)]
pub struct Bookmarks {
    store: Store,
    platform: &'static str,
}

impl Store {
    pub fn bookmarks(&self, platform: &'static str) -> Bookmarks {
        Bookmarks { store: self.clone(), platform }
    }
}

impl Bookmarks {
    pub async fn load<T: DeserializeOwned>(&self, key: &str) -> StoreResult<Option<T>> {
        self.store.begin(self.platform).await?.bookmark(&format!("platform/{key}")).await
    }

    pub async fn save(&self, key: &str, value: &impl Serialize) -> StoreResult<()> {
        let mut tx = self.store.begin(self.platform).await?;
        tx.set_bookmark(&format!("platform/{key}"), value);
        tx.commit().await.map(drop)
    }
}

impl Tx {
    async fn bookmark<T: DeserializeOwned>(&mut self, key: &str) -> StoreResult<Option<T>> {
        let query = sqlx::query_scalar!(
            "SELECT value FROM bookmarks WHERE platform = ? AND key = ?",
            self.platform,
            key
        );
        let json = query.fetch_optional(self.read().await?).await?;
        json.map(|json| from_json(&json, "bookmarks", format_args!("'{key}'"))).transpose()
    }

    fn set_bookmark(&mut self, key: &str, value: &impl Serialize) {
        change!(
            self,
            "REPLACE INTO bookmarks VALUES (?, ?, ?)",
            self.platform,
            key,
            to_json(value)
        );
    }

    /// When the arbiter was last known to be reading and answering.
    pub async fn last_alive(&mut self) -> StoreResult<Option<Time>> {
        self.bookmark("alive").await
    }

    pub fn set_alive(&mut self, at: Time) {
        self.set_bookmark("alive", &at);
    }

    /// Every message that was sent before this has been dealt with, and may be gone from `seen`.
    pub async fn seen_from(&mut self) -> StoreResult<Time> {
        Ok(self.bookmark("seen from").await?.unwrap_or(Time::MIN))
    }

    pub fn set_seen_from(&mut self, time: Time) {
        self.set_bookmark("seen from", &time);
    }

    /// Whether this is the first start from a backup. It says so once.
    pub async fn take_backup_mark(&mut self) -> StoreResult<bool> {
        let query = sqlx::query!(
            "DELETE FROM bookmarks WHERE platform = ? AND key = 'backup'",
            self.platform
        );
        Ok(query.execute(self.write().await?).await?.rows_affected() > 0)
    }
}
