use serde::{Deserialize, Serialize};

use super::{PersonId, Serial};
use crate::time::{Period, Stamp, Time};
use rules::{Move, Point, Seat, Team};

/// Something that a person asks of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    Move(SentMove),
    Withdraw,
    Sub(SentMove),
    Join(Wish),
    Leave(Leaving),
    Cancel,
    /// The computer takes a lobby's free seats.
    Fill,
    /// Keeps what they may have meant, until they answer.
    Ask {
        intent: Intent,
        which_game: bool,
    },
    CloseQuestion,
    Vote(Vote),
    Propose(Respite),
    Agree,
    Disagree,
    Unvote,
    Mark(Marking),
    /// Asks the computer which stones are dead.
    SuggestDead,
    Order(Order),
}

/// A move, with whatever its sender said about it. All of that has to be right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SentMove {
    pub play: Move,
    pub seat: Option<Seat>,
    pub round: Option<u32>,
    /// The move that they take to be their standing one.
    pub replaces: Option<Move>,
    /// A point that they take to have a stone.
    pub aims_at: Option<Point>,
    /// Nothing but harmless filler came with it.
    pub exact: bool,
}

impl SentMove {
    pub fn exactly(play: Move) -> SentMove {
        SentMove { play, seat: None, round: None, replaces: None, aims_at: None, exact: true }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Any,
    Team(Team),
    Seat(Seat),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaving {
    /// The one seat that they play.
    Only,
    Seat(Seat),
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vote {
    Resign,
    Tie,
    Continue,
    Accept,
}

/// A moderator's act.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Declare(Declaration),
    Vacate(Seat),
    Seat(Seat, PersonId),
    SeatComputer(Seat),
    Grant(Respite),
    Resume,
    Undo,
    Amend(Vec<Correction>),
    /// The game counts for no rating, whether or not it is over.
    Unrate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Declaration {
    Resign(Team),
    Tie,
    /// With every stone alive.
    Count,
    /// Without the stones that are marked dead.
    Marks,
    Void,
}

/// A seat, and what it should have done. `None` is a miss.
pub type Correction = (Seat, Option<Move>);

/// What someone may want done with their move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Move(Move),
    Withdraw,
}

impl Intent {
    /// What it comes to, once there is no doubt.
    pub fn action(self) -> Action {
        match self {
            Intent::Move(play) => Action::Move(SentMove::exactly(play)),
            Intent::Withdraw => Action::Withdraw,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marking {
    pub dead: bool,
    /// Each point stands for all the stones of its team that are joined to it.
    pub groups: bool,
    pub points: Vec<Point>,
}

/// How long an extension or a pause is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    For(Period),
    Until(Time),
}

/// More time for the players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Respite {
    Extend(Term),
    Pause(Term),
}

/// Who asked, where and when.
#[derive(Debug, Clone, Copy)]
pub struct Input {
    pub person: PersonId,
    pub moderator: bool,
    /// They have entered the game's tournament. It is looked up for moderators only.
    pub entrant: bool,
    pub public: bool,
    pub sent: Stamp,
    /// Set if the message had been edited before the arbiter first saw it.
    pub edited: Option<Time>,
    /// Set if it was a button.
    pub answers: Option<Serial>,
    pub now: Time,
}

impl Input {
    /// For something that the arbiter does in someone's name, with no message from them.
    pub fn on_behalf_of(person: PersonId, now: Time) -> Input {
        let sent = now.into();
        let (moderator, entrant) = (false, false);
        Input { person, moderator, entrant, public: true, sent, edited: None, answers: None, now }
    }

    /// When its words were last written, which is what must be in time.
    pub fn written(&self) -> Time {
        self.edited.map_or(self.sent.time, |edited| edited.max(self.sent.time))
    }
}
