use serde::{Deserialize, Serialize};

use super::{StoreResult, Tx, from_json, to_json};
use crate::game::{GameId, PersonId, Question, Room};
use crate::identity::{ChannelId, MessageId, ServerId};
use crate::time::Time;
use crate::wording::Message;

/// A destination. Its letters go out one at a time, in order, and hold up no other's.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Room(GameId, Room),
    Person(PersonId),
    /// One that holds no game.
    Channel(ChannelId),
    Moderators {
        server: ServerId,
        origin: ChannelId,
    },
    /// The answer to one slash command or button, which needn't wait for anything else.
    Answer {
        to: MessageId,
        otherwise: Box<Lane>,
    },
}

impl Lane {
    /// Where its letters go, if not as answers.
    pub fn destination(&self) -> &Lane {
        if let Lane::Answer { otherwise, .. } = self { otherwise } else { self }
    }
}

/// A message that has been decided on, and what follows from sending it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    pub message: Message,
    pub ticket: Option<String>,
    /// The round that opens when this is posted.
    pub opens: Option<(GameId, Question)>,
    /// What a game's thread is told if this can't be sent in private.
    pub otherwise: Option<(GameId, Message)>,
}

impl From<Message> for Letter {
    fn from(message: Message) -> Letter {
        Letter { message, ticket: None, opens: None, otherwise: None }
    }
}

pub struct Queued {
    pub id: i64,
    pub created: Time,
    /// Unless it is damaged.
    pub letter: Option<Letter>,
}

impl Tx {
    /// Gives the letter's id, which is higher than any before it.
    pub async fn enqueue(&mut self, lane: &Lane, letter: &Letter, now: Time) -> StoreResult<i64> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query("INSERT INTO outbox (platform, lane, created, letter) VALUES (?, ?, ?, ?)");
        let query =
            query.bind(platform).bind(to_json(lane)?).bind(now.millis()).bind(to_json(letter)?);
        Ok(query.execute(db).await?.last_insert_rowid())
    }

    pub async fn first_in(&mut self, lane: &Lane) -> StoreResult<Option<Queued>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT id, created, letter FROM outbox WHERE platform = ? AND lane = ? ORDER BY id LIMIT 1",
        );
        let row: Option<(i64, i64, String)> =
            query.bind(platform).bind(to_json(lane)?).fetch_optional(db).await?;
        Ok(row.map(|(id, created, letter)| Queued {
            id,
            created: created.into(),
            letter: from_json(&letter),
        }))
    }

    pub async fn dequeue(&mut self, id: i64) -> StoreResult<()> {
        sqlx::query("DELETE FROM outbox WHERE id = ?").bind(id).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn clear_lane(&mut self, lane: &Lane) -> StoreResult<()> {
        let (db, platform) = self.parts();
        let query = sqlx::query("DELETE FROM outbox WHERE platform = ? AND lane = ?");
        query.bind(platform).bind(to_json(lane)?).execute(db).await?;
        Ok(())
    }

    /// The lanes that have letters, each with the id of its first, oldest first.
    pub async fn busy_lanes(&mut self) -> StoreResult<Vec<(Lane, i64)>> {
        let (db, platform) = self.parts();
        let query = "SELECT lane, min(id) FROM outbox WHERE platform = ? GROUP BY lane ORDER BY 2";
        let rows: Vec<(String, i64)> = sqlx::query_as(query).bind(platform).fetch_all(db).await?;
        Ok(rows.iter().filter_map(|(lane, first)| Some((from_json(lane)?, *first))).collect())
    }
}
