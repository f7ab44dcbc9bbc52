//! The errors that stop the arbiter from serving a forum.

use super::failure::Failure;
use crate::config::{DiscourseKey, ForumUrl};
use crate::store::StoreError;
use game::time::Period;

/// Why the arbiter can't serve the forum.
#[derive(Debug, thiserror::Error)]
pub enum DiscourseError {
    #[error(
        "[discourse] needs a key. Run `arbiter setup`. Or run `arbiter discourse-login` and set {}, \
         or set {} to a key from the forum's admin",
        DiscourseKey::USER_VARIABLE,
        DiscourseKey::ADMIN_VARIABLE
    )]
    NoKey,
    #[error("the Discourse key holds characters that no key has. Copy it again")]
    MalformedKey,
    #[error(
        "{url} refused the key: it is mistyped or revoked, or is not for `username`. Get a new \
         one with `arbiter setup` or `arbiter discourse-login`"
    )]
    KeyRefused { url: String },
    #[error(
        "the key is @{owner}'s, but the bot's `username` is {configured}. Log in to the forum as \
         {configured} and get a new key with `arbiter setup`, or change `username`"
    )]
    OtherAccount { owner: String, configured: String },
    #[error(
        "the forum mails the account's personal messages to its owner, and with them every move. \
         This key can't turn that off, so log in as the account, open {page}, and choose never for \
         email about personal messages, quotes, replies and mentions{also}"
    )]
    MailsMessages { page: String, also: String },
    #[error("{url} takes no more requests from this key for the next {wait}")]
    Limited { url: String, wait: Period },
    #[error("can't use {url}: {}", Failure::Challenged)]
    Challenged { url: String },
    #[error(
        "can't use {url}: {cause}. Check its address, which is `url` in the config, and that the forum is up"
    )]
    Unreachable { url: String, cause: String },
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl DiscourseError {
    /// Explains a failure to sign in.
    pub(super) fn new(url: &ForumUrl, failure: Failure) -> DiscourseError {
        let url = url.to_string();
        match failure {
            Failure::Forbidden => DiscourseError::KeyRefused { url },
            Failure::Challenged => DiscourseError::Challenged { url },
            Failure::Limited { wait, .. } => DiscourseError::Limited { url, wait },
            other => DiscourseError::Unreachable { url, cause: other.to_string() },
        }
    }
}
