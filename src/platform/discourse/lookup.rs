//! Finding the members whom a command names. Each unknown name costs a request.

use std::collections::{HashMap, HashSet};

use super::allowance::Tally;
use super::failure::Failure;
use super::wire::{Member, MemberId, Post};
use super::{Discourse, lock, mentions};
use crate::time::{Period, Time};

const COMMANDS_THAT_TAKE_USERS: [&str; 4] = ["new", "seat", "rating", "rank"];
/// The players of the largest game.
const MOST_IN_A_POST: usize = 20;
/// A command with one unknown name is refused, but the talk around it may name a group or two.
const MOST_MISSES_IN_A_POST: usize = 3;
/// For one author, unless they are a moderator.
const MOST_IN_AN_HOUR: u32 = 30;
const MISS_BELIEVED_FOR: Period = Period::minutes(10);

#[derive(Default)]
pub struct Lookups {
    by_author: Tally,
    /// When each name was found to be nobody's.
    misses: HashMap<String, Time>,
}

pub fn has_word(text: &str, wanted: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(wanted))
}

fn may_take_users(text: &str) -> bool {
    COMMANDS_THAT_TAKE_USERS.iter().any(|command| has_word(text, command))
}

impl Discourse {
    /// Whether reading that command may have to wait for requests.
    pub(super) fn needs_lookups(&self, text: &str) -> bool {
        let is_unknown = |name| self.recent_member(name).is_none();
        may_take_users(text) && mentions::names(text).into_iter().any(is_unknown)
    }

    /// The members whom a post's `text` mentions. Unless it `is_for_me`, only those already known.
    pub(super) async fn mentioned(
        &self,
        post: &Post,
        text: &str,
        is_for_me: bool,
    ) -> Result<Vec<Member>, Failure> {
        let mut distinct = HashSet::new();
        let mut names: Vec<_> = mentions::names(text).into_iter().map(str::to_lowercase).collect();
        names.retain(|name| distinct.insert(name.clone()));
        let asker = post.user_id.filter(|_| is_for_me && may_take_users(text));
        let (mut members, mut asked, mut missed) = (Vec::new(), 0, 0);
        for name in names {
            if let Some(member) = self.recent_member(&name) {
                members.push(member);
            } else if let Some(asker) = asker
                && asked < MOST_IN_A_POST
                && missed < MOST_MISSES_IN_A_POST
                && (self.is_by_moderator(post) || self.may_look_up(asker))
            {
                asked += 1;
                match self.look_up(name, asker).await? {
                    Some(member) => members.push(member),
                    None => missed += 1,
                }
            }
        }
        Ok(members)
    }

    fn may_look_up(&self, asker: MemberId) -> bool {
        let lately = lock(&self.lookups).by_author.of(asker, self.now());
        lately < MOST_IN_AN_HOUR && !self.client.is_on_reserve()
    }

    async fn look_up(&self, name: String, asker: MemberId) -> Result<Option<Member>, Failure> {
        lock(&self.lookups).misses.retain(|_, found| self.now() - *found < MISS_BELIEVED_FOR);
        if lock(&self.lookups).misses.contains_key(&name) {
            return Ok(None);
        }
        let member = match self.account_named(&name).await {
            Ok(Some(account)) => Some(account.member),
            Ok(None) => {
                lock(&self.lookups).misses.insert(name, self.now());
                None
            }
            Err(failure @ Failure::Limited { .. }) => return Err(failure),
            // Some words after `/u/` are other pages, and would stop the feed for good.
            Err(failure) => {
                tracing::debug!(%failure, "can't look up a mentioned name");
                None
            }
        };
        lock(&self.lookups).by_author.add(asker, 1, self.now(), Period::hours(1));
        self.charge(asker, 1);
        Ok(member)
    }
}
