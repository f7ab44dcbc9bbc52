//! The few fields that the arbiter reads from Discord's objects.
//!
//! serenity's models insist on many more, and an object that lacks one is lost whole.
// Nothing that can hold a move or a token derives `Debug`.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serenity::model::Permissions;
use serenity::model::application::InteractionType;
use serenity::model::channel::ChannelType;
use serenity::model::id::{
    ApplicationId, ChannelId, EmojiId, GuildId, InteractionId, MessageId, RoleId, UserId,
};

use crate::service;
use talk::identity;

/// A list that may be absent or null.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Vec<T>, D::Error> {
    Ok(Option::deserialize(field)?.unwrap_or_default())
}

/// People's text. JSON can hold half of a surrogate pair, which no `String` can.
#[derive(Clone, Default)]
pub struct Words(pub String);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Words, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(field)?;
        Ok(Words(String::from_utf8_lossy(&bytes).into_owned()))
    }
}

pub enum Event {
    Server(Server),
    Channel(Channel),
    Message(Message),
    /// The preview of a link also comes as an edit.
    Edit(Message),
    Deletion(ChannelId, Vec<MessageId>),
    Interaction(ChannelId, Box<Interaction>),
}

impl Event {
    /// `None` for an event that the arbiter has no use for.
    pub fn read(name: &str, json: &str) -> serde_json::Result<Option<Event>> {
        #[derive(Deserialize)]
        struct Deleted {
            channel_id: ChannelId,
            id: Option<MessageId>,
            #[serde(default)]
            ids: Vec<MessageId>,
        }
        Ok(Some(match name {
            "GUILD_CREATE" => Event::Server(serde_json::from_str(json)?),
            "CHANNEL_CREATE" | "THREAD_CREATE" => Event::Channel(serde_json::from_str(json)?),
            "MESSAGE_CREATE" => Event::Message(serde_json::from_str(json)?),
            "MESSAGE_UPDATE" => Event::Edit(serde_json::from_str(json)?),
            "MESSAGE_DELETE" | "MESSAGE_DELETE_BULK" => {
                let Deleted { channel_id, id, mut ids } = serde_json::from_str(json)?;
                ids.extend(id);
                Event::Deletion(channel_id, ids)
            }
            "INTERACTION_CREATE" => {
                let interaction: Box<Interaction> = serde_json::from_str(json)?;
                let channel = interaction.channel.as_ref().map(|channel| channel.id);
                let missing = || serde::de::Error::missing_field("channel");
                Event::Interaction(
                    channel.or(interaction.channel_id).ok_or_else(missing)?,
                    interaction,
                )
            }
            _ => return Ok(None),
        }))
    }
}

#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    pub flags: Option<u64>,
    pub bot: Option<User>,
    pub owner: Option<User>,
    pub team: Option<Team>,
}

/// Several people who own an application together.
#[derive(Deserialize)]
pub struct Team {
    #[serde(default, deserialize_with = "list")]
    pub members: Vec<TeamMember>,
}

#[derive(Deserialize)]
pub struct TeamMember {
    pub user: User,
}

#[derive(Clone, Default, Deserialize)]
pub struct User {
    pub id: UserId,
    #[serde(default)]
    pub username: Words,
    pub global_name: Option<Words>,
    #[serde(default)]
    pub bot: bool,
    #[serde(default)]
    pub system: bool,
}

impl From<&User> for identity::User {
    /// Never a nickname, which would carry one server's name for someone to another.
    fn from(user: &User) -> identity::User {
        identity::User {
            id: identity::UserId(user.id.to_string()),
            name: user.global_name.as_ref().unwrap_or(&user.username).0.clone(),
            bot: user.bot || user.system,
        }
    }
}

#[derive(Default, Deserialize)]
pub struct Message {
    pub id: MessageId,
    pub channel_id: ChannelId,
    /// Only the gateway sends this, so a fetched message looks like a DM.
    pub guild_id: Option<GuildId>,
    pub author: User,
    pub content: Words,
    #[serde(rename = "type")]
    pub kind: Option<u8>,
    pub edited_timestamp: Option<String>,
    pub webhook_id: Option<Value>,
    #[serde(default, deserialize_with = "list")]
    pub mentions: Vec<User>,
    #[serde(default, deserialize_with = "list")]
    pub attachments: Vec<Attachment>,
}

#[derive(Deserialize)]
pub struct Attachment {
    pub filename: String,
    pub url: String,
}

