//! Each trip to SQLite's thread costs more than most statements do. So writes are queued, and go
//! together with the commit, or before the next read.

use std::fs::File;
use std::sync::Arc;
use std::time::Instant;

use sqlx::sqlite::SqliteArguments;
use sqlx::{Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type};
use tokio::sync::OwnedMutexGuard;

use super::key::Key;
use super::rows::Ahead;
use super::{Listed, Store, StoreError, StoreResult};
use crate::game::PersonId;

/// A longer run of writes seldom comes again, so it isn't kept compiled.
const LONGEST_CACHED_SQL: usize = 16_000;

/// Queues a statement, which is checked as `query!` checks it. Its parameters must be plain `?`.
macro_rules! change {
    ($tx:expr, $sql:literal $(, $value:expr)* $(,)?) => {{
        if false {
            let _ = sqlx::query!($sql $(, $value)*);
        }
        $tx.writes.statement($sql);
        $($tx.writes.value(&$value);)*
    }};
}
pub(super) use change;

pub(super) struct Connection {
    /// Until the store is closed.
    pub sqlite: Option<SqliteConnection>,
    /// A store that only looks may have none.
    pub key: Option<Arc<Key>>,
    /// They keep a second arbiter out. They are dropped after the connection.
    pub locks: Vec<File>,
    /// Another process may be writing, so even reads need a transaction.
    pub is_read_only: bool,
    /// A transaction may have been begun and not committed.
    pub is_dirty: bool,
    /// Since the write-ahead log was last looked at.
    pub commits_in_log: u32,
    /// The longest that any transaction has had the connection.
    pub longest_hold: std::time::Duration,
}

/// A transaction over one platform's people and games. Dropping it undoes it.
pub struct Tx {
    connection: OwnedMutexGuard<Connection>,
    began: Instant,
    pub(super) platform: &'static str,
    pub(super) writes: Writes,
    /// The live games of whoever was last asked about, as a move needs them twice.
    pub(super) live_games: Option<(PersonId, Vec<Listed>)>,
}

#[derive(Default)]
pub(super) struct Writes {
    sql: String,
    values: SqliteArguments,
    pub ahead: Ahead,
}

impl Writes {
    pub fn statement(&mut self, sql: &'static str) {
        self.ahead = Ahead::default();
        self.sql.extend([sql, ";"]);
    }

    pub fn value<'v>(&mut self, value: impl Encode<'v, Sqlite> + Type<Sqlite>) {
        self.values.add(value).expect("SQLite takes any text, bytes or number");
    }
}

impl Store {
    pub async fn begin(&self, platform: &'static str) -> StoreResult<Tx> {
        let connection = self.connection.clone().lock_owned().await;
        let (began, writes) = (Instant::now(), Writes::default());
        let mut tx = Tx { connection, began, platform, writes, live_games: None };
        if tx.connection.is_dirty {
            // This fails if SQLite has already rolled back by itself, as it does on a full disk.
            sqlx::raw_sql("ROLLBACK").execute(tx.sqlite()?).await.ok();
            tx.connection.is_dirty = false;
        }
        if tx.connection.is_read_only {
            tx.connection.is_dirty = true;
            sqlx::raw_sql("BEGIN").execute(tx.sqlite()?).await?;
        }
        Ok(tx)
    }

    pub(super) async fn set_key(&self, key: Key) {
        self.connection.lock().await.key = Some(Arc::new(key));
    }

    /// For tests and benchmarks, to damage the database or to fill it.
    #[cfg(feature = "internals")]
    pub async fn execute(&self, sql: &str) -> StoreResult<()> {
        let mut tx = self.begin("").await?;
        sqlx::query(AssertSqlSafe(sql)).execute(tx.sqlite()?).await?;
        Ok(())
    }

    /// For benchmarks: the longest that anything has had the database since this was last asked.
    #[cfg(feature = "internals")]
    pub async fn take_longest_hold(&self) -> std::time::Duration {
        std::mem::take(&mut self.connection.lock().await.longest_hold)
    }
}

impl Tx {
    /// Once this returns, the changes outlast a crash or a power cut. Gives the id of the row that
    /// was inserted last.
    pub async fn commit(mut self) -> StoreResult<i64> {
        if self.writes.sql.is_empty() && !self.connection.is_dirty {
            return Ok(0);
        }
        self.writes.statement("COMMIT");
        let last_row = self.flush().await?;
        self.connection.is_dirty = false;
        self.connection.commits_in_log = self.connection.commits_in_log.saturating_add(1);
        Ok(last_row)
    }

    pub(super) fn commits_in_log(&mut self) -> &mut u32 {
        &mut self.connection.commits_in_log
    }

    pub(super) fn key(&self) -> StoreResult<Arc<Key>> {
        self.key_if_any().ok_or(StoreError::Closed)
    }

    pub(super) fn key_if_any(&self) -> Option<Arc<Key>> {
        self.connection.key.clone()
    }

    /// The connection, for a query that must see all that has been queued.
    pub(super) async fn read(&mut self) -> StoreResult<&mut SqliteConnection> {
        if !self.writes.sql.is_empty() {
            self.flush().await?;
        }
        self.sqlite()
    }

    /// The connection, for a statement that both writes and answers.
    pub(super) async fn write(&mut self) -> StoreResult<&mut SqliteConnection> {
        self.writes.ahead = Ahead::default();
        if !self.writes.sql.is_empty() || !self.connection.is_dirty {
            self.flush().await?;
        }
        self.sqlite()
    }

    /// The arbiter is the only writer, so SQLite's transaction needn't begin before the first write.
    async fn flush(&mut self) -> StoreResult<i64> {
        let Writes { mut sql, values, .. } = std::mem::take(&mut self.writes);
        if !std::mem::replace(&mut self.connection.is_dirty, true) {
            sql.insert_str(0, "BEGIN IMMEDIATE;");
        }
        let is_cached = sql.len() <= LONGEST_CACHED_SQL;
        let query = sqlx::query_with(AssertSqlSafe(sql), values).persistent(is_cached);
        Ok(query.execute(self.sqlite()?).await?.last_insert_rowid())
    }

    fn sqlite(&mut self) -> StoreResult<&mut SqliteConnection> {
        self.connection.sqlite.as_mut().ok_or(StoreError::Closed)
    }
}

impl Drop for Tx {
    fn drop(&mut self) {
        self.connection.longest_hold = self.connection.longest_hold.max(self.began.elapsed());
    }
}
