//! Where else people may have written while the arbiter was away, besides their games' own places.

use serde::{Deserialize, Serialize};

use crate::store::{Home, StoreResult, Tx};
use game::time::Time;
use game::{PersonId, TournamentId};
use talk::identity::{ChannelId, ServerId};

const MISSED: &str = "missed";

/// What has yet to be done about the last outages. Stored as JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Missed {
    /// Messages from this time on may have been missed.
    pub from: Time,
    /// If the database was restored from a backup, the backup's time.
    pub restored: Option<Time>,
    /// People have been told of the restore.
    pub is_told: bool,
}

impl Tx {
    pub async fn missed(&mut self) -> StoreResult<Option<Missed>> {
        self.bookmark(MISSED).await
    }

    pub async fn set_missed(&mut self, missed: Missed) -> StoreResult<()> {
        self.set_bookmark(MISSED, &missed).await
    }

    pub async fn clear_missed(&mut self) -> StoreResult<()> {
        let query = sqlx::query!(
            "DELETE FROM bookmarks WHERE platform = ? AND key = ?",
            self.platform,
            MISSED
        );
        self.execute(query).await
    }

    /// How many games have yet to be read, up to `most`.
    pub async fn count_unread(&mut self, most: u32) -> StoreResult<u32> {
        let query = sqlx::query_scalar!(
            r#"SELECT count(*) AS "count!: u32" FROM (SELECT 1 FROM timers WHERE platform = ? AND unread LIMIT ?)"#,
            self.platform,
            most
        );
        Ok(query.fetch_one(self.read()?).await?)
    }

    /// The live tournaments on all servers.
    pub async fn live_tournaments(&mut self) -> StoreResult<Vec<TournamentId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM tournaments WHERE platform = ? AND is_live ORDER BY id"#,
            self.platform
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(TournamentId).collect())
    }

    /// People with no seat in a live game, whose inboxes no game reads: entrants first, and then
    /// the newest of those with a known inbox.
    pub async fn people_with_no_seat(&mut self, most: u32) -> StoreResult<Vec<PersonId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM (SELECT id, inbox, id IN (SELECT person FROM entrants) AS is_entrant
                 FROM people WHERE platform = ? AND user NOT NULL
                 AND NOT EXISTS (SELECT 1 FROM members WHERE person = people.id AND live))
               WHERE is_entrant OR inbox NOT NULL ORDER BY is_entrant DESC, id DESC LIMIT ?"#,
            self.platform,
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(PersonId).collect())
    }

    /// Where the last games and tournaments were opened.
    pub async fn recent_homes(&mut self, most: u32) -> StoreResult<Vec<Home>> {
        let query = sqlx::query!(
            r#"SELECT server AS "server!", origin AS "origin!" FROM
                 (SELECT server, origin FROM games WHERE platform = ?1 AND server != '' ORDER BY id DESC LIMIT ?2)
               UNION SELECT server, origin FROM
                 (SELECT server, origin FROM tournaments WHERE platform = ?1 ORDER BY id DESC LIMIT ?2)"#,
            self.platform,
            most
        );
        let rows = query.fetch_all(self.read()?).await?.into_iter();
        Ok(rows
            .map(|it| Home { server: ServerId(it.server), origin: ChannelId(it.origin) })
            .collect())
    }

    /// The main threads of the finished games among the latest `most`.
    pub async fn recent_threads(&mut self, most: u32) -> StoreResult<Vec<(ServerId, ChannelId)>> {
        let query = sqlx::query!(
            r#"SELECT server AS "server!", channel AS "channel!" FROM
                 (SELECT id, server, stage FROM games WHERE platform = ? AND server != '' ORDER BY id DESC LIMIT ?) AS last
               CROSS JOIN rooms ON game = last.id WHERE stage = 'over' AND room = 'main' AND channel NOT NULL"#,
            self.platform,
            most
        );
        let rows = query.fetch_all(self.read()?).await?.into_iter();
        Ok(rows.map(|row| (ServerId(row.server), ChannelId(row.channel))).collect())
    }
}
