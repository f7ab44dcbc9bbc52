//! What is known about one command: who sent it, where, and which game and server it is about.

use crate::service::chat::rates::Admission;
use crate::service::chat::touches::Browser;
use crate::service::games::Loaded;
use crate::service::games::import::{self, Import, RecordSource};
use crate::service::work::Work;
use crate::service::{Arbiter, Inbound, Place, games};
use crate::store::{Home, Listed, ROUNDS_AT_ONCE, StoreError, StoreResult, StoredGame};
use game::text::on_one_line;
use game::{
    GameId, Input, Past, PersonId, Room, RuleSet, Serial, Settings, Start, Table, TournamentId,
};
use talk::command::BadDate;
use talk::identity::{ServerId, User, UserId};
use talk::wording::{self, Kind, Lane, Message, Text, service};

/// Why an attempt to handle a message stopped early. The attempt is rolled back, and usually
/// retried with the refusal or the fetched value added to its [`Facts`].
pub enum Stop {
    Refused(Message),
    /// The refusal of a command that could be for several games.
    WhichGame(Message),
    Needs(Need),
    Failed(StoreError),
}

/// Something that is fetched outside any transaction.
pub enum Need {
    Role(ServerId),
    /// A game record to import, and the rules that were asked for.
    Record(RecordSource, Option<RuleSet>),
    /// A long game's earlier positions.
    Past(Box<Table>),
    /// The imported record's rounds must be stored, for a game with these settings.
    StoredRounds(Home, Box<Settings>),
}

pub type Handled<T> = Result<T, Stop>;

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Stop {
        Stop::Failed(error)
    }
}

impl From<Text> for Stop {
    fn from(why: Text) -> Stop {
        Stop::Refused(refused(why))
    }
}

impl From<BadDate> for Stop {
    fn from(_: BadDate) -> Stop {
        wording::problem::bad_date().into()
    }
}

pub fn refused(why: Text) -> Message {
    Message::new(Kind::Refused, why)
}

/// What earlier attempts to handle one message have found out.
#[derive(Default)]
pub struct Facts {
    pub refusal: Option<Message>,
    pub asks_which_game: bool,
    /// Whether the author moderates each server, or `None` if the platform couldn't be asked.
    roles: Vec<(ServerId, Option<bool>)>,
    pub file: Option<Result<Import, Text>>,
    pub stored_rounds: Option<(GameId, Start)>,
    /// A game's earlier positions, with the table that they were read for.
    past: Option<(Box<Table>, Past)>,
    /// Loading the game's earlier positions has been tried already, or isn't possible.
    past_is_settled: bool,
    /// The game that the message was held for, if it was.
    held_for: Option<GameId>,
    admission: Option<Admission>,
    picture: Option<bool>,
    /// The browser that is waiting for the answer, if the message has just come from one.
    pub browser: Option<Browser>,
}

impl Facts {
    pub fn of_browser(browser: Browser) -> Facts {
        Facts { browser: Some(browser), ..Facts::default() }
    }

    pub fn of_held(game: GameId) -> Facts {
        let admission = Some(Admission::Admitted);
        Facts { held_for: Some(game), admission, past_is_settled: true, ..Facts::default() }
    }

    pub async fn fetch(
        &mut self,
        arbiter: &Arbiter,
        inbound: &Inbound,
        need: Need,
    ) -> StoreResult<()> {
        match need {
            Need::Role(server) => {
                let answer = arbiter.platform.is_moderator(&server, &inbound.author).await;
                self.roles.push((server, answer.ok()));
            }
            Need::Record(source, rules) => {
                self.file = Some(import::read(arbiter, source, rules).await)
            }
            // If this fails, the past is read again inside the transaction, which reports why.
            Need::Past(table) => {
                self.past = arbiter.store.past(&table).await.ok().map(|past| (table, past));
                self.past_is_settled = true;
            }
            Need::StoredRounds(home, settings) => {
                if let Some(Ok(import)) = &self.file {
                    self.stored_rounds = Some(
                        import::store(arbiter, import, &home, &inbound.author, &settings).await?,
                    );
                }
            }
        }
        Ok(())
    }
}

/// Which of a person's games a private command could be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    /// Prefers games that have started. A lobby takes no moves, so it can't make one ambiguous.
    UnderWay,
    Live,
}

pub struct Context<'a> {
    arbiter: Arbiter,
    pub inbound: &'a Inbound,
    pub facts: &'a mut Facts,
    pub person: PersonId,
    /// The game in whose thread the message was sent.
    pub here: Option<(GameId, Room)>,
    /// The tournament in whose thread the message was sent.
    pub venue: Option<TournamentId>,
    /// The game that the message names.
    pub named: Option<GameId>,
    /// The sender's practice game, if the message is about that.
    pub practice: Option<GameId>,
    /// For a button, the number of the question that it answers.
    pub button: Option<Serial>,
}

