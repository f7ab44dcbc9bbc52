//! Runs the agenda: side by side in service, or one job at a time where a script moves the clock.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures::FutureExt;
use tokio::task::JoinSet;

use super::agenda::{Job, Setback, Sort};
use super::pruning;
use crate::service::chat::intake;
use crate::service::club::{directing, ratings};
use crate::service::games::{deadline, thinking};
use crate::service::outages::{catching_up, connection};
use crate::service::work::{Work, to_moderators};
use crate::service::{Address, Arbiter, Fault, delivery, games};
use crate::store::{StoreError, StoreResult};
use game::Room;
use game::time::{Period, Stamp, Time};
use talk::wording::{self, Lane};

/// How often the current time is saved. After a crash, the outage's start is known this closely.
const HEARTBEAT: Period = Period::seconds(30);
/// The failures in a row, about half an hour of them, after which moderators are told.
const STUCK_AFTER: u32 = 14;
/// A platform that asks for a wait this long is enforcing a limit, and not failing.
const LONG_LIMIT: Period = Period::minutes(15);

/// A job that has been started. Dropping this finishes the job, even on a panic or cancellation.
struct Running(Arbiter, Job);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.agenda.finish(&self.1);
    }
}

pub async fn run(arbiter: &Arbiter) {
    let (mut tasks, mut beat) = (JoinSet::new(), tokio::time::interval(HEARTBEAT.to_std()));
    loop {
        let mut changed = pin!(arbiter.agenda.changed.notified());
        changed.as_mut().enable();
        let now = arbiter.clock.now();
        while let Some(job) = start_next(arbiter, now) {
            tasks.spawn(perform(job));
        }
        tokio::select! {
            () = changed => {}
            () = arbiter.clock.sleep_until(arbiter.agenda.next_after(now)) => {}
            _ = beat.tick() => arbiter.agenda.soon(Job::Heartbeat),
            Some(_) = tasks.join_next() => {}
        }
    }
}

pub async fn settle(arbiter: &Arbiter) {
    loop {
        let mut changed = pin!(arbiter.agenda.changed.notified());
        changed.as_mut().enable();
        // Checked first, as a job that ends after this may leave another to start.
        let busy = arbiter.agenda.is_busy();
        match start_next(arbiter, arbiter.clock.now()) {
            Some(job) => perform(job).await,
            None if busy || arbiter.agenda.is_busy() => changed.await,
            None => return,
        }
    }
}

/// Skips the clock from timer to timer up to `until`, with a heartbeat at each stop.
pub async fn pass_time(arbiter: &Arbiter, until: Time) {
    let beat = async || {
        if let Err(error) = heartbeat(arbiter).await {
            arbiter.monitor.report(error);
            arbiter.agenda.ensure(Job::Heartbeat);
        }
    };
    // Record any stall or failure since the last beat, or the skip would hide it or add to it.
    if arbiter.connection.is_ailing(arbiter.clock.now()) {
        beat().await;
    }
    settle(arbiter).await;
    while arbiter.clock.now() < until {
        arbiter.clock.skip_to(arbiter.next_wake().min(until));
        beat().await;
        settle(arbiter).await;
    }
}

fn start_next(arbiter: &Arbiter, now: Time) -> Option<Running> {
    let job = arbiter.agenda.start(arbiter.connection.allows(), now)?;
    Some(Running(arbiter.clone(), job))
}

/// Runs one job. A failure or a panic stops no other job, and is retried with backoff.
async fn perform(running: Running) {
    let Running(arbiter, job) = &running;
    // Boxed, or an unoptimised build copies a job's state onto the stack of each caller.
    let done = AssertUnwindSafe(Box::pin(carry_out(arbiter, job))).catch_unwind().await;
    match done.unwrap_or(Err(Setback::Panic)) {
        Ok(()) => arbiter.agenda.succeeded(job),
        Err(setback) => {
            let asked =
                if let Setback::Platform(fault) = &setback { fault.retry_after() } else { None };
            let failures = arbiter.agenda.back_off(job.clone(), arbiter.clock.now(), asked);
            // While no post gets through, a report would be stale by the time it did.
            let can_wait =
                matches!(job, Job::Deliver(_)) && arbiter.connection.silent_since().is_some();
            if failures >= STUCK_AFTER && !can_wait && !arbiter.agenda.is_reported(job) {
                match tell_moderators(arbiter, job, &setback).await {
                    Ok(()) => arbiter.agenda.mark_reported(job),
                    Err(error) => arbiter.monitor.report(error),
                }
            }
            if let Setback::Store(error) = setback {
                arbiter.monitor.report(error);
            }
        }
    }
    // The job may have moved a timer, so scan again.
    if let Job::Game(_) | Job::Tournament(_) | Job::CatchUp = job {
        arbiter.agenda.at(Job::Scan, arbiter.clock.now());
    }
}

