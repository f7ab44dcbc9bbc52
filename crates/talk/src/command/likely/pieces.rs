//! Splits any text into clauses of words and points, however the points are written.

use crate::command::certain::fits_a_move;
use crate::command::words::filler::is_filler;
use crate::command::words::{is_column, is_listed, is_number, is_shortcode};
use rules::{Point, PointError};

const ROWS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
/// The columns from A on, as dictation and the radio alphabet spell them.
const SPOKEN: &str = "alpha bee/bravo cee/charlie dee/delta echo eff/foxtrot gee/golf aitch/hotel \
    india jay/juliet kay/kilo ell/lima em/mike - oscar pee/papa queue/cue/quebec romeo \
    ess/sierra tee/tea/tango";
/// After a number, these show that it counts something.
const UNITS: &str = "day days d hour hours hr hrs h min mins minute minutes week weeks month \
    stone stones point points space liberties am pm st nd rd th kyu dan player players more x";
/// Pairs of letters: one from another alphabet, then the column that it looks or sounds like.
const ALIKE: &str = "аaвbсcеeнhкkмmоoрpтtдdбbгgфfлlαaβbεeκkμmνnοoρpτt";

#[derive(Clone, PartialEq)]
pub enum Piece {
    /// In lower case, with no apostrophe. An arrow is `to`.
    Word(String),
    Point(Result<Point, PointError>),
    /// A point between `~~` marks.
    StruckOut(Point),
}

#[derive(Default)]
pub struct Clause {
    pub pieces: Vec<Piece>,
    pub has_question_mark: bool,
}

impl Piece {
    /// Empty for a point.
    pub fn word(&self) -> &str {
        if let Piece::Word(word) = self { word } else { "" }
    }
}

impl Clause {
    /// The clause's words, without leading filler and greetings. A point is an empty word.
    pub fn opening(&self) -> Vec<&str> {
        let is_noise = |word: &&str| {
            is_filler(word) || is_listed("so and but hi hey hello hmm um sorry", word)
        };
        self.pieces.iter().map(Piece::word).skip_while(is_noise).collect()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.pieces.iter().map(Piece::word).filter(|word| !word.is_empty())
    }
}

/// A run of letters, a run of digits or one sign.
struct Run {
    text: String,
    /// No space comes before it.
    is_joined: bool,
}

pub fn clauses(text: &str) -> Vec<Clause> {
    let (runs, mut clauses) = (runs(text), vec![Clause::default()]);
    let (mut rest, mut is_struck) = (&runs[..], false);
    while let [run, after @ ..] = rest {
        let clause = clauses.last_mut().expect("there is always one");
        if let Some((prefix, point, length)) = point_at(rest) {
            clause.pieces.extend(prefix.map(|word| Piece::Word(word.to_owned())));
            clause.pieces.push(match point {
                Ok(point) if is_struck => Piece::StruckOut(point),
                point => Piece::Point(point),
            });
            rest = &rest[length..];
            continue;
        }
        let is_dash = run.text == "-" && !run.is_joined;
        match run.text.as_str() {
            "~" if after.first().is_some_and(|next| next.text == "~") => is_struck = !is_struck,
            "→" | "➡" | "⇒" | ">" => clause.pieces.push(Piece::Word("to".to_owned())),
            sign if is_dash
                || sign.contains(['.', ',', '!', '?', ';', ':', '(', ')', '\n', '—', '、']) =>
            {
                clause.has_question_mark = sign == "?";
                clauses.push(Clause::default());
            }
            // Digits and letters joined to a word, as in "g2g", don't start a point.
            word if word.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                let is_stuck = |it: &&Run| {
                    it.is_joined && it.text.starts_with(|c: char| c.is_ascii_alphanumeric())
                };
                let tail: Vec<&str> =
                    after.iter().take_while(is_stuck).map(|it| &*it.text).collect();
                clause.pieces.push(Piece::Word(word.to_owned() + &tail.concat()));
                rest = &after[tail.len()..];
                continue;
            }
            word if word.starts_with(char::is_alphanumeric) => {
                clause.pieces.push(Piece::Word(word.to_owned()));
            }
            _ => {}
        }
        rest = after;
    }
    clauses.retain(|clause| !clause.pieces.is_empty());
    clauses
}

