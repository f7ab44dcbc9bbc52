//! Tracks whether the arbiter can read and post, and records the outages when it couldn't. Each
//! game looks up its lost time here whenever it is loaded.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::Mutex;

use crate::service::jobs::agenda::{Job, Sort};
use crate::service::{Arbiter, Clock, Redelivery};
use crate::store::{Missed, Outage, StoreResult};
use game::time::{Period, Time};
use game::{GameId, Room, Table};
use talk::wording::Lane;

/// With no heartbeat for this long, the process was frozen or the database was failing.
const STALL: Period = Period::seconds(75);
/// After a longer gap everything is read again, even if the platform says that it missed nothing.
const BRIEF: Period = Period::seconds(15);
/// A message that was sent this long before a gap may not have arrived by then.
const IN_FLIGHT: Period = Period::minutes(2);

pub struct Connection {
    hearing: Mutex<Hearing>,
    sending: Mutex<Sending>,
    /// Held while a gap is being recorded, so that no other work starts before that is done.
    recording: tokio::sync::Mutex<()>,
}

struct Hearing {
    /// `None` until the first connection.
    is_up: Option<bool>,
    /// When the arbiter was last known to be reading and saving.
    alive: Option<Time>,
    clock: Clock,
    /// Whether the latest heartbeat was saved.
    is_saving: bool,
    /// The start of a gap that has ended, and is not yet in the database.
    gap: Option<Time>,
    /// How many times messages may have been missed, and how many of those times have been recorded
    /// by marking the games as unread.
    misses: u64,
    misses_recorded: u64,
    outages: Vec<Outage>,
}

#[derive(Default)]
struct Sending {
    /// Since when each game's own thread has been failing.
    stuck_threads: BTreeMap<GameId, Time>,
    /// The lanes that have begun to fail since any post last got through, and when.
    silent: BTreeMap<Lane, Time>,
    /// The games to wake when a post next gets through.
    silenced: BTreeSet<GameId>,
}

impl Hearing {
    fn has_stalled(&self, now: Time) -> bool {
        // Skipped time counts as if every heartbeat in it had run, unless heartbeats are failing.
        let skipped_to = if self.is_saving { self.clock.skipped_to() } else { Time::MIN };
        let silent = self.alive.is_some_and(|alive| now - alive.max(skipped_to) > STALL);
        self.is_up == Some(true) && silent
    }

    fn end_gap(&mut self, now: Time) {
        let alive = self.alive.replace(now);
        self.gap = self.gap.or(alive.filter(|&alive| alive < now));
        self.misses += u64::from(alive.is_none_or(|alive| now - alive > BRIEF));
    }
}

impl Connection {
    pub fn new(clock: Clock, alive: Option<Time>, outages: Vec<Outage>) -> Connection {
        let hearing = Hearing {
            is_up: None,
            alive,
            clock,
            is_saving: true,
            gap: None,
            misses: 0,
            misses_recorded: 0,
            outages,
        };
        Connection {
            hearing: Mutex::new(hearing),
            sending: Mutex::default(),
            recording: Default::default(),
        }
    }

    pub fn mark_connected(&self, replay: Redelivery, now: Time) {
        let mut hearing = self.hearing.lock();
        let was_up = hearing.is_up.replace(true);
        if was_up.is_none() {
            // Check this gap however short it is, as this may be a start from a backup.
            hearing.gap = hearing.alive;
            // Read every game too, as some may be waiting for posts that only the last run knew of.
            hearing.misses += 1;
        }
        if was_up != Some(true) {
            hearing.end_gap(now);
        }
        hearing.misses += u64::from(replay == Redelivery::None);
    }

    pub fn lose(&self, now: Time) {
        let mut hearing = self.hearing.lock();
        if hearing.is_up == Some(true) {
            if !hearing.has_stalled(now) {
                hearing.alive = Some(now);
            }
            hearing.is_up = Some(false);
        }
    }

    /// An incoming message couldn't be saved, so it has to be read again.
    pub fn miss_a_message(&self) {
        self.hearing.lock().misses += 1;
    }

    pub fn is_ailing(&self, now: Time) -> bool {
        let hearing = self.hearing.lock();
        !hearing.is_saving || hearing.has_stalled(now)
    }

