//! Opening a game, and moving one to another thread.

use super::routing::Among;
use super::{Handled, Stop, Turn};
use crate::game::{Game, GameId, Options, Past, PersonId, Resolved, Room, Settings};
use crate::identity::{ChannelId, ServerId, UserId};
use crate::record::{Record, Replay};
use crate::rules::{ByTeam, History, Position, Seat};
use crate::service::Place;
use crate::service::agenda::Job;
use crate::service::limits::MOST_LOBBIES;
use crate::store::{Home, Lane, StoredGame};
use crate::wording::{service, threads};

impl Turn<'_, '_> {
    pub(super) async fn new_game(
        &mut self,
        mut options: Options,
        named: ByTeam<Vec<UserId>>,
    ) -> Handled {
        let server = self.server_here();
        let server = server.cloned().ok_or_else(service::ask_on_the_server)?;
        self.check_thread_is_empty().await?;
        let is_picture = |name: &str| {
            [".png", ".jpg", ".jpeg", ".gif", ".webp"]
                .iter()
                .any(|it| name.to_lowercase().ends_with(it))
        };
        let file = self.inbound.attachments.iter().find(|file| !is_picture(&file.name));
        let seats_players = !named.black.is_empty() || !named.white.is_empty();
        if (seats_players || file.is_some()) && !self.is_moderator(&server)? {
            return Err(service::only_moderators_seat().into());
        }
        let players = self.players(&named, &mut options).await?;
        let lobbies = self.work.tx.lobbies_opened_by(self.person).await?;
        if players.is_empty() && lobbies.len() >= MOST_LOBBIES && !self.is_moderator(&server)? {
            return Err(service::too_many_lobbies(&lobbies).into());
        }

        let begun = match (file, &self.facts.file) {
            (None, _) => None,
            (Some(file), None) => return Err(Stop::NeedsFile(file.clone())),
            (Some(_), Some(None)) => return Err(service::cannot_check().into()),
            (Some(_), Some(Some(bytes))) => Some(import(bytes, &mut options)?),
        };
        let settings = self.settings(&options, &server).await?;
        self.open(server, settings, &players, begun, self.own_thread()).await
    }

    /// Black's players and then White's, if any are named.
    async fn players(
        &mut self,
        named: &ByTeam<Vec<UserId>>,
        options: &mut Options,
    ) -> Handled<Vec<PersonId>> {
        let (black, white) = (named.black.len(), named.white.len());
        if black != white || black > usize::from(Seat::MAX_PER_TEAM) {
            return Err(service::uneven_teams(black, white).into());
        }
        let mut players = Vec::new();
        for user in named.black.iter().chain(&named.white) {
            let person = self.mentioned(user).await?;
            if players.contains(&person) {
                // Nothing is kept of a refused command, so they are named and not numbered.
                let user = self.inbound.mentions.iter().find(|it| it.id == *user);
                return Err(service::named_twice(user.map_or("", |user| &user.name)).into());
            }
            players.push(person);
        }
        if !players.is_empty() && *options.players.get_or_insert(players.len()) != players.len() {
            return Err(
                service::players_disagree(players.len(), options.players.unwrap_or(0)).into()
            );
        }
        Ok(players)
    }

    pub(super) async fn settings(
        &mut self,
        options: &Options,
        server: &ServerId,
    ) -> Handled<Settings> {
        let arbiter = self.work.arbiter;
        let settings = Settings::new(options, arbiter.defaults.on(Some(server)));
        let settings = settings.map_err(|error| service::bad_settings(&error))?;
        if let Some(budget) = arbiter.platform.budget() {
            let mut running = Vec::new();
            for game in self.work.tx.live_games(server).await? {
                running.extend(
                    self.work.readable(game.id).await?.map(|it| it.game.table().settings.clone()),
                );
            }
            budget.admit(&running, &settings).map_err(|why| service::over_budget(&why))?;
        }
        Ok(settings)
    }

    /// This channel, if a game can be played in it.
    pub(super) fn own_thread(&self) -> Option<ChannelId> {
        match &self.inbound.place {
            Place::Public { channel, thread: true, .. } => Some(channel.clone()),
            _ => None,
        }
    }

    pub(super) async fn check_thread_is_empty(&mut self) -> Handled {
        if let Some((game, _)) = self.here
            && self.work.readable(game).await?.is_some_and(|it| it.game.table().ending().is_none())
        {
            return Err(service::thread_is_taken(game).into());
        }
        Ok(())
    }

