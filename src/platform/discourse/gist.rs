//! What a post asks for, as far as that can be told without a request.

use super::api::Feed;
use super::clean::{Cleaned, clean};
use super::people::same_name;
use super::sign_off::without_signature;
use super::wire::Post;
use super::{Discourse, mentions};
use crate::command::{Command, Heard, hear_in_public, parse};
use crate::identity::UserId;
use crate::service::Attachment;

/// Starts the id that stands in for a name until it has been looked up.
pub const BY_NAME: char = '~';

pub struct Gist {
    /// The author's own words. Everyone but the arbiter is mentioned as `<@~name>`.
    pub text: String,
    pub attachments: Vec<Attachment>,
    /// Whether the arbiter may answer it.
    pub is_for_me: bool,
    pub command: Option<Command>,
}

impl Gist {
    /// Whether it is more than a question or talk.
    pub fn acts(&self) -> bool {
        self.command.as_ref().is_some_and(Command::does_something)
    }
}

impl Discourse {
    pub(super) fn gist(&self, post: &Post, feed: Feed) -> Gist {
        let Cleaned { text, attachments } = clean(post.raw.as_deref().unwrap_or_default());
        let (me, my_name) = (UserId::from(self.me()), self.my_name());
        let text = mentions::replace(&text, |name| match same_name(name, &my_name) {
            true => format!("<@{me}>"),
            false => format!("<@{BY_NAME}{name}>"),
        });
        let command_in = |line: &str| parse(line, &me).command.ok();
        if feed == Feed::Private {
            let text = without_signature(&text, command_in);
            return Gist { command: command_in(&text), text, attachments, is_for_me: true };
        }
        let (is_for_me, command) = match hear_in_public(&text, &me) {
            Heard::Command(line) => (true, command_in(&line)),
            heard => (heard != Heard::Talk, None),
        };
        Gist { text, attachments, is_for_me, command }
    }
}
