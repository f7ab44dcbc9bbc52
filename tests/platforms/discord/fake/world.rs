//! All that the fake Discord holds, and how each thing looks as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use arbiter::service::Clock;
use game::time::Time;
use serde_json::{Value, json};

use super::faults::Faults;
use super::gateway::Gateway;
use super::interactions::Interaction;

pub type Id = u64;

pub const TOKEN: &str = "fake.bot-token.for-tests-only";
pub const BOT: Id = 100_000_000_000_000_001;
/// Unlike the bot's, as with older applications.
pub const APPLICATION: Id = 100_000_000_000_000_002;
const EPOCH_MILLIS: i64 = 1_420_070_400_000;

pub mod permission {
    pub const ADMINISTRATOR: u64 = 1 << 3;
    pub const MANAGE_SERVER: u64 = 1 << 5;
    pub const VIEW: u64 = 1 << 10;
    pub const SEND: u64 = 1 << 11;
    pub const EMBED: u64 = 1 << 14;
    pub const ATTACH: u64 = 1 << 15;
    pub const HISTORY: u64 = 1 << 16;
    pub const MANAGE_THREADS: u64 = 1 << 34;
    pub const CREATE_THREADS: u64 = 1 << 35;
    pub const SEND_IN_THREADS: u64 = 1 << 38;
    pub const INVITED: u64 =
        VIEW | SEND | EMBED | ATTACH | HISTORY | CREATE_THREADS | SEND_IN_THREADS;
}

pub struct World {
    pub clock: Clock,
    pub(super) address: SocketAddr,
    pub(super) gateway_origin: String,
    ids_made: u64,
    /// The switch in the developer portal.
    pub message_content: bool,
    /// Who owns the application. Several own it as a team.
    pub owners: Vec<Id>,
    /// Discord's anti-spam system has barred the bot from writing first to anyone.
    pub quarantined: bool,
    /// When the bot last approached each person who had never written to it.
    pub approached: BTreeMap<Id, Time>,
    /// Interactions come as Discord has announced: with Labels in forms, and no `channel_id`.
    pub newer_interactions: bool,
    /// Servers take no files.
    pub limits_uploads: bool,
    /// Characters that are taken out of the bot's messages.
    pub strips: Vec<char>,
    /// The roles that can't be mentioned.
    pub quiet_roles: BTreeSet<Id>,
    /// Whether the routes for the application's emoji are there.
    pub has_emoji: bool,
    /// Each name's id and picture.
    pub emoji: BTreeMap<String, (Id, Vec<u8>)>,
    pub users: BTreeMap<Id, User>,
    pub servers: BTreeMap<Id, Server>,
    pub channels: BTreeMap<Id, Channel>,
    pub messages: BTreeMap<Id, Message>,
    /// By token.
    pub(super) interactions: BTreeMap<String, Interaction>,
    pub(super) uploads: BTreeMap<String, Vec<u8>>,
    pub commands: Vec<Value>,
    pub gateway: Gateway,
    pub faults: Faults,
    /// Each as `METHOD /path`.
    pub requests: Vec<String>,
    /// Each limit that a request has broken.
    pub breaches: Vec<String>,
}

#[derive(Default)]
pub struct User {
    pub name: String,
    pub bot: bool,
    pub dms_closed: bool,
    pub roles: BTreeSet<Id>,
}

pub struct Server {
    pub owner: Id,
    pub bot_role: Id,
    /// Each role's permissions.
    pub roles: BTreeMap<Id, u64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text = 0,
    Dm = 1,
    Voice = 2,
    PublicThread = 11,
    PrivateThread = 12,
    Forum = 15,
}

#[derive(Clone, Default)]
pub struct Channel {
    pub kind: Kind,
    pub name: String,
    pub server: Option<Id>,
    pub parent: Option<Id>,
    /// Who opened a thread, or whom a DM is with.
    pub owner: Option<Id>,
    pub archive_minutes: u64,
    pub archived: bool,
    pub locked: bool,
    pub requires_tag: bool,
    /// A private thread that the bot hasn't been added to. Its permissions don't show that.
    pub without_bot: bool,
    /// Permissions that are taken from the bot here, and in the threads below.
    pub denied: u64,
    pub last_message: Option<Id>,
}

