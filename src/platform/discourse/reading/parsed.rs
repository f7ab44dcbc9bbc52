//! A waiting post, parsed without making any request.

use super::waiting::WaitingPost;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::text::{OwnWords, mentions, signature};
use crate::platform::discourse::wire::{Feed, Member, MemberId, same_name};
use crate::service::purpose::Purpose;
use talk::identity::UserId;

/// Starts the id that stands in for a name until it has been looked up.
pub const BY_NAME: char = '~';

/// A waiting post, with all that can be known of it without a request.
pub struct ParsedPost {
    pub waiting: WaitingPost,
    pub author: Member,
    /// Whose share pays for the post: its author's, or `None` if no limit applies to them.
    pub payer: Option<MemberId>,
    /// Everyone but the arbiter is mentioned as `<@~name>`.
    pub words: OwnWords,
    pub purpose: Purpose,
}

impl ParsedPost {
    pub fn new(waiting: &WaitingPost, Forum { members, shares, .. }: &Forum) -> Option<ParsedPost> {
        let author = waiting.post.author()?;
        let pays = shares.are_limited && !members.is_by_moderator(&waiting.post);
        let (me, my_name) = (UserId::from(members.me()), members.my_name());
        let mut words = OwnWords::of(waiting.post.raw.as_deref().unwrap_or_default());
        words.text = mentions::replace(&words.text, |name| match same_name(name, &my_name) {
            true => format!("<@{me}>"),
            false => format!("<@{BY_NAME}{name}>"),
        });
        let purpose = match waiting.feed {
            Feed::Public => Purpose::in_public(&words.text, &me),
            Feed::Private => {
                words.text = signature::without_closing(&words.text, &me);
                Purpose::in_private(&words.text, &me)
            }
        };
        let payer = pays.then_some(author.id);
        Some(ParsedPost { waiting: waiting.clone(), author, payer, words, purpose })
    }
}
