use std::path::PathBuf;

use crate::game::GameId;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another arbiter is running on {}. Stop that one first, or use another database", .0.display())]
    InUse(PathBuf),
    #[error("{} was made by a newer release of the arbiter, and has been left untouched. Upgrade, or restore a backup from this release", .0.display())]
    Newer(PathBuf),
    #[error("{} is some other program's database, and has been left untouched. Choose another path", .0.display())]
    Foreign(PathBuf),
    #[error("there is no database at {}. Name yours with --db", .0.display())]
    Missing(PathBuf),
    #[error("{} already exists. Choose a new name, so that no backup is overwritten", .0.display())]
    Exists(PathBuf),
    #[error("can't use {}: {cause}. Check that its folder exists and that this user can write there", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("the disk is full, so nothing can be saved. Free some space")]
    Full,
    #[error("another program has the database locked. Close that program")]
    Locked,
    #[error("the database is damaged, or is no SQLite file. Restore a backup, or check the path")]
    Damaged,
    #[error("game {0} can't be read from the database. Restore a backup to get it back")]
    DamagedGame(GameId),
    #[error("row {row} of the table {table} can't be read. Restore a backup, or mend that row")]
    Unreadable { table: &'static str, row: String },
    #[error(
        "a value could not be written as JSON. This is a fault in the arbiter: please report it"
    )]
    Unwritable,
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
            (Some(BUSY), _) | (_, sqlx::Error::PoolTimedOut) => StoreError::Locked,
            (Some(CORRUPT | NOT_A_DATABASE), _) | (_, sqlx::Error::ColumnDecode { .. }) => {
                StoreError::Damaged
            }
            (Some(FULL), _) => StoreError::Full,
            (_, error) => StoreError::Other(error),
        }
    }
}

impl StoreError {
    /// Damage met while reading one game is that game's, and the others go on.
    pub(super) fn in_game(game: GameId) -> impl Fn(sqlx::Error) -> StoreError {
        move |error| match StoreError::from(error) {
            StoreError::Damaged => StoreError::DamagedGame(game),
            other => other,
        }
    }
}
