//! Reading a file that the host names, up to a limit.

use std::io::{self, Read};
use std::path::Path;

use game::text::MAX_FILE_BYTES;

/// A file's bytes, or an error if it has more than [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is over the limit of {limit} MiB")));
    }
    Ok(bytes)
}
