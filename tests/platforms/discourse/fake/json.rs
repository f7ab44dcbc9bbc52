//! The forum's pages, with the fields that matter here.

use game::time::Time;
use serde_json::{Value, json};

use super::state::{Forum, Post};
use super::{GAMES_CATEGORY, GENERAL_CATEGORY, NEWS_CATEGORY};

const FEED_PAGE: usize = 50;
const TOPIC_PAGE: usize = 20;

fn timestamp(time: Time) -> String {
    time.utc().format("%Y-%m-%dT%H:%M:%S%.3fZ").to_string()
}

impl Forum {
    pub(super) fn post_json(&self, post: &Post, with_raw: bool) -> Value {
        let author = self.member(post.author);
        let mut json = json!({
            "id": post.id,
            "topic_id": post.topic,
            "post_type": if post.action.is_some() { 3 } else { 1 },
            "user_id": post.author,
            "username": author.name,
            "staff": author.is_staff(),
            "admin": author.admin,
            "trust_level": author.trust_level,
            "edit_reason": post.edit_reason,
            "created_at": timestamp(post.created),
            "updated_at": timestamp(post.updated),
            "user_deleted": post.user_deleted,
        });
        if with_raw {
            json["raw"] = post.raw.as_str().into();
        }
        if let Some(action) = post.action {
            json["action_code"] = action.into();
        }
        json
    }

    pub(super) fn feed_json(&self, private: bool, before: Option<i64>) -> Value {
        let belongs = |post: &&Post| {
            let topic = self.topic(post.topic);
            let listed = !topic.unlisted && post.action.is_none();
            self.bot_sees(topic) && topic.category.map_or(private, |_| !private && listed)
        };
        let posts = self.posts.iter().rev().filter(|post| before.is_none_or(|id| post.id < id));
        let page = posts.filter(belongs).take(FEED_PAGE).map(|post| self.post_json(post, true));
        let name = if private { "private_posts" } else { "latest_posts" };
        Value::Object([(name.to_owned(), page.collect())].into_iter().collect())
    }

    pub(super) fn posts_json(&self, topic: i64, ids: Option<&[i64]>, with_raw: bool) -> Value {
        let posts =
            self.posts_in(topic).filter(|post| ids.is_none_or(|ids| ids.contains(&post.id)));
        posts.take(TOPIC_PAGE).map(|post| self.post_json(post, with_raw)).collect()
    }

    pub(super) fn topic_json(&self, id: i64, with_raw: bool) -> Value {
        let topic = self.topic(id);
        let stream: Vec<_> = self.posts_in(id).map(|post| post.id).collect();
        let mut json = json!({
            "id": id,
            "title": topic.title,
            "closed": topic.closed,
            "visible": !topic.unlisted,
            "slow_mode_seconds": topic.slow_mode.millis() / 1000,
            "post_stream": { "posts": self.posts_json(id, None, with_raw), "stream": stream },
            "details": {},
        });
        // The forum leaves out what the account can't do.
        if self.may_reply(Forum::BOT_ID, topic) {
            json["details"]["can_create_post"] = true.into();
        }
        if let Some(category) = topic.category {
            json["category_id"] = category.into();
        } else {
            let member = |&id: &i64| json!({ "id": id, "username": self.member(id).name });
            let group = |name: &String| json!({ "name": name });
            json["details"]["allowed_users"] = topic.members.iter().map(member).collect();
            json["details"]["allowed_groups"] = topic.groups.iter().map(group).collect();
        }
        json
    }

    pub(super) fn member_json(&self, id: i64) -> Value {
        let member = self.member(id);
        json!({
            "id": id,
            "username": member.name,
            "admin": member.admin,
            "moderator": member.moderator,
            "trust_level": member.trust_level,
            "can_send_private_messages": member.trust_level > 0,
        })
    }

    /// Only a profile has the dates, and only one's own has the preferences.
    pub(super) fn profile_json(&self, id: i64) -> Value {
        let (mut json, last) =
            (self.member_json(id), self.posts.iter().rfind(|it| it.author == id));
        json["created_at"] = timestamp(self.member(id).joined).into();
        json["last_posted_at"] = json!(last.map(|post| timestamp(post.created)));
        if id == Forum::BOT_ID {
            json["user_option"] = json!({
                "email_messages_level": self.mail_for_messages,
                "email_level": self.mail_for_mentions,
                "allow_private_messages": !self.member(id).refuses_messages,
            });
            if let Some(takes_chat) = self.takes_chat {
                json["user_option"]["chat_enabled"] = takes_chat.into();
            }
        }
        json
    }

    pub(super) fn pending_json(&self) -> Value {
        let pending: Vec<_> =
            self.queue.iter().map(|(_, raw)| json!({ "raw_text": raw })).collect();
        json!({ "pending_posts": pending })
    }
}

pub(super) fn category_json(forum: &Forum, id: u64) -> Option<Value> {
    let (name, permission) = match id {
        GENERAL_CATEGORY => ("General", Some(1)),
        GAMES_CATEGORY => ("Forum Games", Some(1)),
        NEWS_CATEGORY => ("News", None),
        _ => return None,
    };
    let needs_tag = id == GAMES_CATEGORY && !forum.required_tags.is_empty();
    let groups =
        Vec::from_iter(needs_tag.then(|| json!({ "name": "Kind of game", "min_count": 1 })));
    let category = json!({
        "id": id, "name": name, "permission": permission, "minimum_required_tags": 0,
        "required_tag_groups": groups,
    });
    Some(json!({ "category": category }))
}
