//! A Discourse forum, used as an ordinary member uses it.
//!
//! A member's key may make about two requests a minute, which decides the design. The [`Poller`]
//! reads two feeds that cover the whole forum, and one topic is looked at only at its deadline.
//!
//! `reading` and `writing` know nothing of each other. Both use `text`, and share the parts that
//! `forum` lists. Every request goes through `http`, which keeps within the `quota`.

mod check;
mod error;
mod failure;
mod forum;
mod http;
mod login;
mod members;
pub mod notes;
mod poller;
mod preferences;
pub mod quota;
pub mod reading;
mod recent;
mod rehearsal;
pub mod text;
mod topics;
mod wire;
mod writing;

use std::sync::Arc;

use async_trait::async_trait;
use tokio::sync::Mutex;

pub use check::{check, closed_category, unreadable_bookmarks};
pub use error::DiscourseError;
pub use login::{Login, LoginError, owner_of, test_key};
pub use poller::Poller;

use self::failure::{Failure, if_visible};
use self::forum::Forum;
use self::http::Client;
use self::members::Members;
use self::notes::Notes;
use self::quota::{Plan, Quota, RequestCount, Shares};
use self::reading::{READ_DELAY, Reader};
use self::topics::Topics;
use self::wire::MemberId;
use self::writing::Writer;
use crate::config::{DiscourseConfig, DiscourseKey, ForumUrl};
use crate::service::{
    Attachment, Backlog, Budget, Clock, Fault, Outbound, Platform, Profile, Receipt, Watch,
};
use crate::store::Bookmarks;
use draw::page::{Bot, BotPlatform};
use game::time::{Backoff, Period};
use talk::identity::{ServerId, User, UserId};

pub struct Discourse {
    profile: Profile,
    plan: Plan,
    forum: Arc<Forum>,
    reader: Mutex<Reader>,
    writer: Writer,
    /// Held while the notes are saved, so that an older copy is never written after a newer one.
    saving: Mutex<()>,
}

impl Discourse {
    /// The key for this platform's games, people and bookmarks in the database.
    pub const NAME: &str = "discourse";

    pub async fn connect(
        config: &DiscourseConfig,
        key: &DiscourseKey,
        clock: Clock,
        bookmarks: Bookmarks,
    ) -> Result<Arc<Discourse>, DiscourseError> {
        let count = bookmarks.load(RequestCount::BOOKMARK).await?.unwrap_or_default();
        let notes: Notes = bookmarks.load(Notes::BOOKMARK).await?.unwrap_or_default();
        let quota = Quota::new(config, key);
        let client = Arc::new(Client::new(&config.url, key, &config.username, quota, clock)?);
        let account = client.sign_in(&config.username).await?;
        // Only after signing in, which sets the clock: the stored count is in the forum's time.
        client.count_on_from(count);
        if let Some(advice) = preferences::set(&client, &account.member.username).await? {
            tracing::warn!("{advice}");
        }

        let forum = Arc::new(Forum {
            members: Members::new(&client, account, config, notes.moderators.clone()),
            topics: Topics::new(&client, notes.game_topics.clone()),
            shares: Shares::new(quota, &client.clock, notes.allowances.clone()),
            config: config.clone(),
            bookmarks,
            client,
        });
        Ok(Arc::new(Discourse {
            profile: profile(forum.members.me().into()),
            plan: Plan::new(quota, config.poll),
            reader: Mutex::new(Reader::open(&forum).await?),
            writer: Writer::new(&forum, notes),
            saving: Mutex::default(),
            forum,
        }))
    }

    /// Waits for a forum that is down, so that a restart during its upkeep needs nobody's help.
    pub async fn connect_when_up(
        config: &DiscourseConfig,
        key: &DiscourseKey,
        clock: Clock,
        bookmarks: Bookmarks,
    ) -> Result<Arc<Discourse>, DiscourseError> {
        let mut backoff = Backoff::up_to(Period::minutes(2));
        loop {
            let connected = Discourse::connect(config, key, clock.clone(), bookmarks.clone()).await;
            let (pause, error) = match &connected {
                Err(it @ DiscourseError::Limited { wait, .. }) => {
                    (backoff.next_wait().max(*wait), it)
                }
                Err(
                    it @ (DiscourseError::Unreachable { .. } | DiscourseError::Challenged { .. }),
                ) => (backoff.next_wait(), it),
                _ => return connected,
            };
            tracing::warn!("{error}. Trying again in {pause}");
            clock.sleep_until(clock.now() + pause).await;
        }
    }

