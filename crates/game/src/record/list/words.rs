//! One line of a typed list, as its words.

use unicode_normalization::UnicodeNormalization;

use crate::text::is_invisible;
use rules::{Colour, Colours, MOST_ROUNDS_IN_A_GAME, Move, PointError, Seat, Size};

/// Words that label a number, a size or the seats, and say nothing themselves.
const LABELS: [&str; 13] = [
    "round", "rounds", "move", "moves", "turn", "board", "size", "seat", "seats", "players", "and",
    "vs", "v",
];
/// These can be written with a space or a colon in place of `=`.
const SETTINGS: [&str; 6] = ["rules", "collision", "komi", "handicap", "first_round", "to_move"];
/// On one line: more than the longest game needs, with each round's number and each move's seat.
const MOST_WORDS: usize = 50 * MOST_ROUNDS_IN_A_GAME;

#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    Size(Size),
    /// A stone's or a seat's colours, such as `black-red` or `Red | Black`.
    Colours(Colours),
    /// A numbered seat of ordinary Go, such as `black-2`.
    Seat(Seat),
    Number(u32),
    /// `None` is a miss.
    Move(Option<Move>),
    Setting(String, String),
    Setup,
    /// An unreadable word, and the reason.
    Other(String, String),
}

impl Word {
    pub fn seat(&self) -> Option<Seat> {
        match *self {
            Word::Seat(seat) => Some(seat),
            Word::Colours(colours) => colours.to_string().parse().ok(),
            _ => None,
        }
    }
}

pub fn words(line: &str) -> Vec<Word> {
    let (is_table, line) = (line.contains('|'), plain(line));
    // The separator row under a Markdown table's heading.
    if line.contains("---") && line.chars().all(|it| "-: ".contains(it)) {
        return Vec::new();
    }
    let (mut typed, mut words) = (line.split_whitespace().peekable(), Vec::new());
    let mut last = "";
    while let Some(word) = typed.next() {
        if words.len() == MOST_WORDS {
            words.push(Word::Other(
                word.to_owned(),
                "its line has more words than a whole game".to_owned(),
            ));
            break;
        }
        let before = std::mem::replace(&mut last, word);
        if word == "-" && !is_table && is_separator_dash(before, &words, typed.peek().copied()) {
            continue;
        }
        let bare = word.trim_end_matches([':', '.', '!', '?']);
        if let Some((key, value)) = bare.split_once('=') {
            words.push(Word::Setting(key.to_owned(), value.to_owned()));
        } else if SETTINGS.contains(&bare) {
            let value = typed.next().unwrap_or_default().trim_end_matches([':', '.']);
            words.push(Word::Setting(bare.to_owned(), value.to_owned()));
        } else if let Some(number) = number(word) {
            words.push(Word::Number(number));
        } else if !bare.is_empty() && !LABELS.contains(&bare) {
            add(&mut words, bare);
        }
    }
    words
}

/// Whether a dash is punctuation and not a miss: a bullet before a number or a seat, or a separator
/// between a bare number or a seat and its move.
fn is_separator_dash(before: &str, words: &[Word], after: Option<&str>) -> bool {
    let Some(after) = after else { return false };
    let next = read(after.trim_end_matches([':', '.']));
    let is_seat = |word: &Word| matches!(word, Word::Colours(_) | Word::Seat(_));
    match words.last() {
        None => number(after).is_some() || is_seat(&next),
        Some(Word::Number(_)) => before.parse::<u32>().is_ok() || is_seat(&next),
        Some(last) => is_seat(last) && matches!(next, Word::Move(_)),
    }
}

/// The line in lower case, without markup or remarks, and with every separator turned into a space.
fn plain(line: &str) -> String {
    let (mut plain, mut depth) = (String::new(), 0_usize);
    let line = line.split("//").next().unwrap_or_default();
    let mut letters =
        line.nfkc().filter(|&it| !is_invisible(it)).flat_map(char::to_lowercase).peekable();
    while let Some(letter) = letters.next() {
        let before_digit = letters.peek().is_some_and(char::is_ascii_digit);
        match letter {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            '‐' | '‒' | '–' | '—' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            // A decimal comma, as in "komi 6,5".
            ',' if before_digit
                && plain[plain.floor_char_boundary(plain.len().saturating_sub(9))..]
                    .contains("komi") =>
            {
                plain.push('.')
            }
            '.' if before_digit => plain.push('.'),
            ':' | '.' | ')' => plain.extend([if letter == ')' { '.' } else { letter }, ' ']),
            '|' | '\\' | ',' | ';' | '/' | '+' | '&' | '*' | '`' | '#' | '>' | '"' | '[' | ']'
            | '•' | '→' => plain.push(' '),
            letter => plain.push(letter),
        }
    }
    plain
        .replace(" x ", "x")
        .replace(" = ", "=")
        .replace("first round", "first_round")
        .replace("to move", "to_move")
}

/// Parses `12`, `12.`, `12:` or `R12:`. Without its colon, `R12` is a point.
fn number(word: &str) -> Option<u32> {
    let digits = word.strip_suffix(':').and_then(|it| it.strip_prefix('r'));
    let digits = digits.unwrap_or(word.trim_end_matches([':', '.']));
    digits.bytes().all(|it| it.is_ascii_digit()).then(|| digits.parse().ok())?
}

fn add(words: &mut Vec<Word>, typed: &str) {
    let word = read(typed);
    // A team's colour and a second colour, with a space between, name one seat.
    if let (Some(Word::Colours(first)), &Word::Colours(second)) = (words.last_mut(), &word)
        && first.iter().count() + second.iter().count() == 2
        && (*first | second).teams().count() == 1
        && (*first | second).seconds().count() == 1
    {
        *first |= second;
    } else {
        words.push(word);
    }
}

fn read(typed: &str) -> Word {
    let other = |why: &dyn ToString| Word::Other(typed.to_owned(), why.to_string());
    let colours: Result<Colours, _> = typed.split(['-', '_']).map(str::parse::<Colour>).collect();
    if matches!(typed, "miss" | "missed" | "none") || typed.bytes().all(|it| it == b'-') {
        Word::Move(None)
    } else if matches!(typed, "pass" | "passes" | "passed") {
        Word::Move(Some(Move::Pass))
    } else if typed == "setup" {
        Word::Setup
    } else if let Ok(colours) = colours {
        Word::Colours(colours)
    } else if let Ok(seat) = typed.parse() {
        Word::Seat(seat)
    } else if typed.starts_with(|it: char| it.is_ascii_digit()) && typed.contains('x') {
        typed.parse().map_or_else(|why| other(&why), Word::Size)
    } else {
        match typed.replacen('-', "", 1).parse() {
            Ok(point) => Word::Move(Some(Move::Play(point))),
            Err(PointError::Malformed) => {
                other(&"it is no point, seat or number. Put a remark in parentheses")
            }
            Err(why) => other(&why),
        }
    }
}
