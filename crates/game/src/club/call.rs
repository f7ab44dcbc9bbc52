//! A call for a referee.

use crate::game::{GameId, PersonId};
use crate::time::Time;

/// A call for a referee. It stays listed until a moderator answers or rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub game: GameId,
    /// `None` if the arbiter called, as the players couldn't agree on the count.
    pub person: Option<PersonId>,
    pub at: Time,
    /// The caller's own words. If they were sent in private, anything like a move is left out.
    pub reason: Option<String>,
}
