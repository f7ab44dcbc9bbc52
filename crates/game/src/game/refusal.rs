use super::{Motion, PersonId, Stage, TournamentId};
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
    /// The round's post has yet to go out, so it isn't known whether this was sent before it.
    NotOpenYet,
    /// Sent at or after the deadline of what is still open. That deadline may yet be put off.
    Late {
        deadline: Time,
    },
    /// Sent before the open round's post.
    BetweenRounds,
    /// Read again after a backup was restored, and perhaps meant for a later round.
    RoundInDoubt,
    /// In time, but edited too late, before the arbiter first saw it.
    EditedLate,
    /// A private move for a seat that they cover as a substitute.
    UseSub(Seat),
    Locked(Seat),

    SubInPrivate,
    NothingToCover,
    /// Not theirs to cover: it has a player or another substitute, or is the other team's.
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
    NotInPractice,
    /// In a tournament game of one against one, a seat can't change hands by itself.
    SeatIsTournaments(TournamentId),
    SuggestionInPrivate,

    AlreadyVoted,
    /// The game has had as many rounds as a record can hold.
    NoMoreRounds,
    /// The seats or the marks changed after this vote was sent.
    VoteOutdated,
    NothingProposed,
    /// One of another kind is open.
    AlreadyProposed(Motion),
    /// Only those whom the proposed order could harm have a vote on it.
    OnlyTheyAgree,
    /// They have missed the last two rounds, so the others decide.
    NoVeto,
    /// Nobody on their team has had a move played.
    HasNeverMoved,
    /// A tournament's game can have `most` added by its players, of which so much is left.
    HoldsUpTournament {
        most: Period,
        left: Period,
    },
    /// Sent before the open round, or before the proposal that now stands.
    ProposalOutdated,
    NoStone(Point),
    /// It is in a group of each team.
    SharedStone(Point),
    MarksUnchanged {
        dead: bool,
    },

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
    /// It would have been illegal in the round that is amended.
    IllegalThen(IllegalMove),
    SubstitutesMove(Seat),
    /// Where seats take turns, only the last move can be amended, and not to a miss.
    NotTheLastTurn,
    NobodyToAgree(Team),

    NotInTurns,
    NotTheirTurn(Seat),
    /// Something in the message leaves a doubt, so the move has to be confirmed.
    NotExact,
    /// It names a move's number that has been shown with another position too.
    BoardMayHaveChanged,
    /// Someone who has never moved leaves the marks to teammates who have.
    MarksAreForTeammates,
    Suicide(Point),
    /// It would bring back the position after that move.
    Superko {
        point: Point,
        repeats: u32,
    },
}
