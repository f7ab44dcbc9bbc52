//! What a tournament reports, and why it refuses a request.

use std::collections::BTreeSet;

use super::{Format, Proposal};
use crate::game::{GameId, PersonId};
use crate::time::Time;

/// Something that happened in a tournament.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    Opened,
    Entered(PersonId),
    /// This person took their name off the list before play began.
    Withdrew(PersonId),
    /// A moderator or the close of entries started the tournament. Starting by filling up has no
    /// event.
    Started,
    /// These entrants were left out: not among a championship's highest rated, or surplus in a
    /// mixer.
    LeftOut(Vec<PersonId>),
    /// All of a round's games are open.
    RoundBegan,
    /// That person has yet to hear which games are theirs.
    GamesFor(PersonId),
    Result(GameId),
    /// A result was undone. `pairings_stand` if a later round had already been paired from it.
    Reopened {
        game: GameId,
        pairings_stand: bool,
    },
    Left(PersonId),
    Returned(PersonId),
    /// The `dropped` games don't count, and are to be played afresh.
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
    /// The tournament was restored from a backup made at this time.
    Restored(Time),
    /// Entries closed with too few entrants, so the tournament is cancelled.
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
    /// This person's rating is outside the ranks that may enter.
    Rank(PersonId, u32),
    /// The format can't start with this many entrants.
    Entrants(Format, usize),
    /// The person left, and only a moderator can bring them back. Coming back at will would let
    /// anyone turn a lost game into an unrated one.
    HasLeft,
    /// The person was forgotten while an entrant. A place under their new id would have none of
    /// their losses.
    WasForgotten(PersonId),
    /// The asker may be a forgotten entrant, and the arbiter can't tell.
    NeedsModerator,
    /// The person has played for the other team in that game of a mixer.
    OtherTeam(PersonId, GameId),
    HasMoved(PersonId),
    /// Before the start, or once nothing is left to play in their place.
    NothingToTakeOver,
    /// A title holder can't be replaced, nor replace anyone.
    IsTitleHolder(PersonId),
    NothingProposed,
    /// The proposal doesn't need the sender's consent.
    NotAwaited,
}
