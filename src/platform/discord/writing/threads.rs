//! Opens a thread or a forum post, and never two for one letter.

use serde_json::json;
use serenity::all::{ChannelId, ChannelType, GuildId};

use super::layout::{Layout, clipped};
use crate::platform::discord::http::failure::{Failure, LOCKED, code, optional};
use crate::platform::discord::permissions::{
    self, Membership, TO_PLAY, TO_PLAY_IN_FORUM, TO_PLAY_IN_THREAD,
};
use crate::platform::discord::places::Access;
use crate::platform::discord::reading::history::CLOCK_SLACK;
use crate::platform::discord::reading::wire::{Channel, Threads};
use crate::platform::discord::{Discord, snowflake};
use crate::service::{Inbound, Outbound, Place, Receipt};
use game::time::Time;

const TITLE_CHARS: usize = 100;
/// A week, which is the longest that Discord offers.
const ARCHIVE_MINUTES: u32 = 10_080;

/// A channel that can have threads.
struct Parent {
    id: ChannelId,
    /// `None` for a forum, where a thread is made together with its first message.
    threads: Option<ChannelType>,
}

impl Discord {
    /// Uses only what Discord has already said. Any other problem shows when the thread is opened.
    pub(in crate::platform::discord) fn why_no_game_from(
        &self,
        inbound: &Inbound,
    ) -> Option<String> {
        let Place::Public { server, channel, thread } = &inbound.place else { return None };
        let (server, channel) = (snowflake::parse(server).ok()?, snowflake::parse(channel).ok()?);
        let needed = match self.places.kinds.get(&channel) {
            _ if *thread => TO_PLAY_IN_THREAD,
            _ if self.configured_channel(server, |config| config.games_channel).is_some() => {
                return None;
            }
            Some(ChannelType::Voice | ChannelType::Stage) => {
                return Some(
                    "This channel can't have threads. Use a text channel or a forum.".into(),
                );
            }
            _ => TO_PLAY,
        };
        // Only what came with an interaction is sure to be fresh.
        Some(match inbound.ticket.as_ref().and(self.places.access.get(&channel))?? {
            Access::Granted(granted) => format!(
                "I lack {} here. A moderator can grant that in the channel's settings, or you can \
                 use another channel.",
                permissions::names(needed - granted)?
            ),
            Access::Locked => LOCKED.into(),
            Access::NotAMember => {
                "I am not in this private thread. Mention me here, which adds me, and try again."
                    .into()
            }
        })
    }

    pub(in crate::platform::discord) async fn open_thread(
        &self,
        server: GuildId,
        origin: ChannelId,
        title: &str,
        post: &Outbound,
        layout: &Layout,
    ) -> Result<Receipt, Failure> {
        let parent = self.parent_for(server, origin).await?;
        let title = clipped(title.trim(), TITLE_CHARS);
        let key = (parent.id, title.clone());
        let earlier = match (self.places.opened.get(&key), post.maybe_sent_since) {
            (None, Some(since)) => self.find_thread(server, parent.id, &title, since).await?,
            (known, _) => known,
        };
        let thread = match earlier {
            Some(thread) => thread,
            None => self.create_thread(&parent, &title, layout).await?,
        };
        self.places.kinds.set(thread, ChannelType::PublicThread);
        if parent.threads.is_none() {
            return Ok(snowflake::receipt(thread, snowflake::stamp(thread).time));
        }
        self.places.opened.set(key.clone(), thread);
        let outcome = self.post(thread, post, layout).await;
        if outcome.as_ref().err().is_none_or(|it| it.code() == Some(code::UNKNOWN_CHANNEL)) {
            self.places.opened.remove(&key);
        }
        outcome
    }

    /// The permissions that the bot lacks where a game from `origin` gets its thread, if known.
    pub(in crate::platform::discord) async fn lacks_for_games(
        &self,
        server: GuildId,
        origin: ChannelId,
    ) -> Option<Failure> {
        let parent = self.parent_for(server, origin).await.ok()?;
        let channel = self.rest.channel(parent.id).await.ok()?;
        let roles = self.rest.member(server, self.me).await.ok()?.roles;
        let standing = Membership {
            server: &self.rest.server(server).await.ok()?,
            user: self.me,
            roles: &roles,
        };
        let needed = if channel.is_forum() { TO_PLAY_IN_FORUM } else { TO_PLAY };
        let names = permissions::names(needed - standing.in_channel(&channel))?;
        Some(Failure::Lacks { names, channel: channel.id })
    }

    /// Where threads go: the configured channel or else `origin`, or its parent if that is a
    /// thread.
    async fn parent_for(&self, server: GuildId, origin: ChannelId) -> Result<Parent, Failure> {
        let id = self.configured_channel(server, |config| config.games_channel).unwrap_or(origin);
        let channel = match optional(self.rest.channel(id).await)? {
            Some(thread @ Channel { parent_id: Some(parent), .. }) if thread.is_thread() => {
                self.rest.channel(parent).await?
            }
            Some(channel) => channel,
            None => return Ok(Parent { id, threads: Some(ChannelType::PublicThread) }),
        };
        let threads = match channel.kind {
            _ if channel.is_forum() => None,
            ChannelType::News => Some(ChannelType::NewsThread),
            _ => Some(ChannelType::PublicThread),
        };
        Ok(Parent { id: channel.id, threads })
    }

    async fn create_thread(
        &self,
        parent: &Parent,
        title: &str,
        layout: &Layout,
    ) -> Result<ChannelId, Failure> {
        let mut thread = json!({ "name": title, "auto_archive_duration": ARCHIVE_MINUTES });
        if let Some(kind) = parent.threads {
            // With no type, the thread would be private.
            thread["type"] = json!(kind);
            self.rest.create_thread(parent.id, thread, &[]).await
        } else {
            thread["message"] = layout.body();
            self.rest.create_thread(parent.id, thread, &layout.files).await
        }
    }

    /// The thread that an earlier attempt opened, if any did. Threads have no nonce.
    async fn find_thread(
        &self,
        server: GuildId,
        parent: ChannelId,
        title: &str,
        since: Time,
    ) -> Result<Option<ChannelId>, Failure> {
        let is_it = |thread: &&Channel| {
            thread.parent_id == Some(parent)
                && thread.owner_id == Some(self.me)
                && thread.name.as_deref() == Some(title)
                && snowflake::stamp(thread.id).time >= since - CLOCK_SLACK
        };
        let among = |list: Option<Threads>| Some(list?.threads.iter().find(is_it)?.id);
        match among(optional(self.rest.active_threads(server).await)?) {
            Some(thread) => Ok(Some(thread)),
            None => Ok(among(optional(self.rest.archived_threads(parent).await)?)),
        }
    }
}
