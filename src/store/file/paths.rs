//! The database's files, and who may read them.

use std::io;
use std::path::{Path, PathBuf};

use crate::private_file;

pub(in crate::store) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Restricts existing files, such as a restored backup, to their owner. The database says who
/// everyone is, and the key opens their moves.
pub(in crate::store) fn restrict(database: &Path) -> io::Result<()> {
    // A key may be mounted read-only.
    private_file::restrict(&beside(database, ".key")).ok();
    ["", "-wal", "-shm"]
        .iter()
        .try_for_each(|suffix| private_file::restrict(&beside(database, suffix)))
}
