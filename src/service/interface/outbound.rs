//! An outgoing post, in the same form for every platform.

use std::collections::BTreeMap;

use crate::service::Ticket;
use crate::store::{StoreResult, Tx};
use game::PersonId;
use game::time::Time;
use talk::identity::{ChannelId, ServerId, User};
use talk::wording::{Button, Kind, Lane, Names, Span, Text};

/// One post to make, whole, as one message.
// No `Debug`: it may hold a secret move, which must not reach a log.
#[derive(Clone)]
pub struct Outbound {
    /// An idempotency key: the same on every attempt, and unique to this post. It has at most 25
    /// letters, digits and hyphens.
    pub key: String,
    pub to: Address,
    /// The slash command or button to answer in place. If it has expired, the post goes to `to`.
    pub ticket: Option<Ticket>,
    pub kind: Kind,
    pub text: Text,
    pub directory: Directory,
    pub files: Vec<File>,
    pub buttons: Vec<Button>,
    /// An earlier attempt, no sooner than this, may have got through: look before sending again.
    /// Nothing later has been sent to this address since.
    pub maybe_sent_since: Option<Time>,
    /// The platform rejected this post before, so send it in the plainest form possible.
    pub plain: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Address {
    Channel(ChannelId),
    /// In private. `inbox` is where they last wrote, or were last written to.
    Person {
        user: User,
        inbox: Option<ChannelId>,
    },
    /// As the first post of a new public thread, beside or below `origin`. Titles are unique.
    NewThread {
        server: ServerId,
        origin: ChannelId,
        title: String,
    },
    /// Wherever that server's moderators will see it. `origin` is where the game was opened.
    Moderators {
        server: ServerId,
        origin: ChannelId,
    },
}

/// The people and threads that a text refers to. One is missing if forgotten, or not yet opened.
#[derive(Debug, Clone, Default)]
pub struct Directory {
    pub people: BTreeMap<PersonId, User>,
    pub threads: BTreeMap<Lane, ChannelId>,
}

impl Directory {
    /// Stands for a person who is missing.
    pub const NOBODY: &str = "a former player";
    /// Stands for a thread that is missing.
    pub const NOWHERE: &str = "a thread that isn't open yet";

    /// The thread that a span links to.
    pub fn link(&self, span: &Span) -> Option<&ChannelId> {
        self.threads.get(&span.thread()?)
    }

    pub(in crate::service) async fn of(
        tx: &mut Tx,
        texts: impl IntoIterator<Item = &Text>,
    ) -> StoreResult<Directory> {
        let mut directory = Directory::default();
        let spans: Vec<&Span> = texts.into_iter().flat_map(Text::spans).collect();
        for span in spans {
            match *span {
                Span::Name(person) | Span::Ping(person)
                    if !directory.people.contains_key(&person) =>
                {
                    directory.people.extend(tx.person(person).await?.map(|it| (person, it.user)));
                }
                Span::Thread(game, room) => {
                    let channel = tx.room(game, room).await?.and_then(|room| room.channel);
                    directory
                        .threads
                        .extend(channel.map(|channel| (Lane::Room(game, room), channel)));
                }
                Span::TournamentThread(id) => {
                    let channel = tx.venue(id).await?.and_then(|venue| venue.channel);
                    directory.threads.extend(channel.map(|it| (Lane::Tournament(id), it)));
                }
                _ => {}
            }
        }
        Ok(directory)
    }
}

impl Names for Directory {
    fn person(&self, person: PersonId, _pinged: bool) -> String {
        self.people.get(&person).map_or(Directory::NOBODY.to_owned(), |user| user.name.clone())
    }

    fn thread(&self, lane: &Lane) -> String {
        self.threads.get(lane).map_or(Directory::NOWHERE.to_owned(), |it| format!("#{it}"))
    }
}

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub media_type: &'static str,
    /// Alt text, of at most 1000 characters.
    pub description: String,
    pub bytes: Vec<u8>,
}

/// Where and when a post was made, by the platform's clock.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Receipt {
    pub channel: ChannelId,
    pub sent: Time,
}
