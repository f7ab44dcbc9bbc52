//! Referee calls, waiting lists and the seats that those waiting have been offered.

pub mod ratings;
pub mod tournaments;

use super::{StoreResult, Tx};
use game::club::Call;
use game::{GameId, PersonId, RuleSet};
use rules::Seat;
use talk::identity::ServerId;

impl Tx {
    pub async fn add_call(&mut self, call: &Call) -> StoreResult<()> {
        let person = call.person.map(|person| person.0);
        let query = sqlx::query!(
            "INSERT INTO calls (game, person, at, reason) VALUES (?, ?, ?, ?)",
            call.game.0,
            person,
            call.at.millis(),
            call.reason
        );
        self.execute(query).await
    }

    /// A server's oldest open calls, and how many it has in all.
    pub async fn calls(&mut self, server: &ServerId, most: u32) -> StoreResult<(Vec<Call>, usize)> {
        let query = sqlx::query!(
            r#"SELECT game, person, at, reason, count(*) OVER () AS "total!: u32"
               FROM calls CROSS JOIN games ON games.id = game
               WHERE platform = ? AND server = ? ORDER BY calls.id LIMIT ?"#,
            self.platform,
            server.0,
            most
        );
        let rows = query.fetch_all(self.read()?).await?;
        let total = rows.first().map_or(0, |row| row.total as usize);
        let calls = rows.into_iter().map(|row| Call {
            game: GameId(row.game),
            person: row.person.map(PersonId),
            at: row.at.into(),
            reason: row.reason,
        });
        Ok((calls.collect(), total))
    }

    pub async fn callers(&mut self, game: GameId) -> StoreResult<Vec<PersonId>> {
        let query = sqlx::query_scalar!(
            "SELECT DISTINCT person FROM calls WHERE game = ? ORDER BY person",
            game.0
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().flatten().map(PersonId).collect())
    }

    /// Closes the calls that people made in a game.
    pub async fn close_calls(&mut self, game: GameId) -> StoreResult<()> {
        let query = sqlx::query!("DELETE FROM calls WHERE game = ? AND person NOT NULL", game.0);
        self.execute(query).await
    }

    /// Closes the call that the arbiter itself made, if there is one.
    pub async fn withdraw_own_call(&mut self, game: GameId) -> StoreResult<()> {
        let query = sqlx::query!("DELETE FROM calls WHERE game = ? AND +person IS NULL", game.0);
        self.execute(query).await
    }

    /// A waiting list, from the front.
    pub async fn waiting(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> StoreResult<Vec<PersonId>> {
        let query = sqlx::query_scalar!(
            "SELECT person FROM waiting WHERE platform = ? AND server = ? AND rules = ? ORDER BY id",
            self.platform,
            server.0,
            rules.name()
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(PersonId).collect())
    }

    pub async fn join_waiting(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        person: PersonId,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "INSERT INTO waiting (platform, server, rules, person) VALUES (?, ?, ?, ?)",
            self.platform,
            server.0,
            rules.name(),
            person.0
        );
        self.execute(query).await
    }

    pub async fn leave_waiting(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        person: PersonId,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "DELETE FROM waiting WHERE server = ? AND rules = ? AND person = ?",
            server.0,
            rules.name(),
            person.0
        );
        self.execute(query).await
    }

    /// The servers on whose lists a person waits.
    pub async fn waits_on(&mut self, person: PersonId) -> StoreResult<Vec<ServerId>> {
        let query =
            sqlx::query_scalar!("SELECT DISTINCT server FROM waiting WHERE person = ?", person.0);
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(ServerId).collect())
    }

    /// Notes that someone is being offered a seat, and returns whether that is the first time.
    pub async fn note_offer(
        &mut self,
        game: GameId,
        seat: Seat,
        person: PersonId,
    ) -> StoreResult<bool> {
        let query = sqlx::query!(
            "INSERT OR IGNORE INTO offers VALUES (?, ?, ?)",
            game.0,
            seat.to_string(),
            person.0
        );
        Ok(query.execute(self.write().await?).await?.rows_affected() > 0)
    }
}
