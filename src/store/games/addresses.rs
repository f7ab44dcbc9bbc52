//! Each game's address on the live board. It is made with the game's row, and never changes.

use crate::store::{StoreError, StoreResult, Tx};
use game::GameId;

impl Tx {
    pub async fn address_of(&mut self, game: GameId) -> StoreResult<String> {
        let query = sqlx::query_scalar!("SELECT address FROM games WHERE id = ?", game.0);
        let address = query.fetch_optional(self.read()?).await?.flatten();
        address.ok_or_else(|| StoreError::unreadable("games", game))
    }

    /// A practice game is deleted once it has been replaced, though a browser may still show it.
    pub async fn has_game(&mut self, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query_scalar!("SELECT address FROM games WHERE id = ?", game.0);
        Ok(query.fetch_optional(self.read()?).await?.is_some())
    }

    pub async fn game_at(&mut self, address: &str) -> StoreResult<Option<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games INDEXED BY games_by_address
               WHERE address = ? AND platform = ? AND excused >= 0"#,
            address,
            self.platform
        );
        Ok(query.fetch_optional(self.read()?).await?.map(GameId))
    }
}
