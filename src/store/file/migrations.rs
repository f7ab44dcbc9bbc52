//! A database's version and identity, and bringing it up to date.

use std::path::Path;

use aws_lc_rs::digest::{SHA256, digest};
use sqlx::migrate::{MigrateError, Migration, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr, SqliteConnection};

use crate::store::{Store, StoreError, StoreResult};

static EMBEDDED: Migrator = sqlx::migrate!();
/// Set by the first migration.
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"arbi") as i64;

pub const IDENTITY_CHARS: usize = 8;

impl Store {
    /// Tells a database and its backups from any other. It is a hash of when the first migration ran
    /// and of the nanoseconds that it took, as every release has recorded those.
    pub async fn identity(path: &Path) -> StoreResult<String> {
        let store = Store::read_only(path).await?;
        let birth = sqlx::query_scalar::<_, String>(
            "SELECT installed_on || execution_time FROM _sqlx_migrations WHERE version = 1",
        );
        let birth = birth.fetch_one(store.begin("").await?.read()?).await;
        store.close().await;
        let hash = digest(&SHA256, birth?.as_bytes());
        Ok(hash.as_ref()[..IDENTITY_CHARS / 2].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// The version that this release writes.
pub fn latest() -> i64 {
    EMBEDDED.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// The last migration that a database has had.
pub async fn version(sqlite: &mut SqliteConnection) -> StoreResult<i64> {
    if !is_ours(&mut *sqlite).await? {
        return Ok(0);
    }
    let latest = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations");
    Ok(latest.fetch_one(sqlite).await?)
}

/// Fails unless this release understands the database.
pub async fn check_version(sqlite: &mut SqliteConnection, path: &Path) -> StoreResult<()> {
    if !is_ours(sqlite).await? {
        // A first start that was killed leaves at most the empty list of migrations.
        let tables = sqlx::query_scalar::<_, i64>(
            "SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations'",
        );
        let is_blank = tables.fetch_one(sqlite).await? == 0;
        return if is_blank { Ok(()) } else { Err(StoreError::Foreign(path.into())) };
    }
    if version(sqlite).await? <= latest() { Ok(()) } else { Err(StoreError::Newer(path.into())) }
}

/// A database holds each migration's checksum, which depends on its line ends. Those are always
/// taken to be LF, whichever way this build's source, or an earlier build's, was checked out.
pub async fn migrate(sqlite: &mut SqliteConnection) -> StoreResult<()> {
    let (applied, mut migrations) = (version(sqlite).await?, Vec::new());
    for embedded in EMBEDDED.iter() {
        let (lf, crlf) = (with_line_ends(embedded, "\n"), with_line_ends(embedded, "\r\n"));
        if lf.version <= applied {
            let mend = sqlx::query("UPDATE _sqlx_migrations SET checksum = ? WHERE checksum = ?");
            mend.bind(&*lf.checksum).bind(&*crlf.checksum).execute(&mut *sqlite).await?;
        }
        migrations.push(lf);
    }
    Migrator::with_migrations(migrations).run(sqlite).await.map_err(|error| match error {
        MigrateError::Execute(error) => error.into(),
        error => StoreError::Migration(error),
    })
}

fn with_line_ends(migration: &Migration, end: &str) -> Migration {
    let Migration { version, description, migration_type, sql, no_tx, .. } = migration.clone();
    let sql = sql.as_str().replace("\r\n", "\n").replace('\n', end);
    Migration::new(version, description, migration_type, AssertSqlSafe(sql).into_sql_str(), no_tx)
}

async fn is_ours(sqlite: &mut SqliteConnection) -> StoreResult<bool> {
    let id = sqlx::query_scalar::<_, i64>("PRAGMA application_id");
    Ok(id.fetch_one(sqlite).await? == APPLICATION_ID)
}
