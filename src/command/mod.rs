//! Text to a typed command. Nothing here knows the state of any game.

mod arguments;
mod censor;
pub mod completion;
mod filler;
mod parse;
mod press;
mod public;
mod reason;
mod sentence;
mod specs;
mod words;

pub use arguments::{LONGEST_PERIOD, LOWEST_KYU, MOST_ROUNDS};
pub use censor::without_moves;
#[cfg(feature = "internals")]
pub use filler::lists;
pub use filler::{fits_a_move, is_hedge};
pub use parse::{MAX_CHARS, parse};
pub use press::{MoveForm, Press};
pub use public::{Heard, hear_in_public};
pub use specs::{COMMANDS, CommandKind, CommandSpec, Group, Hint, Param, ParamKind};

use crate::game::{Action, GameId, Options, RuleSet, SettingError};
use crate::identity::UserId;
use crate::rules::{ByTeam, Colour, Move, Point, PointError, Seat};
use crate::time::Period;

/// What someone typed: a command or why it is none, and the game that they named.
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
    /// The order to seat someone, who is not yet known by number.
    Seat {
        seat: Seat,
        user: UserId,
        reason: Option<String>,
    },
    Relocate {
        reason: Option<String>,
    },
    New {
        options: Box<Options>,
        players: ByTeam<Vec<UserId>>,
    },
    Look(Look),
    Games,
    Help(Option<CommandKind>),
    Reminders(bool),
    Forget,
    Club(Club),
}

impl Command {
    /// Whether it is more than a question.
    pub fn does_something(&self) -> bool {
        self.has_effect() || matches!(self, Command::Club(Club::Referee(_) | Club::Answer(_)))
    }

    /// The people whom it is about, besides its author.
    pub fn users(&self) -> Vec<&UserId> {
        match self {
            Command::New { players, .. } => players.black.iter().chain(&players.white).collect(),
            Command::Seat { user, .. } => vec![user],
            Command::Club(Club::Rating(user) | Club::Rank { user, .. }) => user.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it changes anything, beyond passing on its author's own words.
    fn has_effect(&self) -> bool {
        match self {
            Command::Look(_) | Command::Games | Command::Help(_) => false,
            Command::Club(Club::Vacation(length)) => length.is_some(),
            Command::Club(Club::Queue(_) | Club::Unqueue | Club::Rank { .. }) => true,
            Command::Club(Club::Referee(_) | Club::Answer(_) | Club::Calls) => false,
            Command::Club(Club::Rating(_) | Club::Ratings(_)) => false,
            Command::Act { .. } | Command::Seat { .. } | Command::New { .. } => true,
            Command::Relocate { .. } => true,
            Command::Reminders(_) | Command::Forget => true,
        }
    }
}

/// A question about one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Look {
    Status,
    Board {
        round: Option<u32>,
        lens: Lens,
        as_text: bool,
    },
    Score,
    /// Each round's moves.
    Try(Vec<Vec<(Seat, Move)>>),
    Log,
    Export,
    Rules,
}

/// Which part of a board to bring out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lens {
    Whole,
    Colour(Colour),
    Teams,
    Stone(Point),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Club {
    Referee(String),
    Calls,
    Answer(String),
    Vacation(Option<Period>),
    Queue(Option<RuleSet>),
    Unqueue,
    Rating(Option<UserId>),
    Ratings(Option<RuleSet>),
    Rank { rating: u32, rules: Option<RuleSet>, user: Option<UserId> },
}

/// Why some text is no command. Each `String` is the user's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    /// There were no words at all.
    Empty,
    TooLong,
    SeveralCommands,
    SeveralGames,
    /// An order names a game only in its reason, and may be meant for that one or not.
    GameInReason,
    /// A command that would change something was put as a question.
    Asked(CommandKind),
    /// Neither a command nor a move. `like` is a command that it nearly is.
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
    PeriodOutOfRange,
    RankTooLow,
    TooManyRounds,
    SeatTwice(Seat),
}

/// Why something that looks like a move is not taken as one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Doubt {
    Point(PointError),
    Several,
    Question,
    /// This word may change the meaning.
    Word(String),
}
