//! A game's timers. Before a deadline is enforced, everything sent to the game is read. That one
//! mechanism covers slow delivery, dead connections and restarts.

use super::agenda::{Job, STUCK_AFTER};
use super::work::Work;
use super::{Arbiter, Fault, Inbound, Source, Watch, lock};
use crate::game::{GameId, PersonId, Room};
use crate::store::{Lane, StoreResult, StoredGame};
use crate::time::{Period, Time};
use crate::wording;

/// From one place in one go. A longer backlog is taken in over several.
const MOST_PAGES: usize = 50;

/// Whose cursor a watch is.
#[derive(Clone, Copy)]
enum Mark {
    Room(i64, Room),
    Inbox(PersonId),
}

/// What came of reading all of a game's places.
#[derive(Default)]
struct Reading {
    messages: Vec<Inbound>,
    cursors: Vec<(Mark, String)>,
    /// Why the main thread can't be read.
    thread_closed: Option<String>,
    thread_read: bool,
    inboxes_closed: Vec<PersonId>,
    /// Why something is still unread.
    unfinished: Option<String>,
    retry_after: Option<Period>,
}

impl Arbiter {
    pub(super) async fn attend(&self, game: GameId) -> StoreResult<()> {
        let job = Job::Attend(game);
        let mut work = self.background_work().await?;
        let (now, epoch) = (work.now, lock(&self.link).epoch);
        let mut stored = work.load(game).await?;
        let table = stored.game.table();
        let overdue = table.running_deadline().filter(|&deadline| deadline <= now);
        let settle = if self.clock.is_running() { self.profile().settle } else { Period::ZERO };
        if let Some(readable) = overdue.map(|it| it + settle).filter(|&readable| readable > now) {
            self.agenda.put_off(job, readable);
            return work.commit().await;
        }
        let probing = table.awaits_thread();
        let unread = work.tx.is_unread(game).await?;
        if overdue.is_none() && !probing && !unread {
            stored.game.wake(now);
            work.save(&mut stored, None).await?;
            self.agenda.succeeded(&job);
            return work.commit().await;
        }
        let until = overdue.filter(|_| !unread).map_or(now, |deadline| deadline + settle);
        let mut watches = work.watches(&stored, until).await?;
        // Trying a lost thread again needs nothing else read.
        watches.retain(|(mark, _)| !probing || unread || matches!(mark, Mark::Room(_, Room::Main)));
        work.commit().await?;

        let mut reading = self.read_all(watches).await;
        // What was sent after the deadline waits, as the deadline may bring a grace or a new round.
        let in_time =
            reading.messages.partition_point(|it| overdue.is_none_or(|end| it.sent.time < end));
        let late = reading.messages.split_off(in_time);
        for message in std::mem::take(&mut reading.messages) {
            self.receive(message).await?;
        }
        let whole = reading.unfinished.is_none() && lock(&self.link).is_unbroken_since(epoch);
        if whole {
            let mut work = self.background_work().await?;
            work.conclude(game, &reading, overdue).await?;
            if late.is_empty() {
                work.finish_reading(game, &reading, epoch).await?;
            }
            work.commit().await?;
        }
        if !whole || !late.is_empty() {
            for message in late {
                self.receive(message).await?;
            }
            let mut work = self.background_work().await?;
            work.finish_reading(game, &reading, epoch).await?;
            work.commit().await?;
        }
        let Some(cause) = &reading.unfinished else {
            self.agenda.succeeded(&job);
            return Ok(());
        };
        if self.agenda.back_off(job, self.clock.now(), reading.retry_after) == STUCK_AFTER {
            let mut work = self.background_work().await?;
            work.tell_moderators(game, wording::service::reading_stuck(game, cause)).await?;
            work.commit().await?;
        }
        Ok(())
    }

    async fn read_all(&self, watches: Vec<(Mark, Watch)>) -> Reading {
        let mut reading = Reading::default();
        for (mark, watch) in watches {
            if let Source::Inbox { user, .. } = &watch.source {
                // A slash command is in no channel's history, and may still be in the queue.
                reading.messages.extend(lock(&self.inputs).from(&user.id).cloned());
            }
            match (self.read(mark, watch, &mut reading).await, mark) {
                (Ok(()), Mark::Room(_, Room::Main)) => reading.thread_read = true,
                (Ok(()), _) => {}
                (Err(Fault::Passing { cause, retry_after }), _) => {
                    tracing::warn!("can't read from {} yet: {cause}", self.profile().name);
                    self.counters.read_failures.add();
                    reading.unfinished = Some(cause);
                    reading.retry_after = reading.retry_after.max(retry_after);
                }
                (Err(Fault::Closed(why) | Fault::Rejected(why)), Mark::Room(_, Room::Main)) => {
                    reading.thread_closed = Some(why)
                }
                (Err(_), Mark::Inbox(person)) => reading.inboxes_closed.push(person),
                (Err(_), Mark::Room(..)) => {}
            }
        }
        reading.messages.sort_by_key(|message| message.sent);
        reading
    }

