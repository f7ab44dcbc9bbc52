//! Single values that outlast a restart.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::error::{from_json, to_json};
use crate::store::file::key::MESSAGE_BYTES;
use crate::store::{Store, StoreError, StoreResult, Tx};
use game::time::Time;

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
        tx.set_bookmark(&format!("platform/{key}"), value).await?;
        tx.commit().await
    }

    /// Also returns `None` if this store is read-only and has no key.
    pub async fn load_secret<T: DeserializeOwned>(&self, key: &str) -> StoreResult<Option<T>> {
        let (mut tx, name) = (self.store.begin(self.platform).await?, format!("platform/{key}"));
        let Some(key) = tx.key_if_any() else { return Ok(None) };
        let query = sqlx::query_scalar!(
            "SELECT sealed FROM secret_bookmarks WHERE platform = ? AND key = ?",
            self.platform,
            name
        );
        let Some(sealed) = query.fetch_optional(tx.read()?).await? else { return Ok(None) };
        let unreadable = || StoreError::unreadable("secret_bookmarks", format_args!("'{name}'"));
        key.open(&sealed, &label(&name)).map(Some).ok_or_else(unreadable)
    }

    /// Saves a value sealed, as it may hold a move.
    pub async fn save_secret(&self, key: &str, value: &impl Serialize) -> StoreResult<()> {
        let (mut tx, name) = (self.store.begin(self.platform).await?, format!("platform/{key}"));
        let sealed = tx.key()?.seal(value, &label(&name), MESSAGE_BYTES);
        let query = sqlx::query!(
            "REPLACE INTO secret_bookmarks VALUES (?, ?, ?)",
            self.platform,
            name,
            sealed
        );
        tx.execute(query).await?;
        tx.commit().await
    }
}

/// The label that a secret bookmark is sealed under.
pub(in crate::store) fn label(key: &str) -> String {
    format!("bookmark {key}")
}

impl Tx {
    pub(in crate::store) async fn bookmark<T: DeserializeOwned>(
        &mut self,
        key: &str,
    ) -> StoreResult<Option<T>> {
        let query = sqlx::query_scalar!(
            "SELECT value FROM bookmarks WHERE platform = ? AND key = ?",
            self.platform,
            key
        );
        let json = query.fetch_optional(self.read()?).await?;
        json.map(|json| from_json(&json, "bookmarks", format_args!("'{key}'"))).transpose()
    }

    pub(in crate::store) async fn set_bookmark(
        &mut self,
        key: &str,
        value: &impl Serialize,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "REPLACE INTO bookmarks VALUES (?, ?, ?)",
            self.platform,
            key,
            to_json(value)
        );
        self.execute(query).await
    }

    /// When the arbiter was last known to be reading and answering.
    pub async fn last_alive(&mut self) -> StoreResult<Option<Time>> {
        self.bookmark("alive").await
    }

    pub async fn set_alive(&mut self, at: Time) -> StoreResult<()> {
        self.set_bookmark("alive", &at).await
    }

    /// Every message that was sent before this has been dealt with, and may be gone from `seen`.
    pub async fn seen_from(&mut self) -> StoreResult<Time> {
        Ok(self.bookmark("seen from").await?.unwrap_or(Time::MIN))
    }

    pub async fn set_seen_from(&mut self, time: Time) -> StoreResult<()> {
        self.set_bookmark("seen from", &time).await
    }

    /// Whether this is the first start from a backup. Clears the mark, so it returns `true` once.
    pub async fn take_backup_mark(&mut self) -> StoreResult<bool> {
        let query = sqlx::query!(
            "DELETE FROM bookmarks WHERE platform = ? AND key = 'backup'",
            self.platform
        );
        Ok(query.execute(self.write().await?).await?.rows_affected() > 0)
    }
}
