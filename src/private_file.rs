//! Files that only their owner may read.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Options that create such a file. On Windows it gets its folder's permissions.
pub fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).truncate(false);
    options
}

/// Makes or replaces such a file. A crash or a full disk leaves the old one whole.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    // A link is written through, and not replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut part = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    if cfg!(windows) {
        keep_others_out_on_windows(part.path())?;
    }
    // After `sudo arbiter setup`, the service's own user must still be able to read it.
    #[cfg(unix)]
    if let Ok(old) = path.metadata() {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(part.as_file(), Some(old.uid()), None)?;
    }
    part.write_all(text.as_bytes())?;
    part.as_file().sync_all()?;
    part.persist(&path)?;
    sync_folder_of(&path)
}

/// A renaming that outlasts a power cut.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to).and_then(|()| sync_folder_of(to))
}

#[cfg(unix)]
pub fn is_readable_by_others(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o077 != 0)
}

#[cfg(not(unix))]
pub fn is_readable_by_others(_: &Path) -> bool {
    false
}

/// Restricts a file that someone else made, if it is there.
pub fn restrict(path: &Path) -> io::Result<()> {
    if is_readable_by_others(path) {
        #[cfg(unix)]
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    }
    Ok(())
}

fn sync_folder_of(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Drops the permissions that the file has from its folder, and leaves it to this user.
fn keep_others_out_on_windows(path: &Path) -> io::Result<()> {
    let variable = |name| std::env::var(name).map_err(io::Error::other);
    let grant = format!("{}\\{}:F", variable("USERDOMAIN")?, variable("USERNAME")?);
    let mut icacls = Command::new("icacls");
    icacls.arg(path).args(["/inheritance:r", "/grant:r", &grant]).stdout(Stdio::null());
    match icacls.status()?.success() {
        true => Ok(()),
        false => Err(io::Error::other("icacls couldn't keep other users out of it")),
    }
}
