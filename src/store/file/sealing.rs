//! Tying a database to its key: at the first start, after an upgrade, and after the key is lost.

use std::path::Path;

use super::key::{Key, Keying, MESSAGE_BYTES};
use super::migrations::version;
use super::plain_text;
use crate::store::messages::{bookmarks, outbox};
use crate::store::{Store, StoreError, StoreResult, Tx, games, messages};
use game::GameId;

/// The first version of the database that has sealed values.
pub(in crate::store) const FIRST_VERSION: i64 = 10;
pub(super) const PROOF: &str = "proof";

impl Store {
    /// A sealed value with which to test a key, or `None` if the database has no key yet.
    async fn proof(&self) -> StoreResult<Option<Vec<u8>>> {
        let mut tx = self.begin("").await?;
        let sqlite = tx.read()?;
        Ok(match version(sqlite).await? {
            0 => None,
            FIRST_VERSION.. => {
                sqlx::query_scalar!("SELECT proof FROM seal").fetch_optional(sqlite).await?
            }
            _ => plain_text::sealed(sqlite).await?.pop(),
        })
    }

    /// The key that opens this database, or `None` if nothing has been sealed yet. Changes nothing.
    pub(in crate::store) async fn fitting_key(
        &self,
        path: &Path,
        keying: &Keying,
    ) -> StoreResult<Option<Key>> {
        let found = keying.find(path)?;
        let Some(proof) = self.proof().await? else { return Ok(None) };
        let (database, source) = (path.into(), keying.source(path));
        match found {
            Some(key) if key.open::<Option<String>>(&proof, PROOF).is_some() => Ok(Some(key)),
            Some(_) => Err(StoreError::WrongKey { database, place: source }),
            None => Err(StoreError::NoKey { database, place: source }),
        }
    }

    /// Gives a read-only store its key. Returns `false` if nothing has been sealed yet.
    pub async fn unlock(&self, path: &Path, keying: &Keying) -> StoreResult<bool> {
        let Some(key) = self.fitting_key(path, keying).await? else { return Ok(false) };
        if version(self.begin("").await?.read()?).await? < FIRST_VERSION {
            return Ok(false);
        }
        self.set_key(key).await;
        Ok(true)
    }

    /// Makes `key` the database's key. Anything that was sealed under another key is discarded.
    pub(in crate::store) async fn adopt(&self, key: Key) -> StoreResult<()> {
        let (proof, earlier) = (key.seal(&(), PROOF, 1), self.proof().await?);
        let is_known = earlier.as_ref().is_some_and(|it| key.open::<()>(it, PROOF).is_some());
        self.set_key(key).await;
        if !is_known {
            let mut tx = self.begin("").await?;
            match earlier {
                Some(_) => tx.give_up_secrets().await?,
                None => tx.upgrade_plain_text().await?,
            }
            tx.execute(sqlx::query!("DELETE FROM seal")).await?;
            tx.execute(sqlx::query!("INSERT INTO seal VALUES (?, 0)", proof)).await?;
            tx.commit().await?;
        }
        self.vacuum_once().await
    }

    /// Vacuums the file, once. Deleting a row leaves copies wherever SQLite has moved it in the
    /// past.
    async fn vacuum_once(&self) -> StoreResult<()> {
        let mut tx = self.begin("").await?;
        let is_wiped = sqlx::query_scalar!("SELECT is_wiped FROM seal");
        if is_wiped.fetch_one(tx.read()?).await? == 0 {
            sqlx::raw_sql("VACUUM").execute(tx.read()?).await?;
            tx.execute(sqlx::query!("UPDATE seal SET is_wiped = 1")).await?;
        }
        tx.commit().await?;
        self.truncate_wal().await
    }
}

impl Tx {
    async fn give_up_secrets(&mut self) -> StoreResult<()> {
        tracing::warn!(
            "going on without the old key. The open rounds' messages will be read again"
        );
        self.execute(sqlx::query!("UPDATE secrets SET sealed = x''")).await?;
        self.execute(sqlx::query!("DELETE FROM outbox WHERE sealed NOT NULL")).await?;
        // Held messages were never judged, so mark them unseen, to count when they are read again.
        let query = sqlx::query!(
            "DELETE FROM seen WHERE (platform, id) IN
               (SELECT platform, message FROM held JOIN games ON games.id = game)"
        );
        self.execute(query).await?;
        self.execute(sqlx::query!("DELETE FROM held")).await?;
        self.execute(sqlx::query!("DELETE FROM secret_bookmarks")).await
    }

    /// Seals what earlier releases stored in plain text. The JSON isn't parsed, so an unreadable
    /// row is kept as it was.
    async fn upgrade_plain_text(&mut self) -> StoreResult<()> {
        let key = self.key()?;
        let query = sqlx::query!(
            r#"SELECT id AS "id!", json_array_length(state, '$.table.chairs') AS "seats?: u32",
                 json_array(state -> 'pending', json(coalesce(state -> 'questions', '{}'))) AS "json!: String"
               FROM games WHERE stage = 'playing' AND json_valid(state)"#
        );
        for row in query.fetch_all(self.read()?).await? {
            let (label, block) =
                games::seal_label_and_size(GameId(row.id), row.seats.unwrap_or(1) as usize);
            let sealed = key.seal_json(row.json, &label, block);
            self.execute(sqlx::query!("INSERT INTO secrets VALUES (?, ?)", row.id, sealed)).await?;
            let query = sqlx::query!(
                "UPDATE games SET state = json_remove(state, '$.pending', '$.questions') WHERE id = ?",
                row.id
            );
            self.execute(query).await?;
        }
        let query = sqlx::query!(
            r#"SELECT id AS "id!", lane, letter FROM outbox WHERE instr(lane, '{"person":')"#
        );
        for row in query.fetch_all(self.read()?).await? {
            let sealed = key.seal_json(row.letter, &outbox::label(&row.lane), MESSAGE_BYTES);
            let query = sqlx::query!(
                "UPDATE outbox SET letter = '', sealed = ? WHERE id = ?",
                sealed,
                row.id
            );
            self.execute(query).await?;
        }
        let query = sqlx::query!(r#"SELECT id AS "id!", game, inbound FROM held"#);
        for row in query.fetch_all(self.read()?).await? {
            let label = messages::label(GameId(row.game));
            let query = sqlx::query!(
                "UPDATE held SET message = iif(json_valid(inbound), inbound ->> 'id', NULL),
                 inbound = '', sealed = ? WHERE id = ?",
                key.seal_json(row.inbound.clone(), &label, MESSAGE_BYTES),
                row.id
            );
            self.execute(query).await?;
        }
        let query = sqlx::query!(
            "DELETE FROM bookmarks WHERE key = 'platform/waiting posts' RETURNING platform, key, value"
        );
        for row in query.fetch_all(self.write().await?).await? {
            let sealed = key.seal_json(row.value, &bookmarks::label(&row.key), MESSAGE_BYTES);
            let query = sqlx::query!(
                "INSERT INTO secret_bookmarks VALUES (?, ?, ?)",
                row.platform,
                row.key,
                sealed
            );
            self.execute(query).await?;
        }
        self.clean_old_names().await
    }
}
