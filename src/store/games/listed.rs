//! Queries that list games without loading them.

use super::{Home, stage_name};
use crate::store::{StoreResult, Tx};
use game::{GameId, PersonId, RuleSet, Stage};
use talk::identity::{ChannelId, ServerId};

/// A summary of an unfinished game, read without parsing its state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub id: GameId,
    pub server: ServerId,
    pub is_under_way: bool,
    pub(super) is_counting: bool,
}

impl Listed {
    /// Whether a round is open.
    pub fn is_playing(&self) -> bool {
        self.is_under_way && !self.is_counting
    }
}

/// Lists of games, from the indexes alone.
impl Tx {
    /// Whether a person has a seat in a game that isn't over. Practice doesn't count.
    pub async fn has_real_game(&mut self, person: PersonId) -> StoreResult<bool> {
        Ok(!self.live_games_of(person).await?.is_empty())
    }

    /// The games that aren't over in which a person has a seat: the newest first.
    pub async fn live_games_of(&mut self, person: PersonId) -> StoreResult<Vec<Listed>> {
        let query = sqlx::query!(
            "SELECT game, server, stage FROM members INDEXED BY live_seats JOIN games ON id = game
             WHERE person = ? AND live ORDER BY game DESC",
            person.0
        );
        let games = query.fetch_all(self.read()?).await?.into_iter().map(|row| Listed {
            id: GameId(row.game),
            server: ServerId(row.server),
            is_under_way: row.stage != stage_name(Stage::Lobby),
            is_counting: row.stage == stage_name(Stage::Counting),
        });
        Ok(games.collect())
    }

    /// The last games in which a person has a seat, or had one at the end: the newest first.
    pub async fn recent_games_of(
        &mut self,
        person: PersonId,
    ) -> StoreResult<Vec<(GameId, ServerId)>> {
        let query = sqlx::query!(
            "SELECT game, server FROM members JOIN games ON id = game
             WHERE person = ? AND seated ORDER BY game DESC LIMIT 100",
            person.0
        );
        let rows = query.fetch_all(self.read()?).await?;
        Ok(rows.into_iter().map(|row| (GameId(row.game), ServerId(row.server))).collect())
    }

    /// A person's latest finished games on a server, newest first. Cancelled lobbies don't count.
    pub async fn finished_games_of(
        &mut self,
        person: PersonId,
        server: &ServerId,
        most: u32,
    ) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT game AS "game!" FROM
                 (SELECT game FROM members WHERE person = ? AND seated AND NOT live ORDER BY game DESC LIMIT 200)
               CROSS JOIN games ON id = game WHERE server = ? AND NOT instr(state, '{"cancelled":')
               ORDER BY game DESC LIMIT ?"#,
            person.0,
            server.0,
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }

    /// Whether a game has yet to end. This works even if its state can't be read.
    pub async fn is_live(&mut self, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query!("SELECT id FROM games WHERE id = ? AND stage != 'over'", game.0);
        Ok(query.fetch_optional(self.read()?).await?.is_some())
    }

    pub async fn has_played_in(&mut self, person: PersonId, game: GameId) -> StoreResult<bool> {
        let query = sqlx::query!(
            "SELECT game FROM members WHERE person = ? AND game = ?",
            person.0,
            game.0
        );
        Ok(query.fetch_optional(self.read()?).await?.is_some())
    }

    /// A server's newest games that aren't over.
    pub async fn live_games(&mut self, server: &ServerId, most: u32) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE platform = ? AND server = ? AND stage != 'over'
               ORDER BY id DESC LIMIT ?"#,
            self.platform,
            server.0,
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }

    pub async fn count_live_games(&mut self, server: &ServerId) -> StoreResult<usize> {
        let query = sqlx::query_scalar!(
            "SELECT count(*) FROM games WHERE platform = ? AND server = ? AND stage != 'over'",
            self.platform,
            server.0
        );
        Ok(query.fetch_one(self.read()?).await? as usize)
    }

    /// The newest few games that are under way with a seat on offer.
    pub async fn games_with_offers(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE platform = ? AND server = ? AND offers_seat = ?
               ORDER BY id DESC LIMIT 15"#,
            self.platform,
            server.0,
            rules.name()
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }

    /// For each server with a game that isn't over, where its newest was opened.
    pub async fn busy_servers(&mut self) -> StoreResult<Vec<Home>> {
        let query = sqlx::query!(
            r#"SELECT server AS "server!", origin AS "origin!", max(id) AS "newest: i64" FROM games
               WHERE platform = ? AND stage != 'over' AND server != '' GROUP BY server"#,
            self.platform
        );
        let rows = query.fetch_all(self.read()?).await?.into_iter();
        Ok(rows
            .map(|row| Home { server: ServerId(row.server), origin: ChannelId(row.origin) })
            .collect())
    }

    /// The games that wait for the computer, each with its opener: the nearest deadline first.
    pub async fn games_thinking(&mut self) -> StoreResult<Vec<(GameId, PersonId)>> {
        let query = sqlx::query!(
            "SELECT game, opener FROM games JOIN timers ON game = id
             WHERE games.platform = ? AND thinking ORDER BY due",
            self.platform
        );
        let rows = query.fetch_all(self.read()?).await?.into_iter();
        Ok(rows.map(|row| (GameId(row.game), PersonId(row.opener))).collect())
    }

    /// The games with the computer in which someone has a seat, or that they opened and have left.
    pub async fn games_with_computer(&mut self, person: PersonId) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM members INDEXED BY live_seats JOIN games ON id = game
               WHERE person = ?1 AND live AND has_computer
               UNION SELECT id FROM games INDEXED BY games_with_computer
               CROSS JOIN members ON (person, game) = (opener, id) WHERE opener = ?1 AND has_computer"#,
            person.0
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }

    pub async fn lobbies_opened_by(
        &mut self,
        person: PersonId,
        most: u32,
    ) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE opener = ? AND stage = 'lobby' LIMIT ?"#,
            person.0,
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(GameId).collect())
    }
}
