//! Discord's part in `arbiter check --live`.

use std::fmt::Display;

use async_trait::async_trait;
use serenity::model::id::{ChannelId, MessageId};
use tokio::sync::mpsc;

use super::gateway::Signal;
use super::http::failure::{Failure, code};
use super::reading::wire::Message;
use super::writing::mark;
use super::{Discord, snowflake};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::platform::rehearsal::{Mark, ReadBack, Rehearsable};
use crate::service::{Fault, Receipt};
use game::time::Period;
use talk::identity::{self, ServerId, User};
use talk::wording::rehearsal::HEADING;

const HOW_TO_COPY: &str =
    "Switch on Developer Mode in Discord's settings, and right-click to copy the id";

#[async_trait]
impl Rehearsable for Discord {
    const NAME: &str = "Discord";
    const THREAD: &str = "thread";

    fn poll(&self) -> Period {
        Period::seconds(1)
    }

    async fn own_steps(&self) -> Result<Vec<Finding>, String> {
        if let Some(warning) = self.rest.gateway().await.ok().and_then(|it| it.logins?.warning()) {
            return Ok(vec![Advice(format!("The gateway wasn't tried. {warning}"))]);
        }
        let (signals, mut heard) = mpsc::unbounded_channel();
        let ready = async { while !matches!(heard.recv().await, Some(Signal::Event(_))) {} };
        let broken = |why: &dyn Display| Broken(format!("Can't use the gateway: {why}."));
        Ok(vec![tokio::select! {
            () = ready => Fine("The gateway, over which messages come in, accepts the bot.".into()),
            ended = self.hold_session(&signals) => match ended {
                Ok(why) => broken(&format!("{why}. If that lasts, check that this host may open WebSockets")),
                Err(error) => broken(&error),
            },
        }])
    }

    async fn place(&self, named: Option<&str>) -> Result<(ServerId, identity::ChannelId), String> {
        let configured: Vec<_> =
            self.config.servers.values().filter_map(|it| it.games_channel).collect();
        let id: ChannelId = match (named, &configured[..]) {
            (Some(named), _) => named
                .trim_matches(['<', '#', '>'])
                .parse()
                .map_err(|_| format!("--channel takes a channel's id. {HOW_TO_COPY}."))?,
            (None, [only]) => only.0.into(),
            (None, _) => {
                return Err(format!(
                    "Name a channel to rehearse in, with --channel. {HOW_TO_COPY}."
                ));
            }
        };
        let channel = self.rest.channel(id).await.map_err(|failure| match failure.code() {
            Some(code::UNKNOWN_CHANNEL) => format!("There is no channel {id}. {HOW_TO_COPY}."),
            _ => format!("Can't use the channel {id}: {}", Fault::from(failure)),
        })?;
        let server = channel
            .guild_id
            .ok_or(format!("The channel {id} is on no server. Choose one that is."))?;
        Ok((ServerId(server.to_string()), identity::ChannelId(id.to_string())))
    }

    async fn lacks(&self, server: &ServerId, channel: &identity::ChannelId) -> Option<String> {
        let (server, channel) = (snowflake::parse(server).ok()?, snowflake::parse(channel).ok()?);
        Some(self.lacks_for_games(server, channel).await?.to_string())
    }

    async fn person(&self, named: &str) -> Result<User, String> {
        let id = named
            .trim_matches(['<', '@', '!', '>'])
            .parse()
            .map_err(|_| format!("--user takes a person's id. {HOW_TO_COPY}."))?;
        let user = self.rest.user(id).await.map_err(|failure| match failure.code() {
            Some(code::UNKNOWN_USER) => format!("There is no user {id}. {HOW_TO_COPY}."),
            _ => format!("Can't look up the user {id}: {failure}. Try again in a minute."),
        })?;
        Ok(User::from(&user))
    }

    async fn read_back(&self, _: &str, receipt: &Receipt) -> Result<ReadBack, Fault> {
        let post = self
            .latest_own(snowflake::parse(&receipt.channel)?)
            .await?
            .ok_or(Failure::NoHistory)?;
        let mark = match mark::chars_left(&post.content.0) {
            0 => Mark::Gone,
            mark::CHARS.. => Mark::Whole,
            _ => Mark::Worn,
        };
        Ok(ReadBack { mark, has_picture: !post.attachments.is_empty() })
    }

    async fn clean_up(&self, thread: Option<&Receipt>, private: Option<&Receipt>) -> Vec<Finding> {
        let place = |receipt: &Receipt| snowflake::parse::<ChannelId>(&receipt.channel).ok();
        let mut findings = Vec::new();
        // A thread is left over if it was opened, and its first post was refused.
        for thread in thread.and_then(place).into_iter().chain(self.places.opened.values()) {
            if self.rest.delete_thread(thread).await.is_ok() {
                findings.push(Fine("Deleted the thread.".into()));
                continue;
            }
            findings.push(self.delete_own(thread, "the post").await);
            self.rest.set_archived(thread, true).await.ok();
            findings.push(Advice(format!("The thread {thread} is still there, as deleting it needs Manage Threads, which games don't. You can delete it.")));
        }
        if let Some(inbox) = private.and_then(place) {
            findings.push(self.delete_own(inbox, "the private message").await);
        }
        findings
    }
}

impl Discord {
    /// The rehearsal's post in a channel. A running arbiter may have posted since, and its post
    /// must stay.
    async fn latest_own(&self, channel: ChannelId) -> Result<Option<Message>, Failure> {
        let page = self.rest.messages(channel, None, 100).await?;
        Ok(page.into_iter().rfind(|it| it.author.id == self.me && it.content.0.contains(HEADING)))
    }

    async fn delete_own(&self, channel: ChannelId, what: &str) -> Finding {
        let deleted = async {
            let id: MessageId = self.latest_own(channel).await.ok()??.id;
            self.rest.delete_message(channel, id).await.ok()
        };
        match deleted.await {
            Some(()) => Fine(format!("Deleted {what}.")),
            None => Advice(format!("Couldn't find or delete {what}. It does no harm.")),
        }
    }
}
