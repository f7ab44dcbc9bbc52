//! When each game is due, how far it has been read, and when the arbiter was away.

use crate::store::{StoreResult, Tx};
use game::GameId;
use game::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub id: i64,
    pub began: Time,
    pub ended: Time,
    /// The outage ended with a start from a backup, so the games may have gone on during it.
    pub restored: bool,
}

/// Counts for the host's metrics.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census {
    pub live_games: i64,
    pub overdue_games: i64,
    pub games_set_aside: i64,
    pub letters_waiting: i64,
}

impl Tx {
    /// The games that are due by then, and after them those that are unread: nearest first.
    pub async fn games_due(&mut self, by: Time, most: u32) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT game AS "game!" FROM (SELECT game FROM timers WHERE platform = ?1 AND due <= ?2 ORDER BY due LIMIT ?3)
               UNION ALL
               SELECT game FROM (SELECT game FROM timers WHERE platform = ?1 AND unread ORDER BY due LIMIT ?3)"#,
            self.platform,
            by.millis(),
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }

    pub async fn next_due(&mut self, after: Time) -> StoreResult<Time> {
        let query = sqlx::query_scalar!(
            "SELECT due FROM timers WHERE platform = ? AND due > ? ORDER BY due LIMIT 1",
            self.platform,
            after.millis()
        );
        Ok(query.fetch_optional(self.read()?).await?.map_or(Time::MAX, Time::from_millis))
    }

    pub async fn mark_all_unread(&mut self) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE timers SET unread = 1 WHERE platform = ? AND NOT unread",
            self.platform
        );
        self.execute(query).await
    }

    /// Marks as unread the games that were last read before `time`. Returns the time up to which
    /// every game has been read.
    pub async fn mark_unread_since(&mut self, time: Time) -> StoreResult<Time> {
        let query = sqlx::query!(
            "UPDATE timers SET unread = 1 WHERE platform = ? AND read_to < ? AND NOT unread",
            self.platform,
            time.millis()
        );
        self.execute(query).await?;
        let query = sqlx::query_scalar!(
            "SELECT read_to FROM timers WHERE platform = ? ORDER BY read_to LIMIT 1",
            self.platform
        );
        Ok(query.fetch_optional(self.read()?).await?.map_or(Time::MAX, Time::from_millis))
    }

    pub async fn is_unread(&mut self, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query_scalar!("SELECT unread FROM timers WHERE game = ?", game.0);
        Ok(query.fetch_optional(self.read()?).await? == Some(1))
    }

    /// Everything that was sent to a game before that time has been handled.
    pub async fn mark_read(&mut self, game: GameId, to: Time) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE timers SET unread = 0, read_to = max(read_to, ?) WHERE game = ?",
            to.millis(),
            game.0
        );
        self.execute(query).await
    }

    pub async fn add_outage(
        &mut self,
        began: Time,
        ended: Time,
        restored: bool,
    ) -> StoreResult<Outage> {
        let query = sqlx::query_scalar!(
            "INSERT INTO outages (platform, began, ended, restored) VALUES (?, ?, ?, ?) RETURNING id",
            self.platform,
            began.millis(),
            ended.millis(),
            restored
        );
        let id = query.fetch_one(self.write().await?).await?;
        Ok(Outage { id, began, ended, restored })
    }

    pub async fn outages(&mut self) -> StoreResult<Vec<Outage>> {
        let query = sqlx::query_as!(
            Outage,
            r#"SELECT id, began, ended, restored AS "restored: bool" FROM outages
               WHERE platform = ? ORDER BY id"#,
            self.platform
        );
        Ok(query.fetch_all(self.read()?).await?)
    }

    /// Keeps the last outage, so that no id is used twice.
    pub async fn prune_outages(&mut self, before: Time) -> StoreResult<()> {
        let query = sqlx::query!(
            "DELETE FROM outages WHERE platform = ? AND ended < ? AND id < (SELECT max(id) FROM outages)",
            self.platform,
            before.millis()
        );
        self.execute(query).await
    }

    pub async fn census(&mut self, overdue_at: Time) -> StoreResult<Census> {
        let query = sqlx::query_as!(
            Census,
            r#"SELECT (SELECT count(*) FROM timers WHERE platform = ?1) AS "live_games!",
                 (SELECT count(*) FROM timers WHERE platform = ?1 AND due < ?2) AS "overdue_games!",
                 (SELECT count(*) FROM games WHERE platform = ?1 AND set_aside NOT NULL) AS "games_set_aside!",
                 (SELECT count(*) FROM outbox WHERE platform = ?1) AS "letters_waiting!""#,
            self.platform,
            overdue_at.millis()
        );
        Ok(query.fetch_one(self.read()?).await?)
    }
}
