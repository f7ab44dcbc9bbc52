//! The parts of the forum's JSON that the arbiter reads.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use game::time::{Period, Time};
use talk::identity::{ChannelId, MessageId, User, UserId};

macro_rules! forum_id {
    ($($name:ident is $ours:ident),+) => {$(
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl From<$name> for $ours {
            fn from(id: $name) -> $ours {
                $ours(id.0.to_string())
            }
        }

        impl $name {
            pub fn of(id: &$ours) -> Option<$name> {
                id.0.parse().ok().map($name)
            }
        }
    )+};
}
forum_id!(PostId is MessageId, TopicId is ChannelId, MemberId is UserId);

/// The newest posts of the whole forum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feed {
    /// In message threads.
    Private,
    /// In listed topics.
    Public,
}

impl Feed {
    pub const BOTH: [Feed; 2] = [Feed::Private, Feed::Public];
}

// No `Debug`: it may hold a secret move, which must not reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Post {
    pub id: PostId,
    pub topic_id: TopicId,
    post_type: u8,
    /// The post of a deleted account has no author.
    pub user_id: Option<MemberId>,
    username: Option<String>,
    /// Missing if the post is hidden.
    pub raw: Option<String>,
    #[serde(deserialize_with = "time", serialize_with = "timestamp")]
    pub created_at: Time,
    #[serde(deserialize_with = "time", serialize_with = "timestamp")]
    pub updated_at: Time,
    #[serde(default, deserialize_with = "flag")]
    pub user_deleted: bool,
    #[serde(default, deserialize_with = "flag")]
    pub staff: bool,
    #[serde(default, deserialize_with = "flag", skip_serializing_if = "std::ops::Not::not")]
    pub admin: bool,
    action_code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trust_level: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edit_reason: Option<String>,
}

impl Post {
    const REGULAR: u8 = 1;
    const IN_STAFF_COLOUR: u8 = 2;

    pub fn author(&self) -> Option<Member> {
        Some(Member { id: self.user_id?, username: self.username.clone()? })
    }

    pub fn is_by(&self, member: MemberId) -> bool {
        self.user_id == Some(member)
    }

    pub fn is_same_version(&self, other: &Post) -> bool {
        (self.id, self.updated_at) == (other.id, other.updated_at)
    }

    /// Whether a person wrote it for all in its topic to read. The forum's bots have ids below 1.
    pub fn is_speech(&self) -> bool {
        matches!(self.post_type, Post::REGULAR | Post::IN_STAFF_COLOUR)
            && self.author().is_some_and(|author| author.id.0 > 0)
    }

    /// An edit in the first minutes leaves no revision, but it does move `updated_at`.
    pub fn edited(&self) -> Option<Time> {
        // Making a post can save it twice, a moment apart.
        let soonest = match self.edit_reason {
            None => Period::seconds(1),
            // The forum itself removes a quote of the whole post above, and sets an edit reason.
            Some(_) => Period::minutes(1),
        };
        (self.updated_at - self.created_at > soonest).then_some(self.updated_at)
    }

    pub fn records_arrival(&self) -> bool {
        matches!(self.action_code.as_deref(), Some("invited_user" | "invited_group"))
    }

    /// Who left the thread, if this records that they did so of their own accord.
    pub fn leaver(&self) -> Option<MemberId> {
        if self.action_code.as_deref() == Some("user_left") { self.user_id } else { None }
    }

    pub fn records_departure(&self) -> bool {
        matches!(self.action_code.as_deref(), Some("removed_user" | "removed_group" | "user_left"))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub username: String,
}

pub fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl From<Member> for User {
    fn from(member: Member) -> User {
        User { id: member.id.into(), name: member.username, bot: member.id.0 <= 0 }
    }
}

/// A member's profile. A hidden one has only the name.
#[derive(Debug, Clone, Deserialize)]
pub struct Account {
    #[serde(flatten)]
    pub member: Member,
    #[serde(default, deserialize_with = "flag")]
    pub admin: bool,
    #[serde(default, deserialize_with = "flag")]
    pub moderator: bool,
    pub trust_level: Option<u8>,
    pub can_send_private_messages: Option<bool>,
    pub silenced_till: Option<String>,
    /// These two are only in a profile.
    created_at: Option<String>,
    last_posted_at: Option<String>,
    /// Only in the account's own profile.
    pub user_option: Option<Preferences>,
}

/// When the forum sends mail: 0 is always, 1 only when away, and 2 never.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    email_messages_level: Option<u8>,
    /// For a post that quotes the account, replies to it or mentions it.
    email_level: Option<u8>,
    /// Nothing reads the account's Chat, so a move sent there would be lost.
    chat_enabled: Option<bool>,
    allow_private_messages: Option<bool>,
}

