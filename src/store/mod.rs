//! Everything that is kept, in one SQLite file.

mod bookmarks;
mod club;
mod error;
mod file;
mod games;
mod inbox;
mod log;
mod outbox;
mod people;
mod rooms;
mod rounds;
mod timers;

use std::fs::File;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::{Sqlite, SqliteConnection, SqlitePool, Transaction};

pub use bookmarks::Bookmarks;
pub use error::StoreError;
pub use games::{Home, Listed, StoredGame};
pub use inbox::{Seen, SeenMove};
pub use outbox::{Lane, Letter, Queued};
pub use timers::{Census, Outage};

use crate::game::GameId;

/// The database. One connection serves everyone, in the order in which they ask.
#[derive(Clone)]
pub struct Store {
    pool: SqlitePool,
    /// Keeps a second arbiter out for as long as this is open. A reader holds none.
    lock: Option<Arc<File>>,
}

/// A transaction over one platform's people and games. Dropping it undoes it.
pub struct Tx {
    inner: Transaction<'static, Sqlite>,
    platform: String,
}

pub type StoreResult<T> = Result<T, StoreError>;

impl Store {
    pub async fn begin(&self, platform: &str) -> StoreResult<Tx> {
        let begin = if self.lock.is_some() { "BEGIN IMMEDIATE" } else { "BEGIN" };
        Ok(Tx { inner: self.pool.begin_with(begin).await?, platform: platform.to_owned() })
    }

    /// The platform that a game is played on, if there is such a game.
    pub async fn platform_of(&self, game: GameId) -> StoreResult<Option<String>> {
        let query = sqlx::query_scalar("SELECT platform FROM games WHERE id = ?");
        Ok(query.bind(game.0).fetch_optional(&self.pool).await?)
    }

    /// Every game's number and platform.
    pub async fn all_games(&self) -> StoreResult<Vec<(GameId, String)>> {
        let query = sqlx::query_as("SELECT id, platform FROM games ORDER BY id");
        let rows: Vec<(i64, String)> = query.fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, platform)| (GameId(id), platform)).collect())
    }

    /// Empties the write-ahead log, which still holds what has been deleted.
    pub async fn scrub(&self) -> StoreResult<()> {
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.pool).await?;
        Ok(())
    }

    pub async fn close(&self) {
        self.pool.close().await;
        if let Some(lock) = &self.lock {
            // If this fails, the lock goes when the process does.
            lock.unlock().ok();
        }
    }

    /// For tests and benchmarks, to damage or inspect the database.
    #[cfg(feature = "internals")]
    pub fn pool(&self) -> &SqlitePool {
        &self.pool
    }
}

impl Tx {
    /// Once this returns, the changes outlast a crash or a power cut.
    pub async fn commit(self) -> StoreResult<()> {
        Ok(self.inner.commit().await?)
    }

    fn parts(&mut self) -> (&mut SqliteConnection, &str) {
        (&mut self.inner, &self.platform)
    }
}

fn to_json(value: &impl Serialize) -> StoreResult<String> {
    serde_json::to_string(value).map_err(|_| StoreError::Unwritable)
}

/// Reads a stored value whole: a key that the type doesn't have makes it unreadable too.
pub fn read_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    let (mut reader, mut whole) = (serde_json::Deserializer::from_str(json), true);
    let value = serde_ignored::deserialize(&mut reader, |_| whole = false).ok()?;
    (whole && reader.end().is_ok()).then_some(value)
}

/// The parser's own error is dropped, as it may quote a pending move.
fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}
