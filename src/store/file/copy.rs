//! Copying a database that may be in use.

use std::io;
use std::path::{Path, PathBuf};

use sqlx::{ConnectOptions, Connection as _};

use super::key::Key;
use super::paths::beside;
use super::{options, plain_text};
use crate::private_file;
use crate::store::{Store, StoreError, StoreResult};

/// Ends the name of a copy that isn't whole yet.
pub(super) const UNFINISHED: &str = ".part";

/// A file that is deleted when this is dropped, as when the copying fails or is cancelled.
struct Unfinished(PathBuf);

impl Drop for Unfinished {
    fn drop(&mut self) {
        std::fs::remove_file(&self.0).ok();
    }
}

impl Store {
    /// Writes a whole, consistent copy to a new file, even while an arbiter is running.
    pub async fn back_up(from: &Path, to: &Path) -> StoreResult<()> {
        copy(from, to, None).await
    }
}

/// The copy gets its name only once it has been checked. With a key, any secrets that an earlier
/// release left in plain text are sealed in the copy.
pub(super) async fn copy(from: &Path, to: &Path, key: Option<&Key>) -> StoreResult<()> {
    Store::read_only(from).await?.close().await;
    let failed = |cause: io::Error| StoreError::File { path: to.into(), cause };
    if to.exists() {
        return Err(StoreError::Exists(to.into()));
    }
    let suffix = format!(".{}{UNFINISHED}", std::process::id());
    let path = beside(&std::path::absolute(to).map_err(failed)?, &suffix);
    let file = private_file::options().create_new(true).open(&path).map_err(failed)?;
    let part = Unfinished(path);
    let name = part.0.to_str().ok_or_else(|| failed(io::Error::other("its name isn't UTF-8")))?;
    write(from, name, key).await?;

    let written = Store::read_only(&part.0).await?;
    let checked = written.check_integrity().await;
    written.close().await;
    checked?;
    file.sync_all().and_then(|()| private_file::rename(&part.0, to)).map_err(failed)
}

/// The copy is marked as a backup, so that an arbiter which starts from it knows.
async fn write(from: &Path, name: &str, key: Option<&Key>) -> StoreResult<()> {
    let mut original = options().filename(from).read_only(true).connect().await?;
    sqlx::query("VACUUM INTO ?").bind(name).execute(&mut original).await?;
    original.close().await?;
    // A copy that fails is thrown away, so it needs no journal.
    let mut copy = options().filename(name).pragma("journal_mode", "off").connect().await?;
    let mark = sqlx::query!(
        "INSERT OR IGNORE INTO bookmarks SELECT DISTINCT platform, 'backup', '' FROM people"
    );
    mark.execute(&mut copy).await?;
    if let Some(key) = key {
        plain_text::take_out(&mut copy, key).await?;
    }
    Ok(copy.close().await?)
}
