//! The [`Platform`] trait, and the types that its methods use.

use async_trait::async_trait;

use crate::service::{Attachment, Directory, Inbound, Outbound, Receipt};
use draw::page::Bot;
use draw::{Scene, text_grid};
use game::Settings;
use game::time::{Period, Time};
use talk::identity::{ChannelId, ServerId, User, UserId};
use talk::wording::Text;

/// The longest link to the board page, which holds 400 rounds of the usual game. A longer one is a
/// burden to whoever quotes its post.
pub const LONGEST_LINK: usize = 4000;

/// What the arbiter needs from a chat platform. Every call must time out, and none has to retry.
#[async_trait]
pub trait Platform: Send + Sync + 'static {
    fn profile(&self) -> &Profile;

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault>;

    /// What people sent to one place after the watch's cursor, in any order, without bots' posts.
    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault>;

    /// Like [`Platform::read`], but includes messages that have already been handed over.
    async fn read_again(&self, watch: &Watch) -> Result<Backlog, Fault> {
        self.read(watch).await
    }

    /// Whether, after an outage, the platform hands over every missed message without being asked.
    fn hands_over_everything(&self) -> bool {
        false
    }

    /// Those who are known to be able to read the arbiter's private messages.
    fn insiders(&self) -> Vec<UserId> {
        Vec::new()
    }

    /// Whether someone is a moderator of that server at this moment.
    async fn is_moderator(&self, server: &ServerId, user: &User) -> Result<bool, Fault>;

    /// A file's bytes. It may stop once it has more than `most_bytes`.
    async fn download(&self, file: &Attachment, most_bytes: usize) -> Result<Vec<u8>, Fault>;

    /// Whether anyone who can write to the arbiter can see all its games, on every server.
    fn is_open(&self) -> bool {
        false
    }

    /// Whether posts can have files. If not, boards and documents go as text in the post itself.
    fn takes_files(&self) -> bool {
        true
    }

    /// A board, for a post that has no files.
    fn board_as_text(&self, scene: &Scene) -> String {
        text_grid(scene)
    }

    /// Whether a file can be a web page.
    fn takes_pages(&self) -> bool {
        true
    }

    /// How players reach the arbiter from the board page.
    fn bot(&self) -> Option<Bot> {
        None
    }

    /// The longest URL that fits in a link after this text.
    fn room_for_link(&self, _: &Text, _: &Directory) -> usize {
        LONGEST_LINK
    }

    /// Whether the platform shows the Move button, and opens its form.
    fn has_forms(&self) -> bool {
        false
    }

    /// Whether the answers that are waiting for a channel with no game must go as one post.
    fn joins_answers(&self) -> bool {
        false
    }

    /// Any known reason why this message can't open a game, and how to fix it.
    fn obstacle(&self, _: &Inbound) -> Option<String> {
        None
    }

    /// Advice for a person whom the arbiter couldn't write to in private.
    fn inbox_advice(&self, _: &User) -> &'static str {
        self.profile().open_inbox
    }

    /// Whether so few requests are left just now that they must go to real games.
    fn is_short_of_requests(&self) -> bool {
        false
    }

    /// The limit on requests that games must fit into, if there is one.
    fn budget(&self) -> Option<&dyn Budget> {
        None
    }

    /// How many threads the arbiter can expect to open in a day, if there is a limit.
    fn threads_per_day(&self) -> Option<usize> {
        None
    }

    /// The random seed for one of the computer's moves. Only a simulation overrides this, so that
    /// it can be replayed.
    fn seed_for_a_move(&self) -> u64 {
        getrandom::u64().expect("the system gives random numbers")
    }
}

pub trait Budget: Sync {
    /// Fails if one more game won't fit beside those running, with the reason and the fix as
    /// sentences.
    fn admit(&self, running: &[Settings], new: &Settings) -> Result<(), String>;

    /// How many such games would fit beside those running. Fails with the reason if none ever
    /// could.
    fn room(&self, running: &[Settings], new: &Settings) -> Result<usize, String>;

    /// How many players a crowd with these settings could have, beside the games that are running.
    fn most_players(&self, running: &[Settings], crowd: &Settings) -> usize;

    /// Whether the running games leave room for a practice game. No room is ever reserved for one.
    fn admits_practice(&self, running: &[Settings]) -> bool;
}

/// How one platform differs from the others.
#[derive(Debug, Clone)]
pub struct Profile {
    /// The key for this platform's games and people in the database.
    pub name: &'static str,
    /// The arbiter's own account.
    pub me: UserId,
    /// The platform's only server, if it has just one. A private message can then open a game
    /// there.
    pub home: Option<ServerId>,
    /// Whether a file sent in private stays private.
    pub private_files: bool,
    /// Whether each person's commands and pictures are limited.
    pub limits_rate: bool,
    /// How long after a deadline a message sent just before it is sure to be readable.
    pub read_delay: Period,
    /// Who, outside the game, could look at a pending move: "whoever hosts the arbiter".
    pub overseers: &'static str,
    /// What someone who can't be written to in private should do, as a sentence.
    pub open_inbox: &'static str,
    /// What else a new player needs to know here, as sentences, if anything.
    pub caveat: &'static str,
    /// What can't be read again after a backup is restored, as a sentence, if anything.
    pub lost_in_restore: &'static str,
}

/// A place to read, and how far it has been read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Watch {
    pub source: Source,
    /// From the last [`Backlog`] of this source.
    pub cursor: Option<String>,
    /// Where to start if there is no cursor.
    pub since: Time,
    /// The backlog must reach at least this far.
    pub until: Time,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// `players` have seats in the thread's game. Their commands must be read, whatever that costs.
    Thread {
        server: ServerId,
        channel: ChannelId,
        players: Vec<UserId>,
    },
    Inbox {
        user: User,
        inbox: Option<ChannelId>,
    },
}

#[derive(Clone, Default)]
pub struct Backlog {
    pub messages: Vec<Inbound>,
    /// Where the next reading starts, if that has moved.
    pub cursor: Option<String>,
    /// There was too much for one reading, so read again from the new cursor.
    pub more: bool,
}

/// Why a call failed. The words go to logs and moderators, so they never hold a post or a token.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// A transient failure, worth retrying. A send may have got through all the same.
    #[error("{cause}")]
    Transient { cause: String, retry_after: Option<Period> },
    /// The call wasn't made, so as to keep to the platform's pace. Nothing is wrong.
    #[error("it must wait its turn")]
    TooSoon { wait: Period },
    /// The platform has barred the arbiter's own account from that, which only the host can mend.
    /// The text gives the cause and the fix.
    #[error("{0}")]
    Barred(&'static str),
    /// The place can't be used until someone fixes it. The text gives the cause and the fix.
    #[error("{0}")]
    Closed(String),
    /// That place takes no files, but would take the post without them.
    #[error("{0}")]
    NoFiles(String),
    /// That post will never be taken as it is.
    #[error("{0}")]
    Rejected(String),
}

impl Fault {
    pub fn transient(cause: impl Into<String>) -> Fault {
        Fault::Transient { cause: cause.into(), retry_after: None }
    }

    pub fn retry_after(&self) -> Option<Period> {
        match *self {
            Fault::Transient { retry_after, .. } => retry_after,
            Fault::TooSoon { wait } => Some(wait),
            _ => None,
        }
    }
}

/// Whether a platform that has come back hands over what was sent meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Redelivery {
    Complete,
    None,
}
