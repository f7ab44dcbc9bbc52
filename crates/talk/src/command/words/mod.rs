//! A message as its words, and taking one thing at a time from the front of them.

pub mod date;
pub mod filler;
pub mod remark;

use std::collections::HashSet;
use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

use super::CommandKind;
use crate::command::words::date::Date;
use crate::identity::UserId;
use game::GameId;
use game::club::Rank;
use game::text::is_invisible;
use game::time::Period;
use rules::{Colour, Point, PointError, Seat};

/// No date or length of time needs more words.
const MOST_IN_A_VALUE: usize = 10;

/// A space-separated word list with a hash set built on first use, for lists that every word of a
/// message is looked up in.
pub struct WordSet(&'static str, OnceLock<HashSet<&'static str>>);

impl WordSet {
    pub const fn of(list: &'static str) -> WordSet {
        WordSet(list, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).contains(word)
    }
}

/// Whether `word` is in the space-separated `list`. This is a linear scan, for short lists.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Folds full-width letters and curly quotes to ASCII, drops invisible characters, and puts a space
/// between adjacent mentions.
pub fn normalise(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| !is_invisible(c)).nfc() {
        let start = folded.len();
        decompose_compatible(c, |part| {
            folded.push(match part {
                '‘' | '’' => '\'',
                '‐' | '–' => '-',
                '。' => '.',
                other => other,
            });
        });
        // Commands are ASCII, so other folds gain nothing, and some expand one character into a
        // phrase.
        if !folded[start..].is_ascii() || folded.len() - start > "...".len() {
            folded.truncate(start);
            folded.push(c);
        }
    }
    folded.replace("><@", "> <@")
}

/// One word without the punctuation and markup around it.
#[derive(Debug, Clone)]
pub struct Word<'a> {
    pub lower: String,
    pub typed: &'a str,
    /// The word's byte offset in the text, markup included.
    start: usize,
}

/// The words of a text, to be taken from the front.
#[derive(Debug, Clone)]
pub struct Words<'a> {
    text: &'a str,
    words: std::collections::VecDeque<Word<'a>>,
    /// Where the last word taken ends, without its punctuation.
    taken_to: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Words<'a> {
        let word = |raw: &'a str| {
            let typed = bare(raw)?;
            Some(Word { lower: typed.to_lowercase(), typed, start: offset(text, raw) })
        };
        let mut words: Vec<Word<'a>> =
            text.split_whitespace().flat_map(split_after_command).filter_map(word).collect();
        // People pad a short post with "(20 characters)".
        words.dedup_by(|unit, number| {
            let pads = matches!(&*unit.lower, "characters" | "chars") && is_number(number.typed);
            if pads {
                number.lower.clone_from(&unit.lower);
            }
            pads
        });
        Words { text, words: words.into(), taken_to: 0 }
    }

    pub fn peek(&self, ahead: usize) -> Option<&str> {
        self.words.get(ahead).map(|word| word.lower.as_str())
    }

    pub fn take(&mut self) -> Option<Word<'a>> {
        let word = self.words.pop_front()?;
        self.taken_to = offset(self.text, word.typed) + word.typed.len();
        Some(word)
    }

    pub fn into_lower(self) -> impl Iterator<Item = String> {
        self.words.into_iter().map(|word| word.lower)
    }

    /// Takes the next word if `read` can parse it.
    pub fn take_as<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.peek(0)?)?;
        self.take();
        Some(value)
    }

    pub fn take_if(&mut self, fits: impl FnOnce(&str) -> bool) -> bool {
        self.peek(0).is_some_and(fits) && self.take().is_some()
    }

    pub fn take_word(&mut self, wanted: &str) -> bool {
        self.take_if(|word| word == wanted)
    }

    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.take();
        }
    }

    /// Takes `black-red`, or `Red | Black`, which is two words as the bar is dropped.
    pub fn take_seat(&mut self) -> Option<Seat> {
        if self.peek(0)?.len() < "red".len() {
            return None;
        }
        let is_colour = |ahead: usize| self.peek(ahead).filter(|it| it.parse::<Colour>().is_ok());
        let pair = is_colour(0).zip(is_colour(1));
        if let Some(seat) = pair.and_then(|(one, other)| format!("{one}-{other}").parse().ok()) {
            self.skip(2);
            return Some(seat);
        }
        self.take_as(|word| word.parse().ok())
    }

    pub fn take_user(&mut self) -> Option<UserId> {
        let id = self.words.front()?.typed.strip_prefix("<@")?.strip_suffix('>')?.to_owned();
        self.take();
        Some(UserId(id))
    }

    /// `15k`, or `15 kyu`.
    pub fn take_rank(&mut self) -> Option<Rank> {
        self.take_as(Rank::named).or_else(|| {
            let rank = Rank::named(&format!("{}{}", self.peek(0)?, self.peek(1)?))?;
            self.skip(2);
            Some(rank)
        })
    }

    /// `#12` or `game 12`.
    pub fn take_game(&mut self) -> Option<GameId> {
        let number = |word: &str| word.trim_start_matches('#').parse().ok().map(GameId);
        let words = match self.peek(0)? {
            "game" => 2,
            word if word.starts_with('#') => 1,
            _ => return None,
        };
        let game = number(self.peek(words - 1)?)?;
        self.skip(words);
        Some(game)
    }

    /// The first game that is named anywhere in the remaining words.
    pub fn first_game(mut self) -> Option<GameId> {
        loop {
            if let Some(game) = self.take_game() {
                return Some(game);
            }
            self.take()?;
        }
    }

    /// `12h`, `2d 6h` or `3 days`: as many words as make a length of time.
    pub fn take_period(&mut self) -> Option<Period> {
        // A detached minus sign is dropped from the words, but mustn't be ignored.
        if self.gap().contains(['-', '−']) {
            return None;
        }
        let start = self.words.front()?.start;
        let end = self.text[start..].find(':').map_or(usize::MAX, |colon| start + colon);
        let before_colon = self.words.iter().take_while(|word| word.start < end);
        let spelt = |word: &Word<'_>| {
            if is_listed("a an one", &word.lower) { "1".to_owned() } else { word.lower.clone() }
        };
        self.take_parsed(before_colon.take(MOST_IN_A_VALUE).map(spelt).collect())
    }

    /// `2027-03-01 18:00`, `1 March` or `Monday`: as many words as make a date.
    pub fn take_date(&mut self) -> Option<Date> {
        let mut words = Vec::new();
        for word in self.words.iter().take(MOST_IN_A_VALUE) {
            let (raw, rest) =
                self.text[word.start..].split_at(offset(self.text, word.typed) - word.start);
            words.push(format!("{}{}", if raw.ends_with('+') { "+" } else { "" }, word.lower));
            // After a colon comes the reason, which may well start with a number.
            if rest[word.typed.len()..].trim_start_matches([' ', '>', ']', '"']).starts_with(':') {
                break;
            }
        }
        self.take_parsed(words)
    }

    /// Takes the longest run of the next `words` that parses as one value.
    fn take_parsed<T: std::str::FromStr>(&mut self, words: Vec<String>) -> Option<T> {
        let read = |count: usize| Some((count, words[..count].join(" ").parse().ok()?));
        let (count, value) = (1..=words.len()).rev().find_map(read)?;
        self.skip(count);
        Some(value)
    }

    /// Takes the value of `key="some words"` or `key=word`, as it was typed. The value is empty if
    /// its quote isn't closed.
    pub fn take_text(&mut self, key: &str) -> Option<&'a str> {
        let start = self.words.front()?.start;
        let (typed, rest) = self.text[start..].split_once('=')?;
        if !typed.eq_ignore_ascii_case(key) {
            return None;
        }
        let is_quote = |c: char| matches!(c, '"' | '“' | '”' | '„' | '«' | '»');
        let value = match (rest.strip_prefix(is_quote), rest.strip_prefix('\'')) {
            (Some(inside), _) => &inside[..inside.find(is_quote).unwrap_or(0)],
            (_, Some(inside)) => &inside[..inside.rfind('\'').unwrap_or(0)],
            _ => rest.split(char::is_whitespace).next()?,
        };
        let end = offset(self.text, value) + value.len();
        while self.words.front().is_some_and(|word| word.start < end) {
            self.take();
        }
        Some(value)
    }

    /// What stands between the last word taken and the next.
    pub fn gap(&self) -> &str {
        self.words.front().and_then(|next| self.text.get(self.taken_to..next.start)).unwrap_or("")
    }

    /// The remaining words, without taking them.
    pub fn rest(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.iter().map(|word| word.lower.as_str())
    }

    /// All that is left, as it was typed.
    pub fn take_rest(&mut self) -> Option<String> {
        let start = self.words.front()?.start;
        self.words.clear();
        Some(self.text[start..].trim().to_owned())
    }
}

