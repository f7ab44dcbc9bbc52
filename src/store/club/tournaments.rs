//! Stored tournaments, their entrants, their timers and their threads.

use crate::store::error::{from_json, to_json};
use crate::store::file::migrations::version;
use crate::store::{Home, StoreError, StoreResult, Tx};
use game::club::tournament::{Format, Tournament};
use game::time::Time;
use game::{GameId, PersonId, RuleSet, TournamentId};
use talk::identity::{ChannelId, ServerId};

/// The first version of the database that has tournaments.
pub(in crate::store) const FIRST_VERSION: i64 = 8;

pub struct StoredTournament {
    pub tournament: Tournament,
    pub home: Home,
    /// The id of the last outage that the tournament has made up for.
    pub last_outage: i64,
}

/// Where a tournament's posts go. This can be read even if the tournament's state is damaged.
pub struct Venue {
    pub home: Home,
    pub title: String,
    /// `None` until the thread has been opened.
    pub channel: Option<ChannelId>,
    /// The platform refused the last post there.
    pub is_lost: bool,
}

/// The tournaments themselves.
impl Tx {
    /// The highest tournament id, or 0 if there are none.
    pub async fn last_tournament(&mut self) -> StoreResult<TournamentId> {
        let query = sqlx::query_scalar!(r#"SELECT max(id) AS "id: i64" FROM tournaments"#);
        Ok(TournamentId(query.fetch_one(self.read()?).await?.unwrap_or(0)))
    }

    /// Makes a tournament's row, which [`Tx::save_tournament`] must then fill. `title` is for its
    /// thread.
    pub async fn add_tournament(
        &mut self,
        stored: &StoredTournament,
        title: &str,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "INSERT INTO tournaments (id, platform, server, origin, rules, title) VALUES (?, ?, ?, ?, ?, ?)",
            stored.tournament.id.0,
            self.platform,
            stored.home.server.0,
            stored.home.origin.0,
            stored.tournament.terms.game.rules.name(),
            title
        );
        self.execute(query).await
    }

    pub async fn save_tournament(&mut self, stored: &StoredTournament) -> StoreResult<()> {
        let (tournament, id) = (&stored.tournament, stored.tournament.id.0);
        let champion = match tournament.terms.format {
            Format::Championship => tournament.winners().pop(),
            _ => None,
        };
        let query = sqlx::query!(
            "UPDATE tournaments SET is_live = ?, due = ?, excused = ?, champion = ?, state = ? WHERE id = ?",
            tournament.is_live(),
            tournament.due().map(Time::millis),
            stored.last_outage,
            champion.map(|person| person.0),
            to_json(tournament),
            id
        );
        self.execute(query).await?;
        self.execute(sqlx::query!("DELETE FROM entrants WHERE tournament = ?", id)).await?;
        if !tournament.is_live() {
            let query = sqlx::query!("DELETE FROM forgotten_entrants WHERE tournament = ?", id);
            self.execute(query).await?;
            return Ok(());
        }
        let mut people = tournament.people();
        people.extend(tournament.entrants.iter().map(|it| it.person));
        for person in people {
            let query = sqlx::query!(
                "INSERT INTO entrants VALUES (?, ?, ?)",
                person.0,
                id,
                !tournament.has(person)
            );
            self.execute(query).await?;
        }
        Ok(())
    }

    pub async fn tournament(&mut self, id: TournamentId) -> StoreResult<StoredTournament> {
        let found = self.find_tournament(id).await?;
        found.ok_or_else(|| StoreError::unreadable("tournaments", id.0))
    }

    /// Looks on every platform, and not only this transaction's.
    async fn find_tournament(&mut self, id: TournamentId) -> StoreResult<Option<StoredTournament>> {
        let query = sqlx::query!(
            "SELECT server, origin, excused, state FROM tournaments WHERE id = ?",
            id.0
        );
        let Some(row) = query.fetch_optional(self.read()?).await? else { return Ok(None) };
        let tournament = from_json(&row.state, "tournaments", id.0)?;
        let home = Home { server: ServerId(row.server), origin: ChannelId(row.origin) };
        Ok(Some(StoredTournament { tournament, home, last_outage: row.excused }))
    }

    /// Also works on a database from an earlier release, which may have no table of tournaments.
    pub async fn tournament_to_export(
        &mut self,
        id: TournamentId,
    ) -> StoreResult<Option<Tournament>> {
        if version(self.read()?).await? < FIRST_VERSION {
            return Ok(None);
        }
        Ok(self.find_tournament(id).await?.map(|stored| stored.tournament))
    }

