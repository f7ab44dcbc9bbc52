//! Between the service's types and the transcript's.

use arbiter::service::{Address, Content, Directory, Inbound, Outbound, Place, Ticket};
use game::time::Stamp;
use talk::command::{MoveForm, Press};
use talk::identity::{ChannelId, MessageId, ServerId, User, UserId};
use talk::wording::{Span, Text};

use crate::story::{DIAGRAM, scan};
use crate::transcript::{Audience, Form, Intent, Post, Said};

/// The one public channel that is not a thread.
pub const HALL: &str = "hall";

pub fn server() -> ServerId {
    ServerId("club".into())
}

pub fn message_id(index: usize) -> MessageId {
    MessageId(index.to_string())
}

fn user(name: &str) -> User {
    User { id: UserId(name.into()), name: name.into(), bot: false }
}

/// A message as it reads now.
pub fn inbound(index: usize, said: &Said) -> Inbound {
    let text = said.edit.as_ref().map_or(&said.words, |(_, words)| words).text.clone();
    let mentioned = text.split(' ').filter_map(|word| scan(word, "<@{}>"));
    // Half of the slashed secret moves come through the form instead, from a public place.
    let is_secret =
        said.channel.is_none() && matches!(said.words.intent, Intent::Move(_) | Intent::Withdraw);
    let in_form = is_secret && said.form == Form::Slash && index.is_multiple_of(2);
    Inbound {
        id: message_id(index),
        sent: Stamp { time: said.at, sequence: index as u64 },
        edited: said.edit.as_ref().map(|&(at, _)| at),
        author: user(&said.author),
        place: match &said.channel {
            None if in_form => {
                Place::Public { server: server(), channel: ChannelId(HALL.into()), thread: false }
            }
            None => Place::Private { inbox: channel_of(&Audience::Person(said.author.clone())) },
            Some(name) => Place::Public {
                server: server(),
                channel: ChannelId(name.clone()),
                thread: name != HALL,
            },
        },
        mentions: mentioned.map(|[name]| user(name)).collect(),
        content: match said.form {
            Form::Message => Content::Message(text),
            Form::Slash if in_form => Content::Form { id: MoveForm::default().id(), text },
            Form::Slash => Content::Command(text.trim_start_matches('!').into()),
            Form::Button => Content::Button(text),
        },
        attachments: Vec::new(),
        ticket: (said.form != Form::Message).then(|| Ticket(index.to_string())),
        moderator: None,
    }
}

pub fn channel_of(audience: &Audience) -> ChannelId {
    ChannelId(match audience {
        Audience::Thread(channel) => channel.clone(),
        Audience::Person(name) => format!("@{name}"),
        Audience::Moderators => "moderators".into(),
    })
}

pub fn audience(address: &Address) -> Audience {
    match address {
        Address::Channel(channel) => Audience::Thread(channel.0.clone()),
        Address::NewThread { title, .. } => Audience::Thread(title.clone()),
        Address::Person { user, .. } => Audience::Person(user.name.clone()),
        Address::Moderators { .. } => Audience::Moderators,
    }
}

pub fn post(outbound: &Outbound) -> Post {
    Post {
        key: outbound.key.clone(),
        to: audience(&outbound.to),
        kind: outbound.kind,
        text: flatten(&outbound.text, &outbound.directory),
        buttons: outbound
            .buttons
            .iter()
            .map(|button| button.id.clone())
            .filter(|id| Press::from_id(id).is_some())
            .collect(),
        shown: Vec::new(),
        first_failed: None,
        is_answer: outbound.ticket.is_some(),
        turned_down: false,
        is_undone: false,
    }
}

/// Plain text, with exact times in angle brackets and a bar after each seat of a roster.
fn flatten(text: &Text, directory: &Directory) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) | Span::Code(words) | Span::Quoted(words) => words.clone(),
        Span::Block(lines) => format!("{DIAGRAM}{lines}"),
        Span::Command { line, .. } => format!("`{line}`"),
        Span::Bold(inner) => flatten(inner, directory),
        Span::Name(person) | Span::Ping(person) => directory.people[person].name.clone(),
        Span::Thread(game, _) => format!("game {game}'s thread"),
        Span::Link { address, .. } => address.clone(),
        Span::Date(time) | Span::Deadline(time) => format!("<{time:?}>"),
        Span::TournamentThread(id) => format!("tournament {id}'s thread"),
        Span::Rows(rows) => {
            let row = |(cells, text): &(_, Text)| format!("{cells} {}", flatten(text, directory));
            rows.iter().map(row).collect::<Vec<_>>().join("\n")
        }
        Span::Seats(rows) => {
            let row = |(seat, text): &(_, Text)| format!("{seat} | {}", flatten(text, directory));
            rows.iter().map(row).collect::<Vec<_>>().join("\n")
        }
    };
    text.0.iter().map(span).collect()
}
