//! The one connection, and a transaction on it.

use std::fs::File;
use std::sync::Arc;

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, Sqlite, SqliteConnection};
use tokio::sync::OwnedMutexGuard;

use super::file::key::Key;
use super::{Store, StoreError, StoreResult};

pub(super) struct Connection {
    /// `None` once the store is closed.
    pub sqlite: Option<SqliteConnection>,
    /// A read-only store may have no key.
    pub key: Option<Arc<Key>>,
    /// File locks that keep a second arbiter out. They are dropped after the connection.
    pub locks: Vec<File>,
    /// Another process may be writing, so even reads need a transaction.
    pub is_read_only: bool,
    /// A transaction may have been begun and not committed.
    pub in_transaction: bool,
    /// Commits since the write-ahead log was last truncated, or checked for that.
    pub commits_in_log: u32,
}

/// A transaction over one platform's people and games. If it is dropped without a commit, the next
/// [`Store::begin`] rolls it back.
pub struct Tx {
    connection: OwnedMutexGuard<Connection>,
    pub(super) platform: &'static str,
}

impl Store {
    pub async fn begin(&self, platform: &'static str) -> StoreResult<Tx> {
        let mut tx = Tx { connection: self.connection.clone().lock_owned().await, platform };
        if tx.connection.in_transaction {
            // This fails if SQLite has already rolled back by itself, as it does on a full disk.
            sqlx::query("ROLLBACK").execute(tx.read()?).await.ok();
            tx.connection.in_transaction = false;
        }
        if tx.connection.is_read_only {
            tx.start("BEGIN").await?;
        }
        Ok(tx)
    }

    pub(super) async fn set_key(&self, key: Key) {
        self.connection.lock().await.key = Some(Arc::new(key));
    }

    /// Runs any SQL outside a transaction, for tests to damage a database and benchmarks to fill
    /// one.
    pub async fn execute(&self, sql: &str) -> StoreResult<()> {
        sqlx::query(AssertSqlSafe(sql)).execute(self.begin("").await?.read()?).await?;
        Ok(())
    }
}

impl Tx {
    /// Once this returns, the changes outlast a crash or a power cut.
    pub async fn commit(mut self) -> StoreResult<()> {
        if self.connection.in_transaction {
            sqlx::query("COMMIT").execute(self.read()?).await?;
            self.connection.in_transaction = false;
            self.connection.commits_in_log = self.connection.commits_in_log.saturating_add(1);
        }
        Ok(())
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

    /// The connection, for a query that changes nothing.
    pub(super) fn read(&mut self) -> StoreResult<&mut SqliteConnection> {
        self.connection.sqlite.as_mut().ok_or(StoreError::Closed)
    }

    /// The connection, for a statement that changes something. The arbiter is the only writer, so
    /// SQLite's own transaction needn't begin before this.
    pub(super) async fn write(&mut self) -> StoreResult<&mut SqliteConnection> {
        if !self.connection.in_transaction {
            self.start("BEGIN IMMEDIATE").await?;
        }
        self.read()
    }

    pub(super) async fn execute(
        &mut self,
        statement: Query<'_, Sqlite, SqliteArguments>,
    ) -> StoreResult<()> {
        statement.execute(self.write().await?).await?;
        Ok(())
    }

    async fn start(&mut self, begin: &'static str) -> StoreResult<()> {
        // Set first, so that the transaction is rolled back even if this future is dropped.
        self.connection.in_transaction = true;
        sqlx::query(begin).execute(self.read()?).await?;
        Ok(())
    }
}
