use async_trait::async_trait;

use crate::service::{Attachment, Directory, Inbound, Outbound, Receipt};
use draw::page::Bot;
use draw::{Scene, text_grid};
use game::Settings;
use game::time::{Period, Time};
use talk::identity::{ChannelId, ServerId, User, UserId};
use talk::wording::Text;

/// It holds 400 rounds of the usual game. A longer link is a burden to whoever quotes its post.
pub const LONGEST_LINK: usize = 4000;

/// What the arbiter asks of a place where people talk. No call may hang, and none need retry.
#[async_trait]
pub trait Platform: Send + Sync + 'static {
    fn profile(&self) -> &Profile;

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault>;

    /// What people sent to one place after the watch's cursor, in any order, without bots' posts.
    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault>;

    /// The same, with what it has already handed over.
    async fn read_again(&self, watch: &Watch) -> Result<Backlog, Fault> {
        self.read(watch).await
    }

    /// Whether, after an outage, it hands over by itself all that was sent anywhere.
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

    /// If not, boards and documents come as text in the post itself.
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

    /// How long an address can be, in a link that follows this text.
    fn room_for_link(&self, _: &Text, _: &Directory) -> usize {
        LONGEST_LINK
    }

    /// Whether it shows the Move button, and opens its form.
    fn has_forms(&self) -> bool {
        false
    }

    /// Whether the answers that are waiting for a channel with no game must go as one post.
    fn joins_answers(&self) -> bool {
        false
    }

    /// What is already known to keep a game from being opened by this message, with the mend.
    fn obstacle(&self, _: &Inbound) -> Option<String> {
        None
    }

    /// What this person should do, now that they couldn't be written to in private.
    fn mend_for_inbox(&self, _: &User) -> &'static str {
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

    /// How many threads it can expect to open in a day, if there is a limit.
    fn threads_per_day(&self) -> Option<usize> {
        None
    }

    /// For one move of the computer's. Only a simulation, which must replay, gives its own.
    fn seed_for_a_move(&self) -> u64 {
        getrandom::u64().expect("the system gives random numbers")
    }
}

pub trait Budget: Sync {
    /// If one more game won't fit beside those running, gives the reason and the mend as sentences.
    fn admit(&self, running: &[Settings], new: &Settings) -> Result<(), String>;

    /// How many such games would fit beside those running. If none ever could, gives the reason.
    fn room(&self, running: &[Settings], new: &Settings) -> Result<usize, String>;

    /// Whether those games leave room for someone to practise. No room is ever kept for that.
    fn admits_practice(&self, running: &[Settings]) -> bool;
}

/// How one platform differs from the others.
#[derive(Debug, Clone)]
pub struct Profile {
    /// Keys its games and people in the database.
    pub name: &'static str,
    /// The arbiter's own account.
    pub me: UserId,
    /// The only server, if there is one, and a game can be opened there from a private message.
    pub home: Option<ServerId>,
    /// Whether a file sent in private stays private.
    pub private_files: bool,
    /// Whether each person's commands and pictures are limited.
    pub limits_rate: bool,
    /// How long after a deadline a message sent just before it is sure to be readable.
    pub settle: Period,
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
    /// `players` have seats in its game. Their commands must be read, whatever that costs.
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
    /// It may work later. A send may have got through all the same.
    #[error("{cause}")]
    Passing { cause: String, retry_after: Option<Period> },
    /// That place can't be used until someone mends it. Gives the cause and the mend.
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
    pub fn passing(cause: impl Into<String>) -> Fault {
        Fault::Passing { cause: cause.into(), retry_after: None }
    }

    pub fn retry_after(&self) -> Option<Period> {
        if let Fault::Passing { retry_after, .. } = self { *retry_after } else { None }
    }
}

/// Whether a platform that has come back hands over what was sent meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Redelivery {
    Complete,
    None,
}
