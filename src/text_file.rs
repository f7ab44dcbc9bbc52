//! Text files as people save them.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

/// Far more than the longest game's record, and little enough to hold in memory.
pub const MAX_BYTES: usize = 4 << 20;

/// A file's bytes, or an error if it has more than [`MAX_BYTES`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Room for a usual record, so that one call reads it.
    let mut bytes = Vec::with_capacity(64 << 10);
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark. A byte that is no part of any
/// character becomes [`char::REPLACEMENT_CHARACTER`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
