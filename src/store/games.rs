use std::collections::BTreeSet;

use super::{StoreError, StoreResult, Tx, from_json, to_json};
use crate::game::{Game, GameId, PersonId, Stage};
use crate::identity::{ChannelId, ServerId};
use crate::time::Time;

/// A game, with what the store keeps beside it.
pub struct StoredGame {
    pub game: Game,
    pub home: Home,
    /// The last outage that it has been compensated for.
    pub excused: i64,
    /// When it was found unreadable, if it was until now.
    pub set_aside: Option<Time>,
    /// What the indexes say, so that they are written only when that changes.
    indexed: Option<(Stage, BTreeSet<PersonId>, Time)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home {
    pub server: ServerId,
    /// The channel that it was opened in, or last relocated from.
    pub origin: ChannelId,
}

/// A game as the indexes know it, without loading it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub id: GameId,
    pub server: ServerId,
    pub stage: Stage,
}

impl Listed {
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Counting)
    }
}

const STAGES: [(Stage, &str); 4] = [
    (Stage::Lobby, "lobby"),
    (Stage::Playing, "playing"),
    (Stage::Counting, "counting"),
    (Stage::Over, "over"),
];

fn stage_name(stage: Stage) -> &'static str {
    STAGES.into_iter().find(|&(it, _)| it == stage).map_or("over", |(_, name)| name)
}

fn listed((id, server, stage): (i64, String, String)) -> Listed {
    let stage = STAGES.into_iter().find(|&(_, name)| name == stage).map_or(Stage::Over, |it| it.0);
    Listed { id: GameId(id), server: ServerId(server), stage }
}

impl StoredGame {
    pub fn new(game: Game, home: Home, excused: i64) -> StoredGame {
        StoredGame { game, home, excused, set_aside: None, indexed: None }
    }

    pub fn id(&self) -> GameId {
        self.game.table().id
    }

    /// When the game next needs attention.
    pub fn due(&self) -> Time {
        self.game.table().due().unwrap_or(Time::MAX)
    }

    fn index(&self) -> (Stage, BTreeSet<PersonId>, Time) {
        (self.game.table().stage(), self.game.table().people(), self.due())
    }
}

impl Tx {
    /// Takes the next number. [`Tx::save_game`] must follow in the same transaction.
    pub async fn reserve_game(&mut self, home: &Home, opener: PersonId) -> StoreResult<GameId> {
        let (db, platform) = self.parts();
        let query = sqlx::query_scalar(
            "INSERT INTO games (platform, server, origin, opener, stage, excused, state)
             VALUES (?, ?, ?, ?, 'lobby', 0, '') RETURNING id",
        );
        let query = query.bind(platform).bind(&home.server.0).bind(&home.origin.0).bind(opener.0);
        Ok(GameId(query.fetch_one(db).await?))
    }

    pub async fn game(&mut self, id: GameId) -> StoreResult<StoredGame> {
        let query = sqlx::query_as(
            "SELECT server, origin, excused, set_aside, state FROM games WHERE id = ? AND platform = ?",
        );
        let (db, platform) = self.parts();
        let row = query.bind(id.0).bind(platform).fetch_optional(db).await;
        let row: Option<(String, String, i64, Option<i64>, String)> =
            row.map_err(StoreError::in_game(id))?;
        let (server, origin, excused, set_aside, state) = row.ok_or(StoreError::DamagedGame(id))?;
        let game = from_json::<Game>(&state).filter(|game| game.table().id == id);
        let home = Home { server: ServerId(server), origin: ChannelId(origin) };
        let mut stored = StoredGame::new(game.ok_or(StoreError::DamagedGame(id))?, home, excused);
        stored.set_aside = set_aside.map(Time::from_millis);
        stored.indexed = Some(stored.index()).filter(|_| set_aside.is_none());
        Ok(stored)
    }

