//! A typed list of moves: the size and the seats, and then the rounds, as people copy them.
//!
//! ```text
//! 19x19: black-blue black-green white-blue white-green
//! 1. C16 Q3 C16 R15
//! 2. D4 pass - F16
//! ```

mod heading;
mod rounds;
mod words;

use super::error::excerpt;
use super::{Record, RecordError};
use crate::game::RuleSet;
use heading::ListHeading;
use rounds::Entry;
use words::{Word, words};

/// How many bytes of a line, or lines of a text, are enough to recognise a list.
const ENOUGH_TO_TELL: usize = 400;

fn opening_words(line: &str) -> Vec<Word> {
    words(&line[..line.floor_char_boundary(ENOUGH_TO_TELL)])
}

/// Whether the text starts as only a list does: with its size and a colon, or with two seats.
pub(super) fn opens_with_heading(text: &str) -> bool {
    let line = text.lines().find(|line| !line.starts_with("```")).unwrap_or_default();
    let words = opening_words(line);
    let heading = words.iter().take_while(|it| !matches!(it, Word::Other(..) | Word::Move(_)));
    let is_sized =
        matches!(words.first(), Some(Word::Size(_))) && (line.contains(':') || words.len() == 1);
    let is_too_large = matches!(words.first(), Some(Word::Other(word, _)) if word.split('x').all(|it| it.parse::<u32>().is_ok()));
    is_sized || (is_too_large && line.contains(':')) || heading.filter_map(Word::seat).count() >= 2
}

/// Whether a line is a round's number with its moves.
pub(super) fn is_numbered_round(line: &str) -> bool {
    let words = opening_words(line);
    let is_move = |word: &Word| matches!(word, Word::Move(Some(_)));
    let fits =
        |word: &Word| matches!(word, Word::Move(_) | Word::Number(_)) || word.seat().is_some();
    matches!(words.first(), Some(Word::Number(_)))
        && words.iter().any(is_move)
        && words.iter().take(8).all(fits)
}

pub(super) fn has_moves(text: &str) -> bool {
    text.lines().take(ENOUGH_TO_TELL).any(is_numbered_round)
}

/// Whether any word near the start of the text is a point or a pass.
pub(super) fn names_a_move(text: &str) -> bool {
    let mut words = text.lines().take(ENOUGH_TO_TELL).flat_map(opening_words);
    words.any(|word| matches!(word, Word::Move(Some(_))))
}

/// `rules` is the default for a list that names none.
pub(super) fn read(text: &str, rules: Option<RuleSet>) -> Result<Record, RecordError> {
    let (mut heading, mut entries) = (ListHeading::default(), Vec::<Entry>::new());
    // An old Mac ends its lines with a carriage return alone.
    for (line, typed) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let wrong = |why: String| RecordError::whole(why).on_line(line);
        let words = if typed.trim_start().starts_with("```") { Vec::new() } else { words(typed) };
        if let Some(Word::Other(word, why)) = words.iter().find(|it| matches!(it, Word::Other(..)))
        {
            return Err(wrong(format!("{} can't be read: {why}", excerpt(&word.to_uppercase()))));
        }
        let taken = if entries.is_empty() { heading.take(&words).map_err(wrong)? } else { 0 };
        if taken < words.len() && entries.is_empty() {
            heading.check().map_err(wrong)?;
        }
        rounds::gather(&mut entries, &words[taken..], line).map_err(wrong)?;
    }
    heading.check().map_err(RecordError::whole)?;
    let mut record = heading.record(entries.first())?;
    record.claims.rules = record.claims.rules.or(rules);
    rounds::play(&mut record, &entries, heading.handicap)?;
    Ok(record)
}
