//! Opening, checking and copying the database file.

pub mod backups;
mod copy;
pub mod key;
pub mod migrations;
pub mod paths;
mod plain_text;
pub mod sealing;
pub mod survey;

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, SqliteConnection};
use tokio::sync::Mutex;

use self::backups::Backups;
use self::key::{Key, Keying};
use self::migrations::{check_version, latest, migrate, version};
use self::paths::{beside, restrict};
use super::transaction::Connection;
use super::{Store, StoreError, StoreResult};
use crate::private_file;

/// How long another program may keep the database locked.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

impl Store {
    /// Opens or makes a database, for this process alone, and brings it up to date.
    pub async fn open(path: &Path, keying: &Keying) -> StoreResult<Store> {
        Store::open_with(path, keying, &Backups::usual(path)).await
    }

    /// Like [`Store::open`], with a choice of where the database is backed up before an upgrade.
    pub async fn open_with(path: &Path, keying: &Keying, backups: &Backups) -> StoreResult<Store> {
        let failed = |cause: io::Error| StoreError::File { path: path.into(), cause };
        let lock = |path_to_lock: &Path| {
            let file = private_file::options().create(true).open(path_to_lock).map_err(failed)?;
            file.try_lock().map(|()| file).map_err(|error| match error {
                TryLockError::WouldBlock => StoreError::InUse(path.into()),
                TryLockError::Error(cause) => failed(cause),
            })
        };
        let mut locks = Vec::new();
        // Write nothing until this release is known to understand the file, and to have its key.
        let key = keying.find(path)?;
        if Store::exists(path)? {
            let look = Store::read_only(path).await?;
            let fits = look.fitting_key(path, keying).await;
            look.close().await;
            match fits {
                Err(StoreError::NoKey { .. } | StoreError::WrongKey { .. })
                    if keying.may_give_up => {}
                fits => _ = fits?,
            }
        } else {
            if Store::has_been_used(path) {
                tracing::error!(
                    "{} is gone, so a new one is made. To get its games back, restore a backup",
                    path.display()
                );
            }
            private_file::options().create(true).open(path).map_err(failed)?;
        }
        // Lock the database itself too, as a lock file can be deleted. Only on Linux is such a lock
        // independent of SQLite's own.
        if cfg!(target_os = "linux") {
            locks.push(lock(path)?);
        }
        restrict(path).map_err(failed)?;
        let options = options().filename(path).journal_mode(SqliteJournalMode::Wal);
        // A quarter of the usual size, so that no commit waits long for the log to be emptied.
        let options = options.pragma("wal_autocheckpoint", "250");
        let mut sqlite = options.synchronous(SqliteSynchronous::Full).connect().await?;
        // Made only once the database has its first page, so that an empty file beside a lock file
        // must have been emptied.
        locks.push(lock(&beside(&path.canonicalize().map_err(failed)?, ".lock"))?);
        let key = key.map_or_else(|| Key::create(path), Ok)?;
        let found = version(&mut sqlite).await?;
        if (1..latest()).contains(&found) {
            plain_text::put_back(&mut sqlite, &key).await?;
            if let Err(error) = backups.make_before_upgrade(found, &key).await {
                tracing::error!("the database is being upgraded with no backup: {error}");
            }
        }
        migrate(&mut sqlite).await?;
        let store = Store::on(sqlite, locks, false);
        store.adopt(key).await.map(|()| store)
    }

    /// Whether there is a database at `path`. An empty file doesn't count, and is an error if an
    /// arbiter has run on it before.
    pub fn exists(path: &Path) -> StoreResult<bool> {
        let Ok(real) = path.canonicalize() else { return Ok(false) };
        // SQLite takes a file of one byte for an empty one.
        let is_empty = real.metadata().is_ok_and(|file| file.len() <= 1);
        if is_empty && Store::has_been_used(&real) {
            return Err(StoreError::Emptied(path.into()));
        }
        Ok(!is_empty && real.is_file())
    }

    /// Whether an arbiter has ever run on a database at that path.
    pub fn has_been_used(path: &Path) -> bool {
        beside(path, ".lock").exists()
    }

    /// A database that keeps nothing once it is closed.
    pub async fn in_memory() -> StoreResult<Store> {
        let mut sqlite = options().in_memory(true).connect().await?;
        migrate(&mut sqlite).await?;
        let store = Store::on(sqlite, Vec::new(), false);
        store.set_key(Key::random()).await;
        Ok(store)
    }

    /// Opens a database for reading. An arbiter may be running on it, and it may not have been
    /// migrated.
    pub async fn read_only(path: &Path) -> StoreResult<Store> {
        if !Store::exists(path)? {
            return Err(StoreError::Missing(path.into()));
        }
        let mut sqlite = options().filename(path).read_only(true).connect().await?;
        if let Err(error) = check_version(&mut sqlite, path).await {
            sqlite.close().await.ok();
            return Err(error);
        }
        Ok(Store::on(sqlite, Vec::new(), true))
    }

    fn on(sqlite: SqliteConnection, locks: Vec<File>, is_read_only: bool) -> Store {
        let connection = Connection {
            sqlite: Some(sqlite),
            key: None,
            locks,
            is_read_only,
            in_transaction: false,
            commits_in_log: 0,
        };
        Store { connection: Arc::new(Mutex::new(connection)) }
    }

    pub async fn close(&self) {
        let mut connection = self.connection.lock().await;
        if let Some(sqlite) = connection.sqlite.take() {
            sqlite.close().await.ok();
        }
        for lock in connection.locks.drain(..) {
            // If this fails, the lock goes when the process does.
            lock.unlock().ok();
        }
    }

    /// Empties the write-ahead log, which still holds deleted data. That isn't possible during a
    /// backup, so [`Store::truncate_wal_if_written`] then does it later.
    pub async fn truncate_wal(&self) -> StoreResult<()> {
        let mut tx = self.begin("").await?;
        let sqlite = tx.read()?;
        sqlx::raw_sql("PRAGMA busy_timeout = 0").execute(&mut *sqlite).await?;
        let checkpoint = sqlx::query_scalar::<_, bool>("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_busy = checkpoint.fetch_one(&mut *sqlite).await;
        let patience = format!("PRAGMA busy_timeout = {}", BUSY_TIMEOUT.as_millis());
        sqlx::raw_sql(AssertSqlSafe(patience)).execute(sqlite).await?;
        *tx.commits_in_log() = if was_busy? { u32::MAX } else { 0 };
        Ok(())
    }

    /// Scrubs, unless nothing but one heartbeat has been committed since the last call.
    pub async fn truncate_wal_if_written(&self) -> StoreResult<()> {
        let commits = std::mem::take(self.begin("").await?.commits_in_log());
        if commits > 1 { self.truncate_wal().await } else { Ok(()) }
    }

    /// Reads every page and index.
    pub async fn check_integrity(&self) -> StoreResult<()> {
        let mut tx = self.begin("").await?;
        let verdict = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)");
        if verdict.fetch_one(tx.read()?).await? == "ok" { Ok(()) } else { Err(StoreError::Damaged) }
    }
}

fn options() -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().busy_timeout(BUSY_TIMEOUT);
    // Overwrite deleted data, which includes secret moves and forgotten people.
    options.pragma("secure_delete", "on").statement_cache_capacity(400).disable_statement_logging()
}
