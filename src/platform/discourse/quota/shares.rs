//! How many of the day's requests one person can cause.

use std::collections::BTreeMap;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Quota;
use crate::platform::discourse::wire::MemberId;
use crate::service::Clock;
use game::time::{Period, Time};

pub struct Shares {
    pub are_limited: bool,
    clock: Clock,
    spent: Mutex<BTreeMap<MemberId, Spent>>,
}

/// What one person has cost, in a day that began with their first request.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spent {
    requests: u32,
    renewed: Time,
    /// The person has been told that their share is used up.
    warned: bool,
}

impl Shares {
    pub fn new(quota: Quota, clock: &Clock, spent: BTreeMap<MemberId, Spent>) -> Shares {
        let (are_limited, spent) = (quota.has_daily_limit(), Mutex::new(spent));
        Shares { are_limited, clock: clock.clone(), spent }
    }

    /// The requests that someone may cause in a day. The reserve is for players alone.
    pub fn share(&self, is_player: bool, is_on_reserve: bool) -> u32 {
        match (is_player, is_on_reserve) {
            (true, _) => 200,
            (false, false) => 60,
            (false, true) => 0,
        }
    }

    /// Commands that change something may use up to twice a person's share.
    pub fn covers(&self, person: MemberId, share: u32, changes_something: bool) -> bool {
        let most = if changes_something { 2 * share } else { share };
        self.with(person, |spent| spent.requests < most)
    }

    /// When a person's share is renewed, if they have used it up and have yet to be told so.
    pub fn warning_due(&self, person: MemberId, share: u32) -> Option<Time> {
        let Spent { requests, renewed, warned } = self.with(person, |spent| *spent);
        (share > 0 && requests >= share && !warned).then_some(renewed)
    }

    pub fn note_warned(&self, person: MemberId) {
        self.with(person, |spent| spent.warned = true);
    }

    pub fn charge(&self, payer: Option<MemberId>, requests: u32) {
        if let Some(person) = payer {
            self.with(person, |spent| spent.requests = spent.requests.saturating_add(requests));
        }
    }

    pub fn spent(&self) -> BTreeMap<MemberId, Spent> {
        let (mut all, now) = (self.spent.lock(), self.clock.now());
        all.retain(|_, spent| spent.renewed > now);
        all.clone()
    }

    fn with<T>(&self, person: MemberId, apply: impl FnOnce(&mut Spent) -> T) -> T {
        let (mut all, now) = (self.spent.lock(), self.clock.now());
        all.retain(|_, spent| spent.renewed > now);
        let unspent = Spent { requests: 0, renewed: now + Period::days(1), warned: false };
        apply(all.entry(person).or_insert(unspent))
    }
}
