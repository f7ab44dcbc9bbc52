//! The database's files, and who may read them.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

pub(in crate::store) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Options to create a file for its owner alone, as the database says who everyone is and the key
/// opens their moves.
pub(in crate::store) fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).truncate(false);
    options
}

/// Restricts existing files, such as a restored backup, to their owner.
pub(in crate::store) fn restrict(database: &Path) -> io::Result<()> {
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm", ".key"] {
        use std::os::unix::fs::PermissionsExt;
        let path = beside(database, suffix);
        if std::fs::metadata(&path).is_ok_and(|file| file.permissions().mode() & 0o077 != 0) {
            let restricted =
                std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o600));
            // A key may be mounted read-only.
            restricted.or_else(|cause| if suffix == ".key" { Ok(()) } else { Err(cause) })?;
        }
    }
    Ok(())
}
