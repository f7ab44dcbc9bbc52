//! Saving and loading a game, its sealed secrets and its indexes.
//!
//! The column `excused` holds the id of the last outage that a game has made up for, which is
//! [`StoredGame::last_outage`], or -1 if the row is only reserved. It keeps that name because
//! released databases must stay readable without migrating.

pub mod addresses;
pub mod listed;
pub mod log;
pub mod names;
pub mod rooms;
pub mod rounds;
pub mod timers;

use std::collections::BTreeSet;

use serde::Serialize;

use self::listed::Listed;
use super::error::{from_json, to_json};
use super::{StoreError, StoreResult, Tx};
use game::time::{Period, Time};
use game::{Game, GameId, Occupant, PersonId, Stage, Table};
use talk::identity::{ChannelId, ServerId};

/// A game, with what the store keeps beside it.
pub struct StoredGame {
    pub game: Game,
    pub home: Home,
    /// The id of the last outage that the game has made up for.
    pub last_outage: i64,
    /// When the game was set aside as unreadable, if it hasn't been saved since.
    pub set_aside: Option<Time>,
    /// The index values as last stored, so that they are written only when they change.
    indexed: Option<Index>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home {
    pub server: ServerId,
    /// The channel that the game was opened in, or last relocated from.
    pub origin: ChannelId,
}

impl Home {
    /// A practice game is on no server, so it is in no server's lists and has no moderators.
    pub fn of_practice() -> Home {
        Home { server: ServerId(String::new()), origin: ChannelId(String::new()) }
    }

    pub fn is_practice(&self) -> bool {
        self.server.0.is_empty()
    }
}

/// A [`Game`] without its secrets.
#[derive(Serialize)]
struct PublicState<'a> {
    table: &'a Table,
}

/// The label that a game's secrets are sealed under, and the length that they are padded to. That
/// has room for a move and a question for every seat, so it doesn't show who has sent what.
pub(super) fn seal_label_and_size(game: GameId, seats: usize) -> (String, usize) {
    const BYTES_PER_SEAT: usize = 288;
    (format!("game {game}"), seats.max(1) * BYTES_PER_SEAT)
}

#[derive(PartialEq)]
struct Index {
    stage: Stage,
    offers_seat: bool,
    is_thinking: bool,
    has_computer: bool,
    last_outage: i64,
    people: BTreeSet<PersonId>,
    /// When the round or the counting closes, when the next other timer is due, and whether the
    /// round is waiting for its post.
    timing: (Option<Time>, Option<Time>, bool),
}

impl Index {
    fn of(game: &Game, last_outage: i64) -> Index {
        let table = game.table();
        Index {
            last_outage,
            stage: table.stage(),
            offers_seat: table.is_under_way()
                && !table.seats_where(Occupant::is_on_offer).is_empty(),
            is_thinking: game.task_for_computer().is_some(),
            has_computer: table.has_computer()
                && table.ending().is_none()
                && !table.settings.practice,
            people: table.people(),
            timing: (game.closes_at(), game.next_chore(), table.awaited_post().is_some()),
        }
    }
}

impl StoredGame {
    pub fn new(game: Game, home: Home, last_outage: i64) -> StoredGame {
        StoredGame { game, home, last_outage, set_aside: None, indexed: None }
    }

    pub fn id(&self) -> GameId {
        self.table().id
    }

    pub fn table(&self) -> &Table {
        self.game.table()
    }

    pub fn listed(&self) -> Listed {
        let (id, server, table) = (self.id(), self.home.server.clone(), self.table());
        let is_counting = table.stage() == Stage::Counting;
        Listed { id, server, is_under_way: table.is_under_way(), is_counting }
    }

    /// Whether the game's seats, stage, timers and last outage are as they were stored.
    pub fn is_indexed(&self) -> bool {
        self.indexed == Some(Index::of(&self.game, self.last_outage))
    }

    fn check(&self, id: GameId) -> StoreResult<()> {
        let misplaced = (self.id() != id).then_some("its row holds another game");
        match misplaced.or(self.game.broken_invariant()) {
            Some(why) => Err(StoreError::DamagedGame { game: id, why: why.to_owned() }),
            None => Ok(()),
        }
    }
}

