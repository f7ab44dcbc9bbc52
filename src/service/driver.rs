//! Runs the agenda: side by side in service, or one job at a time at the local table.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures::FutureExt;
use tokio::task::JoinSet;

use super::agenda::{Job, Sort};
use super::{Arbiter, lock};
use crate::store::{StoreError, StoreResult};
use crate::time::Time;

/// A job that has been started. It is finished when this is dropped, however that comes about.
struct Claim(Arbiter, Job);

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.agenda.finish(&self.1);
    }
}

impl Arbiter {
    /// Handles inputs, fires timers and delivers, until the future is dropped.
    pub async fn run(&self) {
        let mut tasks = JoinSet::new();
        loop {
            let mut changed = pin!(self.agenda.changed.notified());
            changed.as_mut().enable();
            let now = self.clock.now();
            while let Some(claim) = self.claim(now) {
                tasks.spawn(claim.perform());
            }
            tokio::select! {
                () = changed => {}
                () = self.clock.sleep_until(self.agenda.next_after(now)) => {}
                Some(_) = tasks.join_next() => {}
            }
        }
    }

    /// Does everything that can be done at this time, in a fixed order.
    pub async fn settle(&self) {
        loop {
            let mut changed = pin!(self.agenda.changed.notified());
            changed.as_mut().enable();
            // Looked at first: a job that ends after this may leave another to claim.
            let busy = self.agenda.is_busy();
            match self.claim(self.clock.now()) {
                Some(claim) => claim.perform().await,
                None if busy || self.agenda.is_busy() => changed.await,
                None => return,
            }
        }
    }

    /// Moves the clock on, and fires each timer at its own time. This is never an outage.
    pub async fn pass_time(&self, until: Time) {
        self.settle().await;
        while self.clock.now() < until {
            let next = self.agenda.next_after(self.clock.now()).min(until);
            lock(&self.link).skip_to(next);
            self.clock.set(next);
            if let Err(error) = self.note_alive().await {
                self.report(&error);
            }
            self.settle().await;
        }
    }

    /// When the next timer or retry comes.
    pub fn next_wake(&self) -> Time {
        self.agenda.next_after(self.clock.now())
    }

    fn claim(&self, now: Time) -> Option<Claim> {
        let sorts = lock(&self.link).allows();
        self.agenda.start(sorts, now).map(|job| Claim(self.clone(), job))
    }

    async fn perform(&self, job: &Job) -> StoreResult<()> {
        match job {
            Job::Intake(author) => self.take_next_input(author).await,
            Job::Deliver(lane) => self.deliver(lane).await?,
            Job::Attend(game) => match self.attend(*game).await {
                Err(StoreError::DamagedGame(game)) => self.set_aside(game).await?,
                done => done?,
            },
            Job::Scan => self.scan().await?,
            Job::Heartbeat => self.heartbeat().await?,
        }
        Ok(())
    }

    /// Puts the next few games that need attention on the agenda, from the index of timers.
    async fn scan(&self) -> StoreResult<()> {
        let mut work = self.background_work().await?;
        let most = 2 * Sort::Timers.most_at_once() + self.agenda.stalled(Sort::Timers);
        for game in work.tx.games_to_attend(work.now, most).await? {
            self.agenda.ensure(Job::Attend(game));
        }
        self.agenda.succeeded(&Job::Scan);
        if let Some(due) = work.tx.next_due(work.now).await? {
            self.agenda.at(Job::Scan, due);
        }
        Ok(())
    }
}

impl Claim {
    async fn perform(self) {
        let (arbiter, job) = (self.0.clone(), self.1.clone());
        // A fault in one job must not stop the others, nor come round again at full speed.
        let done = AssertUnwindSafe(arbiter.perform(&job)).catch_unwind().await;
        if let Ok(Err(error)) = &done {
            arbiter.report(error);
        }
        if !matches!(done, Ok(Ok(()))) {
            arbiter.agenda.back_off(job.clone(), arbiter.clock.now(), None);
        }
        // The game's timer may have moved while it was being attended to.
        if let Job::Attend(_) = job {
            arbiter.agenda.at(Job::Scan, arbiter.clock.now());
        }
        drop(self);
    }
}
