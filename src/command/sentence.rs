//! Finds the one move in a message, and takes none if there is any doubt.

use std::cell::LazyCell;

use super::filler::{asks, fits_a_move, is_filler, is_greeting, is_hedge, makes_a_remark};
use super::words::{Words, as_point, is_number, is_shortcode};
use super::{Doubt, Problem};
use crate::game::{GameId, SentMove};
use crate::rules::{Move, PointError, Seat};

enum Token {
    Move(Result<Move, PointError>),
    Seat(Seat),
    Round(u32),
    Game(GameId),
    Word(String),
    Stop,
    LineEnd,
}

/// The game that a message names, and its move.
///
/// From the start of the move's sentence to the end of its line, or to a "because", every word must
/// be known to be harmless. Elsewhere, as in a greeting or a signature, any but a hedge may stand.
pub fn read(text: &str) -> (Option<GameId>, Result<SentMove, Problem>) {
    let tokens = tokens(text);
    match only(&tokens, |token| if let Token::Game(game) = token { Some(*game) } else { None }) {
        Ok(game) => (game, sent_move(text, &tokens)),
        Err(()) => (None, Err(Problem::SeveralGames)),
    }
}

fn sent_move(text: &str, tokens: &[Token]) -> Result<SentMove, Problem> {
    let several = |()| Problem::Move(Doubt::Several);
    let play = only(tokens, |it| if let Token::Move(play) = it { Some(*play) } else { None });
    let Some(play) = play.map_err(several)? else { return Err(no_move(tokens)) };
    let seat = only(tokens, |it| if let Token::Seat(seat) = it { Some(*seat) } else { None });
    let round = only(tokens, |it| if let Token::Round(round) = it { Some(*round) } else { None });
    let (seat, round) = (seat.map_err(several)?, round.map_err(several)?);

    if text.contains(['?', '¿']) {
        return Err(Problem::Move(Doubt::Question));
    } else if text.contains("~~") {
        return Err(Problem::Move(Doubt::Word("~~".to_owned())));
    }
    for line in tokens.split(|token| matches!(token, Token::LineEnd)) {
        check(line).map_err(Problem::Move)?;
    }
    for clause in text.to_lowercase().split([',', '.', '!', ';', '\n', '—']) {
        // Only these make a remark, and finding them is quicker than reading the clause again.
        if clause.contains("for") || clause.contains("pass") {
            check_clause(clause).map_err(Problem::Move)?;
        }
    }
    let play = play.map_err(|error| Problem::Move(Doubt::Point(error)))?;
    let exact = seat.is_none()
        && round.is_none()
        && words(tokens).all(|it| is_filler(it) || is_greeting(it) || it == "move");
    Ok(SentMove { play, seat, round, exact })
}

fn check_clause(clause: &str) -> Result<(), Doubt> {
    let tokens = tokens(clause);
    let Some(at) = tokens.iter().position(|it| matches!(it, Token::Move(_))) else { return Ok(()) };
    let before: Vec<&str> = words(&tokens[..at]).collect();
    let is_pass = matches!(tokens[at], Token::Move(Ok(Move::Pass)));
    makes_a_remark(&before, is_pass).map_or(Ok(()), |word| Err(Doubt::Word(word.to_owned())))
}

fn check(line: &[Token]) -> Result<(), Doubt> {
    let is_move = |token: &Token| matches!(token, Token::Move(_));
    let span = line.iter().position(is_move).zip(line.iter().rposition(is_move));
    let near = span.map_or(&[][..], |(first, last)| {
        let start = line[..first]
            .iter()
            .rposition(|it| matches!(it, Token::Stop))
            .map_or(0, |stop| stop + 1);
        let reason =
            line[last..].iter().position(|it| matches!(it, Token::Word(word) if word == "because"));
        &line[start..reason.map_or(line.len(), |length| last + length)]
    });
    if near
        .windows(2)
        .any(|pair| matches!(pair, [Token::Word(word), Token::Move(_)] if word == "the"))
    {
        return Err(Doubt::Word("the".to_owned()));
    }
    if let [Token::Word(first), second, ..] = near
        && asks(first, if let Token::Word(second) = second { second } else { "" })
    {
        return Err(Doubt::Question);
    }
    let hides_a_point =
        |word: &str| word.split(['/', '-', '.', ',']).any(|it| as_point(it).is_some());
    let doubtful = words(near).find(|word| !fits_a_move(word));
    let doubtful =
        doubtful.or_else(|| words(line).find(|word| is_hedge(word) || hides_a_point(word)));
    doubtful.map_or(Ok(()), |word| Err(Doubt::Word(word.to_owned())))
}

