use crate::command::{Heard, Press, Problem, Request, hear_in_public, parse};
use crate::game::Question;
use crate::identity::UserId;
use crate::service::{Content, Inbound, Place};

pub enum Meaning {
    /// With the question that it answers, if it is a button.
    Request(Request, Option<Question>),
    BareMove,
    Talk,
}

/// Whether a message is meant for the arbiter.
pub fn hears(inbound: &Inbound, me: &UserId) -> bool {
    matches!(meaning(inbound, me), Meaning::Request(..))
}

pub fn meaning(inbound: &Inbound, me: &UserId) -> Meaning {
    let typed = |line: &str| Meaning::Request(parse(line, me), None);
    let unreadable =
        |problem: Problem| Meaning::Request(Request { game: None, command: Err(problem) }, None);
    match (&inbound.content, &inbound.place) {
        _ if inbound.author.bot => Meaning::Talk,
        (Content::Button(id), _) => match Press::from_id(id) {
            Some(press) => {
                let request = Request { game: Some(press.game), ..parse(&press.line, me) };
                Meaning::Request(request, Some(press.question))
            }
            None => unreadable(Problem::Unknown { like: None }),
        },
        (Content::Form { text, .. }, _) => match inbound.form() {
            Some(form) => Meaning::Request(form.read(text, me), None),
            None => unreadable(Problem::Unknown { like: None }),
        },
        (Content::Command(line), _) | (Content::Message(line), Place::Private { .. }) => {
            typed(line)
        }
        (Content::Message(text), Place::Group { .. }) => match parse(text, me) {
            // The people there talk to each other too.
            Request {
                command: Err(Problem::Unknown { .. } | Problem::Empty | Problem::TooLong),
                ..
            } => Meaning::Talk,
            request => Meaning::Request(request, None),
        },
        (Content::Message(text), Place::Public { .. }) => match hear_in_public(text, me) {
            Heard::Command(line) => typed(&line),
            Heard::Several => unreadable(Problem::SeveralCommands),
            Heard::BareMove => Meaning::BareMove,
            Heard::Talk => Meaning::Talk,
        },
    }
}
