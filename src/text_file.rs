//! Text files as people save them.

use std::io::{self, Read};
use std::path::Path;

/// Far more than the longest game's record, and little enough to hold in memory.
pub const MAX_BYTES: usize = 4 << 20;

/// A file's bytes, or an error if it has more than [`MAX_BYTES`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

pub fn read(path: &Path) -> io::Result<String> {
    read_bytes(path).map(|bytes| decode(&bytes))
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and with any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