impl Preferences {
    pub const WANTED: Preferences = Preferences {
        email_messages_level: Some(2),
        email_level: Some(2),
        chat_enabled: Some(false),
        allow_private_messages: Some(true),
    };

    /// What is left to change besides mail for messages, each with its page of the preferences.
    pub fn to_change(self) -> Vec<(&'static str, &'static str)> {
        let mail = "choose never for email about messages, quotes, replies and mentions, or a move may be mailed";
        let changes = [
            (self.email_level != Some(2) || self.email_messages_level.is_none(), "emails", mail),
            (
                self.chat_enabled == Some(true),
                "chat",
                "turn off Chat, which the arbiter doesn't read",
            ),
            (self.allow_private_messages == Some(false), "users", "allow personal messages"),
        ];
        changes.into_iter().filter(|it| it.0).map(|(_, page, change)| (page, change)).collect()
    }

    pub fn mails_messages(self) -> bool {
        self.email_messages_level.is_some_and(|level| level != 2)
    }
}

impl Account {
    pub fn is_staff(&self) -> bool {
        self.admin || self.moderator
    }

    pub fn is_new_user(&self) -> bool {
        self.trust_level == Some(0) && !self.is_staff()
    }

    /// Whether the account is exempt from the limits on a member's first day.
    pub fn is_trusted(&self) -> bool {
        self.is_staff() || self.trust_level.is_some_and(|level| level >= 2)
    }

    pub fn joined(&self) -> Option<Time> {
        self.created_at.as_ref()?.parse().ok()
    }

    pub fn last_posted(&self) -> Option<Time> {
        self.last_posted_at.as_ref()?.parse().ok()
    }
}

/// A public topic or a message thread.
#[derive(Deserialize)]
pub struct Topic {
    pub category_id: Option<u64>,
    pub slow_mode_seconds: Option<u32>,
    pub post_stream: PostStream,
    details: Details,
}

#[derive(Deserialize)]
pub struct PostStream {
    pub posts: Vec<Post>,
    /// The ids of all the topic's posts.
    #[serde(default)]
    pub stream: Vec<PostId>,
}

#[derive(Deserialize)]
struct Details {
    #[serde(default, deserialize_with = "flag")]
    can_create_post: bool,
    /// Only in a message thread, and without those whom a group covers.
    #[serde(default)]
    allowed_users: Vec<Member>,
    #[serde(default)]
    allowed_groups: Vec<serde::de::IgnoredAny>,
}

impl Topic {
    /// False once it is closed, archived or full.
    pub fn takes_posts(&self) -> bool {
        self.details.can_create_post
    }

    pub fn members(&self) -> &[Member] {
        &self.details.allowed_users
    }

    pub fn company_of(&self, member: MemberId) -> Company {
        let others: Vec<_> = self.members().iter().filter(|it| it.id != member).collect();
        match others[..] {
            _ if others.len() == self.members().len() => Company::Absent,
            _ if !self.details.allowed_groups.is_empty() => Company::Several,
            [] => Company::Nobody,
            [other] => Company::Only(other.id),
            _ => Company::Several,
        }
    }
}

/// Who is in a message thread with a given member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Company {
    Nobody,
    Only(MemberId),
    Several,
    /// That member isn't in it.
    Absent,
}

#[derive(Deserialize)]
pub struct Category {
    pub name: String,
    /// 1 if the account may open topics there.
    pub permission: Option<u8>,
    pub minimum_required_tags: Option<usize>,
    pub required_tag_groups: Option<Vec<TagGroup>>,
}

#[derive(Deserialize)]
pub struct TagGroup {
    pub name: Option<String>,
    pub min_count: usize,
}

#[derive(Deserialize)]
pub struct Group {
    pub id: u64,
    pub name: String,
    /// Whether the account may write to it, if the forum says.
    pub messageable: Option<bool>,
}

impl Group {
    /// The forum's moderators. The group's name is in the forum's language.
    pub const STAFF: u64 = 2;
}

#[derive(Deserialize)]
pub struct Upload {
    pub short_url: String,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

/// Where a new post goes.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Target {
    Reply {
        topic_id: TopicId,
    },
    Topic {
        title: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        category: Option<u64>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
    },
    Message {
        title: &'static str,
        archetype: &'static str,
        target_recipients: String,
    },
}

impl Target {
    pub fn message(title: &'static str, recipients: String) -> Target {
        Target::Message { title, archetype: "private_message", target_recipients: recipients }
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Created {
    Post(Post),
    Held(Moderation),
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Moderation {
    /// The post waits for staff to approve it.
    Enqueued,
}

fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}

fn timestamp<S: Serializer>(time: &Time, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&time.utc().format("%Y-%m-%dT%H:%M:%S%.3fZ"))
}

/// Ruby often has `nil` for false.
fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
