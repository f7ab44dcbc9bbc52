//! Each game's log of what happened.

use crate::store::error::{from_json, to_json};
use crate::store::people::forgetting::first_word;
use crate::store::{StoreResult, Tx};
use game::time::Time;
use game::{GameId, PersonId};
use talk::wording::{LogLine, Text};

impl Tx {
    /// `words` are a person's own, such as a moderator's reason.
    pub async fn log(
        &mut self,
        game: GameId,
        at: Time,
        text: &Text,
        words: Option<(PersonId, &str)>,
    ) -> StoreResult<()> {
        let (author, words) = words.map(|(author, words)| (author.0, words)).unzip();
        let query = sqlx::query!(
            "INSERT INTO log (game, at, text, author, words) VALUES (?, ?, ?, ?, ?)",
            game.0,
            at.millis(),
            to_json(text),
            author,
            words
        );
        self.execute(query).await?;
        let mentioned: Vec<&str> = words.unwrap_or("").split('@').skip(1).map(first_word).collect();
        if !mentioned.is_empty() {
            let query = sqlx::query!(
                "INSERT OR IGNORE INTO mentions SELECT value, (SELECT max(id) FROM log) FROM json_each(?)",
                to_json(&mentioned)
            );
            self.execute(query).await?;
        }
        Ok(())
    }

    /// The last lines of a game's log before the line with the id `before`, newest first.
    pub async fn log_before(
        &mut self,
        game: GameId,
        before: i64,
        most: u32,
    ) -> StoreResult<Vec<LogLine>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", at, text, words FROM log WHERE game = ? AND id < ? ORDER BY id DESC LIMIT ?"#,
            game.0,
            before,
            most
        );
        let mut lines = Vec::new();
        for row in query.fetch_all(self.read()?).await? {
            let text = from_json(&row.text, "log", row.id)?;
            lines.push(LogLine { id: row.id, at: row.at.into(), text, words: row.words });
        }
        Ok(lines)
    }
}