#[derive(Debug, Clone, Default)]
pub struct Message {
    pub id: Id,
    pub channel: Id,
    pub author: Id,
    pub content: String,
    pub edited: Option<Time>,
    /// Fields that replace the usual ones in its JSON.
    pub extra: serde_json::Map<String, Value>,
    pub embeds: Vec<String>,
    pub files: Vec<Upload>,
    /// Each as its label and its id.
    pub buttons: Vec<(String, String)>,
    pub menu: Option<Menu>,
    /// Who was notified.
    pub pinged: Vec<Id>,
    pub pinged_roles: Vec<Id>,
    /// Who alone can see it, if it is ephemeral.
    pub only_for: Option<Id>,
    pub nonce: Option<String>,
    pub deleted: bool,
}

#[derive(Clone, Default)]
pub struct Upload {
    pub name: String,
    pub alt_text: String,
    pub bytes: Vec<u8>,
}

impl std::fmt::Debug for Upload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

#[derive(Debug, Clone)]
pub struct Menu {
    pub id: String,
    /// Each as its label and its value.
    pub options: Vec<(String, String)>,
}

impl Message {
    /// What a reader sees, embeds included.
    pub fn text(&self) -> String {
        let invisible = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'];
        let content = [self.content.trim_end_matches(invisible).to_owned()];
        [&content[..], &self.embeds].concat().join("\n")
    }

    pub fn pictures(&self) -> usize {
        let is_picture = |bytes: &[u8]| bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"GIF8");
        self.files.iter().filter(|file| is_picture(&file.bytes)).count()
    }
}

pub fn time_of(id: Id) -> Time {
    Time::from_millis(EPOCH_MILLIS + i64::try_from(id >> 22).unwrap())
}

pub fn mentions(text: &str) -> impl Iterator<Item = Id> {
    let id = |rest: &str| rest.split_once('>')?.0.trim_start_matches('!').parse().ok();
    text.split("<@").skip(1).filter_map(id)
}

impl World {
    pub(super) fn new(clock: Clock, address: SocketAddr) -> World {
        World {
            clock,
            address,
            gateway_origin: format!("ws://{address}"),
            ids_made: 0,
            quarantined: false,
            approached: BTreeMap::new(),
            newer_interactions: false,
            limits_uploads: false,
            strips: Vec::new(),
            quiet_roles: BTreeSet::new(),
            has_emoji: false,
            emoji: BTreeMap::new(),
            message_content: true,
            owners: Vec::new(),
            users: [(BOT, User { name: "arbiter".into(), bot: true, ..User::default() })].into(),
            servers: BTreeMap::new(),
            channels: BTreeMap::new(),
            messages: BTreeMap::new(),
            interactions: BTreeMap::new(),
            uploads: BTreeMap::new(),
            commands: Vec::new(),
            gateway: Gateway::default(),
            faults: Faults::default(),
            requests: Vec::new(),
            breaches: Vec::new(),
        }
    }

    pub(super) fn new_id(&mut self) -> Id {
        self.ids_made += 1;
        u64::try_from(self.clock.now().millis() - EPOCH_MILLIS).unwrap() << 22 | self.ids_made
    }

    pub fn channel(&mut self, id: Id) -> &mut Channel {
        self.channels.get_mut(&id).unwrap()
    }

    /// Oldest first.
    pub fn threads(&self) -> Vec<Id> {
        let threads = self.channels.iter().filter(|(_, channel)| channel.parent.is_some());
        threads.map(|(id, _)| *id).collect()
    }

    /// The bot's, oldest first.
    pub fn posts(&self) -> Vec<Message> {
        self.messages.values().filter(|message| message.author == BOT).cloned().collect()
    }

    pub fn requests_like(&self, pattern: &str) -> usize {
        self.requests.iter().filter(|request| super::faults::matches(pattern, request)).count()
    }

    pub(super) fn bot_may(&self, channel: &Channel, needed: u64) -> bool {
        self.bots_permissions(channel) & needed == needed
    }

    pub(super) fn bots_permissions(&self, channel: &Channel) -> u64 {
        let Some(server) = channel.server.map(|id| &self.servers[&id]) else {
            return permission::INVITED;
        };
        let above = channel.parent.map_or(0, |parent| self.channels[&parent].denied);
        server.roles[&server.bot_role] & !channel.denied & !above
    }