pub(super) fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Lobby => "lobby",
        Stage::Playing => "playing",
        Stage::Counting => "counting",
        Stage::Over => "over",
    }
}

impl Tx {
    /// Reserves the next game number. The game isn't found until [`Tx::save_game`] fills its row.
    pub async fn reserve_game(&mut self, home: &Home, opener: PersonId) -> StoreResult<GameId> {
        let query = sqlx::query_scalar!(
            r#"INSERT INTO games (platform, server, origin, opener, stage, excused, state, address)
             VALUES (?, ?, ?, ?, 'over', -1, '', lower(hex(randomblob(12)))) RETURNING id AS "id!""#,
            self.platform,
            home.server.0,
            home.origin.0,
            opener.0
        );
        Ok(GameId(query.fetch_one(self.write().await?).await?))
    }

    /// Clears away the numbers that were reserved for imports that a crash cut short.
    pub async fn drop_reserved_games(&mut self) -> StoreResult<()> {
        let query = sqlx::query!(
            "DELETE FROM rounds WHERE game IN (SELECT id FROM games WHERE platform = ? AND excused < 0)",
            self.platform
        );
        self.execute(query).await?;
        let query =
            sqlx::query!("DELETE FROM games WHERE platform = ? AND excused < 0", self.platform);
        self.execute(query).await
    }

    pub async fn game(&mut self, id: GameId) -> StoreResult<StoredGame> {
        let query = sqlx::query!(
            "SELECT server, origin, excused, set_aside, state FROM games WHERE id = ?",
            id.0
        );
        let row = query.fetch_optional(self.read()?).await;
        let row = row.map_err(|error| StoreError::from(error).in_game(id))?;
        let row = row.ok_or_else(|| StoreError::unreadable("games", id).in_game(id))?;
        let mut game: Game = from_json(&row.state, "games", id).map_err(|it| it.in_game(id))?;
        let is_whole = self.unseal(&mut game, id).await.map_err(|error| error.in_game(id))?;
        let stored = StoredGame {
            home: Home { server: ServerId(row.server), origin: ChannelId(row.origin) },
            last_outage: row.excused,
            set_aside: row.set_aside.map(Time::from_millis),
            indexed: (is_whole && row.set_aside.is_none()).then(|| Index::of(&game, row.excused)),
            game,
        };
        stored.check(id).map(|()| stored)
    }

    /// Unseals a game's secrets, if this store has the key. Returns `false` if they were discarded
    /// with a lost key.
    async fn unseal(&mut self, game: &mut Game, id: GameId) -> StoreResult<bool> {
        let (Some(key), Some(_)) = (self.key_if_any(), game.table().round()) else {
            return Ok(true);
        };
        let query = sqlx::query_scalar!("SELECT sealed FROM secrets WHERE game = ?", id.0);
        let sealed = query.fetch_optional(self.read()?).await?;
        if sealed.as_ref().is_some_and(Vec::is_empty) {
            game.lose_secrets();
            return Ok(false);
        }
        let (label, _) = seal_label_and_size(id, game.table().roster.len());
        let secrets = sealed.and_then(|sealed| key.open(&sealed, &label));
        game.set_secrets(secrets.ok_or_else(|| StoreError::unreadable("secrets", id))?);
        Ok(true)
    }

