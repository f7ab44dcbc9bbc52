//! The reasons for which a game refuses an action.

use super::{Motion, PersonId, SettingError, Stage, TournamentId};
use crate::time::{Period, Time};
use rules::{IllegalMove, Point, Seat, Team};

/// Why a game turned an action down. Nothing has changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// The action makes no sense at the stage that the game is at.
    NotNow(Stage),
    BeforeTheGame,
    /// A button from an earlier question, or from the other team's.
    OldButton,
    /// Something sent later has already taken effect.
    Overtaken,
    NotAPlayer,
    NotAModerator,
    NotTheOpener,
    NoSuchSeat(Seat),
    OnVacation {
        until: Time,
    },

    MoveInPublic,
    Illegal(IllegalMove),
    WrongRound(u32),
    WrongSeat {
        named: Seat,
        own: Seat,
    },
    /// The round's post has yet to go out, so it isn't known whether the message came before it.
    NotOpenYet,
    /// Sent at or after the deadline of a round or count that is still open. The deadline may yet
    /// be put off.
    Late {
        deadline: Time,
    },
    /// Sent before the open round's post.
    BetweenRounds,
    /// Read again after a backup was restored, and perhaps meant for a later round.
    RoundInDoubt,
    /// Sent in time, but edited too late, before the arbiter first saw the message.
    EditedLate,
    /// A private move for a seat that the sender covers as a substitute.
    UseSub(Seat),
    Locked(Seat),

    NotAway,
    SubInPrivate,
    NothingToCover,
    /// The sender can't cover this seat: it has a player or another substitute, or is the other
    /// team's.
    NotCovering(Seat),
    WhichToCover(Vec<Seat>),
    PastCutOff {
        cut_off: Time,
    },
    ClockStopped,

    AlreadySeated(Seat),
    KeptForOthers,
    SeatTaken(Seat, PersonId),
    NoFreeSeat(Option<Team>),
    PlayedForOtherTeam(PersonId, Team),
    NotTheirSeat(Seat),
    WhichToLeave(Vec<Seat>),
    AlreadyEmpty(Seat),
    AlreadyComputer(Seat),
    /// The computer would have every seat.
    NeedsAPerson,
    /// The computer plays neither in a crowd nor on a large board.
    NotForComputer,
    /// A crowd has no substitutes, and none of its seats is handed on.
    NotInACrowd,
    CrowdIsFull,
    /// Someone who left a crowd before they had moved would come back to its larger team.
    OwnTeamIsLarger(Team),
    /// The seat had no player in the round that is being amended.
    NotInThatRound(Seat),
    /// `accept` could be for the count, or for this proposal.
    AnswerProposalFirst(Motion),
    /// A crowd's team has had as many players as seats can number.
    NoMoreSeats,
    /// A newcomer asked for a crowd's larger team, and must join this one.
    OtherTeamIsSmaller(Team),
    /// A game can't start without a player on each team.
    TooFewToStart,
    /// The record that the game goes on from decides its seats.
    SeatsAreRecords,
    NotInPractice,
    /// In a tournament game of one against one, only the tournament can change a seat's occupant.
    SeatIsTournaments(TournamentId),
    SuggestionInPrivate,

    AlreadyVoted,
    /// The game has had as many rounds as a record can hold.
    NoMoreRounds,
    /// The seats or the marks changed after this vote was sent.
    VoteOutdated,
    NothingProposed,
    /// A proposal of another kind is open.
    AlreadyProposed(Motion),
    /// Only those whom the proposed order could harm have a vote on it.
    OnlyTheyAgree,
    /// The sender has missed the last two rounds, so the others decide.
    NoVeto,
    /// The sender has missed too many of a crowd's rounds to have a vote.
    Inactive,
    AlreadyAgainst,
    /// Only a crowd can vote to stop play.
    CountNeedsPasses,
    /// Nobody on the sender's team has had a move played.
    HasNeverMoved,
    /// The players of a tournament game can add at most `most` to it, of which `left` remains.
    HoldsUpTournament {
        most: Period,
        left: Period,
    },
    /// Sent before the open round, or before the proposal that now stands.
    ProposalOutdated,
    NoStone(Point),
    /// The stone is in a group of each team, so `group` is ambiguous.
    SharedStone(Point),
    MarksUnchanged {
        dead: bool,
    },

    Setting(SettingError),
    ChangesNothing,
    SettingsAreTournaments(TournamentId),
    NotPaused,
    NothingToUndo,
    AlreadyUnrated,
    /// The clock would have over a year on it.
    TooFarOff,
    /// An extension or a pause would end no later than it starts.
    TooSoon {
        end: Time,
        start: Time,
    },
    TooLong {
        end: Time,
    },
    /// A stopped clock has no deadline to move to a date.
    NoDeadline,

    NothingToAmend,
    AmendsNothing,
    /// The corrected move would have been illegal in the amended round.
    IllegalThen(IllegalMove),
    SubstitutesMove(Seat),
    /// Where seats take turns, only the last move can be amended, and not to a miss.
    NotTheLastTurn,
    NobodyToAgree(Team),

    NotInTurns,
    NotTheirTurn(Seat),
    /// Something in the message leaves a doubt, so the move has to be confirmed.
    NotExact,
    /// The message names a move number that, after an undo or an amendment, has been shown with
    /// more than one position.
    BoardMayHaveChanged,
    /// Someone who has never moved leaves the marks to teammates who have.
    MarksAreForTeammates,
    ClearedTooOften,
    Suicide(Point),
    /// The move would bring back the position after move number `repeats`.
    Superko {
        point: Point,
        repeats: u32,
    },
}