    async fn read(&self, mark: Mark, mut watch: Watch, reading: &mut Reading) -> Result<(), Fault> {
        for _ in 0..MOST_PAGES {
            let page = self.platform.read(&watch).await?;
            reading.messages.extend(page.messages);
            reading.cursors.extend(page.cursor.clone().map(|cursor| (mark, cursor)));
            watch.cursor = page.cursor.or(watch.cursor);
            if !page.more {
                return Ok(());
            }
        }
        Err(Fault::passing("there is a long backlog"))
    }
}

impl Work<'_> {
    async fn watches(
        &mut self,
        stored: &StoredGame,
        until: Time,
    ) -> StoreResult<Vec<(Mark, Watch)>> {
        let (mut watches, mut players) = (Vec::new(), Vec::new());
        for person in stored.game.table().people() {
            players.extend(self.tx.person(person).await?.map(|it| it.user.id));
        }
        for room in self.tx.rooms(stored.id()).await? {
            let Some(channel) = room.channel else { continue };
            let source = Source::Thread {
                server: stored.home.server.clone(),
                channel,
                players: players.clone(),
            };
            watches.push((
                Mark::Room(room.id, room.room),
                Watch { source, cursor: room.cursor, since: room.since, until },
            ));
        }
        for person in stored.game.table().people() {
            let Some(it) = self.tx.person(person).await? else { continue };
            let source = Source::Inbox { user: it.user, inbox: it.inbox };
            watches.push((
                Mark::Inbox(person),
                Watch { source, cursor: it.cursor, since: it.since, until },
            ));
        }
        Ok(watches)
    }

    /// Acts on a whole reading. `deadline` is the one that had passed before it began, if any.
    async fn conclude(
        &mut self,
        game: GameId,
        reading: &Reading,
        deadline: Option<Time>,
    ) -> StoreResult<()> {
        if let Some(why) = &reading.thread_closed {
            return self.lose_thread(game, why).await;
        }
        let (mut stored, now) = (self.load(game).await?, self.now);
        if stored.game.table().awaits_thread() {
            let all_posted = self.tx.first_in(&Lane::Room(game, Room::Main)).await?.is_none();
            if reading.thread_read && all_posted {
                stored.game.thread_found(now);
            } else {
                stored.game.thread_lost(now);
            }
        }
        if let Some(deadline) = deadline {
            let mute = lock(&self.arbiter.link).mute_since();
            let unheard = mute.into_iter().chain(self.stuck_since(game).await?).min();
            unheard.into_iter().for_each(|since| stored.game.excuse(since, now));
            if !reading.inboxes_closed.is_empty() {
                let mend = self.arbiter.profile().open_inbox;
                self.tell_thread(
                    game,
                    wording::service::inboxes_closed(&reading.inboxes_closed, mend),
                )
                .await?;
            }
            let past = self.tx.past(stored.game.table()).await?;
            stored.game.expire(past, deadline, now);
        }
        stored.game.wake(now);
        self.save(&mut stored, None).await.map(drop)
    }

    /// Since when a post to a game's thread has been failing. It may say what the players must do.
    async fn stuck_since(&mut self, game: GameId) -> StoreResult<Option<Time>> {
        let first = self.tx.first_in(&Lane::Room(game, Room::Main)).await?;
        Ok(first
            .filter(|it| lock(&self.arbiter.attempts).contains_key(&it.id))
            .map(|it| it.created))
    }

    /// Cursors move only here, once all that they pass has been handled. Live events never move them.
    async fn finish_reading(
        &mut self,
        game: GameId,
        reading: &Reading,
        epoch: u64,
    ) -> StoreResult<()> {
        for (mark, cursor) in &reading.cursors {
            match *mark {
                Mark::Room(room, _) => self.tx.set_room_cursor(room, cursor).await?,
                Mark::Inbox(person) => self.tx.set_inbox_cursor(person, cursor).await?,
            }
        }
        if reading.unfinished.is_none() && lock(&self.arbiter.link).is_unbroken_since(epoch) {
            self.tx.mark_read(game).await?;
        }
        Ok(())
    }

    /// Stops a game whose thread can't be used, and the first time tells its moderators and players.
    pub(super) async fn lose_thread(&mut self, game: GameId, why: &str) -> StoreResult<()> {
        let mut stored = self.load(game).await?;
        if stored.game.thread_lost(self.now) {
            tracing::warn!("game {game}'s thread can't be used: {why}");
            let report = wording::service::thread_lost(game, why);
            self.tell_moderators(game, report.clone()).await?;
            for person in stored.game.table().people() {
                self.send(Lane::Person(person), report.clone()).await?;
            }
        }
        self.save(&mut stored, None).await?;
        self.judge_held(game).await
    }
}
