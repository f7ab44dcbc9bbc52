//! Opening, checking and copying the database file.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlitePool};

use super::{Store, StoreError, StoreResult};

static MIGRATIONS: Migrator = sqlx::migrate!();
/// Set by the first migration.
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"arbi") as i64;

impl Store {
    /// Opens or makes a database, for this process alone, and brings it up to date.
    pub async fn open(path: &Path) -> StoreResult<Store> {
        let failed = |cause: io::Error| StoreError::File { path: path.into(), cause };
        if !path.exists() {
            private().create(true).open(path).map_err(failed)?;
        }
        let mut lock_path = path.canonicalize().map_err(failed)?.into_os_string();
        lock_path.push(".lock");
        let lock = private().create(true).open(lock_path).map_err(failed)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse(path.into()),
            TryLockError::Error(cause) => failed(cause),
        })?;

        // Nothing is written until the file is known to be one that this release understands.
        if path.metadata().map_err(failed)?.len() > 0 {
            Store::read_only(path).await?.close().await;
        }
        restrict(path).map_err(failed)?;
        let options = options().filename(path).journal_mode(SqliteJournalMode::Wal);
        let pool = connect(options.synchronous(SqliteSynchronous::Full)).await?;
        Store { pool, lock: Some(Arc::new(lock)) }.migrated().await
    }

    /// A database that keeps nothing once it is closed.
    pub async fn in_memory() -> StoreResult<Store> {
        Store { pool: connect(options().in_memory(true)).await?, lock: None }.migrated().await
    }

    /// Looks into a database, which an arbiter may be running on.
    pub async fn read_only(path: &Path) -> StoreResult<Store> {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Err(StoreError::Missing(path.into()));
        }
        let pool = connect(options().filename(path).read_only(true)).await?;
        let store = Store { pool, lock: None };
        match store.check_version(path).await {
            Ok(()) => Ok(store),
            Err(error) => {
                store.close().await;
                Err(error)
            }
        }
    }

    async fn check_version(&self, path: &Path) -> StoreResult<()> {
        let number = |sql: &'static str| sqlx::query_scalar::<_, i64>(sql).fetch_one(&self.pool);
        if number("PRAGMA application_id").await? != APPLICATION_ID {
            // A first start that was killed leaves at most the empty list of migrations.
            let tables = "SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations'";
            return if number(tables).await? == 0 {
                Ok(())
            } else {
                Err(StoreError::Foreign(path.into()))
            };
        }
        let version = number("SELECT coalesce(max(version), 0) FROM _sqlx_migrations").await?;
        let known = MIGRATIONS.iter().any(|migration| migration.version >= version);
        if known { Ok(()) } else { Err(StoreError::Newer(path.into())) }
    }

    async fn migrated(self) -> StoreResult<Store> {
        MIGRATIONS.run(&self.pool).await.map_err(|error| match error {
            sqlx::migrate::MigrateError::Execute(error) => error.into(),
            error => StoreError::Migration(error),
        })?;
        Ok(self)
    }

    /// Reads every page and index.
    pub async fn check_integrity(&self) -> StoreResult<()> {
        let verdict: String =
            sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&self.pool).await?;
        if verdict == "ok" { Ok(()) } else { Err(StoreError::Damaged) }
    }

    /// Writes a whole, consistent copy to a new file, even while an arbiter is running.
    pub async fn back_up(&self, to: &Path) -> StoreResult<()> {
        let failed = |cause: io::Error| StoreError::File { path: to.into(), cause };
        if to.exists() {
            return Err(StoreError::Exists(to.into()));
        }
        // The copy gets its name last, so a file of that name is never half of one.
        let mut part = std::path::absolute(to).map_err(failed)?.into_os_string();
        part.push(format!(".{}.part", std::process::id()));
        let part = PathBuf::from(part);
        let file = private().create_new(true).open(&part).map_err(failed)?;
        let name = part.to_str().ok_or_else(|| failed(io::Error::other("its name isn't UTF-8")))?;
        if let Err(error) = self.copy_into(name).await {
            std::fs::remove_file(&part).ok();
            return Err(error);
        }
        file.sync_all().and_then(|()| std::fs::rename(&part, to)).map_err(failed)
    }

    /// The copy is marked as a backup, so that an arbiter which starts from it knows.
    async fn copy_into(&self, name: &str) -> StoreResult<()> {
        sqlx::query("VACUUM INTO ?").bind(name).execute(&self.pool).await?;
        let copy = connect(options().filename(name)).await?;
        let mark = "REPLACE INTO bookmarks SELECT DISTINCT platform, 'backup', '' FROM timers";
        let marked = sqlx::query(mark).execute(&copy).await;
        copy.close().await;
        Ok(marked.map(drop)?)
    }
}

fn options() -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().busy_timeout(Duration::from_secs(5));
    // What is deleted includes secret moves and forgotten people.
    options.pragma("secure_delete", "on").disable_statement_logging()
}

async fn connect(options: SqliteConnectOptions) -> StoreResult<SqlitePool> {
    let pool = SqlitePoolOptions::new().max_connections(1).test_before_acquire(false);
    Ok(pool.idle_timeout(None).max_lifetime(None).connect_with(options).await?)
}

/// Whoever can read the database can read pending moves, so only its owner may.
fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).truncate(false);
    options
}

/// The same for files that are already there, such as a restored backup.
fn restrict(database: &Path) -> io::Result<()> {
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm"] {
        use std::os::unix::fs::PermissionsExt;
        let mut path = database.as_os_str().to_owned();
        path.push(suffix);
        if std::fs::metadata(&path).is_ok_and(|file| file.permissions().mode() & 0o077 != 0) {
            std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o600))?;
        }
    }
    Ok(())
}
