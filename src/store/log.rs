use super::{StoreResult, Tx, from_json, to_json};
use crate::game::{GameId, PersonId};
use crate::time::Time;
use crate::wording::{LogLine, Text};

impl Tx {
    /// `words` are a person's own, such as a moderator's reason.
    pub async fn log(
        &mut self,
        game: GameId,
        at: Time,
        text: &Text,
        words: Option<(PersonId, &str)>,
    ) -> StoreResult<()> {
        sqlx::query("INSERT INTO log (game, at, text, author, words) VALUES (?, ?, ?, ?, ?)")
            .bind(game.0)
            .bind(at.millis())
            .bind(to_json(text)?)
            .bind(words.map(|(author, _)| author.0))
            .bind(words.map(|(_, words)| words))
            .execute(self.parts().0)
            .await?;
        Ok(())
    }

    pub async fn log_of(&mut self, game: GameId) -> StoreResult<Vec<LogLine>> {
        let query = sqlx::query_as("SELECT at, text, words FROM log WHERE game = ? ORDER BY id");
        let rows: Vec<(i64, String, Option<String>)> =
            query.bind(game.0).fetch_all(self.parts().0).await?;
        let line = |(at, text, words): (i64, String, Option<String>)| {
            Some(LogLine { at: at.into(), text: from_json(&text)?, words })
        };
        Ok(rows.into_iter().filter_map(line).collect())
    }
}
