//! Which messages have been handled, and those that are waiting to be.

pub mod bookmarks;
pub mod catching_up;
pub mod outbox;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{from_json, to_json};
use super::file::key::MESSAGE_BYTES;
use super::{StoreError, StoreResult, Tx};
use game::time::Time;
use game::{GameId, PersonId};
use talk::identity::MessageId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenMove {
    pub person: PersonId,
    pub game: GameId,
    pub round: u32,
    pub public: bool,
}

/// The label that a game's held messages are sealed under.
pub(super) fn label(game: GameId) -> String {
    format!("held for game {game}")
}

impl Tx {
    /// `Some` if a message has been handled, with the time of its last edit, if any.
    pub async fn seen(&mut self, id: &MessageId) -> StoreResult<Option<Option<Time>>> {
        let query = sqlx::query_scalar!(
            "SELECT edited FROM seen WHERE platform = ? AND id = ?",
            self.platform,
            id.0
        );
        Ok(query.fetch_optional(self.read()?).await?.map(|edited| edited.map(Time::from_millis)))
    }

    pub async fn taken_as(&mut self, id: &MessageId) -> StoreResult<Option<SeenMove>> {
        let query = sqlx::query_scalar!(
            r#"SELECT move AS json FROM seen WHERE platform = ? AND id = ?"#,
            self.platform,
            id.0
        );
        let json = query.fetch_optional(self.read()?).await?.flatten();
        json.map(|json| from_json(&json, "seen", id)).transpose()
    }

    /// The last message that changed someone's secret move in a round.
    pub async fn last_taken(&mut self, like: SeenMove) -> StoreResult<Option<MessageId>> {
        let query = sqlx::query_scalar!(
            "SELECT id FROM seen WHERE mover = ? AND move = ? ORDER BY sent DESC, id DESC LIMIT 1",
            like.person.0,
            to_json(&like)
        );
        Ok(query.fetch_optional(self.read()?).await?.map(MessageId))
    }

    /// Records that a message has been handled. Its text is never kept.
    pub async fn mark_seen(
        &mut self,
        id: &MessageId,
        sent: Time,
        edited: Option<Time>,
        taken_as: Option<SeenMove>,
    ) -> StoreResult<()> {
        let (json, mover) = taken_as.map(|taken| (to_json(&taken), taken.person.0)).unzip();
        let query = sqlx::query!(
            "REPLACE INTO seen (platform, id, sent, edited, move, mover) VALUES (?, ?, ?, ?, ?, ?)",
            self.platform,
            id.0,
            sent.millis(),
            edited.map(Time::millis),
            json,
            mover
        );
        self.execute(query).await
    }

    pub async fn mark_deleted(&mut self, id: &MessageId) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE seen SET move = NULL, mover = NULL WHERE platform = ? AND id = ?",
            self.platform,
            id.0
        );
        self.execute(query).await
    }

    /// Goes through a batch of ids above `after`, and forgets the messages sent before `before`.
    /// Returns the batch's last id, or `None` when there are no more.
    pub async fn prune_seen(&mut self, after: &str, before: Time) -> StoreResult<Option<String>> {
        let query = sqlx::query_scalar!(
            r#"SELECT max(id) AS "last?: String" FROM
               (SELECT id FROM seen WHERE platform = ? AND id > ? ORDER BY id LIMIT 500)"#,
            self.platform,
            after
        );
        let last = query.fetch_one(self.read()?).await?;
        let query = sqlx::query!(
            "DELETE FROM seen WHERE platform = ? AND id > ? AND id <= ? AND sent < ?",
            self.platform,
            after,
            last,
            before.millis()
        );
        self.execute(query).await?;
        Ok(last)
    }

    /// Keeps a message that can't be judged until its round has opened, or closed.
    pub async fn hold_message(
        &mut self,
        game: GameId,
        person: PersonId,
        id: &MessageId,
        inbound: &impl Serialize,
    ) -> StoreResult<()> {
        let sealed = self.key()?.seal(inbound, &label(game), MESSAGE_BYTES);
        let query = sqlx::query!(
            "INSERT INTO held (game, person, message, inbound, sealed) VALUES (?, ?, ?, '', ?)",
            game.0,
            person.0,
            id.0,
            sealed
        );
        self.execute(query).await?;
        Ok(())
    }

    pub async fn count_held(&mut self, game: GameId, person: PersonId) -> StoreResult<usize> {
        let query = sqlx::query_scalar!(
            "SELECT count(*) FROM held WHERE person = ? AND game = ?",
            person.0,
            game.0
        );
        Ok(query.fetch_one(self.read()?).await? as usize)
    }

    /// A game's held messages, in the order in which they came.
    pub async fn held<T: DeserializeOwned>(&mut self, game: GameId) -> StoreResult<Vec<T>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", sealed FROM held WHERE game = ? ORDER BY id"#,
            game.0
        );
        let rows = query.fetch_all(self.read()?).await?;
        let key = self.key()?;
        let messages = rows.into_iter().map(|row| {
            let message = row.sealed.and_then(|sealed| key.open(&sealed, &label(game)));
            message.ok_or_else(|| StoreError::unreadable("held", row.id).in_game(game))
        });
        messages.collect()
    }

    pub async fn clear_held(&mut self, game: GameId) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM held WHERE game = ?", game.0)).await
    }
}
