//! How many of the day's requests one person can cause.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{MemberId, Post};
use super::{Discourse, lock};
use crate::arbiter::Arbiter;
use crate::store::Stored;
use crate::time::{Period, Time};

/// A look at who is in the thread, another before the answer, and the answer.
const REQUESTS_PER_MESSAGE: u32 = 3;
const PLAYERS_REQUESTS: u32 = 300;
const STRANGERS_REQUESTS: u32 = 90;
const DAY: Period = Period::days(1);

/// Someone on whom no request may be spent now.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Debtor {
    pub member: MemberId,
    pub is_player: bool,
}

/// A count for each person, which starts again at the end of their own period.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tally(BTreeMap<MemberId, (u32, Time)>);

impl Tally {
    pub fn of(&self, person: MemberId, now: Time) -> u32 {
        self.0.get(&person).filter(|&&(_, end)| end > now).map_or(0, |&(count, _)| count)
    }

    pub fn add(&mut self, person: MemberId, amount: u32, now: Time, period: Period) {
        self.prune(now);
        let (count, _) = self.0.entry(person).or_insert((0, now + period));
        *count = count.saturating_add(amount);
    }

    pub fn prune(&mut self, now: Time) {
        self.0.retain(|_, (_, end)| *end > now);
    }
}

impl Discourse {
    pub(super) fn is_by_moderator(&self, post: &Post) -> bool {
        post.staff || post.user_id.is_some_and(|author| self.is_listed(author))
    }

    /// The post's author, if they are past their allowance. The reserve is for players alone.
    pub(super) async fn debtor(&self, arbiter: &Arbiter, post: &Post) -> Stored<Option<Debtor>> {
        let is_limited = self.plan.limits.has_daily_limit() && !self.is_by_moderator(post);
        let Some(author) = self.speaker(post).filter(|_| is_limited) else { return Ok(None) };
        let spent = lock(&self.notes).spent.of(author.id, self.now());
        let is_player = arbiter.is_playing(&author.id.into()).await?;
        let can_afford = match is_player {
            true => spent < PLAYERS_REQUESTS,
            false => spent < STRANGERS_REQUESTS && !self.client.is_on_reserve(),
        };
        Ok((!can_afford).then_some(Debtor { member: author.id, is_player }))
    }

    /// For a post that is likely to be answered.
    pub(super) fn charge_for(&self, post: &Post) {
        post.user_id.inspect(|&author| self.charge(author, REQUESTS_PER_MESSAGE));
    }

    pub(super) fn charge(&self, person: MemberId, requests: u32) {
        lock(&self.notes).spent.add(person, requests, self.now(), DAY);
    }
}
