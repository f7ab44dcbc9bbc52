//! What the forum holds, and what its members can do to it besides posting.

use arbiter::service::Clock;
use game::time::{Period, Time};

use super::limits::Windows;
use super::{BOT, GENERAL_CATEGORY, Mishap, OpenApi, Target};

/// Members, topics and posts are numbered from 1, in the order in which they are made.
pub struct Forum {
    pub clock: Clock,
    pub members: Vec<Member>,
    pub topics: Vec<Topic>,
    pub posts: Vec<Post>,
    pub uploads: Vec<(String, Vec<u8>)>,
    /// The bot's posts that wait for approval.
    pub queue: Vec<(Target, String)>,
    pub bot_needs_approval: bool,
    pub keys_revoked: bool,
    /// The bot's `email_messages_level`: 0 is always, 1 only when away, and 2 never.
    pub mail_for_messages: u64,
    /// Its `email_level`, for quotes, replies and mentions.
    pub mail_for_mentions: u64,
    /// Only a forum with the Chat plugin has this, so the OpenAPI file doesn't.
    pub takes_chat: Option<bool>,
    /// An admin can issue a key for some routes only.
    pub key_may_change_preferences: bool,
    pub down: bool,
    /// Cloudflare asks every request to prove that it is a person's.
    pub challenged: bool,
    pub version: &'static str,
    /// The name of the automatic group with id 2, which is in the forum's language.
    pub staff_group: &'static str,
    /// A topic in the games' category needs one of these, if there are any.
    pub required_tags: Vec<&'static str>,
    /// A word that the forum's admins allow in no title.
    pub blocked_word: Option<&'static str>,
    /// The least time between two of the bot's posts, if the forum has changed it.
    pub post_gap: Option<Period>,
    /// The bot has used up its new message threads until then.
    pub threads_allowed_from: Time,
    /// What happens to the next request that starts with each text.
    pub mishaps: Vec<(&'static str, Mishap)>,
    /// Requests that always get a 500.
    pub broken: Vec<String>,
    pub requests: Vec<Request>,
    pub openapi: Option<OpenApi>,
    pub(super) windows: Windows,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub at: Time,
    /// Such as `GET /t/3.json`.
    pub line: String,
    pub status: u16,
    pub had_key: bool,
    pub was_gzipped: bool,
}

#[derive(Default)]
pub struct Member {
    pub name: String,
    pub trust_level: u8,
    pub joined: Time,
    pub admin: bool,
    pub moderator: bool,
    pub refuses_messages: bool,
}

#[derive(Default)]
pub struct Topic {
    pub title: String,
    pub opener: i64,
    /// `None` for a message thread.
    pub category: Option<u64>,
    pub members: Vec<i64>,
    pub groups: Vec<String>,
    pub tags: Vec<String>,
    pub closed: bool,
    pub unlisted: bool,
    pub deleted: bool,
    /// The least time between one member's posts.
    pub slow_mode: Period,
}

#[derive(Debug, Clone)]
pub struct Post {
    pub id: i64,
    pub topic: i64,
    pub author: i64,
    pub raw: String,
    pub created: Time,
    pub updated: Time,
    /// What a small notice records, such as `invited_user`.
    pub action: Option<&'static str>,
    pub user_deleted: bool,
    pub edit_reason: Option<&'static str>,
}

impl Member {
    pub fn is_staff(&self) -> bool {
        self.admin || self.moderator
    }
}

impl Forum {
    pub const BOT_ID: i64 = 1;

    pub(super) fn new(clock: Clock) -> Forum {
        let mut forum = Forum {
            clock,
            members: Vec::new(),
            topics: Vec::new(),
            posts: Vec::new(),
            uploads: Vec::new(),
            queue: Vec::new(),
            bot_needs_approval: false,
            keys_revoked: false,
            mail_for_messages: 0,
            mail_for_mentions: 1,
            takes_chat: None,
            key_may_change_preferences: true,
            down: false,
            challenged: false,
            version: "3.5.1",
            staff_group: "moderators",
            required_tags: Vec::new(),
            blocked_word: None,
            post_gap: None,
            threads_allowed_from: Time::MIN,
            mishaps: Vec::new(),
            broken: Vec::new(),
            requests: Vec::new(),
            openapi: None,
            windows: Windows::default(),
        };
        forum.member_named(BOT).trust_level = 2;
        forum.member_named("mod").moderator = true;
        let cafe =
            Target::Topic { title: "The cafe, for any talk".into(), category: GENERAL_CATEGORY };
        forum.post("mod", cafe, "This was here before the arbiter came.\n!help").unwrap();
        let long_ago = forum.clock.now() - Period::days(30);
        (forum.posts[0].created, forum.posts[0].updated) = (long_ago, long_ago);
        forum
    }

