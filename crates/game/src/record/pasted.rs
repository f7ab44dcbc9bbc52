//! Finds a record that someone has pasted after the command `new`.

use super::{ficgs, govariants, list, sgf};

const FENCE: &str = "```";

/// Whether a code block seems meant as a record, even a malformed one.
pub fn looks_like_record(text: &str) -> bool {
    let text = text.trim();
    text.starts_with('{')
        || (text.starts_with('(') && sgf::start(text).is_some())
        || ficgs::start(text) == Some(0)
        || list::has_moves(text)
        || (list::opens_with_heading(text) && list::names_a_move(text))
}

/// The message without its record, and that record.
pub fn split_off_record(message: &str) -> Option<(String, &str)> {
    let after_new = end_of_new(message)?;
    let (command, rest) = message.split_at(after_new);
    if let Some((before, inside)) = rest.split_once(FENCE) {
        let (block, after) = inside.split_once(FENCE).unwrap_or((inside, ""));
        let block = without_language(block);
        if looks_like_record(block) {
            return Some((format!("{command}{before}\n{after}"), block));
        }
    }
    let start = [start_of_file(rest), ficgs::start(rest), start_of_list(rest)]
        .into_iter()
        .flatten()
        .min()?;
    Some((message[..after_new + start].to_owned(), &rest[start..]))
}

/// What is inside the fences, if the whole text is one block of code.
pub(super) fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix(FENCE).and_then(|it| it.strip_suffix(FENCE));
    inside.map_or(text, without_language)
}

/// A block's first line may name a language.
fn without_language(block: &str) -> &str {
    let is_name = |line: &str| line.trim().bytes().all(|it| it.is_ascii_alphabetic());
    block.split_once('\n').filter(|(first, _)| is_name(first)).map_or(block, |(_, code)| code)
}

/// The offset just after the command `new`, which must start its line or follow a mention.
fn end_of_new(message: &str) -> Option<usize> {
    message.lines().find_map(|line| {
        let word = line.split_whitespace().find(|word| !word.starts_with(['@', '<']))?;
        let is_new = word.trim_start_matches(['!', '/']).eq_ignore_ascii_case("new");
        is_new.then(|| offset(message, word) + word.len())
    })
}

/// Where JSON, SGF or the address of a game starts.
fn start_of_file(text: &str) -> Option<usize> {
    let is_start = |&word: &&str| {
        let rest = &text[offset(text, word)..];
        let is_json = rest.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
        is_json
            || (word.starts_with('(') && word.contains('[') && sgf::start(word).is_some())
            || word == "(;"
            || govariants::is_address(word)
    };
    text.split_whitespace().find(is_start).map(|word| offset(text, word))
}

/// Where a typed list starts. The first line of `text` is the rest of the command's line, on which
/// a list must open with its size, a colon and seats.
fn start_of_list(text: &str) -> Option<usize> {
    let (own, mut later) = (text.lines().next().unwrap_or_default(), text.lines().skip(1));
    let is_sized =
        |word: &&str| word.contains(':') && word.starts_with(|it: char| it.is_ascii_digit());
    let opens = |word: &&str| {
        own[offset(own, word)..]
            .split_once(':')
            .is_some_and(|(_, seats)| list::opens_with_heading(seats))
    };
    let first = own.split_whitespace().find(is_sized).filter(opens);
    let first = first.or_else(|| {
        later.find(|line| list::opens_with_heading(line) || list::is_numbered_round(line))
    });
    first.map(|it| offset(text, it)).filter(|&start| list::names_a_move(&text[start..]))
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
