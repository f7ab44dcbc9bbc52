use super::{
    Ending, Hold, Motion, Occupant, OpenQuestion, Order, PersonId, ProposedOrder, Resolved,
    Respite, Serial,
};
use crate::time::{Period, Time};
use rules::{Move, Point, Position, Repeat, Seat, Team};

/// Something that happened in a game.
#[derive(Clone)]
pub enum Event {
    Public(News),
    Private(PersonId, Note),
    /// Whoever acted had no vote to take back. It is no refusal: a late vote of theirs now won't count.
    NothingToUnvote,
}

/// What everyone is told. No pending move can be in it.
#[derive(Debug, Clone)]
pub enum News {
    LobbyOpened,
    /// They were invited, and don't want the seat.
    Declined(PersonId),
    /// A round opens with the post that says so.
    RoundOpened {
        why: Opening,
        post: Serial,
    },
    /// `post` is set if the next round opens with this one's post.
    Resolved {
        round: Box<Resolved>,
        post: Option<Serial>,
    },
    /// Some moves would bring back an earlier position, or everyone passing would.
    RepetitionWarning {
        many_passed: bool,
        /// The last round had the same warning.
        as_before: bool,
    },
    /// Play has stopped: at a repeat, after two passes in turn, or at the limit of rounds.
    CountingOpened(Option<Repeat>),
    Ended(Ending),

    Joined {
        seat: Seat,
        occupant: Occupant,
        displaced: Option<PersonId>,
    },
    Left {
        seat: Seat,
        person: PersonId,
        willingly: bool,
    },
    /// The computer took a lobby's free seats.
    Filled {
        by: PersonId,
        seats: Vec<Seat>,
    },
    /// Whoever took that seat from the computer has gone.
    ComputerIsBack(Seat),
    /// That player could read the others' messages to the arbiter.
    InsiderSeated(PersonId),
    /// A seat has nobody, in a game that is under way.
    OnOffer(Seat),
    Locked {
        seat: Seat,
        person: PersonId,
        play: Move,
    },

    Voted {
        person: PersonId,
        motion: Motion,
    },
    Unvoted {
        person: PersonId,
        motions: Vec<Motion>,
    },
    VotesCleared,
    /// That person played on, where seats take turns.
    TieDeclined(PersonId),
    /// Without saying which.
    MarksOpposed(PersonId),
    /// Another of its kind has taken its place.
    ProposalReplaced(Motion),
    TurnedDown {
        person: PersonId,
        motion: Motion,
    },
    Agreed(Respite),
    /// A playing moderator's order waits for consent. An amendment comes with what it would make
    /// of the last round.
    OrderProposed {
        proposed: ProposedOrder,
        amended: Option<(Box<Resolved>, Position)>,
    },
    /// A proposed declaration has had its time. The first is followed by the order itself.
    DeclarationUnopposed,
    DeclarationOpposed,
    Marked {
        person: PersonId,
        dead: bool,
        points: Vec<Point>,
        cleared: bool,
    },
    /// The marks are now those that the computer suggests, as that person asked.
    Suggested {
        person: PersonId,
        cleared: bool,
    },
    /// The time for counting ran out.
    CountingLapsed,
    /// It ran out, and the marks stand as nobody opposed them.
    MarksUnopposed,
    /// It ran out, and these teams would lose by marks that they haven't answered.
    MarksUnanswered(Vec<Team>),
    /// With `marks=all` it is running out, and not everyone has accepted the marks.
    MarksMayLapse,
    RefereeNeeded,
    /// The time for a ruling ran out.
    NoRuling,

    /// Nobody moved, so the round is extended.
    NobodyMoved,
    PausedForWantOfMoves,
    Restarted,
    /// It has stood still for too long, and is about to be void.
    Abandoned,

    /// What follows was ordered by a moderator, or in a lobby by its opener.
    Ordered {
        by: PersonId,
        order: Order,
    },
    /// The ending, or else that round, was taken back.
    Undone {
        round: Option<u32>,
    },
    /// The last round as it was, with the position that it left, and as it is now.
    Amended {
        was: Box<Resolved>,
        old_position: Position,
        round: Box<Resolved>,
    },
    /// The game is as it was in a backup from that time.
    Restored(Time),
    /// The secret moves were lost with the key, and have been read again.
    KeyLost,
    DeadlineMoved(Delay),
    Held(Hold),
    Released(Hold),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Start,
    /// The players voted to play on.
    Continued,
    /// Where seats take turns, the count wasn't agreed in time.
    Resumed,
    Undone,
    Amended,
}

/// Why a deadline moved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delay {
    Extended,
    /// Everyone has moved, so it came forward.
    Early,
    /// These players missed it, and each spent a grace.
    Grace(Vec<PersonId>),
    Outage(Period),
    /// The round's post went out late.
    LatePost,
}

/// What one person is told.
// No `Debug`: pending moves must not reach a log.
#[derive(Clone)]
pub enum Note {
    /// They have a seat in the lobby. This also finds out whether they can be written to.
    Waiting(Seat),
    /// They have a seat, and play is on.
    Welcome(Seat),
    /// Someone else has taken them out of a seat.
    Unseated(Seat),
    Stored {
        seat: Seat,
        play: Move,
        replaces: Option<Move>,
        missed_last: bool,
        caution: Caution,
    },
    Withdrawn(Move),
    NothingToWithdraw,
    /// Their move for that seat was thrown away, unseen if it was secret.
    Discarded(Seat),
    /// Their move was played, where seats take turns.
    Played(Move),
    Reminder(Reminder),
    /// A reminder of an open question, which may take the place of another.
    Unanswered {
        question: OpenQuestion,
        standing: Option<Move>,
        covers: Option<Reminder>,
    },
    /// The game is as it was in a backup from that time, and this is their move in it.
    Restored {
        saved: Time,
        play: Option<Move>,
    },
    /// That move of theirs came after one that a restore has lost, so it isn't played again.
    NotRestored(Move),
    /// The key was lost, and this is their move as it was read again.
    Recovered(Option<Move>),
    /// The marks will lose them the game, unless their team opposes them.
    MarksAtStake,
    /// A playing moderator's declaration takes effect unless someone opposes it.
    DeclarationProposed,
    /// The game is void, which can't be said in its thread.
    VoidForWantOfThread,
}

/// What a move could repeat, by public facts alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caution {
    None,
    /// By itself, it leaves the position as it is.
    Unchanged(Repeat),
    /// It is part of bringing back an earlier position.
    Repeats(Repeat),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reminder {
    Move(Seat),
    Sub {
        seat: Seat,
        cut_off: Time,
    },
    Count,
    /// It is the turn of a seat on their team that nobody has.
    EmptySeat(Seat),
}
