//! The service: it routes, decides, commits, fires timers and delivers, for one platform.
//!
//! Each input is one transaction that holds its changes, its id and the messages to send. Nothing
//! is said before that commits.

mod agenda;
mod attend;
mod clock;
mod commands;
mod delivery;
mod driver;
mod files;
mod health;
mod inbound;
mod intake;
mod limits;
mod link;
mod outbound;
mod platform;
mod publish;
pub mod purpose;
mod records;
mod work;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use clock::Clock;
pub use commands::hears;
pub use health::Health;
pub use inbound::{Attachment, Content, Inbound, Place, Ticket};
pub use outbound::{Address, Directory, File, Outbound, Receipt};
pub use platform::{Backlog, Budget, Fault, Platform, Profile, Redelivery, Source, Watch};
pub use records::Records;

use crate::config::ServerDefaults;
use crate::identity::{User, UserId};
use crate::lock::lock;
use crate::store::{Lane, Listed, Store, StoreResult};
use crate::wording::Message;
use agenda::{Agenda, Job};

/// A handle to the service. Clones share it.
#[derive(Clone)]
pub struct Arbiter(Arc<Shared>);

/// What an [`Arbiter`] is made of. All that must outlast a crash is in the store.
pub struct Shared {
    store: Store,
    platform: Arc<dyn Platform>,
    clock: Clock,
    defaults: ServerDefaults,
    agenda: Agenda,
    link: Mutex<link::Link>,
    inputs: Mutex<intake::Queues>,
    limits: Mutex<limits::Limits>,
    /// The letters that may have been sent already.
    attempts: Mutex<HashMap<i64, delivery::Attempt>>,
    counters: health::Counters,
    /// Timers and delivery take turns at the database, so that a move waits for one at most.
    background: tokio::sync::Mutex<()>,
    /// Held while an outage is being recorded, which must come before anything else.
    recovery: tokio::sync::Mutex<()>,
    easels: files::Easels,
}

impl std::ops::Deref for Arbiter {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Arbiter {
    /// Nothing happens until [`Arbiter::connected`] has been called.
    pub async fn open(
        store: Store,
        platform: Arc<dyn Platform>,
        clock: Clock,
        defaults: ServerDefaults,
    ) -> StoreResult<Arbiter> {
        let mut tx = store.begin(platform.profile().name).await?;
        let link = link::Link::new(tx.last_alive().await?, tx.outages().await?);
        let lanes = tx.busy_lanes().await?;
        drop(tx);

        let attempts = lanes.iter().map(|&(_, first)| (first, delivery::Attempt::default()));
        let arbiter = Arbiter(Arc::new(Shared {
            store,
            platform,
            clock,
            defaults,
            agenda: Agenda::default(),
            link: Mutex::new(link),
            inputs: Mutex::default(),
            limits: Mutex::default(),
            attempts: Mutex::new(attempts.collect()),
            counters: health::Counters::default(),
            background: tokio::sync::Mutex::default(),
            recovery: tokio::sync::Mutex::default(),
            easels: files::Easels::default(),
        }));
        for (lane, first) in lanes {
            arbiter.agenda.in_turn(Job::Deliver(lane), first);
        }
        Ok(arbiter)
    }

    /// Whether they have a seat in a game that is under way.
    pub async fn is_playing(&self, user: &UserId) -> StoreResult<bool> {
        let mut tx = self.store.begin(self.profile().name).await?;
        let Some(person) = tx.find_person(user).await? else { return Ok(false) };
        Ok(tx.games_of(person.id).await?.iter().any(Listed::is_under_way))
    }

    /// Writes to someone in private, on the platform's behalf.
    pub async fn tell(&self, user: &User, message: Message) -> StoreResult<()> {
        let mut work = self.work().await?;
        let person = work.tx.meet(user, None, work.now).await?;
        work.send(Lane::Person(person), message).await?;
        work.commit().await
    }

    /// A durable string of the platform's own.
    pub async fn bookmark(&self, key: &str) -> StoreResult<Option<String>> {
        self.store.begin(self.profile().name).await?.bookmark(&format!("platform/{key}")).await
    }

    pub async fn set_bookmark(&self, key: &str, value: &str) -> StoreResult<()> {
        let mut tx = self.store.begin(self.profile().name).await?;
        tx.set_bookmark(&format!("platform/{key}"), value).await?;
        tx.commit().await
    }

    fn profile(&self) -> &Profile {
        self.platform.profile()
    }
}
