//! The unit of work: a transaction, its letters, and the jobs that follow its commit.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};

use tokio::sync::MutexGuard;

use super::jobs::agenda::{Job, Thought};
use super::live::Subject;
use super::outages::connection;
use super::{Arbiter, chat};
use crate::store::{Home, StoreResult, Tx};
use game::time::Time;
use game::{GameId, Room};
use talk::wording::{Envelope, Lane, Message};

/// One transaction, and what is to be set going once it has committed.
pub struct Work<'a> {
    pub arbiter: &'a Arbiter,
    pub tx: Uncommitted,
    pub now: Time,
    /// These go into the outbox on commit, in this order.
    pub letters: Vec<Envelope>,
    /// The games whose timing has changed, so that their held messages may be ready to judge.
    pub retimed: BTreeSet<GameId>,
    /// What browsers on the live board may have to show anew.
    pub changed: BTreeSet<Subject>,
    pub next_due: Time,
    /// Jobs to run at once after the commit, even if they are backing off.
    pub hurry: Vec<Job>,
    pub thinking: Vec<Thought>,
    pub rounds_resolved: u64,
    /// Someone has been forgotten, and must leave no trace in the write-ahead log either.
    pub truncate_wal: bool,
    _turn: Option<MutexGuard<'a, ()>>,
}

/// A transaction that can be read and written anywhere, but that only [`Work::commit`] can commit.
pub struct Uncommitted(Tx);

impl Deref for Uncommitted {
    type Target = Tx;

    fn deref(&self) -> &Tx {
        &self.0
    }
}

impl DerefMut for Uncommitted {
    fn deref_mut(&mut self) -> &mut Tx {
        &mut self.0
    }
}

impl<'a> Work<'a> {
    pub async fn begin(arbiter: &'a Arbiter) -> StoreResult<Work<'a>> {
        connection::record_gap(arbiter).await?;
        Ok(Work {
            arbiter,
            tx: Uncommitted(arbiter.begin().await?),
            now: arbiter.clock.now(),
            letters: Vec::new(),
            retimed: BTreeSet::new(),
            changed: BTreeSet::new(),
            next_due: Time::MAX,
            hurry: Vec::new(),
            thinking: Vec::new(),
            rounds_resolved: 0,
            truncate_wal: false,
            _turn: None,
        })
    }

    /// Begins work that nobody is waiting for. Only one such transaction queues for the database at
    /// a time.
    pub async fn in_background(arbiter: &'a Arbiter) -> StoreResult<Work<'a>> {
        let turn = arbiter.background.lock().await;
        Ok(Work { _turn: Some(turn), ..Work::begin(arbiter).await? })
    }

    pub fn send(&mut self, lane: Lane, message: Message) {
        self.letters.push(Envelope::new(lane, message));
    }

    pub fn tell_thread(&mut self, game: GameId, message: Message) {
        self.send(Lane::Room(game, Room::Main), message);
    }

    pub async fn tell_moderators(&mut self, game: GameId, message: Message) -> StoreResult<()> {
        if let Some(home) = self.tx.home(game).await?
            && !home.is_practice()
        {
            self.letters.push(to_moderators(&home, message));
        }
        Ok(())
    }

    /// The one way to commit. If a game's timing has changed, the messages that were held for it
    /// are judged first, in the same transaction.
    pub async fn commit(mut self) -> StoreResult<()> {
        chat::judge_held(&mut self).await?;
        let Work { arbiter, tx: Uncommitted(mut tx), now, letters, next_due, hurry, .. } = self;
        let mut queued = Vec::new();
        for envelope in &letters {
            queued.push((envelope, tx.enqueue(envelope, now).await?));
        }
        tx.commit().await?;

        arbiter.watchers.wake(&self.changed);
        for job in hurry {
            arbiter.agenda.hurry(job);
        }
        for (envelope, id) in queued {
            // Reminders go last, as many fall due together and would delay confirmations.
            let turn = if envelope.is_reminder() { id + i64::MAX / 2 } else { id };
            arbiter.agenda.in_turn(Job::Deliver(envelope.lane().clone()), turn);
        }
        for thought in self.thinking {
            arbiter.agenda.think(thought);
        }
        if next_due < Time::MAX {
            arbiter.agenda.at(Job::Scan, next_due);
        }
        arbiter.monitor.rounds.add(self.rounds_resolved);
        if self.truncate_wal
            && let Err(error) = arbiter.store.truncate_wal().await
        {
            arbiter.monitor.report(error);
        }
        Ok(())
    }
}

pub fn to_moderators(home: &Home, message: Message) -> Envelope {
    let Home { server, origin } = home.clone();
    Envelope::new(Lane::Moderators { server, origin }, message)
}
