//! Text as people type, paste and save it.

use std::borrow::Cow;

/// Far more than the longest game's record, and little enough to hold in memory.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Invalid bytes become
/// [`char::REPLACEMENT_CHARACTER`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether a character shows as nothing. Pasting leaves these behind, and people pad short posts
/// with them, so they must not change what a message means.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}'
    )
}

/// A user's words with single spaces between them, and no control characters or bidirectional
/// overrides, which could break a line or reverse the text around it.
pub fn on_one_line(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(reorders, "");
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn capitalised(word: impl ToString) -> String {
    let mut word = word.to_string();
    if let Some(initial) = word.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    word
}
