//! The ledger of results, and the standings that follow from it.
//!
//! Each person's standing is kept after each line that they are in. So showing a rating reads one
//! row, and taking a line out means working out again only the lines that it affects.

use std::collections::BTreeMap;

use crate::store::error::{from_json, to_json};
use crate::store::{StoreResult, Tx};
use game::club::{LedgerLine, Standing};
use game::{GameId, PersonId, RuleSet};
use talk::identity::ServerId;

/// One server's ratings under one rule set.
#[derive(Debug, Clone, Copy, Default)]
pub struct RatingList {
    id: i64,
    pub players: usize,
    /// Some results have yet to be worked in.
    pub is_stale: bool,
}

/// A line whose standings have yet to be worked out.
pub struct StaleLine {
    pub id: i64,
    pub game: Option<GameId>,
    list: i64,
    entry: String,
}

impl StaleLine {
    /// `None` for a game whose line has yet to be worked out from its rounds.
    pub fn line(&self) -> StoreResult<Option<LedgerLine>> {
        from_json(&self.entry, "ledger", self.id)
    }
}

impl Tx {
    /// Adds a stale line. For a game, `line` is `None` and is filled in later, as that means
    /// reading all the game's rounds.
    pub async fn add_to_ledger(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        game: Option<GameId>,
        line: Option<&LedgerLine>,
    ) -> StoreResult<()> {
        let (platform, rules, game) = (self.platform, rules.name(), game.map(|game| game.0));
        let query = sqlx::query!(
            "INSERT OR IGNORE INTO rating_lists (platform, server, rules) VALUES (?, ?, ?)",
            platform,
            server.0,
            rules
        );
        self.execute(query).await?;
        let query = sqlx::query!(
            "INSERT INTO ledger (platform, server, rules, game, entry) VALUES (?, ?, ?, ?, ?)",
            platform,
            server.0,
            rules,
            game,
            to_json(&line)
        );
        self.execute(query).await
    }

