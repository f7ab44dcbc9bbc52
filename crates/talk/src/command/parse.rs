//! The parser's entry point: from a message's text to a request.

use super::arguments::{Arguments, tournament};
use super::words::filler::{is_greeting, is_preamble};
use super::words::remark::is_courtesy;
use super::words::{Words, as_point, is_listed, normalise};
use super::{Command, CommandKind as Kind, Problem, Request, TournamentCommand, certain, several};
use crate::identity::UserId;
use game::{Action, Order, Proposal};

/// The longest command that is read. It is the most that Discord lets anyone send.
pub const MAX_CHARS: usize = 4000;

/// Reads a private message, or a line that was addressed to the arbiter in public.
pub fn parse(text: &str, me: &UserId) -> Request {
    if text.chars().nth(MAX_CHARS).is_some() {
        return Request { game: None, command: Err(Problem::TooLong) };
    }
    let text = normalise(text);
    let mention = format!("<@{me}>");
    let text = text.trim_start().trim_start_matches(&mention);
    let mut words = Words::new(text);
    let mut game = words.take_game();
    if words.peek(0).is_none() {
        return Request { game, command: Err(Problem::Empty) };
    }
    while words.peek(0).is_some_and(|it| is_preamble(it, words.peek(1)) || it == mention) {
        let greets = words.take().is_some_and(|word| is_greeting(&word.lower));
        // "Dear referee" calls nobody.
        if greets && words.gap() == " " {
            words.take_word("referee");
        }
        game = game.or_else(|| words.take_game());
    }

    let first = match tournament::has_verb_first(&words) {
        _ if take_wish_to_join(&mut words) => Kind::Join.name().to_owned(),
        _ if take_phrase(&mut words, &["i'm back", "im back", "i am back"]) => {
            Kind::Back.name().to_owned()
        }
        _ if take_phrase(&mut words, &["sign out", "log out", "sign me out", "log me out"]) => {
            Kind::SignOut.name().to_owned()
        }
        true => Kind::Tournament.name().to_owned(),
        false => words.take().map(|word| word.lower).unwrap_or_default(),
    };
    let kind = match Kind::named(&first).or_else(|| Kind::also_named(&first)) {
        None | Some(Kind::Move | Kind::Pass) => return as_move(text, &first),
        Some(kind) => kind,
    };
    // "new move Q16" is a move, and no setting looks like a point.
    let changes_move = |word: &str| matches!(word, "move" | "pass") || as_point(word).is_some();
    if kind == Kind::New && words.peek(0).is_some_and(changes_move) {
        return as_move(text, &first);
    }
    let mut arguments = Arguments { kind, words, game };
    let command = match arguments.command() {
        Ok(command) if command.has_effect() && is_asked(text, &command) => {
            Err(Problem::Asked(kind))
        }
        // "yes D4" and "forget C3, play D5" only start like commands.
        Err(problem) if kind.spec().may_open_a_move => match as_move(text, &first) {
            request @ Request { command: Ok(_), .. } => return request,
            request
                if matches!(kind, Kind::Yes | Kind::No | Kind::Fill | Kind::Start | Kind::Back) =>
            {
                return request;
            }
            _ => Err(problem),
        },
        command => command,
    };
    Request { game: arguments.game, command }
}

/// Takes "count me in" and the like.
pub(super) fn take_wish_to_join(words: &mut Words<'_>) -> bool {
    let wishes = ["count me in", "sign me up", "deal me in", "i'm in", "im in", "i am in"];
    take_phrase(words, &wishes)
}

/// Takes one of these phrases, if only courtesies follow it: "I'm in hospital" is no wish to play.
fn take_phrase(words: &mut Words<'_>, phrases: &[&str]) -> bool {
    let comes_next =
        |phrase: &&&str| (0..).zip(phrase.split(' ')).all(|(at, it)| words.peek(at) == Some(it));
    let length = phrases.iter().find(comes_next).map(|it| it.split(' ').count());
    let length = length.filter(|&length| is_courtesy(words.rest().skip(length)));
    words.skip(length.unwrap_or(0));
    length.is_some()
}

/// Whether the command was put as a question. A question mark in a name doesn't count.
fn is_asked(text: &str, command: &Command) -> bool {
    let name = match command {
        Command::New { options, .. } | Command::Challenge { options, .. } => {
            options.name.as_deref()
        }
        Command::Tournament(TournamentCommand::New(asked)) => asked.name(),
        Command::Act {
            action: Action::Order(Order::Set(changes)) | Action::Propose(Proposal::Set(changes)),
            ..
        } => changes.name(),
        _ => None,
    };
    text.matches('?').count() > name.unwrap_or_default().matches('?').count()
}

fn as_move(text: &str, first: &str) -> Request {
    let (game, sent) = certain::read(text);
    let command = match sent {
        Err(Problem::SeveralGames) => {
            several::moves(text).map(Command::Moves).ok_or(Problem::SeveralGames)
        }
        Ok(sent) => Ok(Command::Act { action: Action::Move(sent), reason: None }),
        Err(Problem::Unknown { .. }) if first == "move" => {
            Err(Problem::Usage { command: Kind::Move, found: None })
        }
        Err(Problem::Unknown { .. }) => {
            Err(Problem::Unknown { like: Kind::nearest(first).or_else(|| named_in(text)) })
        }
        Err(problem) => Err(problem),
    };
    Request { game, command }
}

/// A command that a sentence speaks of, as in "I'd like to withdraw my move".
fn named_in(text: &str) -> Option<Kind> {
    let is_telling =
        |word: &String| !is_listed("move new yes no why fill start set away back", word);
    Words::new(text).into_lower().filter(is_telling).find_map(|word| Kind::named(&word))
}