    /// With no `thread`, the game gets a new one.
    pub(super) async fn open(
        &mut self,
        server: ServerId,
        settings: Settings,
        players: &[PersonId],
        begun: Option<Replay>,
        thread: Option<ChannelId>,
    ) -> Handled {
        let home = Home { server, origin: self.inbound.place.channel().clone() };
        let id = self.work.tx.reserve_game(&home, self.person).await?;
        let past = self.store_past(id, &settings, begun).await?;
        let game = Game::open(id, settings, players, &past, &self.plain_input());
        let excused = crate::service::lock(&self.work.arbiter.link).last_outage();
        let mut stored = StoredGame::new(game, home, excused);
        self.place_rooms(&stored, thread.as_ref(), false).await?;
        if let Some(asker) = self.work.asker.as_mut().filter(|_| thread.is_some()) {
            asker.lane = Lane::Room(id, Room::Main);
        }
        self.work.save(&mut stored, None).await?;
        if thread.is_none() {
            self.reply(threads::pointer(stored.game.table())).await?;
        }
        Ok(())
    }

    async fn store_past(
        &mut self,
        game: GameId,
        settings: &Settings,
        begun: Option<Replay>,
    ) -> Handled<Past> {
        let empty = || (History::new(Position::empty(settings.size)), Vec::new());
        let (history, rounds) = begun.map_or_else(empty, |replay| (replay.history, replay.rounds));
        let mut last = None;
        for (number, round) in (0..).zip([None].into_iter().chain(rounds.into_iter().map(Some))) {
            last = round.map(|it| {
                Resolved::from_elsewhere(number, it.moves, it.outcome, it.repeat, settings)
            });
            if let Some(position) = history.after(number) {
                self.work.tx.add_round(game, last.as_ref(), position).await?;
            }
        }
        Ok(Past { history, last })
    }

    /// Puts the main room in `thread`, or has one opened. The teams' rooms always get new ones.
    async fn place_rooms(
        &mut self,
        stored: &StoredGame,
        thread: Option<&ChannelId>,
        moved: bool,
    ) -> Handled {
        let (table, since) = (stored.game.table(), self.inbound.sent.time);
        for room in table.settings.rooms() {
            let title = threads::title(table, room, moved.then_some(self.work.now));
            let channel = thread.filter(|_| room == Room::Main);
            self.work.tx.place_room((table.id, room), &title, channel, since).await?;
            self.work.after.hurry.extend(moved.then_some(Job::Deliver(Lane::Room(table.id, room))));
            if let Room::Team(team) = room {
                self.work.send(Lane::Room(table.id, room), threads::team_room(table, team)).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn relocate(&mut self, reason: Option<&str>) -> Handled {
        let mut stored = self.game(Among::Live).await?;
        let game = stored.id();
        self.require_moderator(&stored.home.server)?;
        if self.server_here().is_none() {
            return Err(service::ask_on_the_server().into());
        } else if stored.game.table().ending().is_some() {
            return Err(service::nothing_to_relocate(game).into());
        } else if self.here.is_some_and(|(here, _)| here == game) {
            return Err(service::already_here(game).into());
        }
        self.check_thread_is_empty().await?;

        let thread = self.own_thread();
        stored.home.origin = self.inbound.place.channel().clone();
        self.place_rooms(&stored, thread.as_ref(), true).await?;
        let words = reason.map(|reason| (self.person, reason));
        self.work.tx.log(game, self.work.now, &threads::relocated(self.person), words).await?;
        self.work
            .tell_thread(game, threads::arrival(stored.game.table(), self.person, reason))
            .await?;
        self.work.save(&mut stored, None).await?;
        if thread.is_none() {
            self.reply(threads::pointer(stored.game.table())).await?;
        }
        Ok(())
    }
}

/// Reads a game that was begun elsewhere, and sets the options that it decides.
fn import(bytes: &[u8], options: &mut Options) -> Handled<Replay> {
    let record = Record::read(bytes).map_err(|error| service::bad_record(&error))?;
    let replay = record.replay().map_err(|error| service::bad_record(&error))?;
    let decided = record.options().ok_or_else(service::record_unplayable)?;
    let agrees = options.adopt(decided);
    if agrees { Ok(replay) } else { Err(service::record_disagrees().into()) }
}
