//! Referee calls, waiting lists and the ratings ledger.

use super::{StoreResult, Tx, from_json, to_json};
use crate::club::{Call, LedgerLine};
use crate::game::{GameId, PersonId, RuleSet};
use crate::identity::ServerId;

impl Tx {
    pub async fn add_call(&mut self, call: &Call) -> StoreResult<()> {
        sqlx::query("INSERT INTO calls (game, person, at, reason) VALUES (?, ?, ?, ?)")
            .bind(call.game.0)
            .bind(call.person.map(|person| person.0))
            .bind(call.at.millis())
            .bind(&call.reason)
            .execute(self.parts().0)
            .await?;
        Ok(())
    }

    /// A server's open calls, the oldest first.
    pub async fn calls(&mut self, server: &ServerId) -> StoreResult<Vec<Call>> {
        type Row = (i64, Option<i64>, i64, Option<String>);
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT game, person, at, reason FROM calls CROSS JOIN games ON games.id = game
             WHERE platform = ? AND server = ? ORDER BY calls.id",
        );
        let rows: Vec<Row> = query.bind(platform).bind(&server.0).fetch_all(db).await?;
        let call = |(game, person, at, reason): Row| Call {
            game: GameId(game),
            person: person.map(PersonId),
            at: at.into(),
            reason,
        };
        Ok(rows.into_iter().map(call).collect())
    }

    /// Closes the calls that people made in a game, and gives who made them.
    pub async fn close_calls(&mut self, game: GameId) -> StoreResult<Vec<PersonId>> {
        let query = sqlx::query_scalar(
            "DELETE FROM calls WHERE game = ? AND person IS NOT NULL RETURNING person",
        );
        let callers: Vec<i64> = query.bind(game.0).fetch_all(self.parts().0).await?;
        Ok(callers.into_iter().map(PersonId).collect())
    }

    /// Closes the call that the arbiter itself made, if there is one.
    pub async fn withdraw_own_call(&mut self, game: GameId) -> StoreResult<()> {
        let query = sqlx::query("DELETE FROM calls WHERE game = ? AND person IS NULL");
        query.bind(game.0).execute(self.parts().0).await?;
        Ok(())
    }

    /// A waiting list, from the front.
    pub async fn waiting(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> StoreResult<Vec<PersonId>> {
        let (db, platform) = self.parts();
        let query = "SELECT person FROM waiting WHERE platform = ? AND server = ? AND rules = ? ORDER BY id";
        let query = sqlx::query_scalar(query).bind(platform).bind(&server.0).bind(rules.name());
        Ok(query.fetch_all(db).await?.into_iter().map(PersonId).collect())
    }

    /// Puts a person at the back of a waiting list, or takes them off it. Says whether it changed.
    pub async fn set_waiting(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        person: PersonId,
        waits: bool,
    ) -> StoreResult<bool> {
        let (db, platform) = self.parts();
        let query = sqlx::query(match waits {
            true => {
                "INSERT OR IGNORE INTO waiting (platform, server, rules, person) VALUES (?, ?, ?, ?)"
            }
            false => {
                "DELETE FROM waiting WHERE platform = ? AND server = ? AND rules = ? AND person = ?"
            }
        });
        let query = query.bind(platform).bind(&server.0).bind(rules.name()).bind(person.0);
        Ok(query.execute(db).await?.rows_affected() > 0)
    }

    /// The servers on whose lists a person waits.
    pub async fn waits_on(&mut self, person: PersonId) -> StoreResult<Vec<ServerId>> {
        let query = sqlx::query_scalar("SELECT DISTINCT server FROM waiting WHERE person = ?");
        Ok(query
            .bind(person.0)
            .fetch_all(self.parts().0)
            .await?
            .into_iter()
            .map(ServerId)
            .collect())
    }

    pub async fn ledger(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> StoreResult<Vec<LedgerLine>> {
        let (db, platform) = self.parts();
        let query =
            "SELECT entry FROM ledger WHERE platform = ? AND server = ? AND rules = ? ORDER BY id";
        let query = sqlx::query_scalar(query).bind(platform).bind(&server.0).bind(rules.name());
        let rows: Vec<String> = query.fetch_all(db).await?;
        Ok(rows.iter().filter_map(|json| from_json(json)).collect())
    }

    pub async fn add_to_ledger(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        game: Option<GameId>,
        entry: &LedgerLine,
    ) -> StoreResult<()> {
        let (db, platform) = self.parts();
        let query =
            "INSERT INTO ledger (platform, server, rules, game, entry) VALUES (?, ?, ?, ?, ?)";
        let query = sqlx::query(query).bind(platform).bind(&server.0).bind(rules.name());
        query.bind(game.map(|game| game.0)).bind(to_json(entry)?).execute(db).await?;
        Ok(())
    }

    pub async fn strike_from_ledger(&mut self, game: GameId) -> StoreResult<()> {
        sqlx::query("DELETE FROM ledger WHERE game = ?")
            .bind(game.0)
            .execute(self.parts().0)
            .await?;
        Ok(())
    }
}
