//! Clears away what is only needed for a while: the ids of handled messages, past outages,
//! expired sign-ins, and practice games that have been replaced.

use parking_lot::Mutex;

use crate::service::Arbiter;
use crate::service::work::Work;
use crate::store::StoreResult;
use game::time::{Period, Time};

/// The least time for which ids and outages are kept. A game that hasn't been read for this long is
/// read again, as no id may be deleted while a later reading could still find its message.
const KEPT: Period = Period::days(30);
/// The longest time for which they are kept, even if some game still can't be read.
const KEPT_AT_MOST: Period = Period::days(365);
const EVERY: Period = Period::days(1);

pub struct Pruning {
    seen_from: Mutex<Time>,
    next: Mutex<Time>,
}

impl Pruning {
    pub fn new(seen_from: Time) -> Pruning {
        Pruning { seen_from: Mutex::new(seen_from), next: Mutex::new(Time::MIN) }
    }

    /// Returns `true` once a day.
    pub fn is_due(&self, now: Time) -> bool {
        let mut next = self.next.lock();
        let is_due = *next <= now;
        if is_due {
            *next = now + EVERY;
        }
        is_due
    }

    /// Whether a message is so old that it may have been handled and its id cleared away.
    pub fn has_passed(&self, sent: Time, now: Time) -> bool {
        // A clock that was once far ahead must not make the arbiter ignore new messages.
        sent < (*self.seen_from.lock()).min(now - KEPT)
    }
}

pub async fn prune(arbiter: &Arbiter) -> StoreResult<()> {
    let mut work = Work::in_background(arbiter).await?;
    let old = work.now - KEPT;
    let before = work.tx.mark_unread_since(old).await?.clamp(work.now - KEPT_AT_MOST, old);
    let seen_from = before.max(*arbiter.pruning.seen_from.lock());
    work.tx.set_seen_from(seen_from).await?;
    work.tx.prune_outages(before).await?;
    let now = work.now;
    work.tx.end_sign_ins_until(now).await?;
    work.next_due = now;
    work.commit().await?;
    *arbiter.pruning.seen_from.lock() = seen_from;
    arbiter.connection.prune_outages(before);

    let mut reached = Some(String::new());
    while let Some(after) = reached {
        let mut work = Work::in_background(arbiter).await?;
        reached = work.tx.prune_seen(&after, before).await?;
        work.commit().await?;
    }
    loop {
        let mut work = Work::in_background(arbiter).await?;
        if !work.tx.prune_practice().await? {
            return Ok(());
        }
        work.commit().await?;
    }
}
