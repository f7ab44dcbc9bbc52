//! The service, for one platform. Every change to a game goes through `games`: from `chat` for
//! people, `games::deadline` for timers and `games::thinking` for the computer. `delivery`
//! then sends the resulting messages.
//!
//! Each input is one transaction that holds its changes, its id and the messages to send. Nothing
//! is said before that commits.

mod chat;
mod clock;
mod club;
mod delivery;
mod games;
mod health;
mod interface;
mod jobs;
pub mod live;
mod outages;
mod work;

use std::sync::Arc;

pub use chat::suggestions::{Suggestion, Typing};
pub use chat::{hears, purpose};
use chat::{intake, rates, suggestions};
pub use clock::Clock;
use delivery::{files, links, unreached};
pub use games::records::{Records, tournament_results};
pub use health::Health;
pub use interface::inbound::{Attachment, Content, Inbound, Place, Ticket};
pub use interface::outbound::{Address, Directory, File, Outbound, Receipt};
pub use interface::platform::{
    Backlog, Budget, Fault, Platform, Profile, Redelivery, Source, Watch,
};
use jobs::{driver, pruning};
use outages::connection;

use crate::config::ServiceConfig;
use crate::store::{Store, StoreError, StoreResult, Tx};
use draw::page::Bot;
use game::time::Time;
use jobs::agenda::{Agenda, Job, Thought};
use outages::connection::Connection;
use talk::identity::{ChannelId, MessageId, ServerId, User, UserId};
use talk::wording::{Lane, Message};
use work::Work;

/// A handle to the service. Clones share it.
#[derive(Clone)]
pub struct Arbiter(Arc<Parts>);

/// Each part looks after its own state. All that must outlast a crash is in the store.
pub struct Parts {
    store: Store,
    platform: Arc<dyn Platform>,
    clock: Clock,
    config: ServiceConfig,
    agenda: Agenda,
    connection: Connection,
    inputs: intake::Inputs,
    rates: rates::RateLimits,
    reminders: games::reminders::SentEarly,
    attempts: delivery::Attempts,
    unopened: links::Unopened,
    unreached: unreached::Unreached,
    /// Held for writing while a batch of messages is handed over, whose answers may be joined.
    gathering: tokio::sync::RwLock<()>,
    pruning: pruning::Pruning,
    drawing: files::Drawing,
    monitor: health::Monitor,
    watchers: live::Watchers,
    /// Background jobs take this before the database, so that a move waits behind at most one.
    background: tokio::sync::Mutex<()>,
}

impl std::ops::Deref for Arbiter {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Arbiter {
    /// Nothing happens until [`Arbiter::connected`] has been called.
    pub async fn open(
        store: Store,
        platform: Arc<dyn Platform>,
        clock: Clock,
        config: ServiceConfig,
    ) -> StoreResult<Arbiter> {
        let mut tx = store.begin(platform.profile().name).await?;
        let connection =
            Connection::new(clock.clone(), tx.last_alive().await?, tx.outages().await?);
        let pruning = pruning::Pruning::new(tx.seen_from().await?);
        tx.drop_reserved_games().await?;
        let (lanes, thinking) = (tx.reopen_outbox().await?, tx.games_thinking().await?);
        tx.commit().await?;

        let arbiter = Arbiter(Arc::new(Parts {
            store,
            platform,
            clock,
            config,
            agenda: Agenda::default(),
            connection,
            inputs: Default::default(),
            rates: Default::default(),
            reminders: Default::default(),
            attempts: Default::default(),
            unopened: Default::default(),
            unreached: Default::default(),
            gathering: Default::default(),
            pruning,
            drawing: Default::default(),
            monitor: Default::default(),
            watchers: Default::default(),
            background: Default::default(),
        }));
        for lane in lanes {
            match lane {
                Ok((lane, first)) => delivery::resume(&arbiter, lane, first),
                Err(error) => arbiter.monitor.report(error),
            }
        }
        for (game, opener) in thinking {
            arbiter.agenda.think(Thought { game, opener, cost: 1 });
        }
        arbiter.agenda.soon(Job::Rate);
        Ok(arbiter)
    }

    /// Reports that the platform can be read. Call this before submitting anything from a new
    /// connection.
    pub fn connected(&self, replay: Redelivery) {
        self.connection.mark_connected(replay, self.clock.now());
        self.agenda.hurry(Job::Heartbeat);
        self.agenda.hurry(Job::Scan);
    }

