//! Takes a post to its address, exactly once.

use serde_json::json;
use serenity::model::id::{ChannelId, GuildId};

use super::Discord;
use super::failure::{Failure, code};
use super::interaction::sole_reader;
use super::layout::Layout;
use super::snowflake::{self, receipt};
use crate::config::{ServerConfig, Snowflake};
use crate::service::{Address, Outbound, Receipt};

impl Discord {
    pub(super) async fn deliver(&self, post: &Outbound) -> Result<Receipt, Failure> {
        let layout = Layout::of(post, self.has_message_content());
        if let Some(ticket) = &post.ticket
            && let Some(receipt) = self.answer(ticket, &layout).await?
        {
            return Ok(receipt);
        }
        if let Some(user) = post.ticket.as_ref().and_then(sole_reader) {
            return self.post(self.rest.inbox(user).await?, post, &layout).await;
        }
        match &post.to {
            Address::Channel(channel) => self.post(snowflake::parse(channel)?, post, &layout).await,
            Address::Person { user, inbox } => {
                self.post(self.inbox(user, inbox.as_ref()).await?, post, &layout).await
            }
            Address::NewThread { server, origin, title } => {
                let (server, origin) = (snowflake::parse(server)?, snowflake::parse(origin)?);
                self.open_thread(server, origin, title, post, &layout).await
            }
            Address::Moderators { server, origin } => {
                let (server, origin) = (snowflake::parse(server)?, snowflake::parse(origin)?);
                self.tell_moderators(server, origin, post, &layout).await
            }
        }
    }

    pub(super) async fn post(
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
        if outcome.is_err_and(|failure| failure.code() == Some(code::THREAD_ARCHIVED)) {
            self.rest.unarchive(channel).await?;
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

    /// The trouble may be with one of these very channels, so each stands in for the one before.
    async fn tell_moderators(
        &self,
        server: GuildId,
        origin: ChannelId,
        post: &Outbound,
        layout: &Layout,
    ) -> Result<Receipt, Failure> {
        let configured = self.configured_channel(server, |config| config.moderators_channel);
        for channel in configured.into_iter().chain([origin]) {
            match self.post(channel, post, layout).await {
                Err(failure) if failure.closes_the_place() => {}
                outcome => return outcome,
            }
        }
        let owner = self.rest.server(server).await?.owner_id.ok_or(Failure::ForeignId)?;
        self.post(self.rest.inbox(owner).await?, post, layout).await
    }

    pub(super) fn configured_channel(
        &self,
        server: GuildId,
        which: fn(&ServerConfig) -> Option<Snowflake>,
    ) -> Option<ChannelId> {
        self.config.servers.get(&Snowflake(server.into())).and_then(which).map(|id| id.0.into())
    }
}
