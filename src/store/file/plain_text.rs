//! Earlier releases stored secret moves in plain text, which the backup that is made before
//! upgrading from one mustn't show.
//!
//! The secrets are taken out of that copy, and the SQL that puts them back is sealed in its mark as a
//! backup. This release runs that SQL. The earlier one can still start from the copy: it deletes the
//! mark, and tells the players that no move stands.
//!
//! These queries are for the old tables, so they can't be checked against today's.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sqlx::{AssertSqlSafe, Connection as _, SqliteConnection};

use super::key::{Key, MESSAGE_BYTES};
use super::migrations::version;
use super::sealing::{FIRST_VERSION, PROOF};
use crate::store::StoreResult;

const SQL_THAT_PUTS_BACK: &str = r#"
    SELECT platform, group_concat(statement, ';') FROM (
      SELECT platform, format('UPDATE games SET state = json_set(state, %Q, json(%Q)) WHERE id = %d',
                              field, state -> field, id) AS statement
        FROM games, (SELECT '$.pending' AS field UNION SELECT '$.questions')
        WHERE stage = 'playing' AND json_valid(state) AND state -> field NOT NULL
      UNION ALL
      SELECT platform, format('INSERT INTO outbox (id, platform, lane, created, letter) VALUES (%d, %Q, %Q, %d, %Q)',
                              id, platform, lane, created, letter)
        FROM outbox WHERE instr(lane, '{"person":')
      UNION ALL
      SELECT platform, format('INSERT INTO held VALUES (%d, %d, %d, %Q)', held.id, game, person, inbound)
        FROM held JOIN games ON games.id = game
      UNION ALL
      SELECT platform, format('INSERT INTO bookmarks VALUES (%Q, %Q, %Q)', platform, key, value)
        FROM bookmarks WHERE key = 'platform/waiting posts'
    ) GROUP BY platform"#;

const TAKE_OUT: &str = r#"
    UPDATE games SET state = json_set(json_remove(state, '$.questions'), '$.pending', json_object())
      WHERE stage = 'playing' AND json_valid(state);
    DELETE FROM outbox WHERE instr(lane, '{"person":');
    DELETE FROM held;
    DELETE FROM bookmarks WHERE key = 'platform/waiting posts';
    VACUUM"#;

pub(super) async fn take_out(copy: &mut SqliteConnection, key: &Key) -> StoreResult<()> {
    if version(copy).await? >= FIRST_VERSION {
        return Ok(());
    }
    let scripts = sqlx::query_as::<_, (String, String)>(SQL_THAT_PUTS_BACK);
    for (platform, script) in scripts.fetch_all(&mut *copy).await? {
        let sealed = BASE64_STANDARD.encode(key.seal(&script, PROOF, MESSAGE_BYTES));
        let mark = sqlx::query("REPLACE INTO bookmarks VALUES (?, 'backup', ?)");
        mark.bind(platform).bind(sealed).execute(&mut *copy).await?;
    }
    sqlx::raw_sql(TAKE_OUT).execute(copy).await?;
    Ok(())
}

/// What [`take_out`] sealed, if this is such a copy.
pub(super) async fn sealed(sqlite: &mut SqliteConnection) -> StoreResult<Vec<Vec<u8>>> {
    let marks = sqlx::query_scalar::<_, String>(
        "SELECT value FROM bookmarks WHERE key = 'backup' AND value != ''",
    );
    let decode = |mark: String| BASE64_STANDARD.decode(&mark).unwrap_or_else(|_| mark.into_bytes());
    Ok(marks.fetch_all(sqlite).await?.into_iter().map(decode).collect())
}

/// The key has been tested by now, so it fails to fit only if the host has given the secrets up.
pub(super) async fn put_back(sqlite: &mut SqliteConnection, key: &Key) -> StoreResult<()> {
    let mut tx = sqlite.begin().await?;
    for sealed in sealed(&mut tx).await? {
        match key.open::<String>(&sealed, PROOF) {
            Some(script) => _ = sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut *tx).await?,
            None => tracing::warn!("going on without the backup's pending moves"),
        }
    }
    sqlx::query("UPDATE bookmarks SET value = '' WHERE key = 'backup'").execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}
