//! Which game and server a command is about, and who may see or rule them.

use super::{Handled, Stop, Turn};
use crate::game::{GameId, PersonId, Stage};
use crate::identity::{ServerId, User, UserId};
use crate::service::Inbound;
use crate::service::work::Work;
use crate::store::{Listed, StoreResult, StoredGame};
use crate::wording::service;

/// Which of a person's games a private command could be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// A lobby takes no move, so it makes none ambiguous.
    UnderWay,
    Live,
}

impl Work<'_> {
    /// Whether a public message's author has a seat in a game that is being played on that server.
    pub(super) async fn is_playing(&mut self, inbound: &Inbound) -> StoreResult<bool> {
        let Some(person) = self.tx.find_person(&inbound.author.id).await? else { return Ok(false) };
        let games = self.tx.games_of(person.id).await?;
        Ok(games
            .iter()
            .any(|it| it.stage == Stage::Playing && Some(&it.server) == inbound.place.server()))
    }
}

impl<'t> Turn<'t, '_> {
    pub(super) async fn game(&mut self, among: Among) -> Handled<StoredGame> {
        let game = match (self.named, self.here) {
            (Some(game), _) if self.may_see(game).await? => game,
            (Some(game), _) => return Err(service::no_such_game(game, !self.is_private()).into()),
            (None, Some((game, _))) => game,
            (None, None) if self.is_private() => self.own_game(among).await?,
            (None, None) => return Err(service::no_game_here().into()),
        };
        Ok(self.work.load(game).await?)
    }

    /// With several games, the arbiter asks and never guesses.
    async fn own_game(&mut self, among: Among) -> Handled<GameId> {
        let all = self.work.tx.games_of(self.person).await?;
        let narrowed = among == Among::UnderWay && all.iter().any(Listed::is_under_way);
        let fits =
            |game: &&Listed| if narrowed { game.is_under_way() } else { game.stage != Stage::Over };
        let games: Vec<GameId> = all.iter().rev().filter(fits).map(|game| game.id).collect();
        match (&games[..], all.first()) {
            ([game], _) => Ok(*game),
            ([], Some(last)) => Ok(last.id),
            ([], None) => Err(service::not_in_a_game().into()),
            (games, _) => Err(service::which_game(games).into()),
        }
    }

    /// Nothing of one server shows on another, nor in private to a stranger.
    async fn may_see(&mut self, game: GameId) -> Handled<bool> {
        let Some(home) = self.work.tx.home(game).await? else { return Ok(false) };
        if let Some(server) = self.inbound.place.server() {
            return Ok(*server == home.server);
        }
        Ok(self.work.arbiter.platform.is_open()
            || self.work.tx.has_played_in(self.person, game).await?
            || self.work.tx.waits_on(self.person).await?.contains(&home.server)
            || self.is_moderator(&home.server)?)
    }

    /// The server that this is said on. A forum is the same one in private.
    pub(super) fn server_here(&self) -> Option<&ServerId> {
        self.inbound.place.server().or(self.work.arbiter.profile().home.as_ref())
    }

    /// The server that this is said on, or the only one that it could be about.
    pub(super) async fn server(&mut self) -> Handled<ServerId> {
        if let Some(server) = self.server_here() {
            return Ok(server.clone());
        }
        let mut servers = self.work.tx.waits_on(self.person).await?;
        servers
            .extend(self.work.tx.games_of(self.person).await?.into_iter().map(|game| game.server));
        servers.sort_unstable();
        servers.dedup();
        match <[ServerId; 1]>::try_from(servers) {
            Ok([server]) => Ok(server),
            Err(_) => Err(service::ask_on_the_server().into()),
        }
    }

    /// Asked of the platform for each command, as roles come and go.
    pub(super) fn is_moderator(&self, server: &ServerId) -> Handled<bool> {
        let said = self.inbound.moderator.filter(|_| self.inbound.place.server() == Some(server));
        match (said, self.facts.roles.iter().find(|(asked, _)| asked == server)) {
            (Some(answer), _) | (None, Some(&(_, Some(answer)))) => Ok(answer),
            (None, Some((_, None))) => Err(service::cannot_check().into()),
            (None, None) => Err(Stop::NeedsRole(server.clone())),
        }
    }

    pub(super) fn require_moderator(&self, server: &ServerId) -> Handled {
        self.is_moderator(server)?
            .then_some(())
            .ok_or(crate::wording::refusal::moderators_only().into())
    }

    /// Whom a mention in this message is of.
    pub(super) fn user(&self, id: &UserId) -> Handled<&'t User> {
        let mut known = self.inbound.mentions.iter().chain([&self.inbound.author]);
        let is_me = *id == self.work.arbiter.profile().me;
        match known.find(|it| it.id == *id) {
            Some(user) if !user.bot && !is_me => Ok(user),
            None if !is_me => Err(service::unknown_person().into()),
            _ => Err(service::not_a_person().into()),
        }
    }

    /// The same as a person, who is stored if they are new.
    pub(super) async fn mentioned(&mut self, id: &UserId) -> Handled<PersonId> {
        Ok(self.work.tx.meet(self.user(id)?, None, self.inbound.sent.time).await?)
    }
}
