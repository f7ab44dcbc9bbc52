//! Classifies a message as a command, a possible move or mere talk.

use std::panic::catch_unwind;

use crate::service::{Content, Inbound, Place};
use game::{Action, Intent, Order, Serial, Table};
use rules::Move;
use talk::command::{
    Command, CommandKind, Heard, Impression, Likely, Press, Problem, Request, TournamentCommand,
    hear_in_public, parse,
};
use talk::identity::UserId;

pub enum Meaning {
    /// A parsed command, with the number of the question that it answers if it is a button.
    Request(Request, Option<Serial>),
    /// Text that didn't parse as a command: the failed parse, and what the text probably means.
    Unclear(Request, Box<Impression>),
    BareMove,
    /// A public message that is a near miss for this command.
    Slip(CommandKind),
    Talk,
}

/// Whether a message is meant for the arbiter.
pub fn hears(inbound: &Inbound, me: &UserId) -> bool {
    matches!(meaning(inbound, me), Meaning::Request(..) | Meaning::Unclear(..))
}

/// The move or withdrawal that a private message asks for in one game, or seems to.
pub fn intent_in(
    inbound: &Inbound,
    me: &UserId,
    table: &Table,
    standing: Option<Move>,
) -> Option<Intent> {
    match meaning(inbound, me) {
        Meaning::Request(Request { command: Ok(Command::Act { action, .. }), .. }, _) => {
            match action {
                Action::Move(sent) => Some(Intent::Move(sent.play)),
                Action::Withdraw | Action::Cancel | Action::Order(Order::Undo) => {
                    Some(Intent::Withdraw)
                }
                _ => None,
            }
        }
        Meaning::Request(Request { command: Ok(Command::Moves(moves)), .. }, _) => {
            moves.iter().find(|it| it.0 == table.id).map(|(_, sent)| Intent::Move(sent.play))
        }
        Meaning::Unclear(_, impression) => match impression.in_game(table, standing) {
            Likely::Intent(intent) => Some(intent),
            _ => None,
        },
        _ => None,
    }
}

/// A message that makes the parser panic is refused, or it would hold up all that comes after it.
pub fn meaning(inbound: &Inbound, me: &UserId) -> Meaning {
    catch_unwind(|| parsed(inbound, me)).unwrap_or_else(|_| match inbound.content {
        Content::Message(_) if !inbound.is_private() => Meaning::Talk,
        _ => unreadable(Problem::OwnFault),
    })
}

fn parsed(inbound: &Inbound, me: &UserId) -> Meaning {
    let typed = |line: &str| {
        let request = parse(line, me);
        read(Impression::of(line, &request), request)
    };

    let content = match (inbound.pasted_record(), &inbound.content) {
        (Some((line, _)), Content::Command(_)) => &Content::Command(line),
        (Some((words, _)), _) => &Content::Message(words),
        (None, content) => content,
    };
    match (content, &inbound.place) {
        _ if inbound.author.bot => Meaning::Talk,
        (Content::Command(line) | Content::Message(line), Place::Board(touch)) => {
            Meaning::Request(touch.read(line, me), touch.question)
        }
        (Content::Button(id), _) if TournamentCommand::is_join_button(id) => {
            Meaning::Request(parse(id, me), None)
        }
        (Content::Button(id), _) => match Press::from_id(id) {
            Some(press) => {
                let request = Request { game: Some(press.game), ..parse(&press.line, me) };
                Meaning::Request(request, Some(press.question))
            }
            None => unreadable(Problem::Unknown { like: None }),
        },
        (Content::Form { text, .. }, _) => match inbound.form() {
            Some(form) => read(Impression::of(text, &parse(text, me)), form.read(text, me)),
            None => unreadable(Problem::Unknown { like: None }),
        },
        (Content::Command(line) | Content::Message(line), Place::Private { .. }) => typed(line),
        (Content::Command(line), _) => Meaning::Request(parse(line, me), None),
        (Content::Message(text), Place::Group { .. }) => match parse(text, me) {
            // People in a group thread also talk to each other, so ignore what is no command.
            Request {
                command:
                    Err(Problem::Unknown { .. } | Problem::Empty | Problem::TooLong)
                    | Ok(Command::Yes | Command::No),
                ..
            } => Meaning::Talk,
            request => Meaning::Request(request, None),
        },
        (Content::Message(text), Place::Public { .. }) => match hear_in_public(text, me) {
            Heard::Command(line) => match parse(&line, me) {
                // A malformed command is refused. Only unknown words are read as conversation.
                Request { command: Err(Problem::Unknown { .. }), .. } => typed(&line),
                request => Meaning::Request(request, None),
            },
            Heard::Several => unreadable(Problem::SeveralCommands),
            Heard::BareMove => Meaning::BareMove,
            Heard::Slip(command) => Meaning::Slip(command),
            Heard::Talk => Meaning::Talk,
        },
    }
}

fn read(impression: Option<Impression>, request: Request) -> Meaning {
    match impression {
        Some(impression) => Meaning::Unclear(request, Box::new(impression)),
        None => Meaning::Request(request, None),
    }
}

fn unreadable(problem: Problem) -> Meaning {
    Meaning::Request(Request { game: None, command: Err(problem) }, None)
}