    /// The sorts of job that may run. No timer fires while the arbiter can't read.
    pub fn allows(&self) -> &'static [Sort] {
        match self.hearing.lock().is_up {
            None => &[],
            Some(true) => &Sort::ALL,
            Some(false) => &[Sort::Ratings, Sort::Intake, Sort::Delivery],
        }
    }

    /// How many times messages may have been missed. If it is the same after a reading as before,
    /// that reading left nothing out. It is `None` during a gap, and until that has been saved.
    pub fn gaps_so_far(&self) -> Option<u64> {
        let hearing = self.hearing.lock();
        let is_whole = hearing.is_up == Some(true) && hearing.misses == hearing.misses_recorded;
        is_whole.then_some(hearing.misses)
    }

    pub fn outages_after(&self, id: i64) -> Vec<Outage> {
        let outages = &self.hearing.lock().outages;
        outages[outages.partition_point(|outage| outage.id <= id)..].to_vec()
    }

    pub fn last_outage(&self) -> i64 {
        self.hearing.lock().outages.last().map_or(0, |outage| outage.id)
    }

    pub fn prune_outages(&self, before: Time) {
        // Keep the last outage, whose id tells a new game which outages came before it.
        let last = self.last_outage();
        self.hearing.lock().outages.retain(|outage| outage.ended >= before || outage.id >= last);
    }

    /// Records a transient failure to post. `is_first` means that the lane wasn't failing before: a
    /// lane that keeps failing while others work says nothing about the platform.
    pub fn send_failed(&self, lane: &Lane, is_first: bool, now: Time) {
        let mut sending = self.sending.lock();
        if let Lane::Room(game, Room::Main) = lane {
            sending.stuck_threads.entry(*game).or_insert(now);
        }
        if is_first {
            sending.silent.entry(lane.clone()).or_insert(now);
        }
    }

    /// Whether the lane is a game's main thread whose posts have been failing.
    pub fn is_stuck(&self, lane: &Lane) -> bool {
        let stuck = &self.sending.lock().stuck_threads;
        matches!(lane, Lane::Room(game, Room::Main) if stuck.contains_key(game))
    }

    /// Records that the platform accepted a post, or refused it for good. Returns the games that
    /// were waiting for that.
    pub fn send_answered(&self, lane: &Lane) -> BTreeSet<GameId> {
        let mut sending = self.sending.lock();
        sending.silent.clear();
        if let Lane::Room(game, Room::Main) = lane
            && sending.stuck_threads.remove(game).is_some()
        {
            sending.silenced.insert(*game);
        }
        std::mem::take(&mut sending.silenced)
    }

    /// Since when a game's own posts have been failing: those to its thread, or those to at least
    /// two of its players while nothing else gets through. Failures elsewhere don't count.
    pub fn posts_failing_since(&self, table: &Table) -> Option<Time> {
        let sending = &mut *self.sending.lock();
        let failing =
            table.people().into_iter().filter_map(|it| sending.silent.get(&Lane::Person(it)));
        let mut failing: Vec<Time> = failing.copied().collect();
        if failing.len() < 2 {
            failing.clear();
        } else {
            sending.silenced.insert(table.id);
        }
        failing.into_iter().chain(sending.stuck_threads.get(&table.id).copied()).min()
    }

    /// Since when posts to several places have been failing, with none getting through.
    pub fn silent_since(&self) -> Option<Time> {
        let silent = &self.sending.lock().silent;
        if silent.len() < 2 { None } else { silent.values().min().copied() }
    }

    /// Until then, neither the last outage nor a restore has been accounted for.
    pub fn has_connected(&self) -> bool {
        self.hearing.lock().is_up.is_some()
    }

    /// Whether the arbiter can read, answer and save.
    pub fn is_working(&self, now: Time) -> bool {
        let is_heard = self.silent_since().is_none_or(|since| now - since <= STALL);
        let hearing = self.hearing.lock();
        is_heard && hearing.is_up == Some(true) && !hearing.has_stalled(now)
    }
}

/// Records a gap that has ended as an outage, so that every game makes up for it, and has every
/// game read again if messages may have been missed.
pub async fn record_gap(arbiter: &Arbiter) -> StoreResult<()> {
    let (connection, name) = (&arbiter.connection, arbiter.profile().name);
    let _alone = connection.recording.lock().await;
    let now = arbiter.clock.now();
    let (gap, misses, is_unread) = {
        let mut hearing = connection.hearing.lock();
        if hearing.has_stalled(now) {
            hearing.end_gap(now);
        }
        (hearing.gap, hearing.misses, hearing.misses > hearing.misses_recorded)
    };
    if gap.is_none() && !is_unread {
        return Ok(());
    }
    let mut tx = arbiter.store.begin(name).await?;
    let (restored, mut outage) = (tx.take_backup_mark().await?, None);
    if let Some(began) = gap
        && (restored || now > began)
    {
        outage = Some(tx.add_outage(began, now, restored).await?);
    }
    if restored {
        // The backup may have links that have been spent since, and browsers that were signed out.
        tx.end_sign_ins_until(Time::MAX).await?;
    }
    if is_unread || restored {
        tx.mark_all_unread().await?;
        let (earlier, restored) = (tx.missed().await?, gap.filter(|_| restored));
        let from = gap.unwrap_or(now) - IN_FLIGHT;
        tx.set_missed(Missed {
            from: earlier.map_or(from, |it| it.from.min(from)),
            is_told: restored.is_none() && earlier.is_none_or(|it| it.is_told),
            restored: restored.or(earlier.and_then(|it| it.restored)),
        })
        .await?;
    }
    // Save the time now, or a crash before the first heartbeat would leave an outage with no start.
    if gap.is_some() || tx.last_alive().await?.is_none() {
        tx.set_alive(now).await?;
    }
    tx.commit().await?;

    let mut hearing = connection.hearing.lock();
    if let Some(outage) = outage {
        if now - outage.began > BRIEF {
            tracing::warn!("{name} was out of reach for {}", now - outage.began);
        }
        hearing.outages.push(outage);
    }
    if gap.is_some() {
        hearing.gap = None;
        // A heartbeat that is still backing off would look like another stall.
        arbiter.agenda.hurry(Job::Heartbeat);
    }
    hearing.misses_recorded = misses;
    arbiter.agenda.hurry(Job::Scan);
    Ok(())
}

/// Notes the time, which is how the start of an outage is known after a crash.
pub async fn note_alive(arbiter: &Arbiter) -> StoreResult<()> {
    let hearing = &arbiter.connection.hearing;
    let noted = async {
        record_gap(arbiter).await?;
        let (mut tx, now) = (arbiter.begin().await?, arbiter.clock.now());
        if hearing.lock().is_up == Some(true) {
            tx.set_alive(now).await?;
            tx.commit().await?;
            let mut hearing = hearing.lock();
            hearing.alive = hearing.alive.max(Some(now));
        }
        Ok(())
    };
    let noted = noted.await;
    hearing.lock().is_saving = noted.is_ok();
    noted
}