/// Tells a botched point, such as `4D`, `4-4` or `D4.5`, from words with no move in them.
fn no_move(tokens: &[Token]) -> Problem {
    let botched = |word: &str| word.len() <= 8 && word.bytes().any(|byte| byte.is_ascii_digit());
    let mut rest = words(tokens).filter(|word| !fits_a_move(word)).peekable();
    if rest.peek().is_some() && rest.all(botched) {
        return Problem::Move(Doubt::Point(PointError::Malformed));
    }
    Problem::Unknown { like: None }
}

fn words(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens
        .iter()
        .filter_map(|token| if let Token::Word(word) = token { Some(&**word) } else { None })
}

/// The value that some tokens have, if they all agree.
fn only<T: PartialEq>(
    tokens: &[Token],
    value: impl Fn(&Token) -> Option<T>,
) -> Result<Option<T>, ()> {
    let mut values = tokens.iter().filter_map(value);
    let first = values.next();
    if values.all(|other| Some(other) == first) { Ok(first) } else { Err(()) }
}

fn tokens(text: &str) -> Vec<Token> {
    // "a 2" and "I 4" are points only if nothing else is said.
    let alone = LazyCell::new(|| {
        Words::new(text).into_lower().filter(|word| !is_filler(word) && word != "move").count() == 2
    });
    let mut tokens = Vec::new();
    for (sentence, end) in sentences(text) {
        let mut words = Words::new(&sentence);
        tokens.extend(std::iter::from_fn(|| token(&mut words, || *alone)));
        tokens.push(end);
    }
    tokens
}

fn token(words: &mut Words<'_>, is_alone: impl Fn() -> bool) -> Option<Token> {
    if let Some(game) = words.take_game() {
        return Some(Token::Game(game));
    } else if let Some(seat) = words.take_seat() {
        return Some(Token::Seat(seat));
    }
    let word = words.take()?.lower;
    if word == "round"
        && let Some(round) = words.take_as(|next| next.trim_start_matches('#').parse().ok())
    {
        return Some(Token::Round(round));
    }
    let is_column = || word.len() == 1 && (!matches!(word.as_str(), "a" | "i") || is_alone());
    let spaced =
        |row: &str| (is_number(row) && is_column()).then(|| as_point(&[&word, row].concat()))?;
    Some(match as_point(&word).or_else(|| words.take_as(spaced)) {
        Some(point) => Token::Move(point.map(Move::Play)),
        None if matches!(word.as_str(), "pass" | "passing" | "passes") => {
            Token::Move(Ok(Move::Pass))
        }
        None => Token::Word(word),
    })
}

/// Each sentence with what ends it. A dot or comma before a digit ends nothing: `D4.5` is no `D4`.
fn sentences(text: &str) -> Vec<(String, Token)> {
    let mut sentences = Vec::new();
    for line in text.lines() {
        let emoji =
            |raw: &str| is_shortcode(raw) || raw.starts_with("<:") || raw.starts_with("<a:");
        let line = line.split_whitespace().filter(|raw| !emoji(raw)).collect::<Vec<_>>().join(" ");
        let mut sentence = String::new();
        let mut letters = line.chars().peekable();
        while let Some(letter) = letters.next() {
            let before_digit = letters.peek().is_some_and(char::is_ascii_digit);
            match letter {
                '.' | '!' | ';' if !before_digit => {
                    sentences.push((std::mem::take(&mut sentence), Token::Stop))
                }
                ',' | '(' | '—' if !before_digit => sentence.push(' '),
                ':' | '=' | '?' => sentence.push(' '),
                _ => sentence.push(letter),
            }
        }
        sentences.push((sentence, Token::LineEnd));
    }
    sentences
}
