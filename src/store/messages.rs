//! Which messages have been handled, and those that are waiting to be.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{from_json, to_json};
use super::transaction::change;
use super::{StoreResult, Tx};
use crate::game::{GameId, PersonId};
use crate::identity::MessageId;
use crate::time::Time;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SeenMove {
    pub person: PersonId,
    pub game: GameId,
    pub round: u32,
    pub public: bool,
}

impl Tx {
    /// If a message has been handled, when it had last been edited.
    pub async fn seen(&mut self, id: &MessageId) -> StoreResult<Option<Option<Time>>> {
        if self.writes.ahead.unseen.as_ref() == Some(id) {
            return Ok(None);
        }
        let query = sqlx::query_scalar!(
            "SELECT edited FROM seen WHERE platform = ? AND id = ?",
            self.platform,
            id.0
        );
        Ok(query
            .fetch_optional(self.read().await?)
            .await?
            .map(|edited| edited.map(Time::from_millis)))
    }

    pub async fn taken_as(&mut self, id: &MessageId) -> StoreResult<Option<SeenMove>> {
        let query = sqlx::query_scalar!(
            r#"SELECT move AS json FROM seen WHERE platform = ? AND id = ?"#,
            self.platform,
            id.0
        );
        let json = query.fetch_optional(self.read().await?).await?.flatten();
        json.map(|json| from_json(&json, "seen", id)).transpose()
    }

    /// Its text is never kept.
    pub fn mark_seen(
        &mut self,
        id: &MessageId,
        sent: Time,
        edited: Option<Time>,
        taken_as: Option<SeenMove>,
    ) {
        let (json, mover) = taken_as.map(|taken| (to_json(&taken), taken.person.0)).unzip();
        change!(
            self,
            "REPLACE INTO seen (platform, id, sent, edited, move, mover) VALUES (?, ?, ?, ?, ?, ?)",
            self.platform,
            id.0,
            sent.millis(),
            edited.map(Time::millis),
            json,
            mover
        );
    }

    pub fn mark_deleted(&mut self, id: &MessageId) {
        change!(
            self,
            "UPDATE seen SET move = NULL, mover = NULL WHERE platform = ? AND id = ?",
            self.platform,
            id.0
        );
    }

    /// Looks at the next few messages after that id, and forgets those that were sent before that
    /// time. Gives the last id that it looked at, until there are no more.
    pub async fn prune_seen(&mut self, after: &str, before: Time) -> StoreResult<Option<String>> {
        let query = sqlx::query_scalar!(
            r#"SELECT max(id) AS "last?: String" FROM
               (SELECT id FROM seen WHERE platform = ? AND id > ? ORDER BY id LIMIT 500)"#,
            self.platform,
            after
        );
        let last = query.fetch_one(self.read().await?).await?;
        change!(
            self,
            "DELETE FROM seen WHERE platform = ? AND id > ? AND id <= ? AND sent < ?",
            self.platform,
            after,
            last,
            before.millis()
        );
        Ok(last)
    }

    /// Keeps a message that can't be judged until its round has opened, or closed.
    pub fn hold_message(&mut self, game: GameId, person: PersonId, inbound: &impl Serialize) {
        change!(
            self,
            "INSERT INTO held (game, person, inbound) VALUES (?, ?, ?)",
            game.0,
            person.0,
            to_json(inbound)
        );
    }

    pub async fn count_held(&mut self, game: GameId, person: PersonId) -> StoreResult<usize> {
        let query = sqlx::query_scalar!(
            "SELECT count(*) FROM held WHERE person = ? AND game = ?",
            person.0,
            game.0
        );
        Ok(query.fetch_one(self.read().await?).await? as usize)
    }

    /// A game's held messages, in the order in which they came.
    pub async fn held<T: DeserializeOwned>(&mut self, game: GameId) -> StoreResult<Vec<T>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", inbound FROM held WHERE game = ? ORDER BY id"#,
            game.0
        );
        let rows = query.fetch_all(self.read().await?).await?;
        rows.iter()
            .map(|row| from_json(&row.inbound, "held", row.id).map_err(|it| it.in_game(game)))
            .collect()
    }

    pub fn clear_held(&mut self, game: GameId) {
        change!(self, "DELETE FROM held WHERE game = ?", game.0);
    }
}
