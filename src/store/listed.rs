use crate::game::GameId;
use crate::identity::ServerId;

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
