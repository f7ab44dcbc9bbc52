//! A game's timers. Before a deadline is enforced, everything sent to the game is read. That one
//! mechanism covers slow delivery, dead connections and restarts.

use super::reading::{self, Reading};
use crate::service::jobs::agenda::{Job, Setback};
use crate::service::outages::recovery;
use crate::service::work::Work;
use crate::service::{Arbiter, Fault, chat, games};
use crate::store::{ROUNDS_AT_ONCE, StoreResult, StoredGame};
use game::time::{Period, Time};
use game::{Game, GameId, Past, Room, Table};
use talk::wording::{self, Lane};

/// The most passes in one reading. Each may seat new players, whose inboxes must be read too.
const MOST_PASSES: usize = 25;

/// What a game needs at some moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    /// Nothing has to be read. Send any reminders that are due.
    Remind,
    /// The deadline has passed, but a message sent just before it may not show before `until`.
    Wait { until: Time },
    /// See whether the game's lost thread can be used again.
    TryThread,
    /// Read whatever the arbiter may have missed.
    CatchUp,
    /// Read all that was sent up to `read_to`, and close the round or the counting.
    Close { deadline: Time, read_to: Time },
}

/// `is_unread` means that messages to the game may have been missed. `read_delay` is how long the
/// platform may take to make a message readable.
pub fn plan(game: &Game, is_unread: bool, read_delay: Period, now: Time) -> Plan {
    match game.closes_at() {
        Some(deadline) if deadline + read_delay <= now => {
            Plan::Close { deadline, read_to: if is_unread { now } else { deadline + read_delay } }
        }
        Some(deadline) if deadline <= now => Plan::Wait { until: deadline + read_delay },
        _ if is_unread => Plan::CatchUp,
        _ if game.table().awaits_thread() => Plan::TryThread,
        _ => Plan::Remind,
    }
}

/// Makes a game's plan, and carries it out.
pub async fn run_timers(arbiter: &Arbiter, game: GameId) -> Result<(), Setback> {
    let mut work = Work::in_background(arbiter).await?;
    let (now, gaps) = (work.now, arbiter.connection.gaps_so_far());
    work.retimed.insert(game);
    chat::judge_held(&mut work).await?;
    let mut stored = games::load(&mut work, game).await?;
    if stored.table().has_lost_its_moves() {
        work.commit().await?;
        return recovery::recover(arbiter, &stored).await;
    }
    let plan =
        plan(&stored.game, work.tx.is_unread(game).await?, arbiter.profile().read_delay, now);
    let read_to = match plan {
        // Nothing to read here: after an outage, `catching_up` reads a practice player's inbox.
        Plan::Close { .. } | Plan::CatchUp if stored.table().settings.practice => {
            if let Plan::Close { deadline, .. } = plan {
                let past = work.tx.past(stored.table()).await?;
                stored.game.expire(past, deadline, now);
            }
            work.tx.mark_read(game, now).await?;
            games::save(&mut work, &mut stored).await?;
            return Ok(work.commit().await?);
        }
        Plan::Remind => {
            stored.game.wake(now);
            games::save(&mut work, &mut stored).await?;
            return Ok(work.commit().await?);
        }
        Plan::Wait { until } => {
            arbiter.agenda.at(Job::Game(game), until);
            return Ok(work.commit().await?);
        }
        Plan::TryThread | Plan::CatchUp => now,
        Plan::Close { read_to, .. } => read_to,
    };
    work.commit().await?;

    let mut reading = Reading::up_to(read_to, plan == Plan::TryThread);
    let concluded = read_and_conclude(arbiter, stored.table(), plan, gaps, &mut reading).await?;
    // Messages sent after the deadline come last, as closing the round may have started a grace
    // period or a new round.
    for message in reading.take_all() {
        chat::receive(arbiter, &message).await?;
    }
    let mut work = Work::in_background(arbiter).await?;
    reading.save_cursors(&mut work.tx).await?;
    if concluded && plan != Plan::TryThread && arbiter.connection.gaps_so_far() == gaps {
        work.tx.mark_read(game, read_to - arbiter.profile().read_delay).await?;
    }
    work.commit().await?;
    reading.fault.map_or(Ok(()), |fault| Err(Setback::Platform(fault)))
}

/// Reads every thread and every player's inbox, including those of players whom the reading itself
/// seats. Returns whether that was finished, and the plan carried out.
async fn read_and_conclude(
    arbiter: &Arbiter,
    table: &Table,
    plan: Plan,
    gaps: Option<u64>,
    reading: &mut Reading,
) -> StoreResult<bool> {
    let deadline = if let Plan::Close { deadline, .. } = plan { Some(deadline) } else { None };
    // A long game's past is read outside the transaction. If that fails, `conclude` reads it again
    // and reports why.
    let is_long = deadline.is_some() && table.rounds_played >= ROUNDS_AT_ONCE;
    let past = if is_long { arbiter.store.past(table).await.ok() } else { None };
    for _ in 0..MOST_PASSES {
        let mut work = Work::in_background(arbiter).await?;
        if gaps.is_none() || arbiter.connection.gaps_so_far() != gaps {
            return Ok(false);
        }
        let mut stored = games::load(&mut work, table.id).await?;
        let unread = reading::unread_places(&mut work.tx, &stored, reading).await?;
        if unread.is_empty() {
            let past = if stored.table().has_same_past(table) { past } else { None };
            conclude(&mut work, &mut stored, reading, deadline, past).await?;
            return work.commit().await.map(|()| true);
        }
        work.commit().await?;

        reading.read(arbiter, unread).await;
        for message in reading.take_sent_before(deadline.unwrap_or(Time::MAX)) {
            chat::receive(arbiter, &message).await?;
        }
        if reading.fault.is_some() {
            return Ok(false);
        }
    }
    reading.fault = Some(Fault::transient("its players keep changing"));
    Ok(false)
}

async fn conclude(
    work: &mut Work<'_>,
    stored: &mut StoredGame,
    reading: &Reading,
    deadline: Option<Time>,
    past: Option<Past>,
) -> StoreResult<()> {
    let (game, now) = (stored.id(), work.now);
    if let Some(why) = &reading.thread_closed {
        return games::lose_thread(work, stored, why).await;
    }
    if stored.table().awaits_thread() {
        let all_posted = work.tx.first_in(&Lane::Room(game, Room::Main)).await?.is_none();
        if reading.thread_read && all_posted {
            stored.game.thread_found(now);
        } else {
            stored.game.thread_lost(now);
        }
    }
    // What was read may have put the deadline off.
    if let Some((deadline, closes)) = deadline.zip(stored.game.closes_at())
        && closes <= deadline
    {
        if !reading.inboxes_closed.is_empty() {
            let mend = work.arbiter.profile().open_inbox;
            work.tell_thread(game, wording::trouble::inboxes_closed(&reading.inboxes_closed, mend));
        }
        let past = match past {
            Some(past) => past,
            None => work.tx.past(stored.table()).await?,
        };
        stored.game.expire(past, deadline, now);
    }
    stored.game.wake(now);
    games::save(work, stored).await
}
