//! A Discourse forum, used as an ordinary member uses it.
//!
//! A member's key may make about two requests a minute, which decides the design. The arbiter
//! polls two feeds that cover the whole forum, and looks at one topic only at its deadline.

mod allowance;
mod api;
mod budget;
mod check;
mod clean;
mod client;
mod closures;
mod compose;
mod earlier;
mod error;
mod failure;
mod feed;
mod gist;
mod handover;
mod inbound;
mod ledger;
mod login;
mod lookup;
mod markup;
mod memory;
mod mentions;
mod paste;
mod people;
mod poll;
mod read;
mod route;
mod send;
mod sign_off;
mod threads;
mod waiting;
mod wire;

use std::collections::HashMap;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;

pub use check::check;
pub use error::DiscourseError;
pub use login::{Login, LoginError, owner_of};
#[cfg(feature = "internals")]
pub use poll::Poller;

use self::budget::Plan;
use self::client::Client;
use self::closures::{Closures, Spot};
use self::failure::{Failure, if_visible};
use self::ledger::Limits;
use self::memory::Notes;
use self::people::{Names, same_name};
use self::read::Reader;
use self::send::Queue;
use self::wire::{Account, MemberId, TopicId};
use crate::config::{DiscourseConfig, DiscourseKey};
use crate::identity::{ServerId, User};
use crate::service::{
    Address, Arbiter, Attachment, Backlog, Budget, Clock, Fault, Outbound, Platform, Profile,
    Receipt, Watch,
};
use crate::time::{Period, Time};

/// A post's time is taken before it is saved, and the two clocks may differ by a moment.
const SETTLE: Period = Period::seconds(10);

pub struct Discourse {
    config: DiscourseConfig,
    client: Client,
    plan: Plan,
    profile: Profile,
    /// The arbiter's account, as it was on connecting.
    account: Account,
    connected_at: Time,
    my_name: Mutex<String>,
    names: Mutex<Names>,
    /// Each person's newest message thread, which a post that has waited in line may not know of.
    inboxes: Mutex<HashMap<MemberId, TopicId>>,
    /// Since the last that worked.
    failed_uploads: AtomicU32,
    notes: Mutex<Notes>,
    closures: Mutex<Closures>,
    remembering: tokio::sync::Mutex<()>,
    reader: tokio::sync::Mutex<Reader>,
    queue: Queue,
    /// Set only while there is a [`Poller`], because the arbiter holds this platform in turn.
    arbiter: Mutex<Option<Arbiter>>,
}

impl Discourse {
    pub async fn connect(
        config: &DiscourseConfig,
        key: DiscourseKey,
        clock: Clock,
    ) -> Result<Arc<Discourse>, DiscourseError> {
        let limits = Limits::new(config, &key);
        let client = Client::new(&config.url, &key, &config.username, limits, clock)?;
        let account =
            client.session().await.map_err(|failure| DiscourseError::new(&config.url, failure))?;
        let me = account.member.clone();
        if !same_name(&me.username, &config.username) {
            let configured = config.username.clone();
            return Err(DiscourseError::OtherAccount { owner: me.username, configured });
        }
        Ok(Arc::new(Discourse {
            config: config.clone(),
            plan: Plan::new(limits, config.poll),
            profile: profile(&account),
            account,
            connected_at: client.clock.now(),
            client,
            my_name: Mutex::new(me.username),
            names: Mutex::default(),
            inboxes: Mutex::default(),
            failed_uploads: AtomicU32::default(),
            notes: Mutex::default(),
            closures: Mutex::default(),
            remembering: tokio::sync::Mutex::default(),
            reader: tokio::sync::Mutex::default(),
            queue: Queue::default(),
            arbiter: Mutex::default(),
        }))
    }

    fn now(&self) -> Time {
        self.client.clock.now()
    }

    /// Nothing is asked of the forum until the last run's count of requests is known.
    fn arbiter(&self) -> Result<Arbiter, Fault> {
        lock(&self.arbiter).clone().ok_or_else(|| Fault::passing("polling hasn't started yet"))
    }
}

#[async_trait]
impl Platform for Discourse {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let arbiter = self.arbiter()?;
        let delivery = self.deliver(post);
        let receipt = match post.to.clone() {
            Address::Channel(channel) => self.unless_closed(Spot::Topic(channel), delivery).await,
            Address::NewThread { title, .. } => {
                self.unless_closed(Spot::NewTopic(title), delivery).await
            }
            Address::Person { .. } | Address::Moderators { .. } => delivery.await,
        };
        self.remember(&arbiter).await;
        receipt
    }

    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault> {
        let arbiter = self.arbiter()?;
        let backlog = self.backlog(&arbiter, watch).await;
        self.remember(&arbiter).await;
        backlog
    }

    async fn is_moderator(&self, _: &ServerId, user: &User) -> Result<bool, Fault> {
        Ok(self.moderates(user).await?)
    }

    async fn download(&self, file: &Attachment, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let Some(name) = file.source.strip_prefix(clean::UPLOADED) else {
            return Ok(file.source.clone().into_bytes());
        };
        let bytes = if_visible(self.client.download(name, most_bytes).await)?;
        bytes.ok_or_else(|| Failure::Missing.rejection())
    }

    fn budget(&self) -> Option<&dyn Budget> {
        Some(&self.plan)
    }
}

fn profile(account: &Account) -> Profile {
    Profile {
        name: "discourse",
        me: account.member.id.into(),
        home: Some(server()),
        // An upload's address follows from its content, so anyone could test a guess at it.
        private_files: false,
        limits_rate: true,
        settle: SETTLE,
        overseers: "whoever hosts the arbiter, and the forum's admins",
        open_inbox: "Send me a personal message with nobody else in it, and I'll answer there.",
        caveat: "I don't read edits or chat messages, nor quotes, details, code blocks or what is \
                 below your name. My answer can take a few minutes.",
    }
}

fn server() -> ServerId {
    ServerId(DiscourseConfig::SERVER.to_owned())
}

/// Nothing behind these locks is left half changed by a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