    /// Says whether the game's next timer has changed.
    pub async fn save_game(&mut self, stored: &mut StoredGame) -> StoreResult<bool> {
        let (id, (stage, people, due)) = (stored.id().0, stored.index());
        let was = stored.indexed.replace((stage, people.clone(), due));
        let (db, platform) = self.parts();
        sqlx::query(
            "UPDATE games SET state = ?, excused = ?, origin = ?, set_aside = NULL WHERE id = ?",
        )
        .bind(to_json(&stored.game)?)
        .bind(stored.excused)
        .bind(&stored.home.origin.0)
        .bind(id)
        .execute(&mut *db)
        .await?;

        if was.as_ref().is_none_or(|was| was.0 != stage) {
            let query = sqlx::query("UPDATE games SET stage = ? WHERE id = ?");
            query.bind(stage_name(stage)).bind(id).execute(&mut *db).await?;
        }
        if was.as_ref().is_none_or(|was| was.1 != people) {
            let query = sqlx::query("UPDATE members SET seated = 0 WHERE game = ?");
            query.bind(id).execute(&mut *db).await?;
            for person in people {
                let query =
                    sqlx::query("REPLACE INTO members (person, game, seated) VALUES (?, ?, 1)");
                query.bind(person.0).bind(id).execute(&mut *db).await?;
            }
        }
        let retimed = was.is_none_or(|was| (was.0, was.2) != (stage, due));
        if retimed && stage == Stage::Over {
            sqlx::query("DELETE FROM timers WHERE game = ?").bind(id).execute(db).await?;
        } else if retimed {
            let query = sqlx::query(
                "INSERT INTO timers (game, platform, due) VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET due = excluded.due",
            );
            query.bind(id).bind(platform).bind(due.millis()).execute(db).await?;
        }
        Ok(retimed)
    }

    /// Stops an unreadable game's timers until the next catch-up. Says whether that is news.
    pub async fn set_aside(&mut self, game: GameId, now: Time) -> StoreResult<bool> {
        let (db, _) = self.parts();
        let query = sqlx::query("UPDATE timers SET due = ?, unread = 0 WHERE game = ?");
        query.bind(Time::MAX.millis()).bind(game.0).execute(&mut *db).await?;
        let query =
            sqlx::query("UPDATE games SET set_aside = ? WHERE id = ? AND set_aside IS NULL");
        Ok(query.bind(now.millis()).bind(game.0).execute(db).await?.rows_affected() > 0)
    }

    pub async fn home(&mut self, game: GameId) -> StoreResult<Option<Home>> {
        let (db, platform) = self.parts();
        let query =
            sqlx::query_as("SELECT server, origin FROM games WHERE id = ? AND platform = ?");
        let row: Option<(String, String)> =
            query.bind(game.0).bind(platform).fetch_optional(db).await?;
        Ok(row.map(|(server, origin)| Home { server: ServerId(server), origin: ChannelId(origin) }))
    }

    /// The games in which a person has a seat, or had one at the end: the newest first.
    pub async fn games_of(&mut self, person: PersonId) -> StoreResult<Vec<Listed>> {
        let query = sqlx::query_as(
            "SELECT id, server, stage FROM members JOIN games ON id = game
             WHERE person = ? AND seated ORDER BY game DESC",
        );
        Ok(query.bind(person.0).fetch_all(self.parts().0).await?.into_iter().map(listed).collect())
    }

    pub async fn has_played_in(&mut self, person: PersonId, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query("SELECT 1 FROM members WHERE person = ? AND game = ?");
        Ok(query.bind(person.0).bind(game.0).fetch_optional(self.parts().0).await?.is_some())
    }

    /// A server's games that aren't over: the newest first.
    pub async fn live_games(&mut self, server: &ServerId) -> StoreResult<Vec<Listed>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT id, server, stage FROM games WHERE platform = ? AND server = ?
             AND stage IN ('lobby', 'playing', 'counting') ORDER BY id DESC",
        );
        Ok(query
            .bind(platform)
            .bind(&server.0)
            .fetch_all(db)
            .await?
            .into_iter()
            .map(listed)
            .collect())
    }

    pub async fn lobbies_opened_by(&mut self, person: PersonId) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar("SELECT id FROM games WHERE opener = ? AND stage = 'lobby'");
        Ok(query.bind(person.0).fetch_all(self.parts().0).await?.into_iter().map(GameId).collect())
    }
}