impl<'a> Context<'a> {
    pub async fn new(
        work: &mut Work<'_>,
        inbound: &'a Inbound,
        facts: &'a mut Facts,
        here: Option<(GameId, Room)>,
    ) -> StoreResult<Context<'a>> {
        let inbox = if let Place::Private { inbox } = &inbound.place { Some(inbox) } else { None };
        let (arbiter, person) = (work.arbiter.clone(), work.tx.meet(&inbound.author, inbox).await?);
        Ok(Context {
            arbiter,
            inbound,
            facts,
            person,
            here,
            venue: None,
            named: None,
            practice: None,
            button: None,
        })
    }

    pub fn is_private(&self) -> bool {
        self.inbound.is_private()
    }

    /// Whether the message was held earlier, and is only now being judged.
    pub fn was_held(&self) -> bool {
        self.facts.held_for.is_some()
    }

    pub fn held_for(&self) -> Option<GameId> {
        self.facts.held_for
    }

    pub fn names_a_game(&self) -> bool {
        self.was_held() || self.named.is_some() || self.here.is_some() || self.practice.is_some()
    }

    pub async fn own_games(
        &self,
        work: &mut Work<'_>,
        wanted: fn(&Listed) -> bool,
    ) -> StoreResult<Loaded> {
        let Some(practice) = self.practice else {
            return games::of_person(work, self.person, wanted).await;
        };
        let mut loaded = games::load_all(work, vec![practice]).await?;
        loaded.sound.retain(|it| it.table().is_under_way() && wanted(&it.listed()));
        Ok(loaded)
    }

    /// The sender's games that have a round open.
    pub async fn games_in_play(&self, work: &mut Work<'_>) -> StoreResult<Vec<StoredGame>> {
        Ok(self.own_games(work, Listed::is_playing).await?.sound)
    }

    /// The lane for a reply in the place that the message came from.
    pub fn lane(&self) -> Lane {
        let channel = self.inbound.place.channel().filter(|_| !self.is_private());
        match (channel, self.here, self.venue) {
            (None, _, _) => Lane::Person(self.person),
            (_, Some((game, room)), _) => Lane::Room(game, room),
            (_, None, Some(tournament)) => Lane::Tournament(tournament),
            (Some(channel), None, None) => Lane::Channel(channel.clone()),
        }
    }

    pub fn input(&self, work: &Work<'_>) -> Input {
        Input {
            person: self.person,
            moderator: false,
            entrant: false,
            public: !self.is_private(),
            sent: self.inbound.sent,
            edited: self.inbound.edited,
            button: self.button,
            now: work.now,
        }
    }

    /// Applies the rate limit on commands. A message is charged once, however often it is retried.
    pub fn admission(&mut self) -> Admission {
        let (arbiter, Inbound { author, sent, .. }) = (&self.arbiter, self.inbound);
        if !arbiter.profile().limits_rate {
            return Admission::Admitted;
        }
        *self
            .facts
            .admission
            .get_or_insert_with(|| arbiter.rates.admit_command(&author.id, sent.time))
    }

    /// Applies the rate limit on pictures, also once for each message.
    pub fn may_have_picture(&mut self) -> bool {
        let (arbiter, Inbound { author, sent, .. }) = (&self.arbiter, self.inbound);
        !arbiter.profile().limits_rate
            || *self
                .facts
                .picture
                .get_or_insert_with(|| arbiter.rates.admit_picture(&author.id, sent.time))
    }

    /// Free text with its mentions as the names that its author saw.
    pub fn spoken(&self, words: &str) -> String {
        let name = |words: String, user: &User| {
            words.replace(&format!("<@{}>", user.id), &format!("@{}", user.name))
        };
        self.inbound.mentions.iter().fold(words.to_owned(), name)
    }

    /// Like [`Context::spoken`], for a game's or tournament's name, which must hold no account id.
    pub fn name_as_spoken(&self, name: Option<String>) -> Option<String> {
        name.map(|name| on_one_line(&self.spoken(&name)))
    }

    /// The user behind a mention in this message. Bots and unknown ids are refused.
    pub fn user(&self, id: &UserId) -> Handled<&'a User> {
        let mut known = self.inbound.mentions.iter().chain([&self.inbound.author]);
        let is_me = *id == self.arbiter.profile().me;
        match known.find(|it| it.id == *id) {
            Some(user) if !user.bot && !is_me => Ok(user),
            None if !is_me => Err(service::unknown_person().into()),
            _ => Err(service::not_a_person().into()),
        }
    }

    /// The platform is asked afresh for each command, as roles come and go.
    pub fn is_moderator(&self, server: &ServerId) -> Handled<bool> {
        if *server == Home::of_practice().server {
            return Ok(false);
        } else if let Some(said) = self.inbound.moderator
            && self.inbound.place.server() == Some(server)
        {
            return Ok(said);
        }
        match self.facts.roles.iter().find(|(asked, _)| asked == server) {
            Some(&(_, answer)) => answer.ok_or_else(|| service::cannot_check().into()),
            None => Err(Stop::Needs(Need::Role(server.clone()))),
        }
    }

    pub fn require_moderator(&self, server: &ServerId) -> Handled<()> {
        if self.is_moderator(server)? {
            Ok(())
        } else {
            Err(wording::refusal::moderators_only().into())
        }
    }

    /// The server that the message was sent on. On a forum, private messages have one too.
    pub fn server_here(&self) -> Handled<ServerId> {
        let server = self.inbound.place.server().or(self.arbiter.profile().home.as_ref());
        server.cloned().ok_or_else(|| service::ask_on_the_server().into())
    }

    /// The server that the message was sent on, or else the only one that it could be about.
    pub async fn server(&self, work: &mut Work<'_>) -> Handled<ServerId> {
        let Err(unknown) = self.server_here() else { return self.server_here() };
        let mut servers = work.tx.waits_on(self.person).await?;
        servers.extend(
            work.tx.recent_games_of(self.person).await?.into_iter().map(|(_, server)| server),
        );
        servers.dedup();
        <[ServerId; 1]>::try_from(servers).map(|[server]| server).map_err(|_| unknown)
    }

    /// The game that the message is about. If several fit, the arbiter asks and never guesses.
    pub async fn game(&self, work: &mut Work<'_>, among: Among) -> Handled<StoredGame> {
        let game = match (self.facts.held_for.or(self.practice), self.named, self.here) {
            (Some(game), _, _) => game,
            // Whoever has a game's address may see it.
            (_, Some(game), _) if self.inbound.touch().is_some() => game,
            (_, Some(game), _) if self.may_see(work, game).await? => game,
            (_, Some(game), _) => {
                return Err(service::no_such_game(game, !self.is_private()).into());
            }
            (_, None, Some((game, _))) => game,
            (_, None, None) if self.is_private() => self.own_game(work, among).await?,
            (_, None, None) => return Err(service::no_game_here().into()),
        };
        Ok(games::load(work, game).await?)
    }

    async fn own_game(&self, work: &mut Work<'_>, among: Among) -> Handled<GameId> {
        let mut games = work.tx.live_games_of(self.person).await?;
        if among == Among::UnderWay && games.iter().any(|game| game.is_under_way) {
            games.retain(|game| game.is_under_way);
        }
        match games.iter().rev().map(|game| game.id).collect::<Vec<_>>()[..] {
            [game] => Ok(game),
            [] => match work.tx.recent_games_of(self.person).await?.first() {
                Some(&(last, _)) => Ok(last),
                None => Err(service::not_in_a_game().into()),
            },
            ref games => Err(Stop::WhichGame(refused(service::which_game(games)))),
        }
    }

    /// A game is hidden on other servers, and in private from people with no tie to it.
    async fn may_see(&self, work: &mut Work<'_>, game: GameId) -> Handled<bool> {
        if self.is_private()
            && work.tx.live_games_of(self.person).await?.iter().any(|it| it.id == game)
        {
            return Ok(true);
        }
        let Some(home) = work.tx.home(game).await? else { return Ok(false) };
        if home.is_practice() {
            return Ok(false);
        } else if let Some(server) = self.inbound.place.server() {
            return Ok(*server == home.server);
        }
        Ok(self.arbiter.platform.is_open()
            || work.tx.has_played_in(self.person, game).await?
            || work.tx.waits_on(self.person).await?.contains(&home.server)
            || self.is_moderator(&home.server)?)
    }

    /// A game's earlier positions. A long game's are fetched outside the transaction.
    pub async fn past(&mut self, work: &mut Work<'_>, table: &Table) -> Handled<Past> {
        match self.facts.past.take() {
            Some((then, past)) if table.has_same_past(&then) => Ok(past),
            _ if table.rounds_played < ROUNDS_AT_ONCE || self.facts.past_is_settled => {
                Ok(work.tx.past(table).await?)
            }
            _ => Err(Stop::Needs(Need::Past(Box::new(table.clone())))),
        }
    }
}