    /// Losing the notes costs a few requests at worst, so a failure is only logged.
    async fn save_notes(&self) {
        let Forum { bookmarks, client, members, topics, shares, .. } = &*self.forum;
        let _alone = self.saving.lock().await;
        let notes = Notes {
            moderators: members.moderators(),
            allowances: shares.spent(),
            game_topics: topics.games.times(),
            ..self.writer.notes()
        };
        let saved = bookmarks.save(RequestCount::BOOKMARK, &client.count()).await;
        if let Err(error) = saved.and(bookmarks.save(Notes::BOOKMARK, &notes).await) {
            tracing::warn!(%error, "can't store the count of requests to the forum");
        }
    }
}

#[async_trait]
impl Platform for Discourse {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let receipt = self.writer.send(post).await;
        self.save_notes().await;
        receipt
    }

    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault> {
        let backlog = self.reader.lock().await.backlog(watch).await;
        self.save_notes().await;
        backlog
    }

    async fn read_again(&self, watch: &Watch) -> Result<Backlog, Fault> {
        self.reader.lock().await.fetch_again(watch).await?;
        self.read(watch).await
    }

    /// The two feeds cover the whole forum.
    fn hands_over_everything(&self) -> bool {
        true
    }

    fn insiders(&self) -> Vec<UserId> {
        self.forum.members.admins.entries().keys().map(|&id| id.into()).collect()
    }

    async fn is_moderator(&self, _: &ServerId, user: &User) -> Result<bool, Fault> {
        Ok(self.forum.members.moderates(user).await?)
    }

    async fn download(&self, file: &Attachment, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        let Some(name) = file.source.strip_prefix(text::UPLOADED) else {
            return Ok(file.source.clone().into_bytes());
        };
        let bytes = if_visible(self.forum.client.download(name, most_bytes).await)?;
        bytes.ok_or_else(|| Failure::Missing.rejection())
    }

    /// A forum takes only pictures unless its admins say otherwise, and few would take a script.
    fn takes_pages(&self) -> bool {
        false
    }

    fn bot(&self) -> Option<Bot> {
        Some(bot(&self.forum.client.url, &self.forum.members.my_name()))
    }

    fn joins_answers(&self) -> bool {
        true
    }

    fn inbox_advice(&self, user: &User) -> &'static str {
        match MemberId::of(&user.id).and_then(|id| self.forum.members.newcomers.get(&id)) {
            Some(()) => {
                "Check that your preferences allow personal messages. Then give me any command here, \
                 such as status, and I'll write to you again."
            }
            None => self.profile.open_inbox,
        }
    }

    fn is_short_of_requests(&self) -> bool {
        let client = &self.forum.client;
        client.count().is_near_reserve(self.plan.quota, client.clock.now())
    }

    fn budget(&self) -> Option<&dyn Budget> {
        Some(&self.plan)
    }

    /// The default of `max_topics_per_day`. Only an admin can read a forum's actual setting.
    fn threads_per_day(&self) -> Option<usize> {
        (!self.forum.members.account.is_staff()).then_some(20)
    }
}

/// An arbiter serves only one forum, so its id is a constant.
fn server() -> ServerId {
    ServerId(DiscourseConfig::SERVER.to_owned())
}

/// How players reach the arbiter that has this account.
pub fn bot(forum: &ForumUrl, username: &str) -> Bot {
    // Link to the list of messages, as the forum limits how many new threads a member may start.
    let address = forum.page(["my", "messages"]);
    Bot {
        platform: BotPlatform::Discourse,
        mention: format!("@{username}"),
        address: address.into(),
    }
}

fn profile(me: UserId) -> Profile {
    Profile {
        name: Discourse::NAME,
        me,
        home: Some(server()),
        // An upload's address follows from its content, so anyone could test a guess at it.
        private_files: false,
        limits_rate: true,
        read_delay: READ_DELAY,
        overseers: "whoever hosts the arbiter, and the forum's admins",
        open_inbox: "Send me a personal message with nobody else in it, and I'll answer there.",
        lost_in_restore: "I am reading your messages since then again.",
        caveat: "I don't read edits or chat messages, nor quotes, details, code blocks or what is \
                 below your name. My answer can take a few minutes.",
    }
}
