//! Parsing SGF's trees, nodes and values, tolerating the mistakes that real files have.

use std::str::Chars;

use crate::record::RecordError;

/// What follows the parenthesis that opens the first game. Some programs leave out its semicolon.
pub fn start(text: &str) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at + 1..]).find(|rest| opens_a_tree(rest))
}

fn opens_a_tree(text: &str) -> bool {
    let text = text.trim_start();
    let after_key = text.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    text.starts_with(';') || (after_key.len() < text.len() && after_key.starts_with('['))
}

/// Calls `take` with each value's node number, key and text. The main line ends at the first
/// closing parenthesis. No tree is built, so no file can exhaust the stack or the memory.
pub fn main_line(
    text: &str,
    mut take: impl FnMut(usize, &str, &str) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    let broken =
        || RecordError::whole("its SGF is cut short or has a stray bracket: export it again");
    let mut letters = start(text).ok_or_else(broken)?.chars();
    let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
    let (mut node, mut key, mut value, mut after_value) = (1, String::new(), String::new(), false);
    loop {
        match letters.next().ok_or_else(broken)? {
            ')' if has_stray_moves(letters.as_str()) => return Err(broken()),
            ')' => return Ok(()),
            ';' => node += 1,
            '[' => {
                read_value(&mut letters, &mut value, is_garbled).ok_or_else(broken)?;
                if swallows_a_move(&value) {
                    return Err(broken());
                } else if key.contains(|it: char| it.is_ascii_uppercase()) {
                    // Old files spell keys out, as in AddBlack, and only the capitals count.
                    key.retain(|it| it.is_ascii_uppercase());
                }
                key.make_ascii_uppercase();
                take(node, &key, &value)?;
                after_value = true;
            }
            letter if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut after_value) {
                    key.clear();
                }
                key.push(letter);
            }
            letter if letter == '(' || letter.is_whitespace() => {}
            _ => return Err(broken()),
        }
    }
}

/// Detects an unclosed comment, which runs on to the next move's closing bracket.
fn swallows_a_move(value: &str) -> bool {
    let node = value.rsplit_once(';').map_or("", |(_, node)| node.trim_start());
    matches!(node.as_bytes(), [b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
}

/// Whether moves follow the main line that are in no variation and no other game.
fn has_stray_moves(rest: &str) -> bool {
    let outside = &rest[..rest.len() - start(rest).map_or(0, str::len)];
    outside
        .split(';')
        .skip(1)
        .any(|node| ["B[", "W["].iter().any(|it| node.trim_start().starts_with(it)))
}

/// Reads up to the bracket that closes a value, and undoes escapes.
///
/// A `]` may be part of the text if the value has an open `[`, as in `ann [3k]`, or if the file has
/// undecodable bytes: in Shift JIS, GBK and Big5, a character's second byte can look like `\` or
/// `]`. In those cases, what follows the bracket decides whether it closes the value.
fn read_value(letters: &mut Chars<'_>, value: &mut String, is_garbled: bool) -> Option<()> {
    value.clear();
    let mut opened = 0_usize;
    loop {
        let is_half = is_garbled && value.ends_with(|last: char| !last.is_ascii());
        let (letter, escaped) = match letters.next()? {
            '\\' => (letters.next()?, true),
            letter => (letter, false),
        };
        if letter == ']' {
            let in_doubt = is_half || (opened > 0 && !escaped);
            if if in_doubt { can_follow_a_value(letters.as_str()) } else { !escaped } {
                return Some(());
            }
            opened = opened.saturating_sub(1);
        }
        opened += usize::from(letter == '[');
        value.push(letter);
    }
}

fn can_follow_a_value(text: &str) -> bool {
    let text = text.trim_start();
    if text.starts_with(')') {
        let rest = text.trim_start_matches(|letter: char| letter == ')' || letter.is_whitespace());
        return rest.starts_with('(') || !rest.contains(']');
    }
    let after_key = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    text.starts_with([';', '(']) || after_key.trim_start().starts_with('[')
}
