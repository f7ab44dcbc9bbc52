//! An invisible mark at the end of each post, by which the bot recognises it after a doubtful send.
//!
//! A nonce lapses in minutes and isn't kept in a channel's history, and the words alone can't
//! tell a post from an earlier one that said the same.

/// Zero-width characters, each standing for two bits.
const DIGITS: [char; 4] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'];
pub const CHARS: usize = 12;

/// Posts outlive releases, so this is FNV-1a and not the standard library's unstable hash.
pub fn of(key: &str) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = key.bytes().fold(0x811c_9dc5, mix);
    (0..CHARS).map(|place| DIGITS[(hash >> (2 * place)) as usize % DIGITS.len()]).collect()
}

/// Whether `posted` could be `sent` with some zero-width characters stripped, wherever they stood.
pub fn is_worn_copy(posted: &str, sent: &str) -> bool {
    let mut left = posted.chars().peekable();
    sent.chars().all(|c| left.next_if_eq(&c).is_some() || DIGITS.contains(&c))
        && left.peek().is_none()
}

/// How many characters of a mark are at the end.
pub fn chars_left(content: &str) -> usize {
    content.chars().rev().take_while(|c| DIGITS.contains(c)).count()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn neighbouring_keys_get_different_marks() {
        let marks: HashSet<String> = (1..=500).map(|row| of(&format!("a1b2-{row}"))).collect();
        assert_eq!(marks.len(), 500);
    }
}
