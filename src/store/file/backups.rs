//! The folder of automatic backups.

use std::io;
use std::path::{Path, PathBuf};

use chrono::{NaiveDateTime, Utc};

use super::copy::{UNFINISHED, copy};
use super::key::Key;
use super::migrations::IDENTITY_CHARS;
use super::paths::beside;
use crate::store::{Store, StoreError, StoreResult};
use game::time::{Period, Time};

/// A backup's time in its name. Windows allows no colon there.
const STAMP: &str = "%Y-%m-%dT%H%M%SZ";
/// A backup leaves free at least this much, and at least the database's own size, so that games can
/// go on and the database can be rewritten.
const SPARE_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone)]
pub struct Backups {
    database: PathBuf,
    pub folder: PathBuf,
    /// With 0, none is made and none is deleted.
    pub keep: usize,
}

pub struct Backup {
    pub path: PathBuf,
    /// By the host's clock.
    pub made: Time,
    /// Which database it is of. See [`Store::identity`].
    identity: String,
    /// The version of the database, if it was about to be upgraded.
    upgraded_from: Option<i64>,
}

impl Backups {
    pub const USUAL_FOLDER: &str = "backups";
    pub const USUAL_KEEP: usize = 7;
    pub const GAP: Period = Period::days(1);

    /// A relative `folder` is beside the database.
    pub fn new(database: &Path, folder: &Path, keep: usize) -> Backups {
        Backups {
            database: database.into(),
            folder: database.with_file_name("").join(folder),
            keep,
        }
    }

    pub fn usual(database: &Path) -> Backups {
        Backups::new(database, Backups::USUAL_FOLDER.as_ref(), Backups::USUAL_KEEP)
    }

    /// Leaves out any that is dated in the future, as the host's clock is or was wrong.
    pub async fn newest(&self) -> StoreResult<Option<Backup>> {
        let (own, _) = self.own_and_others().await?;
        Ok(own.into_iter().next().filter(|backup| backup.made <= now()))
    }

    /// Those of any other database that has had this one's name, newest first. It may have been
    /// lost, or may share the folder, so its backups are never deleted.
    pub async fn of_others(&self) -> StoreResult<Vec<Backup>> {
        Ok(self.own_and_others().await?.1)
    }

    /// Makes a backup unless the newest is less than a day old. Returns the newest.
    pub async fn make_if_due(&self) -> StoreResult<Backup> {
        match self.newest().await? {
            Some(newest) if now() - newest.made < Backups::GAP => Ok(newest),
            _ => self.make(None, None).await,
        }
    }

    pub(super) async fn make_before_upgrade(&self, version: i64, key: &Key) -> StoreResult<()> {
        if self.keep > 0 {
            self.make(Some(version), Some(key)).await?;
        }
        Ok(())
    }

    /// Older backups are deleted only once the new one has been checked.
    async fn make(&self, upgraded_from: Option<i64>, key: Option<&Key>) -> StoreResult<Backup> {
        let mut folder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder).map_err(|cause| self.unusable(cause))?;
        let identity = Store::identity(&self.database).await?;
        self.delete_unfinished(&identity)?;
        self.check_room()?;

        let (made, (older, _)) = (now(), self.own_and_others().await?);
        let occasion = upgraded_from.map(|it| format!("-before-upgrade-{it}")).unwrap_or_default();
        let name = format!("{}{}-{identity}{occasion}.db", self.prefix(), made.utc().format(STAMP));
        let path = self.folder.join(name);
        // An upgrade has failed, and is being tried again within the second.
        if path.exists() {
            return Ok(Backup { path, made, identity, upgraded_from });
        }
        copy(&self.database, &path, key).await?;
        tracing::info!("backed up the database to {}", path.display());

        // An upgrade that fails at every start mustn't push out all the other backups.
        let (repeats, others): (Vec<_>, Vec<_>) = older
            .into_iter()
            .partition(|it| upgraded_from.is_some() && it.upgraded_from == upgraded_from);
        for surplus in repeats.iter().chain(others.iter().skip(self.keep.saturating_sub(1))) {
            std::fs::remove_file(&surplus.path).map_err(|cause| self.unusable(cause))?;
        }
        Ok(Backup { path, made, identity, upgraded_from })
    }

    /// Fails if a backup would leave too little space. The folder needn't have been made yet.
    pub fn check_room(&self) -> StoreResult<()> {
        let size = |suffix| beside(&self.database, suffix).metadata().map_or(0, |file| file.len());
        let size = size("") + size("-wal");
        let needed = size + size.max(SPARE_BYTES);
        let free = fs4::available_space(self.nearest_folder()).map_err(|it| self.unusable(it))?;
        if free < needed {
            let (folder, needed, free) =
                (self.folder.clone(), needed.div_ceil(1 << 20), free >> 20);
            return Err(StoreError::NoRoomForBackup { folder, needed, free });
        }
        Ok(())
    }

    /// The folder, or else the one that it would be made in.
    pub fn nearest_folder(&self) -> &Path {
        self.folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."))
    }

    /// Newest first. Those that are dated in the future come last, or they would be kept for good.
    async fn own_and_others(&self) -> StoreResult<(Vec<Backup>, Vec<Backup>)> {
        let (now, own) = match Store::exists(&self.database)? {
            true => (now(), Some(Store::identity(&self.database).await?)),
            false => (now(), None),
        };
        let mut all = Vec::from_iter(self.names()?.iter().filter_map(|name| self.named(name)));
        all.sort_by_key(|backup| std::cmp::Reverse((backup.made <= now, backup.made)));
        Ok(all.into_iter().partition(|backup| Some(&backup.identity) == own.as_ref()))
    }

    /// A copy is left unfinished if the arbiter is killed while it is being made.
    fn delete_unfinished(&self, identity: &str) -> StoreResult<()> {
        for name in self.names()? {
            let meant = name.strip_suffix(UNFINISHED).and_then(|name| name.rsplit_once('.'));
            let backup = meant.and_then(|(meant, _process)| self.named(meant));
            if backup.is_some_and(|backup| backup.identity == identity) {
                std::fs::remove_file(self.folder.join(name)).map_err(|it| self.unusable(it))?;
            }
        }
        Ok(())
    }

    fn names(&self) -> StoreResult<Vec<String>> {
        let name = |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        match std::fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries
                .and_then(|entries| entries.map(|entry| entry.map(name)).collect())
                .map_err(|cause| self.unusable(cause)),
        }
    }

    /// `None` for any file that isn't named as an automatic backup is. Such a file is never deleted.
    fn named(&self, name: &str) -> Option<Backup> {
        let middle = name.strip_prefix(&self.prefix())?.strip_suffix(".db")?;
        let (made, rest) = NaiveDateTime::parse_and_remainder(middle, STAMP).ok()?;
        let (identity, occasion) = rest.strip_prefix('-')?.split_at_checked(IDENTITY_CHARS)?;
        let upgraded_from = match occasion {
            "" => None,
            _ => Some(occasion.strip_prefix("-before-upgrade-")?.parse().ok()?),
        };
        let (path, made) = (self.folder.join(name), made.and_utc().into());
        Some(Backup { path, made, identity: identity.to_owned(), upgraded_from })
    }

    fn prefix(&self) -> String {
        format!("{}-", self.database.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn unusable(&self, cause: io::Error) -> StoreError {
        StoreError::BackupFolder { folder: self.folder.clone(), cause }
    }
}

fn now() -> Time {
    Utc::now().into()
}
