//! When each game is due, and when the arbiter was away.

use super::{Stored, Tx};
use crate::game::GameId;
use crate::time::Time;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    pub id: i64,
    pub began: Time,
    pub ended: Time,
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
    pub async fn games_to_attend(&mut self, by: Time, most: usize) -> Stored<Vec<GameId>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_scalar(
            "SELECT * FROM (SELECT game FROM timers WHERE platform = ?1 AND due <= ?2 ORDER BY due LIMIT ?3)
             UNION ALL
             SELECT * FROM (SELECT game FROM timers WHERE platform = ?1 AND unread ORDER BY due LIMIT ?3)",
        );
        let games = query.bind(platform).bind(by.millis()).bind(most as i64).fetch_all(db).await?;
        Ok(games.into_iter().map(GameId).collect())
    }

    pub async fn next_due(&mut self, after: Time) -> Stored<Option<Time>> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query_scalar("SELECT min(due) FROM timers WHERE platform = ? AND due > ?");
        let due: Option<i64> = query.bind(platform).bind(after.millis()).fetch_one(db).await?;
        Ok(due.map(Time::from_millis).filter(|&due| due < Time::MAX))
    }

    pub async fn mark_all_unread(&mut self) -> Stored<()> {
        let (db, platform) = self.parts();
        let query = sqlx::query("UPDATE timers SET unread = 1 WHERE platform = ? AND NOT unread");
        query.bind(platform).execute(db).await?;
        Ok(())
    }

    pub async fn is_unread(&mut self, game: GameId) -> Stored<bool> {
        let query = sqlx::query("SELECT 1 FROM timers WHERE game = ? AND unread");
        Ok(query.bind(game.0).fetch_optional(self.parts().0).await?.is_some())
    }

    pub async fn mark_read(&mut self, game: GameId) -> Stored<()> {
        let query = sqlx::query("UPDATE timers SET unread = 0 WHERE game = ? AND unread");
        query.bind(game.0).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn add_outage(&mut self, began: Time, ended: Time) -> Stored<Outage> {
        let (db, platform) = self.parts();
        let query = sqlx::query("INSERT INTO outages (platform, began, ended) VALUES (?, ?, ?)");
        let done =
            query.bind(platform).bind(began.millis()).bind(ended.millis()).execute(db).await?;
        Ok(Outage { id: done.last_insert_rowid(), began, ended })
    }

    pub async fn outages(&mut self) -> Stored<Vec<Outage>> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query_as("SELECT id, began, ended FROM outages WHERE platform = ? ORDER BY id");
        let rows: Vec<(i64, i64, i64)> = query.bind(platform).fetch_all(db).await?;
        let outage = |(id, began, ended): (i64, i64, i64)| Outage {
            id,
            began: began.into(),
            ended: ended.into(),
        };
        Ok(rows.into_iter().map(outage).collect())
    }

    /// When the arbiter was last known to be reading and answering.
    pub async fn last_alive(&mut self) -> Stored<Option<Time>> {
        Ok(self
            .bookmark("alive")
            .await?
            .and_then(|millis| millis.parse().ok())
            .map(Time::from_millis))
    }

    pub async fn set_alive(&mut self, at: Time) -> Stored<()> {
        self.set_bookmark("alive", &at.millis().to_string()).await
    }

    pub async fn census(&mut self, overdue_at: Time) -> Stored<Census> {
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
