use super::{StoreError, StoreResult, Tx, from_json, to_json};
use crate::game::{GameId, Past, Resolved, Table};
use crate::rules::{History, Position};

impl Tx {
    /// Stores a round and the position after it. The starting position has no round.
    pub async fn add_round(
        &mut self,
        game: GameId,
        round: Option<&Resolved>,
        after: &Position,
    ) -> StoreResult<()> {
        sqlx::query("INSERT INTO rounds (game, number, position, details) VALUES (?, ?, ?, ?)")
            .bind(game.0)
            .bind(round.map_or(0, |round| round.number))
            .bind(after.pack())
            .bind(round.map(to_json).transpose()?)
            .execute(self.parts().0)
            .await?;
        Ok(())
    }

    pub async fn remove_round(&mut self, game: GameId, number: u32) -> StoreResult<()> {
        let query = sqlx::query("DELETE FROM rounds WHERE game = ? AND number = ?");
        query.bind(game.0).bind(number).execute(self.parts().0).await?;
        Ok(())
    }

    /// The position after a round that has been played, and that round unless it is round 0.
    pub async fn round(
        &mut self,
        game: GameId,
        number: u32,
    ) -> StoreResult<(Position, Option<Resolved>)> {
        let query =
            sqlx::query_as("SELECT position, details FROM rounds WHERE game = ? AND number = ?");
        let row = query.bind(game.0).bind(number).fetch_optional(self.parts().0).await;
        let read = |(position, details): (String, Option<String>)| {
            let round = if number == 0 { None } else { Some(from_json(&details?)?) };
            Some((Position::unpack(&position)?, round))
        };
        row.map_err(StoreError::in_game(game))?.and_then(read).ok_or(StoreError::DamagedGame(game))
    }

    pub async fn rounds(&mut self, table: &Table) -> StoreResult<Vec<Resolved>> {
        let query = "SELECT details FROM rounds WHERE game = ? AND number > 0 ORDER BY number";
        let rows = sqlx::query_scalar(query).bind(table.id.0).fetch_all(self.parts().0).await;
        let rows: Vec<String> = rows.map_err(StoreError::in_game(table.id))?;
        let rounds: Vec<Resolved> = rows.iter().map_while(|json| from_json(json)).collect();
        let whole = rounds.len() == table.rounds_played as usize;
        whole.then_some(rounds).ok_or(StoreError::DamagedGame(table.id))
    }

    pub async fn past(&mut self, table: &Table) -> StoreResult<Past> {
        // One row instead of one for each round, as each row is a trip between threads.
        let query = sqlx::query_scalar(
            "SELECT coalesce(group_concat(position, ' '), '')
             FROM (SELECT position FROM rounds WHERE game = ? ORDER BY number)",
        );
        let packed = query.bind(table.id.0).fetch_one(self.parts().0).await;
        let packed: String = packed.map_err(StoreError::in_game(table.id))?;
        let mut positions = packed.split(' ').map_while(Position::unpack);
        let mut history = History::new(positions.next().ok_or(StoreError::DamagedGame(table.id))?);
        positions.for_each(|position| history.push(position));
        if history.after(table.rounds_played) != Some(&table.position) {
            return Err(StoreError::DamagedGame(table.id));
        }
        Ok(Past { history, last: self.round(table.id, table.rounds_played).await?.1 })
    }
}
