//! A message that is ready to send: its kind, text, files and buttons.

pub mod joined;
pub mod letter;
pub mod plain;
pub mod text;

use serde::{Deserialize, Serialize};

use super::Text;
use draw::Scene;
use game::{GameId, Table};
use rules::Seat;

/// One message to send. Messages wait in the outbox, so this is a stored format.
// No `Debug`: a message in the outbox may be private, and must not reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    pub kind: Kind,
    pub text: Text,
    pub enclosures: Vec<Enclosure>,
    pub buttons: Vec<Button>,
    /// Replaces `text` if the thread that `text` links to couldn't be opened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub without_link: Option<Text>,
}

/// What a message is about. Programs that use the local platform read these names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A move was stored.
    Accepted,
    /// A command or a move was turned down.
    Refused,
    /// A round resolved.
    Round,
    Reminder,
    RepetitionWarning,
    Repetition,
    GameOver,
    Lobby,
    /// Play began, or began again.
    Started,
    Seat,
    Withdrawn,
    Vote,
    /// Counting began after two passes, or its marks changed.
    Counting,
    /// A moderator acted.
    Moderator,
    /// A deadline moved, or the clock stopped or started.
    Clock,
    /// A game's record is attached.
    Record,
    /// A tournament's entries, rounds and results.
    Tournament,
    /// A browser signed in to the live board, or all were signed out.
    SignIn,
    /// The answer to a question.
    Info,
    /// Something is wrong that a person has to fix.
    Trouble,
}

/// A file, made when its message is sent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Enclosure {
    Picture {
        name: String,
        scene: Box<Scene>,
    },
    Document {
        name: String,
        content: String,
    },
    /// A GIF of the game in `record`.
    Animation {
        name: String,
        title: String,
        record: String,
    },
    /// A game's record. Its rounds are loaded only on sending, as a long game has megabytes of
    /// them.
    Record {
        table: Box<Table>,
        animated: bool,
    },
    /// The game on the board page: a link, or else a copy of the page, or else what the host must
    /// do.
    Page {
        table: Box<Table>,
    },
    /// A link to the board page if one can be made, under a post that changes the position or the
    /// marks.
    PageLink {
        table: Box<Table>,
    },
    /// A game's log, up to the line with that id.
    Log {
        game: GameId,
        last: i64,
    },
}

/// A shortcut for a command that the text also gives, as some platforms have no buttons.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// The platform returns this unchanged when the button is pressed. At most 100 characters.
    pub id: String,
    pub tone: Tone,
    /// The seat that the button takes, if it is one of a list that may be shown as a menu.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Inviting,
    Neutral,
    Grave,
}

impl Message {
    pub fn new(kind: Kind, text: Text) -> Message {
        Message { kind, text, enclosures: Vec::new(), buttons: Vec::new(), without_link: None }
    }

    #[must_use]
    pub fn with(mut self, enclosure: Enclosure) -> Message {
        self.enclosures.push(enclosure);
        self
    }

    #[must_use]
    pub fn with_buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Message {
        self.buttons.extend(buttons);
        self
    }

    /// Appends `next` to this message. Returns `next` instead if either should stand alone.
    pub fn merge(&mut self, next: Message) -> Option<Message> {
        use Kind::{Clock, GameOver, Lobby, Moderator, Seat, Started, Vote};
        let is_brief = |kind: Kind| matches!(kind, Lobby | Seat | Vote | Moderator | Clock);
        if !is_brief(self.kind) || !(is_brief(next.kind) || matches!(next.kind, Started | GameOver))
        {
            return Some(next);
        } else if is_brief(next.kind) {
            self.text.line(next.text);
        } else {
            self.kind = next.kind;
            self.text.paragraph(next.text);
        }
        self.enclosures.extend(next.enclosures);
        self.buttons.retain(|button| !next.buttons.contains(button));
        self.buttons.extend(next.buttons);
        None
    }
}
