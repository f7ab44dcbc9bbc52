//! Splits a message into tokens: moves, seats, rounds, games, words and the ends of clauses.

use std::cell::LazyCell;

use super::lexicon::{COURTESIES, PHRASES};
use crate::command::words::filler::is_filler;
use crate::command::words::{Words, as_point, is_column, is_listed, is_number, is_shortcode};
use game::GameId;
use rules::{Colour, Move, PointError, Seat};

const EMOTICONS: &str = "<3 :d :-d ;d =d :p :-p ;p :3 :o o/ \\o/ ^_^";

#[derive(Clone, PartialEq)]
pub enum Token {
    Move(Result<Move, PointError>),
    Seat(Seat),
    Round(u32),
    Game(GameId),
    Word(String),
    /// A comma, a bracket or a dash.
    Pause,
    Stop,
    LineEnd,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }

    pub fn is_move(&self) -> bool {
        matches!(self, Token::Move(_))
    }

    pub fn ends_a_clause(&self) -> bool {
        matches!(self, Token::Pause | Token::Stop | Token::LineEnd)
    }
}

pub fn words(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens.iter().filter_map(Token::word)
}

/// Whether the tokens start with those words.
pub fn starts_with(tokens: &[Token], phrase: &str) -> bool {
    let mut found = tokens.iter().map(Token::word);
    phrase.split(' ').all(|word| found.next() == Some(Some(word)))
}

pub fn tokens(text: &str) -> Vec<Token> {
    // "a 2", "I 4" and "ab 30" are points only if nothing else is said.
    let alone = LazyCell::new(|| {
        Words::new(text).into_lower().filter(|word| !is_filler(word) && word != "move").count() == 2
    });
    let mut tokens = Vec::new();
    for (clause, end) in clauses(text) {
        let mut words = Words::new(&clause);
        tokens.extend(std::iter::from_fn(|| token(&mut words, || *alone)));
        tokens.push(end);
    }
    tokens
}

fn token(words: &mut Words<'_>, is_alone: impl Fn() -> bool) -> Option<Token> {
    let first = words.peek(0)?;
    let comes_next = |phrase: &str| {
        phrase.starts_with(first)
            && (0..).zip(phrase.split(' ')).all(|(at, it)| words.peek(at) == Some(it))
    };
    let mut phrases =
        COURTESIES.iter().map(|&phrase| (phrase, "thanks")).chain(PHRASES.iter().copied());
    if let Some((phrase, word)) = phrases.find(|(phrase, _)| comes_next(phrase)) {
        words.skip(phrase.split(' ').count());
        return Some(Token::Word(word.to_owned()));
    } else if let Some(game) = words.take_game() {
        return Some(Token::Game(game));
    } else if let Some(seat) = words.take_seat() {
        return Some(Token::Seat(seat));
    }
    let word = words.take()?.lower;
    if matches!(&*word, "round" | "rd")
        && let Some(round) = words.take_as(|next| next.trim_start_matches('#').parse().ok())
    {
        return Some(Token::Round(round));
    }
    if let Some(index) = ["first", "second", "third"].iter().position(|it| *it == word)
        && (words.take_word("round") || words.peek(0) == Some("move"))
    {
        return Some(Token::Round(index as u32 + 1));
    }
    let may_be_column =
        || is_column(&word) && word != "at" && (!word.starts_with(['a', 'i']) || is_alone());
    let spaced = |row: &str| {
        (is_number(row) && may_be_column()).then(|| as_point(&[&word, row].concat()))?
    };
    Some(match as_point(&word).or_else(|| words.take_as(spaced)) {
        Some(point) => Token::Move(point.map(Move::Play)),
        None if is_listed("pass passing passes", &word) => Token::Move(Ok(Move::Pass)),
        None => Token::Word(word),
    })
}

/// Each clause with what ends it. A dot or comma before a digit ends nothing: `D4.5` is no `D4`.
fn clauses(text: &str) -> Vec<(String, Token)> {
    let mut clauses = Vec::new();
    for line in text.lines() {
        let is_picture = |raw: &str| {
            let is_custom = raw.starts_with("<:") || raw.starts_with("<a:");
            is_shortcode(raw)
                || is_custom
                || raw.len() < 4 && is_listed(EMOTICONS, &raw.to_lowercase())
        };
        let line =
            line.split_whitespace().filter(|raw| !is_picture(raw)).collect::<Vec<_>>().join(" ");
        let line = ["-->", "->", "=>", "→"].iter().fold(line, |line, it| line.replace(it, " to "));
        let line = match line.split_once(':') {
            Some((label, rest))
                if label.strip_prefix(['R', 'r']).is_some_and(is_number) && has_point(rest) =>
            {
                format!("round {} {rest}", &label[1..])
            }
            _ => line,
        };
        let mut clause = String::new();
        for (at, letter) in line.char_indices() {
            let rest = &line[at + letter.len_utf8()..];
            let before_digit = rest.starts_with(|c: char| c.is_ascii_digit());
            let is_dash = letter == '-' && clause.ends_with(' ') && rest.starts_with(' ');
            match letter {
                '.' | '!' | ';' if !before_digit => {
                    clauses.push((std::mem::take(&mut clause), Token::Stop))
                }
                ':' | '=' | '?' => clause.push(' '),
                _ if before_digit || !(is_dash || matches!(letter, ',' | '(' | '—')) => {
                    clause.push(letter)
                }
                // "D, 4" and "black - red" are each one name.
                _ if rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                    clause.push(' ')
                }
                _ if ends_with_colour(&clause) => clause.push(' '),
                _ => clauses.push((std::mem::take(&mut clause), Token::Pause)),
            }
        }
        clauses.push((clause, Token::LineEnd));
    }
    clauses
}

fn ends_with_colour(clause: &str) -> bool {
    clause.split_whitespace().next_back().is_some_and(|word| word.parse::<Colour>().is_ok())
}

fn has_point(text: &str) -> bool {
    Words::new(text).into_lower().any(|word| as_point(&word).is_some())
}