fn runs(text: &str) -> Vec<Run> {
    #[derive(PartialEq)]
    enum Class {
        Letter,
        Digit,
        Sign,
    }
    // Chinese and Japanese put no spaces between words, so each of their signs stands alone.
    let class = |c: char| match c {
        '0'..='9' => Class::Digit,
        _ if c.is_alphabetic() && c < '\u{2e80}' => Class::Letter,
        _ => Class::Sign,
    };
    let is_markup = |raw: &str| {
        is_shortcode(raw) || raw.contains("://") || raw.starts_with('<') && raw.contains('>')
    };
    let mut runs: Vec<Run> = Vec::new();
    for line in text.to_lowercase().replace(['\'', '`', '´'], "").lines() {
        for raw in line.split_whitespace().filter(|raw| !is_markup(raw)) {
            let mut last = None;
            for c in raw.chars() {
                match runs.last_mut() {
                    Some(run) if class(c) != Class::Sign && last == Some(class(c)) => {
                        run.text.push(c)
                    }
                    _ => runs.push(Run { text: c.to_string(), is_joined: last.is_some() }),
                }
                last = Some(class(c));
            }
        }
        runs.push(Run { text: "\n".to_owned(), is_joined: false });
    }
    // "column D, row 4" is "D 4".
    if runs.iter().any(|run| is_listed("column col", &run.text)) && text.contains(char::is_numeric)
    {
        runs.retain(|run| !is_listed("column col row line and , th", &run.text));
    }
    runs
}

/// Parses a point at the start of `runs`. Returns any word joined to its front, the point, and how
/// many runs it takes.
fn point_at(runs: &[Run]) -> Option<(Option<&str>, Result<Point, PointError>, usize)> {
    let first = runs.first()?;
    let has_link = runs.get(1).is_some_and(|run| is_listed("- , . / : _", &run.text));
    let length = 2 + usize::from(has_link);
    let (second, next) = (runs.get(length - 1)?, runs.get(length));
    let is_tight = second.is_joined && !has_link;
    let next_word = next.map_or("", |run| &run.text);
    let is_followed = next_word.starts_with(|c: char| c.is_alphabetic() && c < '\u{2e80}');
    // "g2g" is a word, "a 2 day break" counts days, and "D4.5" is no point.
    let is_stuck = next.is_some_and(|run| run.is_joined) && is_followed && next_word.len() < 3;
    let has_fraction = is_listed(". , :", next_word)
        && runs.get(length + 1).is_some_and(|run| run.is_joined && is_number(&run.text));
    if is_stuck || has_fraction || !is_tight && is_listed(UNITS, next_word) {
        return None;
    }
    let point = |column: char, row: usize| format!("{column}{row}").parse();
    // A large board's column. Apart from its row, it may be a word, as in "at 5".
    let is_apart = !is_tight && (is_followed || is_listed("ad ah am an as at aw", &first.text));
    if first.text.len() == 2 && is_column(&first.text) && is_number(&second.text) && !is_apart {
        return Some((None, format!("{}{}", first.text, second.text).parse(), length));
    }
    if let Some(column) = column(&first.text) {
        let is_word = matches!(column, 'a' | 'i' | 'u' | 'x') && !is_tight;
        let is_word = is_word && (is_followed || first.is_joined);
        return if is_word {
            None
        } else {
            Some((None, point(column, row(&second.text)?), length))
        };
    }
    if let (Some(row), Some(column)) = (row(&first.text), column(&second.text))
        && is_number(&first.text)
        && !is_followed
        && !is_number(next_word)
    {
        // The row was written first, as in "4D". "48h" is far more likely a time.
        return point(column, row)
            .ok()
            .filter(|_| row <= 25)
            .map(|point| (None, Ok(point), length));
    }
    let (word, letter) = first.text.split_at_checked(first.text.len() - 1)?;
    let is_glued = is_tight && word.len() > 1 && fits_a_move(word);
    is_glued.then_some((Some(word), point(column(letter)?, row(&second.text)?), length))
}

/// A column's letter, which may have been doubled, spelt out or typed in another alphabet.
fn column(word: &str) -> Option<char> {
    let letter = word.chars().next().filter(|c| c.is_alphabetic())?;
    if let Some(index) = SPOKEN.split(' ').position(|names| names.split('/').any(|it| it == word)) {
        return ('a'..='t').nth(index);
    }
    if word.chars().count() > 2 || !word.chars().all(|c| c == letter) || word == "gg" {
        return None;
    } else if letter.is_ascii_lowercase() {
        return Some(letter);
    }
    ALIKE.chars().skip_while(|&c| c != letter).nth(1)
}

fn row(word: &str) -> Option<usize> {
    let spelt = || ROWS.split(' ').position(|name| name == word).map(|index| index + 1);
    if word.len() <= 2 { word.parse().ok() } else { spelt() }
}
