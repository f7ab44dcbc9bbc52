//! How many of the day's requests one person can cause.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{Member, MemberId, Post};
use super::{Discourse, lock};
use crate::service::Arbiter;
use crate::store::StoreResult;
use crate::time::{Period, Time};
use crate::wording;

/// The answer, and before it a look at who is in the thread, or an upload.
pub const REQUESTS_PER_ANSWER: u32 = 2;
const PLAYERS_SHARE: u32 = 200;
const STRANGERS_SHARE: u32 = 60;

/// Which of someone's posts requests can be spent on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Credit {
    Any,
    /// They have used their share, and get as much again for commands that do something.
    Acts,
    None,
}

/// What each person has cost in a day that began with their first request.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Allowances(BTreeMap<MemberId, Spent>);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Spent {
    requests: u32,
    renewed: Time,
    /// They have been told that their share is used.
    warned: bool,
}

impl Allowances {
    pub fn prune(&mut self, now: Time) {
        self.0.retain(|_, spent| spent.renewed > now);
    }

    fn of(&mut self, person: MemberId, now: Time) -> &mut Spent {
        self.prune(now);
        let renewed = now + Period::days(1);
        self.0.entry(person).or_insert(Spent { requests: 0, renewed, warned: false })
    }
}

impl Discourse {
    pub(super) fn is_by_moderator(&self, post: &Post) -> bool {
        post.staff || post.user_id.is_some_and(|author| self.is_listed(author))
    }

    /// The author, if they have an allowance.
    fn payer(&self, post: &Post) -> Option<Member> {
        let is_limited = self.plan.limits.has_daily_limit() && !self.is_by_moderator(post);
        self.speaker(post).filter(|_| is_limited)
    }

    /// The reserve is for players alone. Whoever has used their share is told so, once.
    pub(super) async fn credit(&self, arbiter: &Arbiter, post: &Post) -> StoreResult<Credit> {
        let Some(author) = self.payer(post) else { return Ok(Credit::Any) };
        let share = match arbiter.is_playing(&author.id.into()).await? {
            true => PLAYERS_SHARE,
            false if self.client.is_on_reserve() => return Ok(Credit::None),
            false => STRANGERS_SHARE,
        };
        let (id, now) = (author.id, self.now());
        let spent = *lock(&self.notes).allowances.of(id, now);
        if spent.requests < share {
            return Ok(Credit::Any);
        } else if !spent.warned {
            arbiter.tell(&author.into(), wording::service::share_used(spent.renewed)).await?;
            lock(&self.notes).allowances.of(id, now).warned = true;
        }
        Ok(if spent.requests < 2 * share { Credit::Acts } else { Credit::None })
    }

    pub(super) fn charge(&self, post: &Post, requests: u32) {
        if let Some(author) = self.payer(post) {
            lock(&self.notes).allowances.of(author.id, self.now()).requests += requests;
        }
    }
}
