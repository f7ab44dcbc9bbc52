//! An incoming message, in the same form for every platform.

use serde::{Deserialize, Serialize};

use game::record::split_off_record;
use game::time::{Stamp, Time};
use talk::command::{MoveForm, Press, Touch};
use talk::identity::{ChannelId, MessageId, ServerId, User};

/// Something that a person sent. It may arrive late, twice, or after what was sent later.
// No `Debug`: it may hold a secret move, which must not reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inbound {
    pub id: MessageId,
    /// By the platform's clock.
    pub sent: Stamp,
    /// When it was last edited, if it was.
    pub edited: Option<Time>,
    pub author: User,
    pub place: Place,
    pub content: Content,
    /// The users who are written as `<@ID>` in the content.
    pub mentions: Vec<User>,
    pub attachments: Vec<Attachment>,
    /// Set if the platform waits for an answer. Exactly one [`crate::service::Outbound`] carries
    /// the ticket back.
    pub ticket: Option<Ticket>,
    /// Whether the author moderates this place's server, if the platform said so with the message.
    pub moderator: Option<bool>,
}

impl Inbound {
    /// Whether nobody else can see the message or its answer. That includes a form and the buttons
    /// of a question that follows one, which a public place shows to their user alone.
    pub fn is_private(&self) -> bool {
        let answers_privately = |id: &str| Press::from_id(id).is_some_and(|it| it.is_private());
        matches!(self.place, Place::Private { .. } | Place::Board(_))
            || matches!(&self.content, Content::Button(id) if answers_privately(id))
            || self.form().is_some()
    }

    /// If a record was pasted after `new`: the text without the record, and the record.
    pub fn pasted_record(&self) -> Option<(String, &str)> {
        match &self.content {
            Content::Message(text) | Content::Command(text) => split_off_record(text),
            Content::Button(_) | Content::Form { .. } => None,
        }
    }

    /// What the live board showed, if the message came from there.
    pub fn touch(&self) -> Option<Touch> {
        if let Place::Board(touch) = self.place { Some(touch) } else { None }
    }

    /// The form that the message was typed in, if any.
    pub fn form(&self) -> Option<MoveForm> {
        if let Content::Form { id, .. } = &self.content { MoveForm::from_id(id) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// Only the author and the arbiter can read it.
    Private { inbox: ChannelId },
    /// A private thread that others can read too. No move is taken or repeated there.
    Group { channel: ChannelId },
    /// A game opened in a `thread` stays there. Anywhere else it gets a thread of its own.
    Public { server: ServerId, channel: ChannelId, thread: bool },
    /// The live board, in the author's own browser.
    Board(Touch),
}

impl Place {
    pub fn channel(&self) -> Option<&ChannelId> {
        match self {
            Place::Private { inbox: channel }
            | Place::Group { channel }
            | Place::Public { channel, .. } => Some(channel),
            Place::Board(_) => None,
        }
    }

    pub fn server(&self) -> Option<&ServerId> {
        match self {
            Place::Private { .. } | Place::Group { .. } | Place::Board(_) => None,
            Place::Public { server, .. } => Some(server),
        }
    }
}

/// A mention of anyone, the arbiter included, is written `<@ID>`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// An ordinary message, which in public may be only talk.
    Message(String),
    /// A line that is surely meant as a command, with no prefix, such as a slash command.
    Command(String),
    /// The `id` of a [`talk::wording::Button`].
    Button(String),
    /// What was typed in a [`talk::command::MoveForm`]. Only its author sees it and its answer.
    Form { id: String, text: String },
}

/// A file that came with a message. It is downloaded only if a command needs it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    /// Whatever [`crate::service::Platform::download`] needs to find it.
    pub source: String,
}

/// Whatever the platform needs to answer one slash command or button.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(pub String);
