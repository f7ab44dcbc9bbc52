/// Whether a character shows as nothing. Pasting leaves these behind, and people pad short posts
/// with them, so they must not change what a message means.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}'
    )
}