    pub fn id_of(&self, name: &str) -> Option<i64> {
        let is_named = |member: &Member| member.name.to_lowercase() == name.to_lowercase();
        self.members.iter().position(is_named).map(|index| index as i64 + 1)
    }

    /// The id of whoever has that name, who is made a member if need be.
    pub fn sign_up(&mut self, name: &str) -> i64 {
        self.id_of(name).unwrap_or_else(|| {
            self.members.push(Member { name: name.into(), trust_level: 1, ..Member::default() });
            self.members.len() as i64
        })
    }

    pub fn member(&self, id: i64) -> &Member {
        &self.members[id as usize - 1]
    }

    pub fn member_named(&mut self, name: &str) -> &mut Member {
        let id = self.sign_up(name);
        &mut self.members[id as usize - 1]
    }

    pub fn topic(&self, id: i64) -> &Topic {
        &self.topics[id as usize - 1]
    }

    pub fn topic_mut(&mut self, id: i64) -> &mut Topic {
        &mut self.topics[id as usize - 1]
    }

    pub fn posts_in(&self, topic: i64) -> impl Iterator<Item = &Post> {
        self.posts.iter().filter(move |post| post.topic == topic)
    }

    /// The message threads of that member with the bot and nobody else, oldest first.
    pub fn threads_with(&self, name: &str) -> Vec<i64> {
        let pair = [Some(Forum::BOT_ID), self.id_of(name)];
        let is_theirs = |&id: &i64| {
            let Topic { members, groups, .. } = self.topic(id);
            groups.is_empty()
                && members.len() == 2
                && members.iter().all(|&member| pair.contains(&Some(member)))
        };
        (1..=self.topics.len() as i64).filter(is_theirs).collect()
    }

    pub(super) fn bot_sees(&self, topic: &Topic) -> bool {
        let let_in = topic.members.contains(&Forum::BOT_ID) || self.member(Forum::BOT_ID).admin;
        !topic.deleted && (topic.category.is_some() || let_in)
    }

    /// Like an edit in the first five minutes, it leaves no revision.
    pub fn edit(&mut self, post: i64, raw: &str) {
        let post = &mut self.posts[post as usize - 1];
        (post.raw, post.updated) = (raw.to_owned(), self.clock.now());
    }

    /// The forum does this to a reply that begins by quoting the whole post above it.
    pub fn remove_full_quote(&mut self, post: i64) {
        let raw = self.posts[post as usize - 1].raw.clone();
        self.edit(post, raw.split_once("[/quote]").unwrap().1.trim());
        self.posts[post as usize - 1].edit_reason = Some("Automatically removed quote");
    }

    /// Its first post is copied, with a new id and the old time. The topic itself is then deleted.
    pub fn merge(&mut self, topic: i64, into: i64) {
        let first = self.posts_in(topic).next().unwrap().clone();
        self.posts.push(Post { id: self.posts.len() as i64 + 1, topic: into, ..first });
        self.topic_mut(topic).deleted = true;
    }

    pub fn delete(&mut self, post: i64) {
        self.edit(post, "(post deleted by author)");
        self.posts[post as usize - 1].user_deleted = true;
    }

    pub fn invite(&mut self, thread: i64, name: &str) {
        let guest = self.sign_up(name);
        self.topic_mut(thread).members.push(guest);
        self.append(thread, guest, "", Some("invited_user"));
    }

    pub fn leave(&mut self, thread: i64, name: &str) {
        let leaver = self.sign_up(name);
        self.topic_mut(thread).members.retain(|&member| member != leaver);
        self.append(thread, leaver, "", Some("user_left"));
    }

    pub fn approve_queue(&mut self) {
        for (target, raw) in std::mem::take(&mut self.queue) {
            self.publish(Forum::BOT_ID, target, &raw);
        }
    }

    pub(super) fn append(
        &mut self,
        topic: i64,
        author: i64,
        raw: &str,
        action: Option<&'static str>,
    ) -> Post {
        let (id, now, raw) = (self.posts.len() as i64 + 1, self.clock.now(), raw.trim_end().into());
        let (created, updated) = (now, now);
        let post = Post {
            id,
            topic,
            author,
            raw,
            created,
            updated,
            action,
            user_deleted: false,
            edit_reason: None,
        };
        self.posts.push(post.clone());
        post
    }
}
