//! Takes a post to its address, exactly once.

use std::collections::BTreeSet;

use serde_json::json;
use serenity::model::id::{ChannelId, GuildId, RoleId};

use super::layout::{Layout, Style};
use crate::config::{ServerConfig, Snowflake};
use crate::platform::discord::Discord;
use crate::platform::discord::http::failure::{Failure, code};
use crate::platform::discord::interaction::sole_reader;
use crate::platform::discord::permissions::everyone;
use crate::platform::discord::reading::wire::Server;
use crate::platform::discord::snowflake::{self, receipt};
use crate::service::{Address, Outbound, Receipt};
use talk::identity::UserId;

/// The most roles to mention, as more would crowd out the report itself.
const MOST_ROLES: usize = 10;

impl Discord {
    pub(in crate::platform::discord) async fn deliver(
        &self,
        post: &Outbound,
    ) -> Result<Receipt, Failure> {
        let style = self.style();
        match self.deliver_in(post, &style).await {
            // The only file was the overflowing text, which the service can't know to leave out.
            Err(failure)
                if failure.code() == Some(code::UPLOADS_LIMITED) && post.files.is_empty() =>
            {
                self.deliver_in(post, &Style { may_attach_text: false, ..style }).await
            }
            outcome => outcome,
        }
    }

    pub(in crate::platform::discord) fn style(&self) -> Style {
        let (bang_commands, stones) = (self.has_message_content(), self.stones.lock().clone());
        Style { bang_commands, stones, may_attach_text: true, roles: Vec::new(), owner: None }
    }

    async fn deliver_in(&self, post: &Outbound, style: &Style) -> Result<Receipt, Failure> {
        let layout = Layout::of(post, style);
        if let Some(ticket) = &post.ticket
            && let Some(receipt) = self.answer(ticket, &layout).await?
        {
            return Ok(receipt);
        }
        // An answer that is too late for its interaction stays private.
        if let Some(user) = post.ticket.as_ref().and_then(sole_reader)
            && !matches!(post.to, Address::Person { .. })
        {
            return self.post(self.open_inbox(user).await?, post, &layout).await;
        }
        match &post.to {
            Address::Channel(channel) => self.post(snowflake::parse(channel)?, post, &layout).await,
            Address::Person { inbox: Some(inbox), .. } => {
                self.post(snowflake::parse(inbox)?, post, &layout).await
            }
            Address::Person { user, inbox: None } => {
                self.post(self.open_inbox(snowflake::parse(&user.id)?).await?, post, &layout).await
            }
            Address::NewThread { server, origin, title } => {
                let (server, origin) = (snowflake::parse(server)?, snowflake::parse(origin)?);
                match self.open_thread(server, origin, title, post, &layout).await {
                    Err(failure) if failure.code() == Some(code::MISSING_PERMISSIONS) => {
                        Err(self.lacks_for_games(server, origin).await.unwrap_or(failure))
                    }
                    outcome => outcome,
                }
            }
            Address::Moderators { server, origin } => {
                let (server, origin) = (snowflake::parse(server)?, snowflake::parse(origin)?);
                self.tell_moderators(server, origin, post, style).await
            }
        }
    }

    pub(in crate::platform::discord) async fn post(
        &self,
        channel: ChannelId,
        post: &Outbound,
        layout: &Layout,
    ) -> Result<Receipt, Failure> {
        if let Some(since) = post.maybe_sent_since
            && let Some(message) = self.find_own_post(channel, layout, since).await?
        {
            return Ok(receipt(channel, snowflake::stamp(message).time));
        }
        let mut body = layout.body();
        body["nonce"] = json!(post.key);
        body["enforce_nonce"] = json!(true);
        let create = || self.rest.create_message(channel, body.clone(), &layout.files);
        let mut outcome = create().await;
        if outcome.as_ref().is_err_and(|failure| failure.code() == Some(code::THREAD_ARCHIVED)) {
            self.rest.set_archived(channel, false).await?;
            outcome = create().await;
        }
        match outcome {
            Ok(message) => Ok(receipt(channel, snowflake::stamp(message).time)),
            // The nonce belongs to a post that got through, and that someone has since deleted.
            Err(failure) if failure.code() == Some(code::UNKNOWN_MESSAGE) => {
                Ok(receipt(channel, self.rest.now()))
            }
            Err(failure) => Err(failure),
        }
    }

    /// Tries the moderators' channel, then `origin`, then the owner's DMs, as the trouble may be
    /// with one of those very channels.
    async fn tell_moderators(
        &self,
        server: GuildId,
        origin: ChannelId,
        post: &Outbound,
        style: &Style,
    ) -> Result<Receipt, Failure> {
        let about = match self.rest.server(server).await {
            Err(failure) if failure.is_transient() => return Err(failure),
            about => about,
        };
        let roles = self.roles_to_call(server, about.as_ref().ok());
        let owner = match &about {
            Ok(Server { owner_id: Some(owner), .. }) if roles.is_empty() => {
                Some(UserId(owner.to_string()))
            }
            _ => None,
        };
        let calling = Layout::of(post, &Style { roles, owner, ..style.clone() });

        let configured = self.configured_channel(server, |config| config.moderators_channel);
        for channel in configured.into_iter().chain([origin]) {
            match self.post(channel, post, &calling).await {
                Err(failure) if failure.closes_the_place() => {}
                outcome => return outcome,
            }
        }
        let owner = about?.owner_id.ok_or(Failure::ForeignId)?;
        self.post(self.rest.inbox(owner).await?, post, &Layout::of(post, style)).await
    }

    /// The configured roles that are this server's, and that a mention would notify.
    fn roles_to_call(&self, id: GuildId, server: Option<&Server>) -> Vec<RoleId> {
        let can_be_called = |role: &RoleId| {
            let mut known = server.into_iter().flat_map(|server| &server.roles);
            *role != everyone(id) && known.any(|it| it.id == *role && it.mentionable != Some(false))
        };
        let configured = self.config.moderator_roles.iter().map(|role| RoleId::from(role.0));
        let roles: BTreeSet<RoleId> = configured.filter(can_be_called).collect();
        roles.into_iter().take(MOST_ROLES).collect()
    }

    pub(in crate::platform::discord) fn configured_channel(
        &self,
        server: GuildId,
        which: fn(&ServerConfig) -> Option<Snowflake>,
    ) -> Option<ChannelId> {
        self.config.servers.get(&Snowflake(server.into())).and_then(which).map(|id| id.0.into())
    }
}
