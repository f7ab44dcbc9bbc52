//! A message with its destination. A secret can only be put in an envelope for its own reader.

use serde::{Deserialize, Serialize};

use crate::identity::{ChannelId, MessageId, ServerId};
use crate::wording::learning::reworded::reword;
use crate::wording::{Enclosure, Message, Text};
use game::{GameId, PersonId, Room, Serial, TournamentId};

/// A destination with its own queue. Its letters go out one at a time, in order, and hold up no
/// other lane's.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Room(GameId, Room),
    Tournament(TournamentId),
    Person(PersonId),
    /// A channel that holds no game.
    Channel(ChannelId),
    Moderators {
        server: ServerId,
        origin: ChannelId,
    },
    /// The answer to one slash command or button, which needn't wait for anything else.
    Answer {
        to: MessageId,
        otherwise: Box<Lane>,
    },
}

impl Lane {
    /// Where the lane's letters go when they can't be sent as an answer.
    pub fn destination(&self) -> &Lane {
        if let Lane::Answer { otherwise, .. } = self { otherwise } else { self }
    }
}

/// A message in the outbox, and what follows from sending it.
#[derive(Serialize, Deserialize)]
pub struct Letter {
    pub message: Message,
    pub ticket: Option<String>,
    /// The round that opens when this is posted.
    pub opens: Option<(GameId, Serial)>,
    /// What a game's thread is told if this can't be sent in private. The platform's fix is added
    /// on sending.
    pub otherwise: Option<(GameId, Message)>,
    /// Boards are sent as text, as whoever caused the letter is over their limit of pictures.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_text: bool,
    /// Whom the letter answers, in a channel where answers may be joined into one post.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asker: Option<PersonId>,
}

impl From<Message> for Letter {
    fn from(message: Message) -> Letter {
        Letter { message, ticket: None, opens: None, otherwise: None, as_text: false, asker: None }
    }
}

/// A message that may hold a pending move. The type is opaque, so callers can only send it to its
/// reader.
pub struct Private {
    pub(crate) reader: PersonId,
    pub(crate) message: Message,
    pub(crate) otherwise: Option<(GameId, Message)>,
}

impl Private {
    pub(crate) fn new(reader: PersonId, message: Message) -> Private {
        Private { reader, message, otherwise: None }
    }
}

/// A letter on its way into the outbox. Its destination can't be changed.
pub struct Envelope {
    lane: Lane,
    letter: Letter,
}

impl From<Private> for Envelope {
    fn from(Private { reader, message, otherwise }: Private) -> Envelope {
        let mut envelope = Envelope::new(Lane::Person(reader), message);
        envelope.letter.otherwise = otherwise;
        envelope
    }
}

impl Envelope {
    pub fn new(lane: Lane, message: Message) -> Envelope {
        Envelope { lane, letter: message.into() }
    }

    /// A post for a game's main thread. `opens` is set if a round opens with the post.
    pub fn post(game: GameId, message: Message, opens: Option<Serial>) -> Envelope {
        let mut envelope = Envelope::new(Lane::Room(game, Room::Main), message);
        envelope.letter.opens = opens.map(|post| (game, post));
        envelope
    }

    pub fn lane(&self) -> &Lane {
        &self.lane
    }

    /// The message, if it is for a game's thread.
    pub fn public_post(&self) -> Option<&Message> {
        matches!(self.lane, Lane::Room(..)).then_some(&self.letter.message)
    }

    /// The message, for a reader who is waiting for it in a browser. It is `None` unless it is theirs.
    pub fn read_by(&self, reader: PersonId) -> Option<&Message> {
        (self.lane == Lane::Person(reader)).then_some(&self.letter.message)
    }

    pub fn is_reminder(&self) -> bool {
        self.letter.message.kind == crate::wording::Kind::Reminder
    }

    pub fn has_picture(&self) -> bool {
        self.letter.message.enclosures.iter().any(|it| matches!(it, Enclosure::Picture { .. }))
    }

    pub fn add_line(&mut self, line: Text) {
        self.letter.message.text.line(line);
    }

    pub fn draw_as_text(&mut self) {
        self.letter.as_text = true;
    }

    /// `has_real_game` is set if the reader must prefix commands with `practice`.
    pub fn reword_for_practice(&mut self, has_real_game: bool) {
        reword(&mut self.letter.message, has_real_game);
    }

    pub fn note_asker(&mut self, asker: PersonId) {
        self.letter.asker = Some(asker);
    }

    /// Makes the letter the answer to a slash command or a button that came from its destination.
    pub fn answer(&mut self, to: &MessageId, ticket: &str) {
        self.lane = Lane::Answer { to: to.clone(), otherwise: Box::new(self.lane.clone()) };
        self.letter.ticket = Some(ticket.to_owned());
    }

    /// The letter, for the outbox to store. The opaque return type keeps callers from reading it.
    pub fn contents(&self) -> &impl Serialize {
        &self.letter
    }
}