    pub(super) fn user_json(&self, id: Id) -> Value {
        let user = &self.users[&id];
        json!({ "id": id.to_string(), "username": user.name, "bot": user.bot })
    }

    pub(super) fn application_json(&self) -> Value {
        // A team's application is owned by an account that stands for the team.
        let nobody = json!({ "id": "1", "username": "team1" });
        let member = |&id: &Id| json!({ "user": self.user_json(id), "membership_state": 2 });
        let (owner, team) = match &self.owners[..] {
            [] => (nobody, Value::Null),
            &[owner] => (self.user_json(owner), Value::Null),
            all => {
                (nobody, json!({ "id": "1", "members": Value::from_iter(all.iter().map(member)) }))
            }
        };
        let flags = u32::from(self.message_content) << 19;
        json!({ "id": APPLICATION.to_string(), "flags": flags, "owner": owner, "team": team })
    }

    pub(super) fn member_json(&self, server: Id, user: Id) -> Value {
        let server = &self.servers[&server];
        let holds = |role: &Id| {
            self.users[&user].roles.contains(role) || (user == BOT && *role == server.bot_role)
        };
        let roles: Vec<_> = server.roles.keys().copied().filter(holds).collect();
        let granted = roles.iter().fold(0, |granted, role| granted | server.roles[role]);
        let granted = if user == server.owner { u64::MAX >> 12 } else { granted };
        json!({
            "user": self.user_json(user), "roles": roles.iter().map(Id::to_string).collect::<Vec<_>>(),
            "permissions": granted.to_string(), "deaf": false, "mute": false, "flags": 0,
        })
    }

    pub(super) fn server_json(&self, id: Id) -> Value {
        let server = &self.servers[&id];
        let role = |(role, granted): (&Id, &u64)| {
            let tags = (*role == server.bot_role).then(|| json!({ "bot_id": BOT.to_string() }));
            json!({
                "id": role.to_string(), "name": "a role", "permissions": granted.to_string(),
                "tags": tags, "mentionable": !self.quiet_roles.contains(role),
            })
        };
        json!({
            "id": id.to_string(), "name": "Go club", "owner_id": server.owner.to_string(),
            "roles": server.roles.iter().map(role).collect::<Vec<_>>(),
        })
    }

    pub(super) fn channel_json(&self, id: Id) -> Value {
        let channel = &self.channels[&id];
        let text = |id: Option<Id>| id.map(|id| id.to_string());
        json!({
            "id": id.to_string(), "type": channel.kind as u8, "name": channel.name,
            "guild_id": text(channel.server), "parent_id": text(channel.parent),
            "owner_id": text(channel.owner), "last_message_id": text(channel.last_message),
            "flags": u8::from(channel.requires_tag) << 4,
            "thread_metadata": channel.parent.map(|_| json!({
                "archived": channel.archived, "locked": channel.locked,
                "auto_archive_duration": channel.archive_minutes,
            })),
            "permission_overwrites": [
                { "id": BOT.to_string(), "type": 1, "allow": "0", "deny": channel.denied.to_string() },
            ],
        })
    }

    /// As it is fetched: with no server and no nonce.
    pub(super) fn message_json(&self, message: &Message, message_content: bool) -> Value {
        let mentioned = mentions(&message.content).filter(|id| self.users.contains_key(id));
        let mentioned: BTreeSet<Id> = mentioned.collect();
        let readable = message_content
            || self.channels[&message.channel].kind == Kind::Dm
            || message.author == BOT
            || mentioned.contains(&BOT);
        let mut json = json!({
            "id": message.id.to_string(), "channel_id": message.channel.to_string(),
            "author": self.user_json(message.author),
            "content": if readable { &message.content } else { "" },
            "timestamp": time_of(message.id).rfc3339(),
            "edited_timestamp": message.edited.map(Time::rfc3339),
            "mentions": mentioned.iter().map(|id| self.user_json(*id)).collect::<Vec<_>>(),
            "tts": false, "mention_everyone": false, "mention_roles": [],
            "attachments": message.files.iter().map(|file| json!({
                "id": "1", "filename": file.name, "size": file.bytes.len(), "url": "", "proxy_url": "",
            })).collect::<Vec<_>>(),
            "embeds": [], "pinned": false, "type": 0,
        });
        json.as_object_mut().unwrap().extend(message.extra.clone());
        json
    }
}
