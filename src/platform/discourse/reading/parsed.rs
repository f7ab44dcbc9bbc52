use super::waiting::WaitingPost;
use crate::identity::UserId;
use crate::platform::discourse::members::Members;
use crate::platform::discourse::text::{OwnWords, mentions, signature};
use crate::platform::discourse::wire::{Feed, Member, same_name};
use crate::service::purpose::Purpose;

/// Starts the id that stands in for a name until it has been looked up.
pub const BY_NAME: char = '~';

/// A waiting post, with all that can be told of it without a request.
pub struct ParsedPost {
    pub waiting: WaitingPost,
    pub author: Member,
    /// Everyone but the arbiter is mentioned as `<@~name>`.
    pub words: OwnWords,
    pub purpose: Purpose,
}

impl ParsedPost {
    pub fn new(waiting: &WaitingPost, members: &Members) -> Option<ParsedPost> {
        let (me, my_name) = (UserId::from(members.me()), members.my_name());
        let mut words = OwnWords::of(waiting.post.raw.as_deref().unwrap_or_default());
        words.text = mentions::replace(&words.text, |name| match same_name(name, &my_name) {
            true => format!("<@{me}>"),
            false => format!("<@{BY_NAME}{name}>"),
        });
        let purpose = match waiting.feed {
            Feed::Public => Purpose::in_public(&words.text, &me),
            Feed::Private => {
                words.text = signature::without_unmarked(&words.text, &me);
                Purpose::in_private(&words.text, &me)
            }
        };
        Some(ParsedPost {
            author: waiting.post.author()?,
            waiting: waiting.clone(),
            words,
            purpose,
        })
    }
}
