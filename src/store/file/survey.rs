//! Going through a whole database, for `arbiter check` and `arbiter export`. It may be an earlier
//! release's, which has not been brought up to date.

use futures::TryStreamExt;
use serde::de::DeserializeOwned;

use super::migrations::version;
use crate::store::club::tournaments;
use crate::store::error::from_json;
use crate::store::messages::outbox;
use crate::store::{SeenMove, Store, StoreError, StoreResult, messages};
use game::club::tournament::Tournament;
use game::club::{LedgerLine, Standing};
use game::time::Time;
use game::{GameId, RuleSet, Vacations};
use talk::wording::{Lane, Letter, Text};

impl Store {
    pub async fn all_games(&self) -> StoreResult<Vec<GameId>> {
        let mut tx = self.begin("").await?;
        let query = sqlx::query_scalar!("SELECT id FROM games WHERE excused >= 0 ORDER BY id");
        Ok(query.fetch_all(tx.read()?).await?.into_iter().map(GameId).collect())
    }

    /// An error for each stored value that can't be read, other than games' states and rounds.
    /// `Held` is the type of a held message.
    pub async fn unreadable_rows<Held: DeserializeOwned>(&self) -> StoreResult<Vec<StoreError>> {
        let (mut tx, mut errors) = (self.begin("").await?, Vec::new());
        let (key, sqlite) = (tx.key_if_any(), tx.read()?);
        macro_rules! survey {
            ($($table:literal, $stored:ty, $sql:literal;)+) => {$({
                let mut rows = sqlx::query!($sql).fetch(&mut *sqlite);
                while let Some(row) = rows.try_next().await? {
                    errors.extend(from_json::<$stored>(&row.json, $table, row.id).err());
                }
            })+};
        }
        survey! {
            "people", Vacations, r#"SELECT id, vacations AS "json!" FROM people WHERE vacations NOT NULL"#;
            "log", Text, "SELECT id, text AS json FROM log";
            "seen", SeenMove, r#"SELECT id, move AS "json!" FROM seen WHERE move NOT NULL"#;
            "held", Held, "SELECT id, inbound AS json FROM held WHERE inbound != ''";
            "outbox", Lane, "SELECT id, lane AS json FROM outbox";
            "outbox", Letter, "SELECT id, letter AS json FROM outbox WHERE letter != ''";
            "ledger", Option<LedgerLine>, "SELECT id, entry AS json FROM ledger";
            "bookmarks", Time, r#"SELECT quote(key) AS "id!: String", value AS json FROM bookmarks
                                  WHERE key IN ('alive', 'seen from')"#;
        }
        if let Some(key) = key {
            let query = sqlx::query!("SELECT id, lane, sealed FROM outbox WHERE letter = ''");
            for row in query.fetch_all(&mut *sqlite).await? {
                let open = |it: Vec<u8>| key.open::<Letter>(&it, &outbox::label(&row.lane));
                let is_sound = row.sealed.and_then(open).is_some();
                errors.extend((!is_sound).then(|| StoreError::unreadable("outbox", row.id)));
            }
            let query = sqlx::query!("SELECT id, game, sealed FROM held WHERE inbound = ''");
            for row in query.fetch_all(&mut *sqlite).await? {
                let open = |it: Vec<u8>| key.open::<Held>(&it, &messages::label(GameId(row.game)));
                let is_sound = row.sealed.and_then(open).is_some();
                errors.extend((!is_sound).then(|| StoreError::unreadable("held", row.id)));
            }
        }
        let stuck = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE stage != 'over' AND (id NOT IN (SELECT game FROM timers)
               OR server != '' AND id NOT IN (SELECT game FROM rooms WHERE room = 'main'))"#
        );
        for game in stuck.fetch_all(&mut *sqlite).await? {
            let why = "its row in the table timers or rooms is missing".to_owned();
            errors.push(StoreError::DamagedGame { game: GameId(game), why });
        }
        let unseated = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE stage != 'over' AND instr(state, '"holder":{"player"')
               AND server != '' AND id NOT IN (SELECT game FROM members WHERE seated)"#
        );
        for game in unseated.fetch_all(&mut *sqlite).await? {
            let why = "its rows in the table members are missing".to_owned();
            errors.push(StoreError::DamagedGame { game: GameId(game), why });
        }
        macro_rules! check_rules {
            ($table:literal, $sql:literal) => {
                for row in sqlx::query!($sql).fetch_all(&mut *sqlite).await? {
                    if RuleSet::ALL.iter().all(|rules| rules.name() != row.rules) {
                        errors.push(StoreError::unreadable($table, row.id));
                    }
                }
            };
        }
        check_rules!("waiting", "SELECT id, rules FROM waiting");
        check_rules!("ledger", "SELECT id, rules FROM ledger");
        if version(&mut *sqlite).await? >= 2 {
            check_rules!("rating_lists", r#"SELECT id AS "id!", rules FROM rating_lists"#);
            let unlisted = sqlx::query_scalar!(
                "SELECT DISTINCT person FROM standings JOIN people ON people.id = person
                 WHERE user NOT NULL AND NOT EXISTS (SELECT 1 FROM ledger WHERE stale)
                 AND NOT EXISTS (SELECT 1 FROM leaders WHERE (leaders.person, leaders.list) = (standings.person, standings.list))"
            );
            let unlisted = unlisted.fetch_all(&mut *sqlite).await?;
            errors.extend(
                unlisted.into_iter().map(|person| StoreError::unreadable("leaders", person)),
            );
            survey! {
                "standings", Standing, "SELECT line AS id, standing AS json FROM standings";
                "leaders", Standing, "SELECT person AS id, standing AS json FROM leaders";
            }
        }
        if version(&mut *sqlite).await? >= tournaments::FIRST_VERSION {
            check_rules!("tournaments", "SELECT id, rules FROM tournaments");
            survey! { "tournaments", Tournament, "SELECT id, state AS json FROM tournaments"; }
        }
        Ok(errors)
    }
}
