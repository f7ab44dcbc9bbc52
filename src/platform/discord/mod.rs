//! Discord: events come in over the gateway, and posts go out over REST.

mod check;
mod error;
mod gateway;
mod http;
mod inboxes;
mod interaction;
mod permissions;
mod places;
mod reading;
mod rehearsal;
mod serve;
mod setting_up;
mod snowflake;
mod writing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use parking_lot::Mutex;
use secrecy::SecretString;
use serenity::model::id::{ApplicationId, UserId};
use tokio::sync::watch;

pub use check::check;
pub use error::DiscordError;
use http::rest;
pub use writing::markup::Markup;
pub use writing::stones::Stones;
use writing::{layout, stones};

use self::http::api::Account;
use self::http::rest::Rest;
use self::http::retry::retry;
use self::inboxes::Inboxes;
use self::interaction::Deferrals;
use self::places::Places;
use crate::config::DiscordConfig;
use crate::service::{
    Attachment, Backlog, Clock, Directory, Fault, Inbound, Outbound, Platform, Profile, Receipt,
    Watch,
};
use draw::page::{Bot, BotPlatform};
use game::time::Period;
use talk::identity::{ServerId, User};
use talk::wording::Text;

/// One bot account, on all its servers.
pub struct Discord {
    rest: Rest,
    config: DiscordConfig,
    profile: Profile,
    me: UserId,
    application: ApplicationId,
    owners: Vec<UserId>,
    /// Whether the Message Content intent is on, without which `!` commands arrive empty.
    message_content: AtomicBool,
    places: Places,
    inboxes: Inboxes,
    stones: Mutex<stones::Stones>,
    deferrals: Deferrals,
    events_handled: watch::Sender<u64>,
}

impl Discord {
    /// The key for this platform's games and people in the database.
    pub const NAME: &str = "discord";

    /// Signs in, retrying for as long as Discord can't be reached.
    pub async fn connect(
        config: &DiscordConfig,
        token: SecretString,
        clock: Clock,
    ) -> Result<Arc<Discord>, DiscordError> {
        Discord::connect_with(config, token, clock, rest::client(config)?).await
    }

    /// Like [`Discord::connect`], over an HTTP client that must have its own timeouts.
    pub async fn connect_with(
        config: &DiscordConfig,
        token: SecretString,
        clock: Clock,
        client: reqwest::Client,
    ) -> Result<Arc<Discord>, DiscordError> {
        let rest = Rest::new(config, &token, clock, client)?;
        let account = retry("sign in to Discord", || rest.account()).await?;
        tracing::info!("invite the bot to a server: {}", permissions::invite(account.application));
        if !account.message_content {
            tracing::info!("Message Content is off: public commands need a slash or a mention");
        }
        Ok(Discord::new(rest, config, &account))
    }

    /// Signs in with no retries, and logs nothing.
    pub async fn sign_in(
        config: &DiscordConfig,
        token: SecretString,
        clock: Clock,
    ) -> Result<Arc<Discord>, DiscordError> {
        Discord::sign_in_with(config, token, clock, rest::client(config)?).await
    }

    pub async fn sign_in_with(
        config: &DiscordConfig,
        token: SecretString,
        clock: Clock,
        client: reqwest::Client,
    ) -> Result<Arc<Discord>, DiscordError> {
        let rest = Rest::new(config, &token, clock, client)?;
        let account = rest.account().await?;
        Ok(Discord::new(rest, config, &account))
    }

    fn new(rest: Rest, config: &DiscordConfig, account: &Account) -> Arc<Discord> {
        Arc::new(Discord {
            rest,
            config: config.clone(),
            profile: profile(account.bot),
            me: account.bot,
            application: account.application,
            owners: account.owners.clone(),
            message_content: account.message_content.into(),
            places: Places::default(),
            inboxes: Inboxes::default(),
            stones: Mutex::default(),
            deferrals: Deferrals::default(),
            events_handled: watch::Sender::new(0),
        })
    }

    /// How many of this gateway session's events have been handed over or dropped.
    pub fn events_handled(&self) -> watch::Receiver<u64> {
        self.events_handled.subscribe()
    }

    pub fn has_message_content(&self) -> bool {
        self.message_content.load(Ordering::Relaxed)
    }
}

fn profile(me: UserId) -> Profile {
    Profile {
        name: Discord::NAME,
        me: talk::identity::UserId(me.to_string()),
        home: None,
        private_files: true,
        limits_rate: true,
        read_delay: Period::seconds(2),
        overseers: "whoever hosts the arbiter",
        open_inbox: "You can play with the Move button on each round's post. Or open this server's \
                     menu, choose Privacy Settings and allow direct messages, then send me any message.",
        caveat: "You can also move with the Move button on each round's post.",
        lost_in_restore: "I am reading your messages again, but any slash commands, buttons and forms since then are lost.",
    }
}

#[async_trait]
impl Platform for Discord {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        Ok(self.deliver(post).await?)
    }

    async fn read(&self, watch: &Watch) -> Result<Backlog, Fault> {
        Ok(self.backlog(watch).await?)
    }

    async fn is_moderator(&self, server: &ServerId, user: &User) -> Result<bool, Fault> {
        Ok(self.moderates(snowflake::parse(server)?, snowflake::parse(&user.id)?).await?)
    }

    async fn download(&self, file: &Attachment, most_bytes: usize) -> Result<Vec<u8>, Fault> {
        Ok(self.rest.download(&file.source, most_bytes).await?)
    }

    fn insiders(&self) -> Vec<talk::identity::UserId> {
        self.owners.iter().map(|id| talk::identity::UserId(id.to_string())).collect()
    }

    fn has_forms(&self) -> bool {
        true
    }

    fn bot(&self) -> Option<Bot> {
        Some(Bot {
            platform: BotPlatform::Discord,
            mention: format!("<@{}>", self.me),
            address: format!("https://discord.com/users/{}", self.me),
        })
    }

    fn room_for_link(&self, text: &Text, directory: &Directory) -> usize {
        layout::room_for_link(text, directory, &self.style())
    }

    fn obstacle(&self, inbound: &Inbound) -> Option<String> {
        self.why_no_game_from(inbound)
    }
}
