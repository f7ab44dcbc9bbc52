//! Clears away what is only needed for a while: the ids of handled messages, past outages, and
//! practice games that have been replaced.

use std::sync::Mutex;

use super::Arbiter;
use super::work::Work;
use crate::lock::lock;
use crate::store::StoreResult;
use crate::time::{Period, Time};

/// How long they are kept at the least. A game that hasn't been read for this long is read again,
/// since nothing may go that a later reading could still come across.
const KEPT: Period = Period::days(30);
/// At the most, however long some game can't be read.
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

    /// Says so once a day.
    pub fn is_due(&self, now: Time) -> bool {
        let mut next = lock(&self.next);
        let is_due = *next <= now;
        if is_due {
            *next = now + EVERY;
        }
        is_due
    }

    /// Whether a message is so old that it may have been handled and its id cleared away.
    pub fn has_passed(&self, sent: Time, now: Time) -> bool {
        // A clock that was once far ahead must not make the arbiter deaf.
        sent < (*lock(&self.seen_from)).min(now - KEPT)
    }
}

pub async fn prune(arbiter: &Arbiter) -> StoreResult<()> {
    let mut work = Work::in_background(arbiter).await?;
    let old = work.now - KEPT;
    let before = work.tx.mark_unread_since(old).await?.clamp(work.now - KEPT_AT_MOST, old);
    let seen_from = before.max(*lock(&arbiter.pruning.seen_from));
    work.tx.set_seen_from(seen_from);
    work.tx.prune_outages(before);
    work.next_due = work.now;
    work.commit().await?;
    *lock(&arbiter.pruning.seen_from) = seen_from;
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
