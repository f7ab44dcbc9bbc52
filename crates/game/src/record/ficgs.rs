//! FICGS's export of a game of ordinary Go: tags as in chess, then numbered pairs of moves.
//!
//! ```text
//! [White "Ann"]
//! [Result "*"]
//!
//! 1.k13 c8 2.j3 c16 3.*
//! ```

use super::{Record, RecordError, list};
use crate::game::RuleSet;

const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

/// The offset of the first tag, if there is one.
pub(super) fn start(text: &str) -> Option<usize> {
    let is_tag = |&at: &usize| {
        let (name, value) = text[at + 1..].split_once(' ').unwrap_or_default();
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.bytes().all(|it| it.is_ascii_alphabetic())
            && value.starts_with(['"', '“'])
    };
    text.find('[').filter(is_tag)
}

/// The tags are chess's, so they don't say for sure who had the black stones, and none is used.
pub(super) fn read(text: &str, rules: Option<RuleSet>) -> Result<Record, RecordError> {
    // The heading takes the first tag's line, so that an error gives the file's own line number.
    let (mut typed, mut count) = ("19x19: black white".to_owned(), 0);
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let mut moves = line.trim();
        while start(moves) == Some(0) {
            if count > 0 {
                return Err(RecordError::whole("it has more than one game. Give one at a time"));
            }
            moves = moves
                .split_once("\"]")
                .or(moves.split_once(']'))
                .map_or("", |(_, rest)| rest.trim_start());
        }
        for word in moves.split_whitespace().filter(|word| !word.starts_with("```")) {
            // The list keeps its own count, and numbers each move.
            let play = word.rsplit('.').next().unwrap_or_default();
            if !play.is_empty() && !RESULTS.contains(&play) {
                count += 1;
                typed += &format!(" {count}. {play}");
            }
        }
        typed.push('\n');
    }
    list::read(&typed, rules)
}