/// "undo:mistake" is two words, and "at=20:00" is one.
fn split_after_command(raw: &str) -> [&str; 2] {
    let is_command = |name: &str| CommandKind::named(name).is_some();
    match raw.split_once(':') {
        Some((name, rest)) if !is_shortcode(raw) && bare(name).is_some_and(is_command) => {
            [name, rest]
        }
        _ => [raw, ""],
    }
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// A word without the punctuation around it, or `None` if it is only punctuation or an emoji.
pub fn bare(raw: &str) -> Option<&str> {
    if raw.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return (!raw.is_empty()).then_some(raw);
    } else if raw.contains('@')
        && let Some(start) = raw.find("<@")
        && let Some(length) = raw[start..].find('>')
    {
        return Some(&raw[start..=start + length]);
    }
    let word = raw.trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_negative = word.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let inner = word.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '#' && !is_negative);
    // The dot of ".5d" is part of the number, and the last dot of "...5d" isn't.
    let lead = &word[..word.len() - inner.len()];
    let is_fraction = lead.ends_with(['.', ','])
        && !lead.ends_with("..")
        && inner.starts_with(|c: char| c.is_ascii_digit());
    let word = if is_fraction { &word[lead.len() - 1..] } else { inner };
    let is_emoji = raw.starts_with("<:") || raw.starts_with("<a:") || is_shortcode(raw);
    Some(word).filter(|word| !word.is_empty() && !is_emoji)
}

pub fn is_shortcode(raw: &str) -> bool {
    raw.len() > 2 && raw.starts_with(':') && raw.ends_with(':')
}

/// Parses a word shaped like a point, valid or not: a column's name, perhaps a hyphen, and digits.
/// Returns `None` for any other word.
pub fn as_point(word: &str) -> Option<Result<Point, PointError>> {
    let (column, digits) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let digits = digits.strip_prefix('-').unwrap_or(digits);
    (is_column(column) && is_number(digits)).then(|| [column, digits].concat().parse())
}

/// One letter, or on a large board two that start with A.
pub fn is_column(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] | [b'a' | b'A', letter] if letter.is_ascii_alphabetic())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
