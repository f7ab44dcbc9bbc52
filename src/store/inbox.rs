//! Which messages have been handled, and those that are waiting to be.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{StoreResult, Tx, from_json, to_json};
use crate::game::{GameId, PersonId};
use crate::identity::MessageId;
use crate::time::Time;

/// What is remembered of a message. Never its text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seen {
    pub edited: Option<Time>,
    pub taken_as: Option<SeenMove>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SeenMove {
    pub person: PersonId,
    pub game: GameId,
    pub round: u32,
    pub public: bool,
}

impl Tx {
    pub async fn seen(&mut self, id: &MessageId) -> StoreResult<Option<Seen>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as("SELECT edited, move FROM seen WHERE platform = ? AND id = ?");
        let row: Option<(Option<i64>, Option<String>)> =
            query.bind(platform).bind(&id.0).fetch_optional(db).await?;
        Ok(row.map(|(edited, taken_as)| Seen {
            edited: edited.map(Time::from_millis),
            taken_as: taken_as.as_deref().and_then(from_json),
        }))
    }

    pub async fn mark_seen(&mut self, id: &MessageId, sent: Time, seen: Seen) -> StoreResult<()> {
        let (db, platform) = self.parts();
        let query = sqlx::query(
            "INSERT INTO seen (platform, id, sent, edited, move) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET edited = excluded.edited, move = excluded.move",
        );
        let query = query.bind(platform).bind(&id.0).bind(sent.millis());
        let taken_as = seen.taken_as.as_ref().map(to_json).transpose()?;
        query.bind(seen.edited.map(Time::millis)).bind(taken_as).execute(db).await?;
        Ok(())
    }

    /// Keeps a message until its round's post is up.
    pub async fn hold(
        &mut self,
        game: GameId,
        person: PersonId,
        inbound: &impl Serialize,
    ) -> StoreResult<()> {
        let query = sqlx::query("INSERT INTO held (game, person, inbound) VALUES (?, ?, ?)");
        query.bind(game.0).bind(person.0).bind(to_json(inbound)?).execute(self.parts().0).await?;
        Ok(())
    }

    /// Takes out a game's held messages, in the order in which they came.
    pub async fn take_held<T: DeserializeOwned>(&mut self, game: GameId) -> StoreResult<Vec<T>> {
        let query = sqlx::query_as("DELETE FROM held WHERE game = ? RETURNING id, inbound");
        let mut rows: Vec<(i64, String)> = query.bind(game.0).fetch_all(self.parts().0).await?;
        rows.sort_unstable();
        Ok(rows.iter().filter_map(|(_, json)| from_json(json)).collect())
    }

    pub async fn bookmark(&mut self, key: &str) -> StoreResult<Option<String>> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query_scalar("SELECT value FROM bookmarks WHERE platform = ? AND key = ?");
        Ok(query.bind(platform).bind(key).fetch_optional(db).await?)
    }

    pub async fn set_bookmark(&mut self, key: &str, value: &str) -> StoreResult<()> {
        let (db, platform) = self.parts();
        let query = sqlx::query("REPLACE INTO bookmarks (platform, key, value) VALUES (?, ?, ?)");
        query.bind(platform).bind(key).bind(value).execute(db).await?;
        Ok(())
    }
}
