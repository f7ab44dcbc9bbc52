//! What a transaction keeps of its reads, so as not to repeat them.

use crate::game::GameId;
use crate::identity::{MessageId, ServerId, UserId};

/// Rows as they were before the transaction's first write, which discards them.
#[derive(Default)]
pub(super) struct Ahead {
    pub unseen: Option<MessageId>,
    pub person: Option<(UserId, PersonRow)>,
    pub game: Option<(GameId, GameRow)>,
}

pub(super) struct GameRow {
    pub server: String,
    pub origin: String,
    pub excused: i64,
    pub set_aside: Option<i64>,
    pub state: String,
}

pub(super) struct PersonRow {
    pub id: i64,
    pub name: Option<String>,
    pub inbox: Option<String>,
}

/// A game that isn't over, as the indexes know it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub id: GameId,
    pub server: ServerId,
    pub is_under_way: bool,
    pub(super) is_counting: bool,
}

impl Listed {
    /// Whether a round is open.
    pub fn is_playing(&self) -> bool {
        self.is_under_way && !self.is_counting
    }
}
