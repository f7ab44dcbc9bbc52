use std::collections::BTreeSet;

use super::{Format, Proposal};
use crate::game::{GameId, PersonId};
use crate::time::Time;

/// Something that happened in a tournament.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    Opened,
    Entered(PersonId),
    /// They took their name off the list before play began.
    Withdrew(PersonId),
    /// It was started, and didn't start by filling up.
    Started,
    /// These entrants of a championship weren't among the highest rated, or were too many for a mixer.
    LeftOut(Vec<PersonId>),
    /// All of a round's games are open.
    RoundBegan,
    /// That person has yet to hear which games are theirs.
    GamesFor(PersonId),
    Result(GameId),
    /// A result was undone. If a later round had been paired by it, those `pairings_stand`.
    Reopened {
        game: GameId,
        pairings_stand: bool,
    },
    Left(PersonId),
    Returned(PersonId),
    /// The `dropped` games no longer count, and are to be played afresh.
    Replaced {
        old: PersonId,
        new: PersonId,
        dropped: Vec<GameId>,
    },
    /// A dropped game is being played again.
    Stray(GameId),
    TitleHolderAsked,
    TitleHolderAnswered(PersonId),
    /// A moderator who has entered gave an order that needs consent.
    Proposed(Proposal),
    Agreed {
        person: PersonId,
        awaits: BTreeSet<PersonId>,
    },
    TurnedDown(PersonId),
    /// It is as it was in a backup from that time.
    Restored(Time),
    /// Its entries closed, and it is cancelled.
    TooFewEntered,
    Finished,
    Cancelled,
}

/// Why a tournament turned something down. Nothing has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    HasStarted,
    HasEnded,
    Full,
    AlreadyIn(PersonId),
    NotIn(PersonId),
    /// Someone with that rating isn't within its ranks.
    Rank(PersonId, u32),
    /// That format can't start with so many.
    Entrants(Format, usize),
    /// Coming back at will would let anyone turn a lost game into an unrated one.
    HasLeft,
    /// They were forgotten while in it. A place under their new number would have none of their losses.
    WasForgotten(PersonId),
    /// The asker may be such a person, and the arbiter can't tell.
    NeedsModerator,
    /// They have played for the other team in that game of a mixer.
    OtherTeam(PersonId, GameId),
    HasMoved(PersonId),
    /// Before the start, or once nothing is left to play in their place.
    NothingToTakeOver,
    /// A title's holder can't be replaced, nor replace anyone.
    IsTitleHolder(PersonId),
    NothingProposed,
    /// The proposal doesn't wait for them.
    NotAwaited,
}
