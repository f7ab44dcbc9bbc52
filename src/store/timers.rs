//! When each game is due, and when the arbiter was away.

use super::{StoreResult, Tx};
use crate::game::GameId;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub id: i64,
    pub began: Time,
    pub ended: Time,
    /// It ended with a start from a backup, so the games may have gone on during it.
    pub restored: bool,
}

/// How much there is, for the host's metrics.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census {
    pub live_games: i64,
    pub overdue_games: i64,
    pub games_set_aside: i64,
    pub letters_waiting: i64,
}

impl Tx {
    /// The games that are due by then, and after them those that are unread: nearest first.
    pub async fn games_to_attend(&mut self, by: Time, most: usize) -> StoreResult<Vec<GameId>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_scalar(
            "SELECT * FROM (SELECT game FROM timers WHERE platform = ?1 AND due <= ?2 ORDER BY due LIMIT ?3)
             UNION ALL
             SELECT * FROM (SELECT game FROM timers WHERE platform = ?1 AND unread ORDER BY due LIMIT ?3)",
        );
        let games = query.bind(platform).bind(by.millis()).bind(most as i64).fetch_all(db).await?;
        Ok(games.into_iter().map(GameId).collect())
    }

    pub async fn next_due(&mut self, after: Time) -> StoreResult<Option<Time>> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query_scalar("SELECT min(due) FROM timers WHERE platform = ? AND due > ?");
        let due: Option<i64> = query.bind(platform).bind(after.millis()).fetch_one(db).await?;
        Ok(due.map(Time::from_millis).filter(|&due| due < Time::MAX))
    }

    pub async fn mark_all_unread(&mut self) -> StoreResult<()> {
        let (db, platform) = self.parts();
        let query = sqlx::query("UPDATE timers SET unread = 1 WHERE platform = ? AND NOT unread");
        query.bind(platform).execute(db).await?;
        Ok(())
    }

    pub async fn is_unread(&mut self, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query("SELECT 1 FROM timers WHERE game = ? AND unread");
        Ok(query.bind(game.0).fetch_optional(self.parts().0).await?.is_some())
    }

    pub async fn mark_read(&mut self, game: GameId) -> StoreResult<()> {
        let query = sqlx::query("UPDATE timers SET unread = 0 WHERE game = ? AND unread");
        query.bind(game.0).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn add_outage(
        &mut self,
        began: Time,
        ended: Time,
        restored: bool,
    ) -> StoreResult<Outage> {
        let (db, platform) = self.parts();
        let query = "INSERT INTO outages (platform, began, ended, restored) VALUES (?, ?, ?, ?)";
        let query = sqlx::query(query).bind(platform).bind(began.millis()).bind(ended.millis());
        let id = query.bind(restored).execute(db).await?.last_insert_rowid();
        Ok(Outage { id, began, ended, restored })
    }

    pub async fn outages(&mut self) -> StoreResult<Vec<Outage>> {
        type Row = (i64, i64, i64, bool);
        let (db, platform) = self.parts();
        let query = "SELECT id, began, ended, restored FROM outages WHERE platform = ? ORDER BY id";
        let rows: Vec<Row> = sqlx::query_as(query).bind(platform).fetch_all(db).await?;
        let outage = |(id, began, ended, restored): Row| Outage {
            id,
            began: began.into(),
            ended: ended.into(),
            restored,
        };
        Ok(rows.into_iter().map(outage).collect())
    }

    /// Whether this is the first start from a backup. It says so once.
    pub async fn take_backup_mark(&mut self) -> StoreResult<bool> {
        let (db, platform) = self.parts();
        let query = sqlx::query("DELETE FROM bookmarks WHERE platform = ? AND key = 'backup'");
        Ok(query.bind(platform).execute(db).await?.rows_affected() > 0)
    }

    /// When the arbiter was last known to be reading and answering.
    pub async fn last_alive(&mut self) -> StoreResult<Option<Time>> {
        Ok(self
            .bookmark("alive")
            .await?
            .and_then(|millis| millis.parse().ok())
            .map(Time::from_millis))
    }

    pub async fn set_alive(&mut self, at: Time) -> StoreResult<()> {
        self.set_bookmark("alive", &at.millis().to_string()).await
    }

    pub async fn census(&mut self, overdue_at: Time) -> StoreResult<Census> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT (SELECT count(*) FROM timers WHERE platform = ?1),
                    (SELECT count(*) FROM timers WHERE platform = ?1 AND due < ?2),
                    (SELECT count(*) FROM games WHERE platform = ?1 AND set_aside IS NOT NULL),
                    (SELECT count(*) FROM outbox WHERE platform = ?1)",
        );
        let (live_games, overdue_games, games_set_aside, letters_waiting) =
            query.bind(platform).bind(overdue_at.millis()).fetch_one(db).await?;
        Ok(Census { live_games, overdue_games, games_set_aside, letters_waiting })
    }
}
