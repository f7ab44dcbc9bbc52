//! The outbox: letters that have yet to be sent.

use crate::store::error::{from_json, read_json, to_json};
use crate::store::file::key::MESSAGE_BYTES;
use crate::store::{StoreError, StoreResult, Tx};
use game::time::Time;
use talk::wording::{Envelope, Lane, Letter};

pub struct Queued {
    pub id: i64,
    pub created: Time,
    /// An error if its row can't be read.
    pub letter: StoreResult<Letter>,
}

/// The label that a letter is sealed under. `lane` is in JSON.
pub(in crate::store) fn label(lane: &str) -> String {
    format!("letter {lane}")
}

impl Tx {
    /// Puts a letter in the outbox, and returns its id. A letter to a person is sealed.
    pub async fn enqueue(&mut self, envelope: &Envelope, now: Time) -> StoreResult<i64> {
        let (lane, mut letter) = (to_json(envelope.lane()), to_json(envelope.contents()));
        let sealed = match envelope.lane().destination() {
            Lane::Person(_) => {
                let plain = std::mem::take(&mut letter);
                Some(self.key()?.seal_json(plain, &label(&lane), MESSAGE_BYTES))
            }
            _ => None,
        };
        let query = sqlx::query_scalar!(
            "INSERT INTO outbox (platform, lane, created, letter, sealed) VALUES (?, ?, ?, ?, ?)
             RETURNING id",
            self.platform,
            lane,
            now.millis(),
            letter,
            sealed
        );
        Ok(query.fetch_one(self.write().await?).await?)
    }

    pub async fn first_in(&mut self, lane: &Lane) -> StoreResult<Option<Queued>> {
        Ok(self.letters_in(lane, 1).await?.pop())
    }

    /// The oldest first.
    pub async fn letters_in(&mut self, lane: &Lane, most: u32) -> StoreResult<Vec<Queued>> {
        let (lane, key) = (to_json(lane), self.key()?);
        let query = sqlx::query!(
            r#"SELECT id AS "id!", created, letter, sealed FROM outbox
               WHERE platform = ? AND lane = ? AND NOT set_aside ORDER BY id LIMIT ?"#,
            self.platform,
            lane,
            most
        );
        let queued = query.fetch_all(self.read()?).await?.into_iter().map(|row| {
            let letter = match row.sealed {
                Some(sealed) => key.open(&sealed, &label(&lane)),
                None => read_json(&row.letter),
            };
            let letter = letter.ok_or_else(|| StoreError::unreadable("outbox", row.id));
            Queued { id: row.id, created: row.created.into(), letter }
        });
        Ok(queued.collect())
    }

    /// For a public letter only, as this doesn't seal it.
    pub async fn rewrite_letter(&mut self, id: i64, letter: &Letter) -> StoreResult<()> {
        let query = sqlx::query!("UPDATE outbox SET letter = ? WHERE id = ?", to_json(letter), id);
        self.execute(query).await
    }

    pub async fn dequeue(&mut self, id: i64) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM outbox WHERE id = ?", id)).await
    }

    /// Keeps a letter that can't be read, and passes over it until the next start.
    pub async fn set_letter_aside(&mut self, id: i64) -> StoreResult<()> {
        self.execute(sqlx::query!("UPDATE outbox SET set_aside = 1 WHERE id = ?", id)).await
    }

    /// Restores the letters that were set aside. Returns the lanes that have letters, each with its
    /// first letter's id, oldest first.
    pub async fn reopen_outbox(&mut self) -> StoreResult<Vec<StoreResult<(Lane, i64)>>> {
        let query = sqlx::query!(
            "UPDATE outbox SET set_aside = 0 WHERE platform = ? AND set_aside",
            self.platform
        );
        self.execute(query).await?;
        let query = sqlx::query!(
            r#"SELECT lane AS "lane!", min(id) AS "id!: i64" FROM outbox WHERE platform = ? GROUP BY lane ORDER BY 2"#,
            self.platform
        );
        let rows = query.fetch_all(self.read()?).await?;
        Ok(rows.iter().map(|row| Ok((from_json(&row.lane, "outbox", row.id)?, row.id))).collect())
    }
}
