use super::error::from_json;
use super::{StoreResult, StoredGame};
use crate::game::{GameId, PersonId, Stage};
use crate::identity::ServerId;

/// A game that isn't over, as the indexes know it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub id: GameId,
    pub server: ServerId,
    pub is_under_way: bool,
    is_counting: bool,
}

impl Listed {
    pub fn of(stored: &StoredGame) -> Listed {
        let (id, server, table) = (stored.id(), stored.home.server.clone(), stored.table());
        let is_counting = table.stage() == Stage::Counting;
        Listed { id, server, is_under_way: table.is_under_way(), is_counting }
    }

    /// Whether a round is open.
    pub fn is_playing(&self) -> bool {
        self.is_under_way && !self.is_counting
    }
}

/// A person's games, from a JSON list of each one's number, server and stage.
pub(super) fn from_rows(json: &str, person: PersonId) -> StoreResult<Vec<Listed>> {
    let rows: Vec<(GameId, ServerId, String)> = from_json(json, "members", person.0)?;
    let games = rows.into_iter().map(|(id, server, stage)| Listed {
        id,
        server,
        is_under_way: stage != stage_name(Stage::Lobby),
        is_counting: stage == stage_name(Stage::Counting),
    });
    Ok(games.collect())
}

pub(super) fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Lobby => "lobby",
        Stage::Playing => "playing",
        Stage::Counting => "counting",
        Stage::Over => "over",
    }
}