impl From<&Attachment> for service::Attachment {
    fn from(file: &Attachment) -> service::Attachment {
        service::Attachment { name: file.filename.clone(), source: file.url.clone() }
    }
}

/// Any object of which only the id matters.
#[derive(Deserialize)]
pub struct Made<Id> {
    pub id: Id,
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    pub name: Option<String>,
    pub guild_id: Option<GuildId>,
    pub parent_id: Option<ChannelId>,
    pub owner_id: Option<UserId>,
    pub last_message_id: Option<MessageId>,
    pub thread_metadata: Option<ThreadState>,
    pub flags: Option<u64>,
    #[serde(default, deserialize_with = "list")]
    pub permission_overwrites: Vec<Overwrite>,
}

pub fn is_thread(kind: ChannelType) -> bool {
    matches!(kind, ChannelType::NewsThread | ChannelType::PublicThread | ChannelType::PrivateThread)
}

impl Channel {
    pub fn is_thread(&self) -> bool {
        is_thread(self.kind)
    }

    /// Whether it holds only posts, each of them a thread.
    pub fn is_forum(&self) -> bool {
        const MEDIA: ChannelType = ChannelType::Unknown(16);
        matches!(self.kind, ChannelType::Forum | MEDIA)
    }

    pub fn is_locked(&self) -> bool {
        self.thread_metadata.as_ref().is_some_and(|thread| thread.locked)
    }
}

#[derive(Deserialize)]
pub struct ThreadState {
    #[serde(default)]
    pub locked: bool,
}

#[derive(Deserialize)]
pub struct Threads {
    pub threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub struct Overwrite {
    /// A role's id or a member's.
    pub id: serenity::model::id::TargetId,
    pub allow: Permissions,
    pub deny: Permissions,
}

#[derive(Deserialize)]
pub struct Server {
    pub id: GuildId,
    #[serde(default)]
    pub name: String,
    pub owner_id: Option<UserId>,
    #[serde(default, deserialize_with = "list")]
    pub roles: Vec<Role>,
    #[serde(default, deserialize_with = "list")]
    pub channels: Vec<Channel>,
    #[serde(default, deserialize_with = "list")]
    pub threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub struct Role {
    pub id: RoleId,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub permissions: Permissions,
    pub mentionable: Option<bool>,
    pub tags: Option<RoleTags>,
}

#[derive(Deserialize)]
pub struct RoleTags {
    pub bot_id: Option<UserId>,
}

#[derive(Deserialize)]
pub struct Emoji {
    pub id: EmojiId,
    pub name: String,
}

#[derive(Deserialize)]
pub struct Member {
    pub user: Option<User>,
    #[serde(default, deserialize_with = "list")]
    pub roles: Vec<RoleId>,
    /// Only an interaction has this.
    pub permissions: Option<Permissions>,
}

#[derive(Deserialize)]
pub struct Interaction {
    pub id: InteractionId,
    #[serde(rename = "type")]
    pub kind: InteractionType,
    pub token: String,
    /// The bot's permissions in that channel.
    pub app_permissions: Option<Permissions>,
    pub guild_id: Option<GuildId>,
    /// Discord may leave out either of these two.
    channel_id: Option<ChannelId>,
    pub channel: Option<Channel>,
    /// The sender, on a server.
    pub member: Option<Member>,
    /// The sender, anywhere else.
    pub user: Option<User>,
    pub data: Data,
}

/// Each kind of interaction has only some of these fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Data {
    /// A slash command's name.
    pub name: String,
    #[serde(deserialize_with = "list")]
    pub options: Vec<Field>,
    pub resolved: Resolved,
    /// The id of a button, a menu or a form.
    pub custom_id: String,
    /// What was chosen in a menu.
    #[serde(deserialize_with = "list")]
    pub values: Vec<String>,
    /// A form's rows, as they were filled in.
    pub components: Value,
}

impl Data {
    /// What was typed in a form's only field, which is in a Label or in an action row.
    pub fn typed_in_form(&self) -> &str {
        let row = &self.components[0];
        let field = row.get("component").unwrap_or(&row["components"][0]);
        field["value"].as_str().unwrap_or_default()
    }
}

#[derive(Deserialize)]
pub struct Field {
    pub name: String,
    #[serde(default)]
    pub value: Value,
    /// The user is typing in this field.
    #[serde(default)]
    pub focused: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Resolved {
    pub users: HashMap<UserId, User>,
    pub attachments: HashMap<String, Attachment>,
}