    /// Takes a game's line out, if it has one.
    pub async fn strike_from_ledger(&mut self, game: GameId) -> StoreResult<()> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", person AS "person?", list AS "list?"
               FROM ledger LEFT JOIN standings ON line = id WHERE game = ?"#,
            game.0
        );
        let rows = query.fetch_all(self.read()?).await?;
        for row in &rows {
            if let (Some(person), Some(list)) = (row.person, row.list) {
                self.set_standing(PersonId(person), list, row.id, None).await?;
            }
        }
        self.execute(sqlx::query!("DELETE FROM ledger WHERE game = ?", game.0)).await?;
        Ok(())
    }

    pub async fn next_stale_line(&mut self, after: i64) -> StoreResult<Option<StaleLine>> {
        let query = sqlx::query!(
            r#"SELECT ledger.id AS "id!", rating_lists.id AS "list!", game, entry
               FROM ledger INDEXED BY stale_lines CROSS JOIN rating_lists USING (platform, server, rules)
               WHERE platform = ? AND stale AND ledger.id > ? ORDER BY ledger.id LIMIT 1"#,
            self.platform,
            after
        );
        let row = query.fetch_optional(self.read()?).await?;
        Ok(row.map(|row| StaleLine {
            id: row.id,
            game: row.game.map(GameId),
            list: row.list,
            entry: row.entry,
        }))
    }

    /// Works out the standings after a line. Where one changes, that person's next line goes stale.
    pub async fn rate_line(&mut self, stale: &StaleLine, line: &LedgerLine) -> StoreResult<()> {
        let (mut standings, mut stored) = (BTreeMap::new(), BTreeMap::new());
        for person in line.people() {
            let query =
                sqlx::query!(
                "SELECT line, standing FROM standings WHERE person = ? AND list = ? AND line <= ?
                 ORDER BY line DESC LIMIT 2", person.0, stale.list, stale.id);
            for row in query.fetch_all(self.read()?).await? {
                let standing: Standing = from_json(&row.standing, "standings", row.line)?;
                let found = if row.line == stale.id { &mut stored } else { &mut standings };
                found.entry(person).or_insert(standing);
            }
        }
        line.apply(&mut standings);
        for (person, standing) in standings {
            if stored.get(&person) != Some(&standing) {
                self.set_standing(person, stale.list, stale.id, Some(standing)).await?;
            }
        }
        let query = sqlx::query!(
            "UPDATE ledger SET stale = 0, entry = iif(entry = 'null', ?, entry) WHERE id = ?",
            to_json(line),
            stale.id
        );
        self.execute(query).await?;
        Ok(())
    }

    async fn set_standing(
        &mut self,
        PersonId(person): PersonId,
        list: i64,
        line: i64,
        standing: Option<Standing>,
    ) -> StoreResult<()> {
        match standing {
            Some(it) => {
                self.execute(sqlx::query!(
                    "REPLACE INTO standings VALUES (?, ?, ?, ?)",
                    person,
                    list,
                    line,
                    to_json(&it)
                ))
                .await?
            }
            None => {
                self.execute(sqlx::query!(
                    "DELETE FROM standings WHERE person = ? AND list = ? AND line = ?",
                    person,
                    list,
                    line
                ))
                .await?
            }
        }
        let query = sqlx::query!(
            "UPDATE ledger SET stale = 1
             WHERE id = (SELECT min(line) FROM standings WHERE person = ? AND list = ? AND line > ?)",
            person,
            list,
            line
        );
        self.execute(query).await?;
        let query = sqlx::query!("DELETE FROM leaders WHERE person = ? AND list = ?", person, list);
        self.execute(query).await?;
        let query = sqlx::query!(
            "INSERT INTO leaders SELECT person, list, standing ->> 'rating', standing ->> 'wins', standing
             FROM standings JOIN people ON id = person WHERE person = ? AND list = ? AND user NOT NULL
             ORDER BY line DESC LIMIT 1",
            person,
            list
        );
        self.execute(query).await
    }

    /// Fails if the list is held up by a line that can't be read, as its ratings would be wrong.
    pub async fn rating_list(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> StoreResult<RatingList> {
        let query = sqlx::query!(
            r#"SELECT list.id AS "id!", players, ledger.id AS "line?", entry AS "entry?"
               FROM rating_lists AS list LEFT JOIN ledger INDEXED BY stale_lines_by_list
                 ON (ledger.platform, ledger.server, ledger.rules) = (list.platform, list.server, list.rules) AND stale
               WHERE list.platform = ? AND list.server = ? AND list.rules = ? LIMIT 1"#,
            self.platform,
            server.0,
            rules.name()
        );
        let Some(row) = query.fetch_optional(self.read()?).await? else {
            return Ok(RatingList::default());
        };
        if let (Some(line), Some(entry)) = (row.line, &row.entry) {
            from_json::<Option<LedgerLine>>(entry, "ledger", line)?;
        }
        Ok(RatingList { id: row.id, players: row.players as usize, is_stale: row.line.is_some() })
    }

    pub async fn standing(
        &mut self,
        list: RatingList,
        person: PersonId,
    ) -> StoreResult<Option<Standing>> {
        let query = sqlx::query_scalar!(
            "SELECT standing FROM leaders WHERE person = ? AND list = ?",
            person.0,
            list.id
        );
        let json = query.fetch_optional(self.read()?).await?;
        json.map(|json| from_json(&json, "leaders", person.0)).transpose()
    }

    /// The strongest first.
    pub async fn leaders(
        &mut self,
        list: RatingList,
        most: u32,
    ) -> StoreResult<Vec<(PersonId, Standing)>> {
        let query = sqlx::query!(
            "SELECT person, standing FROM leaders WHERE list = ?
             ORDER BY rating DESC, wins DESC, person LIMIT ?",
            list.id,
            most
        );
        let rows = query.fetch_all(self.read()?).await?;
        rows.iter()
            .map(|row| Ok((PersonId(row.person), from_json(&row.standing, "leaders", row.person)?)))
            .collect()
    }
}
