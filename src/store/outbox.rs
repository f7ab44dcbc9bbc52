use super::error::{from_json, read_json, to_json};
use super::key::MESSAGE_BYTES;
use super::transaction::change;
use super::{StoreError, StoreResult, Tx};
use crate::time::Time;
use crate::wording::{Envelope, Lane, Letter};

pub struct Queued {
    pub id: i64,
    pub created: Time,
    /// An error if its row can't be read.
    pub letter: StoreResult<Letter>,
}

/// What a letter is sealed as. `lane` is in JSON.
pub(super) fn label(lane: &str) -> String {
    format!("letter {lane}")
}

impl Tx {
    /// Commits, with these letters in the outbox. Gives each one back with its id.
    pub async fn commit_with(
        mut self,
        letters: Vec<Envelope>,
        now: Time,
    ) -> StoreResult<Vec<(Envelope, i64)>> {
        for envelope in &letters {
            let (lane, mut letter) = (to_json(envelope.lane()), to_json(envelope.contents()));
            let sealed = match envelope.lane().destination() {
                Lane::Person(_) => {
                    let plain = std::mem::take(&mut letter);
                    Some(self.key()?.seal_json(plain, &label(&lane), MESSAGE_BYTES))
                }
                _ => None,
            };
            change!(
                self,
                "INSERT INTO outbox (platform, lane, created, letter, sealed) VALUES (?, ?, ?, ?, ?)",
                self.platform,
                lane,
                now.millis(),
                letter,
                sealed
            );
        }
        let first = self.commit().await? + 1 - letters.len() as i64;
        Ok(letters.into_iter().zip(first..).collect())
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
        let queued = query.fetch_all(self.read().await?).await?.into_iter().map(|row| {
            let letter = match row.sealed {
                Some(sealed) => key.open(&sealed, &label(&lane)),
                None => read_json(&row.letter),
            };
            let letter = letter.ok_or_else(|| StoreError::unreadable("outbox", row.id));
            Queued { id: row.id, created: row.created.into(), letter }
        });
        Ok(queued.collect())
    }

    /// For a public letter only.
    pub fn rewrite_letter(&mut self, id: i64, letter: &Letter) {
        change!(self, "UPDATE outbox SET letter = ? WHERE id = ?", to_json(letter), id);
    }

    pub fn dequeue(&mut self, id: i64) {
        change!(self, "DELETE FROM outbox WHERE id = ?", id);
    }

    /// Keeps a letter that can't be read, and passes over it until the next start.
    pub fn set_letter_aside(&mut self, id: i64) {
        change!(self, "UPDATE outbox SET set_aside = 1 WHERE id = ?", id);
    }

    /// The lanes that have letters, each with the id of its first, oldest first.
    pub async fn reopen_outbox(&mut self) -> StoreResult<Vec<StoreResult<(Lane, i64)>>> {
        change!(
            self,
            "UPDATE outbox SET set_aside = 0 WHERE platform = ? AND set_aside",
            self.platform
        );
        let query = sqlx::query!(
            r#"SELECT lane AS "lane!", min(id) AS "id!: i64" FROM outbox WHERE platform = ? GROUP BY lane ORDER BY 2"#,
            self.platform
        );
        let rows = query.fetch_all(self.read().await?).await?;
        Ok(rows.iter().map(|row| Ok((from_json(&row.lane, "outbox", row.id)?, row.id))).collect())
    }
}
