//! What the bot knows of channels and servers.

use std::collections::HashMap;
use std::hash::Hash;

use parking_lot::Mutex;
use serenity::model::Permissions;
use serenity::model::channel::ChannelType;
use serenity::model::id::{ChannelId, GuildId, RoleId, UserId};

use super::Discord;
use super::reading::wire::{self, Channel, Server};
use crate::service::Place;
use talk::identity;

/// A cache that is simply cleared when it is full, as its entries can be looked up again.
pub struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    const CAPACITY: usize = 100_000;

    pub fn get(&self, key: &K) -> Option<V> {
        self.0.lock().get(key).copied()
    }

    pub fn set(&self, key: K, value: V) {
        let mut map = self.0.lock();
        if map.len() >= Self::CAPACITY {
            map.clear();
        }
        map.insert(key, value);
    }

    pub fn values(&self) -> Vec<V> {
        self.0.lock().values().copied().collect()
    }

    pub fn remove(&self, key: &K) {
        self.0.lock().remove(key);
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

#[derive(Clone, Copy)]
pub enum Access {
    Granted(Permissions),
    /// A locked thread.
    Locked,
    /// A private thread that the bot hasn't been added to.
    NotAMember,
}

#[derive(Default)]
pub struct Places {
    pub kinds: Memo<ChannelId, ChannelType>,
    /// What the bot may do in each channel, as of the last interaction there.
    pub access: Memo<ChannelId, Option<Access>>,
    /// The threads that this run has opened and not yet posted in, by their parent and title.
    pub opened: Memo<(ChannelId, String), ChannelId>,
    /// The role that Discord made for the bot, which people may mention in mistake for the bot.
    own_role: Memo<GuildId, Option<RoleId>>,
}

impl Places {
    pub fn note_channel(&self, channel: &Channel) {
        self.kinds.set(channel.id, channel.kind);
    }

    pub fn note_server(&self, server: &Server, me: UserId) {
        let mut roles = server.roles.iter();
        let own = roles.find(|role| role.tags.as_ref().is_some_and(|tags| tags.bot_id == Some(me)));
        self.own_role.set(server.id, own.map(|role| role.id));
        for channel in server.channels.iter().chain(&server.threads) {
            self.note_channel(channel);
        }
    }
}

impl Discord {
    pub(super) async fn place(&self, server: Option<GuildId>, channel: ChannelId) -> Place {
        let id = identity::ChannelId(channel.to_string());
        match server {
            None => Place::Private { inbox: id },
            Some(server) => Place::Public {
                server: identity::ServerId(server.to_string()),
                channel: id,
                thread: self.is_thread(channel).await,
            },
        }
    }

    /// Assumes not if Discord won't say. At worst, a game then gets a thread of its own.
    async fn is_thread(&self, id: ChannelId) -> bool {
        if self.places.kinds.get(&id).is_none()
            && let Ok(channel) = self.rest.channel(id).await
        {
            self.places.note_channel(&channel);
        }
        self.places.kinds.get(&id).is_some_and(wire::is_thread)
    }

    pub(super) async fn own_role(&self, id: GuildId) -> Option<RoleId> {
        if self.places.own_role.get(&id).is_none() {
            self.places.note_server(&self.rest.server(id).await.ok()?, self.me);
        }
        self.places.own_role.get(&id).flatten()
    }
}
