//! Text to a typed command. Nothing here changes a game.

mod arguments;
mod censor;
mod certain;
pub mod completion;
mod declared;
mod likely;
mod look;
mod naming;
mod parse;
mod press;
mod public;
mod several;
mod spec;
mod touch;
mod tournament_verbs;
mod words;

pub use arguments::LOWEST_KYU;
pub use arguments::alone::{Learn, Practice};
pub use arguments::looking::MOST_ROUNDS;
pub use arguments::orders::{Length, TimeAsked};
pub use censor::without_moves;
pub use certain::{fits_a_move, is_hedge};
pub use declared::{COMMANDS, CommandKind};
pub use likely::{Impression, Likely, Subject, Topic};
pub use look::{Lens, Look, Mover, Side};
pub use naming::named_game;
pub use parse::{MAX_CHARS, parse};
pub use press::{MoveForm, Press};
pub use public::{Heard, hear_in_public};
pub use spec::{CommandSpec, Group, Hint, Param, ParamKind};
pub use touch::Touch;
pub use tournament_verbs::{TournamentCommand, Verb};
pub use words::date::{BadDate, Date};
pub use words::is_listed;

use crate::identity::UserId;
use game::club::tournament::TermsError;
use game::{Action, GameId, Options, RuleSet, SentMove, SettingError};
use rules::{ByTeam, PointError, Seat, Team};

/// A parsed message: the command or the reason why there is none, and the game that it named.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub game: Option<GameId>,
    pub command: Result<Command, Problem>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Act {
        action: Action,
        reason: Option<String>,
    },
    /// A move for each of several games.
    Moves(Vec<(GameId, SentMove)>),
    /// The order to seat a user, who has yet to be resolved to a `PersonId`.
    Seat {
        seat: Seat,
        user: UserId,
        reason: Option<String>,
    },
    /// An order or a proposal of more time. Any date has yet to be resolved against the time of
    /// sending.
    MoreTime {
        asked: TimeAsked,
        is_proposal: bool,
        reason: Option<String>,
    },
    Away(Length),
    /// Answers to the arbiter's last question.
    Yes,
    No,
    Relocate {
        reason: Option<String>,
    },
    New {
        options: Box<Options>,
        players: ByTeam<Vec<UserId>>,
    },
    Challenge {
        users: Vec<UserId>,
        /// The challenger's team.
        team: Team,
        options: Box<Options>,
    },
    Rematch,
    Look(Look),
    Games,
    Help(HelpOn),
    Reminders(bool),
    SignOut,
    Forget,
    Club(Club),
    Tournament(TournamentCommand),
    Learn(Learn),
    Practice(Practice),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HelpOn {
    /// The few commands that the reader needs just now.
    Now,
    Everything,
    Command(CommandKind),
    Subject(Subject),
}

impl Command {
    /// Whether the command does more than ask for information.
    pub fn does_something(&self) -> bool {
        self.has_effect() || matches!(self, Command::Club(Club::Referee(_) | Club::Answer(_)))
    }

    /// The people whom the command is about, besides its author.
    pub fn users(&self) -> Vec<&UserId> {
        match self {
            Command::New { players, .. } => players.black.iter().chain(&players.white).collect(),
            Command::Challenge { users, .. } => users.iter().collect(),
            Command::Seat { user, .. } => vec![user],
            Command::Look(Look::Try(rounds)) => {
                rounds.iter().flatten().filter_map(|(mover, _)| mover.user()).collect()
            }
            Command::Club(Club::Rating(user) | Club::History(user) | Club::Rank { user, .. }) => {
                user.iter().collect()
            }
            Command::Tournament(TournamentCommand::About { verb, .. }) => verb.users(),
            _ => Vec::new(),
        }
    }

    /// Whether the command changes anything, beyond passing on its author's own words.
    fn has_effect(&self) -> bool {
        match self {
            Command::Look(_) | Command::Games | Command::Help(_) => false,
            // Nothing is at stake in lessons or practice, so they count as having no effect.
            Command::Learn(_) | Command::Practice(_) => false,
            Command::Club(Club::Vacation(length)) => length.is_some(),
            Command::Club(Club::Queue(_) | Club::Unqueue | Club::Rank { .. }) => true,
            Command::Club(Club::Referee(_) | Club::Answer(_) | Club::Calls) => false,
            Command::Club(Club::Rating(_) | Club::Ratings(_) | Club::History(_)) => false,
            Command::Tournament(command) => command.has_effect(),
            Command::Challenge { .. } | Command::Rematch | Command::Away(_) => true,
            Command::Act { .. }
            | Command::Moves(_)
            | Command::Seat { .. }
            | Command::New { .. } => true,
            Command::Relocate { .. } | Command::MoreTime { .. } | Command::Yes | Command::No => {
                true
            }
            Command::Reminders(_) | Command::SignOut | Command::Forget => true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Club {
    Referee(String),
    Calls,
    Answer(String),
    Vacation(Option<Length>),
    Queue(Option<RuleSet>),
    Unqueue,
    Rating(Option<UserId>),
    Ratings(Option<RuleSet>),
    History(Option<UserId>),
    Rank { rating: u32, rules: Option<RuleSet>, user: Option<UserId> },
}

/// Why some text is not a command. Each `String` is untrusted text from the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    /// There were no words at all.
    Empty,
    TooLong,
    /// The parser panicked.
    OwnFault,
    SeveralCommands,
    /// A browser sent something that the live board doesn't offer.
    NotOnTheBoard,
    SeveralGames,
    /// An order names a game only in its reason, and may be meant for that one or not.
    GameInReason,
    /// A command that would change something was put as a question.
    Asked(CommandKind),
    /// Neither a command nor a move. `like` is a command that the text resembles.
    Unknown {
        like: Option<CommandKind>,
    },
    Move(Doubt),
    /// A command lacks something that it needs, or has something else in its place.
    Usage {
        command: CommandKind,
        found: Option<String>,
    },
    /// A whole command was followed by a word that is not harmless filler.
    Extra {
        command: CommandKind,
        word: String,
    },
    Point(PointError),
    Setting {
        given: String,
        error: SettingError,
    },
    Terms {
        given: String,
        error: TermsError,
    },
    NeedsAFormat,
    PeriodOutOfRange,
    BadDate,
    /// `board zoom` has to say where.
    NeedsAPlace,
    RankTooLow,
    /// A seat was named twice in an amendment.
    SeatTwice(Seat),
    /// The problem came after `practice`, so the text mustn't be read as talk of a real game.
    InPractice(Box<Problem>),
}

/// Why something that looks like a move is not taken as one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Doubt {
    Point(PointError),
    Several,
    /// The words around it may change its meaning.
    Unsure,
}
