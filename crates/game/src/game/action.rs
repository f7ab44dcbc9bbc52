//! What a person can ask of a game, and who asked, where and when.

use serde::{Deserialize, Serialize};

use super::{Changes, PersonId, Serial};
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
    /// Keeps the sender's seat, and lets a teammate play it meanwhile.
    Away(Term),
    Back,
    Cancel,
    /// Starts a lobby with those who are seated.
    Start,
    /// The computer takes a lobby's free seats.
    Fill,
    /// Opens a question: the move or withdrawal that the sender may have meant awaits their answer.
    Ask {
        intent: Intent,
        which_game: bool,
    },
    CloseQuestion,
    Vote(Vote),
    Propose(Proposal),
    Agree,
    Disagree,
    Unvote,
    Mark(Marking),
    /// Asks the computer which stones are dead.
    SuggestDead,
    Order(Order),
}

/// A move, with the claims that its sender made about it. The game checks those too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SentMove {
    pub play: Move,
    pub seat: Option<Seat>,
    pub round: Option<u32>,
    /// The move that the sender believes this one replaces.
    pub replaces: Option<Move>,
    /// A point that the sender believes has a stone.
    pub aims_at: Option<Point>,
    /// The message held nothing but the move and harmless filler.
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
    /// The sender's only seat. Refused if they have several.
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

/// What a player can put to the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Proposal {
    Respite(Respite),
    Count,
    Set(Changes),
}

/// A moderator's order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Declare(Declaration),
    Vacate(Seat),
    Seat(Seat, PersonId),
    SeatComputer(Seat),
    Grant(Respite),
    Set(Changes),
    Resume,
    Undo,
    Amend(Vec<Correction>),
    /// Makes the game unrated, whether or not it is over.
    Unrate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Declaration {
    Resign(Team),
    Tie,
    /// Counts the board with every stone alive.
    Count,
    /// Counts the board without the stones that are marked dead.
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
    /// The action to take once the intent is confirmed.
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

/// How long an extension, a pause or an absence is.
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
    /// The sender has entered the game's tournament. This is looked up for moderators only.
    pub entrant: bool,
    pub public: bool,
    pub sent: Stamp,
    /// When the message was edited, if that was before the arbiter first saw it.
    pub edited: Option<Time>,
    /// For a button press, the serial of the vote, offer or question that the button belongs to.
    pub button: Option<Serial>,
    pub now: Time,
}

impl Input {
    /// An input for something that the arbiter does in a person's name, with no message from them.
    pub fn on_behalf_of(person: PersonId, now: Time) -> Input {
        let sent = now.into();
        let (moderator, entrant) = (false, false);
        Input { person, moderator, entrant, public: true, sent, edited: None, button: None, now }
    }

    /// When the message was sent or last edited. This is the time that must beat a deadline.
    pub fn written(&self) -> Time {
        self.edited.map_or(self.sent.time, |edited| edited.max(self.sent.time))
    }
}
