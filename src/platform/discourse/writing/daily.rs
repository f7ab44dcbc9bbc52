//! The forum's daily limits on replies and topics, which a new account soon meets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::notes::{Posting, Reached};
use crate::platform::discourse::recent::Recent;
use crate::service::Fault;
use game::time::{Period, Time};
use talk::wording::{Message, trouble};

/// How often to check whether staff have raised the account's trust level, which lifts the first
/// day's limits.
const LOOK_AGAIN: Period = Period::minutes(15);
const RAISE: &str =
    "Staff can end this within half an hour by raising my account to trust level 2.";

pub struct DailyLimits {
    forum: Arc<Forum>,
    reached: Mutex<BTreeMap<Posting, Reached>>,
    is_trusted: AtomicBool,
    has_looked: Recent<()>,
}

impl DailyLimits {
    pub fn new(forum: &Arc<Forum>, reached: BTreeMap<Posting, Reached>) -> DailyLimits {
        let is_trusted = forum.members.account.is_trusted();
        DailyLimits {
            forum: forum.clone(),
            // Staff may have raised the trust level since. If a limit still holds, one refusal
            // shows it.
            reached: Mutex::new(if is_trusted { BTreeMap::new() } else { reached }),
            is_trusted: is_trusted.into(),
            has_looked: Recent::new(&forum.client.clock, LOOK_AGAIN),
        }
    }

    pub fn reached(&self) -> BTreeMap<Posting, Reached> {
        let (mut reached, now) = (self.reached.lock(), self.forum.client.clock.now());
        reached.retain(|_, it| it.until > now);
        reached.clone()
    }

    /// Fails without trying while the limit holds, as retries would use up the day's requests.
    pub async fn admit(&self, posting: Posting) -> Result<(), Fault> {
        let Some(Reached { until, .. }) = self.reached().remove(&posting) else { return Ok(()) };
        if !self.is_trusted.load(Relaxed) && self.has_looked.get(&()).is_none() {
            self.has_looked.insert((), ());
            if self.forum.client.session().await?.is_trusted() {
                self.is_trusted.store(true, Relaxed);
                self.reached.lock().clear();
                return Ok(());
            }
        }
        Err(self.fault(posting, until))
    }

    pub fn note(&self, posting: Posting, wait: Period) -> Fault {
        let until = self.forum.client.clock.now() + wait;
        self.reached.lock().insert(posting, Reached { until, told: false });
        self.has_looked.insert((), ());
        tracing::error!("posts must wait for {wait}, as {}. {}", self.cause(posting), self.mend());
        self.fault(posting, until)
    }

    /// The reports that the moderators have yet to get.
    pub fn untold(&self) -> Vec<(Posting, Message)> {
        let untold = self.reached().into_iter().filter(|(_, it)| !it.told);
        untold
            .map(|(posting, it)| {
                (posting, trouble::silenced(self.cause(posting), it.until, self.mend()))
            })
            .collect()
    }

    pub fn mark_told(&self, posting: Posting) {
        self.reached.lock().entry(posting).and_modify(|it| it.told = true);
    }

    fn fault(&self, posting: Posting, until: Time) -> Fault {
        let wait = LOOK_AGAIN.min(until - self.forum.client.clock.now());
        Fault::Transient { cause: self.cause(posting).to_owned(), retry_after: Some(wait) }
    }

    fn cause(&self, posting: Posting) -> &'static str {
        match (posting, self.is_trusted.load(Relaxed)) {
            (Posting::Replies, false) => {
                "the forum allows a new account no more replies on its first day"
            }
            (Posting::Replies, true) => "the forum allows me no more replies today",
            (Posting::Topics, _) => "the forum allows me no more topics today",
        }
    }

    fn mend(&self) -> &'static str {
        if self.is_trusted.load(Relaxed) { "" } else { RAISE }
    }
}
