//! The store's errors, and strict reading of stored JSON.

use std::fmt::Display;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use game::GameId;

/// A shorter key is likely to be a password, which could be guessed.
pub(super) const SHORTEST_KEY: usize = 32;

pub type StoreResult<T> = Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("game {0} has been deleted")]
    DeletedGame(GameId),
    #[error("another arbiter is running on {}. Stop that one first, or use another database", .0.display())]
    InUse(PathBuf),
    #[error("{} was made by a newer release of the arbiter, and has been left untouched. Upgrade, or restore a backup from this release", .0.display())]
    Newer(PathBuf),
    #[error("{} is some other program's database, and has been left untouched. Choose another path", .0.display())]
    Foreign(PathBuf),
    #[error("{} is empty, but an arbiter has run on it before, so its games are gone. Restore a backup, or delete that file to start afresh", .0.display())]
    Emptied(PathBuf),
    #[error("there is no database at {}. Name yours with --db", .0.display())]
    Missing(PathBuf),
    #[error("{} already exists. Choose a new name, so that no backup is overwritten", .0.display())]
    Exists(PathBuf),
    #[error("can't use {}: {cause}. Check that its folder exists and that this user can write there", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("can't keep backups in {}: {cause}. Let this user write there, or change `folder` under [backups]", folder.display())]
    BackupFolder { folder: PathBuf, cause: std::io::Error },
    #[error("a backup in {} needs {needed} MiB free, and there are {free}. Free some space, or change `folder` under [backups]", folder.display())]
    NoRoomForBackup { folder: PathBuf, needed: u64, free: u64 },
    #[error("the secret moves in {} are sealed, and their key is missing. Put back {place}, or set ARBITER_KEY to what it held. If it is lost, start once with --without-key, and the open rounds' messages are read again. Nothing has been changed", database.display())]
    NoKey { database: PathBuf, place: String },
    #[error("the key in {place} isn't the one that sealed the secret moves in {}. Put the right one there. If it is lost, start once with --without-key, and the open rounds' messages are read again. Nothing has been changed", database.display())]
    WrongKey { database: PathBuf, place: String },
    #[error(
        "the key in {0} is too short to be one: a key has at least {SHORTEST_KEY} characters. Copy it again, or remove it. Nothing has been changed"
    )]
    KeyTooShort(String),
    #[error("can't read the key {}: {cause}. Let this user read it", path.display())]
    KeyUnreadable { path: PathBuf, cause: std::io::Error },
    #[error("the disk is full, so nothing can be saved. Free some space")]
    Full,
    #[error("another program has the database locked. Close that program")]
    Locked,
    #[error("the database is damaged, or is no SQLite file. Restore a backup, or check the path")]
    Damaged,
    #[error("game {game} is damaged: {why}. Restore a backup to get it back")]
    DamagedGame { game: GameId, why: String },
    #[error("row {row} of the table {table} can't be read. Restore a backup, or mend that row")]
    Unreadable { table: &'static str, row: String },
    #[error("the database has been closed")]
    Closed,
    #[error("the database can't be brought up to date: {0}. Restore a backup")]
    Migration(sqlx::migrate::MigrateError),
    #[error("the database failed: {0}. Check the disk and the file's permissions")]
    Other(sqlx::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        const BUSY: u32 = 5;
        const CORRUPT: u32 = 11;
        const FULL: u32 = 13;
        const NOT_A_DATABASE: u32 = 26;
        let code = error.as_database_error().and_then(|it| it.code()?.parse::<u32>().ok());
        // The low byte of an extended code is the primary one.
        match (code.map(|code| code & 0xff), error) {
            (Some(BUSY), _) => StoreError::Locked,
            (Some(CORRUPT | NOT_A_DATABASE), _) | (_, sqlx::Error::ColumnDecode { .. }) => {
                StoreError::Damaged
            }
            (Some(FULL), _) => StoreError::Full,
            (_, error) => StoreError::Other(error),
        }
    }
}

impl StoreError {
    /// Whether the damage is to one row, and the rest of the database can be used.
    pub fn is_one_row(&self) -> bool {
        matches!(self, StoreError::Unreadable { .. } | StoreError::DamagedGame { .. })
    }

    pub fn unreadable(table: &'static str, row: impl Display) -> StoreError {
        StoreError::Unreadable { table, row: row.to_string() }
    }

    /// Turns damage that was met while reading a game into damage to that game alone, so that the
    /// others go on.
    pub fn in_game(self, game: GameId) -> StoreError {
        let why = match self {
            StoreError::Damaged => "part of the file can't be read".to_owned(),
            StoreError::Unreadable { table, row } => {
                format!("row {row} of the table {table} can't be read")
            }
            other => return other,
        };
        StoreError::DamagedGame { game, why }
    }
}

/// Parses a stored value strictly: an unknown key makes it unreadable too. The parser's own error
/// is dropped, as it may quote a pending move.
pub fn read_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    let (mut reader, mut whole) = (serde_json::Deserializer::from_str(json), true);
    let value = serde_ignored::deserialize(&mut reader, |_| whole = false).ok()?;
    (whole && reader.end().is_ok()).then_some(value)
}

/// Like [`read_json`], with an error that names the row.
pub(super) fn from_json<T: DeserializeOwned>(
    json: &str,
    table: &'static str,
    row: impl Display,
) -> StoreResult<T> {
    read_json(json).ok_or_else(|| StoreError::unreadable(table, row))
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every stored type has keys that JSON can hold")
}