    /// Saves a game, and returns when it is next due if its timing has changed. It is due to close
    /// `read_delay` after its deadline. Newcomers' private messages are read from `since`.
    pub async fn save_game(
        &mut self,
        stored: &mut StoredGame,
        read_delay: Period,
        since: Time,
    ) -> StoreResult<Option<Time>> {
        stored.check(stored.id())?;
        let (id, index, was) =
            (stored.id().0, Index::of(&stored.game, stored.last_outage), stored.indexed.take());
        let table = stored.table();
        if table.round().is_some() {
            let (label, block) = seal_label_and_size(table.id, table.seats_in_use().len());
            let sealed = self.key()?.seal(&stored.game.secrets(), &label, block);
            self.execute(sqlx::query!("REPLACE INTO secrets VALUES (?, ?)", id, sealed)).await?;
        } else {
            self.execute(sqlx::query!("DELETE FROM secrets WHERE game = ?", id)).await?;
        }
        let state = to_json(&PublicState { table });
        let query = sqlx::query!(
            "UPDATE games SET state = ?, origin = ? WHERE id = ?",
            state,
            stored.home.origin.0,
            id
        );
        self.execute(query).await?;

        let is_live = index.stage != Stage::Over;
        let reseated =
            was.as_ref().is_none_or(|was| was.stage != index.stage || was.people != index.people);
        if reseated && !stored.home.is_practice() {
            self.save_members(id, &index.people, is_live, since).await?;
        }
        if was.as_ref() != Some(&index) {
            let offers_seat = index.offers_seat.then(|| stored.table().settings.rules.name());
            let query = sqlx::query!(
                "UPDATE games SET stage = ?, offers_seat = ?, thinking = ?, has_computer = ?, excused = ?,
                 set_aside = NULL WHERE id = ?",
                stage_name(index.stage),
                offers_seat,
                index.is_thinking,
                index.has_computer,
                stored.last_outage,
                id
            );
            self.execute(query).await?;
        }
        let retimed = reseated || was.is_some_and(|was| was.timing != index.timing);
        let closes = index.timing.0.map(|deadline| deadline + read_delay);
        let due = closes.into_iter().chain(index.timing.1).min().unwrap_or(Time::MAX);
        if retimed && is_live {
            let query = sqlx::query!(
                "INSERT INTO timers (game, platform, due, read_to) VALUES (?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET due = excluded.due",
                id,
                self.platform,
                due.millis(),
                since.millis()
            );
            self.execute(query).await?;
        } else if retimed {
            self.execute(sqlx::query!("DELETE FROM timers WHERE game = ?", id)).await?;
            self.execute(sqlx::query!("DELETE FROM offers WHERE game = ?", id)).await?;
            let query =
                sqlx::query!("DELETE FROM forgotten WHERE game = ? AND NOT is_moderator", id);
            self.execute(query).await?;
        }
        stored.indexed = Some(index);
        Ok(retimed.then_some(due))
    }

    async fn save_members(
        &mut self,
        game: i64,
        people: &BTreeSet<PersonId>,
        is_live: bool,
        since: Time,
    ) -> StoreResult<()> {
        let people = to_json(people);
        // Read a newcomer's inbox from when they took the seat, unless another game reads it from
        // earlier. A missed message from before they had a seat wasn't meant for this game.
        let query = sqlx::query!(
            "UPDATE people SET cursor = NULL, since = ? WHERE id IN (SELECT value FROM json_each(?))
             AND NOT EXISTS (SELECT 1 FROM members WHERE person = people.id AND live AND (game = ? OR since <= ?))",
            since.millis(),
            people,
            game,
            since.millis()
        );
        self.execute(query).await?;
        let query =
            sqlx::query!("UPDATE members SET seated = 0, live = 0 WHERE game = ? AND seated", game);
        self.execute(query).await?;
        let query = sqlx::query!(
            "REPLACE INTO members (person, game, seated, live) SELECT value, ?, 1, ? FROM json_each(?)",
            game,
            is_live,
            people
        );
        self.execute(query).await
    }

    /// Stops an unreadable game's timers until the next catch-up. Returns `false` if it was already
    /// set aside.
    pub async fn set_aside(&mut self, game: GameId, now: Time) -> StoreResult<bool> {
        let query = sqlx::query!(
            "UPDATE timers SET due = ?, unread = 0 WHERE game = ?",
            Time::MAX.millis(),
            game.0
        );
        self.execute(query).await?;
        let query = sqlx::query!(
            "UPDATE games SET set_aside = ? WHERE id = ? AND set_aside IS NULL",
            now.millis(),
            game.0
        );
        Ok(query.execute(self.write().await?).await?.rows_affected() > 0)
    }

    /// Where a game is played, if this platform has one of that number.
    pub async fn home(&mut self, game: GameId) -> StoreResult<Option<Home>> {
        let query = sqlx::query!(
            "SELECT server, origin FROM games WHERE id = ? AND platform = ? AND excused >= 0",
            game.0,
            self.platform
        );
        let row = query.fetch_optional(self.read()?).await?;
        Ok(row.map(|row| Home { server: ServerId(row.server), origin: ChannelId(row.origin) }))
    }
}
