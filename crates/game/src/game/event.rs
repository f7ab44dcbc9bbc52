//! What a game reports: public news, and private notes to one person.

use super::{
    Changes, Ending, Hold, Motion, Occupant, OpenQuestion, Order, PersonId, ProposedOrder,
    Resolved, Respite, Serial,
};
use crate::time::{Period, Time};
use rules::{Move, Point, Position, Repeat, Seat, Team};

/// Something that happened in a game.
#[derive(Clone)]
pub enum Event {
    Public(News),
    Private(PersonId, Note),
    /// The sender had no vote to take back. This isn't a refusal, as the state changes: an earlier
    /// vote of theirs that arrives late won't count.
    NothingToUnvote,
}

/// What everyone is told. No pending move can be in it.
#[derive(Debug, Clone)]
pub enum News {
    LobbyOpened,
    /// This person started a lobby that wasn't full. `RoundOpened` follows.
    StartedBy(PersonId),
    /// This person had no opponent at such a start, and waits for a seat.
    LeftOut(PersonId),
    /// An invited person turned the seat down.
    Declined(PersonId),
    /// A round opens once the post numbered `post` has gone out.
    RoundOpened {
        why: Opening,
        post: Serial,
    },
    /// `post` is set if the post of this result also opens the next round.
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
    /// Play has stopped: at a repeat, after two passes in turn, by a crowd's vote, or at the limit of rounds.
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
    /// The person who took this seat from the computer has gone.
    ComputerIsBack(Seat),
    /// This player has the rights on the platform to read others' private messages to the arbiter.
    InsiderSeated(PersonId),
    Away {
        seat: Seat,
        person: PersonId,
        until: Time,
    },
    Back {
        seat: Seat,
        person: PersonId,
    },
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
    /// This person declined a tie by moving, where seats take turns.
    TieDeclined(PersonId),
    /// This person opposed the marks on their team's stones, without naming a stone.
    MarksOpposed(PersonId),
    /// A proposal was dropped, for a newer one of its kind or because the marks changed.
    ProposalReplaced(Motion),
    TurnedDown {
        person: PersonId,
        motion: Motion,
    },
    /// One of a crowd is against a proposal, which can still be carried.
    VotedAgainst {
        person: PersonId,
        motion: Motion,
    },
    Agreed(Respite),
    AgreedToCount,
    /// The votes already cast now carry a motion, as a crowd has fewer active players.
    Recounted(Motion),
    AgreedToSet,
    /// `from` is the first round with these settings. It is `None` in a lobby.
    SettingsChanged {
        changes: Changes,
        from: Option<u32>,
    },
    /// A playing moderator's order waits for consent. For an amendment, `amended` previews the
    /// corrected round and its position.
    OrderProposed {
        proposed: ProposedOrder,
        amended: Option<(Box<Resolved>, Position)>,
    },
    /// Nobody opposed a proposed declaration in time. `Ordered` follows.
    DeclarationUnopposed,
    DeclarationOpposed,
    Marked {
        person: PersonId,
        dead: bool,
        points: Vec<Point>,
        cleared: bool,
    },
    /// The marks were replaced by the computer's suggestion, which `person` asked for.
    Suggested {
        person: PersonId,
        cleared: bool,
    },
    /// The time for counting ran out.
    CountingLapsed,
    /// Counting ran out of time, and the marks stand as nobody opposed them.
    MarksUnopposed,
    /// Counting ran out of time, and these teams would lose by marks that they haven't answered.
    MarksUnanswered(Vec<Team>),
    /// With `marks=all`: counting is nearly over, and not everyone has accepted the marks.
    MarksMayLapse,
    RefereeNeeded,
    /// The time for a ruling ran out.
    NoRuling,

    /// Nobody moved, so the round is extended.
    NobodyMoved,
    PausedForWantOfMoves,
    Restarted,
    /// The game has stood still for too long, and is about to be void.
    Abandoned,

    /// The events that follow were ordered by a moderator, or in a lobby by its opener.
    Ordered {
        by: PersonId,
        order: Order,
    },
    /// `round` was taken back, or the game's ending if it is `None`.
    Undone {
        round: Option<u32>,
    },
    /// The last round was corrected from `was`, which left `old_position`, to `round`.
    Amended {
        was: Box<Resolved>,
        old_position: Position,
        round: Box<Resolved>,
    },
    /// The game was restored from a backup made at this time.
    Restored(Time),
    /// The encryption key was lost, so the secret moves were recovered from the players' messages.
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
    /// Everyone has moved, so the deadline came forward.
    Early,
    /// These players missed the deadline, and each spent a grace.
    Grace(Vec<PersonId>),
    Outage(Period),
    /// The round's post went out late.
    LatePost,
}

/// What one person is told.
// No `Debug`: pending moves must not reach a log.
#[derive(Clone)]
pub enum Note {
    /// The recipient has a seat in the lobby. Sending this also tests that private messages reach
    /// them.
    Waiting(Seat),
    /// The recipient has a seat in a game that is under way.
    Welcome(Seat),
    /// The game has started without the recipient, who had no opponent.
    LeftOut,
    /// A seat has fallen empty in the game that started without the recipient.
    SeatIsFree(Seat),
    /// Someone else removed the recipient from this seat.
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
    /// The recipient's move for this seat was discarded, unseen if it was secret.
    Discarded(Seat),
    /// A teammate has locked a move for the recipient's seat, so their own isn't played.
    Covered(Seat),
    /// The recipient's move was played, where seats take turns.
    Played(Move),
    Reminder(Reminder),
    /// A reminder of an open question. `covers` is the ordinary reminder that this one replaces.
    Unanswered {
        question: OpenQuestion,
        standing: Option<Move>,
        covers: Option<Reminder>,
    },
    /// The game was restored from a backup made at `saved`. `play` is the recipient's move in it.
    Restored {
        saved: Time,
        play: Option<Move>,
    },
    /// The recipient's move followed one that a restore has lost, so it isn't replayed.
    NotRestored(Move),
    /// The encryption key was lost, and this is the move recovered from the recipient's messages.
    Recovered(Option<Move>),
    /// The marks will lose the recipient the game, unless their team opposes the marks.
    MarksAtStake,
    /// A playing moderator's declaration takes effect unless someone opposes it.
    DeclarationProposed,
    /// The game is void because it has no usable thread, so the players are told in private.
    VoidForWantOfThread,
}

/// A warning that a move may repeat a position. It uses nobody else's pending move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caution {
    None,
    /// If the other seats pass, the move leaves the position unchanged.
    Unchanged(Repeat),
    /// The move is one of a set that would bring back an earlier position.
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
    /// An empty seat on the recipient's team is to move.
    EmptySeat(Seat),
}