    /// The time from now until [`Arbiter::connected`] is an outage.
    pub fn disconnected(&self) {
        self.connection.lose(self.clock.now());
    }

    /// Queues a message. Authors take turns, so one's flood delays nobody else.
    pub fn submit(&self, inbound: Inbound) {
        let job = Job::Intake(inbound.author.id.clone());
        self.inputs.add_message(inbound);
        self.agenda.soon(job);
    }

    pub fn submit_deletion(&self, message: MessageId) {
        self.inputs.add_deletion(message);
        self.agenda.soon(Job::Deletion);
    }

    /// Handles a message, and returns once that is committed. Handling it again does nothing.
    pub async fn receive(&self, inbound: Inbound) -> StoreResult<()> {
        chat::receive(self, &inbound).await
    }

    /// Returns a guard. Answers that can be joined into one post wait until it is dropped.
    pub async fn gather_answers(&self) -> impl Sized + '_ {
        self.gathering.write().await
    }

    pub async fn suggest(&self, typing: &Typing<'_>) -> StoreResult<Vec<Suggestion>> {
        suggestions::suggest(self, typing).await
    }

    /// Handles inputs, fires timers and delivers, until the future is dropped.
    pub async fn run(&self) {
        driver::run(self).await;
    }

    /// Does everything that can be done at this time, in a fixed order.
    pub async fn settle(&self) {
        driver::settle(self).await;
    }

    /// Returns when the agenda next changes, as after a touch on the live board.
    pub async fn wait_for_work(&self) {
        self.agenda.changed.notified().await;
    }

    /// Moves the clock on, and fires each timer at its own time. This is no outage.
    pub async fn pass_time(&self, until: Time) {
        driver::pass_time(self, until).await;
    }

    /// When the next timer or retry comes.
    pub fn next_wake(&self) -> Time {
        self.agenda.next_after(self.clock.now())
    }

    /// Takes the latest database failure from a background job.
    pub fn take_failure(&self) -> Option<StoreError> {
        self.monitor.take_failure()
    }

    pub async fn health(&self) -> StoreResult<Health> {
        health::of(self).await
    }

    /// Notes the time of a clean stop.
    pub async fn close(&self) {
        if let Err(error) = connection::note_alive(self).await {
            self.monitor.report(error);
        }
    }

    /// Whether the user has a seat in a game that is under way.
    pub async fn has_game_under_way(&self, user: &UserId) -> StoreResult<bool> {
        let mut tx = self.begin().await?;
        let Some(person) = tx.find_person(user).await? else { return Ok(false) };
        Ok(tx.live_games_of(person).await?.iter().any(|game| game.is_under_way))
    }

    /// Writes to someone in private, on the platform's behalf.
    pub async fn tell(&self, user: &User, message: Message) -> StoreResult<()> {
        let mut work = Work::begin(self).await?;
        let person = work.tx.meet(user, None).await?;
        work.send(Lane::Person(person), message);
        work.commit().await
    }

    /// Writes to a server's moderators, on the platform's behalf.
    pub async fn tell_moderators(&self, server: ServerId, message: Message) -> StoreResult<()> {
        let mut work = Work::begin(self).await?;
        work.send(Lane::Moderators { server, origin: ChannelId(String::new()) }, message);
        work.commit().await
    }

    /// Writes to the moderators of each server that has a live game, and returns whether any has.
    pub async fn tell_busy_servers(&self, message: &Message) -> StoreResult<bool> {
        let mut work = Work::begin(self).await?;
        let homes = work.tx.busy_servers().await?;
        work.letters.extend(homes.iter().map(|home| work::to_moderators(home, message.clone())));
        work.commit().await.map(|()| !homes.is_empty())
    }

    /// The arbiter as browsers see it, once it has connected to its platform.
    pub fn live_board(&self) -> Option<live::LiveBoard> {
        self.connection.has_connected().then(|| live::LiveBoard::of(self))
    }

    pub fn bot(&self) -> Option<Bot> {
        self.platform.bot()
    }

    async fn begin(&self) -> StoreResult<Tx> {
        self.store.begin(self.profile().name).await
    }

    fn profile(&self) -> &Profile {
        self.platform.profile()
    }
}