    /// A server's live tournaments, or else its finished ones, latest first.
    pub async fn tournaments(
        &mut self,
        server: &ServerId,
        are_live: bool,
        most: u32,
    ) -> StoreResult<Vec<TournamentId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM tournaments WHERE platform = ? AND server = ? AND is_live = ?
               ORDER BY id DESC LIMIT ?"#,
            self.platform,
            server.0,
            are_live,
            most
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(TournamentId).collect())
    }

    /// The live tournaments that someone is in.
    pub async fn tournaments_of(&mut self, person: PersonId) -> StoreResult<Vec<TournamentId>> {
        let query = sqlx::query_scalar!(
            "SELECT tournament FROM entrants WHERE person = ? AND NOT has_left",
            person.0
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(TournamentId).collect())
    }

    /// Who won the last championship that anyone won, unless they have been forgotten since.
    pub async fn champion(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
        before: Option<TournamentId>,
    ) -> StoreResult<Option<(PersonId, TournamentId)>> {
        let query = sqlx::query!(
            r#"SELECT tournaments.id AS "id!", champion AS "champion!", user NOT NULL AS "is_known!: bool"
               FROM tournaments JOIN people ON people.id = champion
               WHERE tournaments.platform = ? AND server = ? AND NOT is_live AND rules = ? AND tournaments.id < ?
               ORDER BY tournaments.id DESC LIMIT 1"#,
            self.platform,
            server.0,
            rules.name(),
            before.map_or(i64::MAX, |id| id.0)
        );
        let row = query.fetch_optional(self.read()?).await?.filter(|row| row.is_known);
        Ok(row.map(|row| (PersonId(row.champion), TournamentId(row.id))))
    }
}

/// Tournaments' pending results and timers.
impl Tx {
    pub async fn add_new_result(
        &mut self,
        tournament: TournamentId,
        game: GameId,
    ) -> StoreResult<()> {
        let query =
            sqlx::query!("INSERT OR IGNORE INTO new_results VALUES (?, ?)", tournament.0, game.0);
        self.execute(query).await
    }

    pub async fn take_new_results(&mut self, tournament: TournamentId) -> StoreResult<Vec<GameId>> {
        let query = sqlx::query_scalar!(
            "SELECT game FROM new_results WHERE tournament = ? ORDER BY game",
            tournament.0
        );
        let games = query.fetch_all(self.read()?).await?;
        let query = sqlx::query!("DELETE FROM new_results WHERE tournament = ?", tournament.0);
        self.execute(query).await?;
        Ok(games.into_iter().map(GameId).collect())
    }

    /// Each tournament that has a timer or a new result, and when it is due.
    pub async fn tournament_timers(&mut self) -> StoreResult<Vec<(TournamentId, Time)>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", due AS "due!: i64" FROM tournaments WHERE platform = ?1 AND due NOT NULL
               UNION SELECT id, 0 FROM new_results CROSS JOIN tournaments ON id = tournament WHERE platform = ?1"#,
            self.platform
        );
        let rows = query.fetch_all(self.read()?).await?;
        Ok(rows.into_iter().map(|row| (TournamentId(row.id), row.due.into())).collect())
    }
}

/// Tournaments' threads.
impl Tx {
    /// `None` if this platform has no such tournament.
    pub async fn venue(&mut self, id: TournamentId) -> StoreResult<Option<Venue>> {
        let query = sqlx::query!(
            r#"SELECT server, origin, title, channel, is_lost AS "is_lost: bool" FROM tournaments
               WHERE id = ? AND platform = ?"#,
            id.0,
            self.platform
        );
        Ok(query.fetch_optional(self.read()?).await?.map(|row| Venue {
            home: Home { server: ServerId(row.server), origin: ChannelId(row.origin) },
            title: row.title,
            channel: row.channel.map(ChannelId),
            is_lost: row.is_lost,
        }))
    }

    /// Records the channel that a tournament's post has reached, and clears `is_lost`.
    pub async fn set_venue(&mut self, id: TournamentId, channel: &ChannelId) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE tournaments SET channel = ?, is_lost = 0 WHERE id = ?",
            channel.0,
            id.0
        );
        self.execute(query).await
    }

    pub async fn lose_venue(&mut self, id: TournamentId) -> StoreResult<()> {
        self.execute(sqlx::query!("UPDATE tournaments SET is_lost = 1 WHERE id = ?", id.0)).await
    }

    pub async fn tournament_in(
        &mut self,
        channel: &ChannelId,
    ) -> StoreResult<Option<TournamentId>> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM tournaments WHERE platform = ? AND channel = ?"#,
            self.platform,
            channel.0
        );
        Ok(query.fetch_optional(self.read()?).await?.map(TournamentId))
    }
}