async fn carry_out(arbiter: &Arbiter, job: &Job) -> Result<(), Setback> {
    let done = match job {
        Job::Intake(author) => intake::take_message(arbiter, author).map(Ok).await,
        Job::Deletion => intake::take_deletion(arbiter).map(Ok).await,
        Job::Deliver(lane) => delivery::deliver(arbiter, lane).await,
        Job::Game(game) => deadline::run_timers(arbiter, *game).await,
        Job::Tournament(id) => Ok(directing::take_step(arbiter, *id).await?),
        Job::Think { game, .. } => thinking::think(arbiter, *game).await,
        Job::CatchUp => catching_up::catch_up(arbiter).await,
        Job::Scan => Ok(scan(arbiter).await?),
        Job::Heartbeat => Ok(heartbeat(arbiter).await?),
        Job::Rate => Ok(ratings::bring_up_to_date(arbiter).await?),
        Job::Prune => Ok(pruning::prune(arbiter).await?),
    };
    let Err(Setback::Store(StoreError::DamagedGame { game, why })) = &done else { return done };
    let mut work = Work::in_background(arbiter).await?;
    games::set_aside(&mut work, *game, why).await?;
    work.commit().await?;
    if matches!(job, Job::Game(own) | Job::Think { game: own, .. } if own == game) {
        Ok(())
    } else {
        done
    }
}

/// Puts the next few games that need attention on the agenda, and every tournament that does.
async fn scan(arbiter: &Arbiter) -> StoreResult<()> {
    let mut work = Work::in_background(arbiter).await?;
    let most = 2 * Sort::Timers.most_at_once() + arbiter.agenda.stalled(Sort::Timers);
    for game in work.tx.games_due(work.now, most as u32).await? {
        arbiter.agenda.ensure(Job::Game(game));
    }
    work.next_due = work.tx.next_due(work.now).await?;
    let is_catching_up = catching_up::schedule(&mut work).await?;
    for (tournament, due) in work.tx.tournament_timers().await? {
        if due > work.now {
            work.next_due = work.next_due.min(due);
        } else if !is_catching_up {
            arbiter.agenda.ensure(Job::Tournament(tournament));
        }
    }
    work.commit().await
}

async fn heartbeat(arbiter: &Arbiter) -> StoreResult<()> {
    connection::note_alive(arbiter).await?;
    let now = arbiter.clock.now();
    arbiter.rates.forget_idle(now);
    arbiter.agenda.forget_idle();
    if arbiter.pruning.is_due(now) {
        arbiter.agenda.soon(Job::Prune);
    }
    arbiter.store.truncate_wal_if_written().await
}

/// Reports a job that keeps failing, if it holds up play.
async fn tell_moderators(arbiter: &Arbiter, job: &Job, setback: &Setback) -> StoreResult<()> {
    let (game, report) = match (job, setback) {
        (Job::Heartbeat, _) => return tell_every_server(arbiter).await,
        (&Job::Tournament(id), _) => {
            let mut work = Work::in_background(arbiter).await?;
            if let Some(venue) = work.tx.venue(id).await? {
                work.letters
                    .push(to_moderators(&venue.home, wording::trouble::tournament_stuck(id)));
            }
            return work.commit().await;
        }
        // The moderators have already been told of a lost thread.
        (_, Setback::Platform(Fault::Closed(_))) => return Ok(()),
        // A forum reports its daily limits itself, once, and no other thread would help.
        (Job::Deliver(_), Setback::Platform(fault)) if fault.retry_after() >= Some(LONG_LIMIT) => {
            return Ok(());
        }
        (&Job::Deliver(Lane::Room(game, _)), Setback::Platform(_)) => {
            (game, wording::trouble::post_stuck(game))
        }
        (&Job::Game(game), Setback::Platform(fault)) => {
            (game, wording::trouble::reading_stuck(game, &fault.to_string()))
        }
        (&Job::Game(game) | &Job::Deliver(Lane::Room(game, Room::Main)), _) => {
            (game, wording::trouble::job_stuck(game))
        }
        _ => return Ok(()),
    };
    let mut work = Work::in_background(arbiter).await?;
    work.tell_moderators(game, report).await?;
    work.commit().await
}

/// Tells each busy server's moderators that the database takes no writes, bypassing the outbox.
async fn tell_every_server(arbiter: &Arbiter) -> StoreResult<()> {
    let homes = arbiter.begin().await?.busy_servers().await?;
    for (sequence, home) in (0..).zip(homes) {
        let stamp = Stamp { time: arbiter.clock.now(), sequence };
        let to = Address::Moderators { server: home.server, origin: home.origin };
        delivery::send_unsaved(arbiter, stamp, to, None, wording::trouble::cannot_save()).await;
    }
    Ok(())
}
