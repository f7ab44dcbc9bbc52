//! Whether the arbiter can read and answer, and the outages when it couldn't.

use std::collections::BTreeSet;

use super::agenda::{Job, Sort};
use super::{Arbiter, Redelivery, lock};
use crate::store::{Lane, Outage, StoreError, StoreResult};
use crate::time::{Period, Time};

/// How often the time is noted, which is how well the start of an outage is known after a crash.
const HEARTBEAT: Period = Period::seconds(30);
/// With no heartbeat for this long, the process was frozen or the database was failing.
pub(super) const STALL: Period = Period::seconds(75);
/// No game counts a shorter gap as an outage: it is a quarter of the shortest round.
const NEGLIGIBLE: Period = Period::seconds(15);

pub struct Link {
    state: State,
    /// When the arbiter was last known to be reading and answering.
    alive: Option<Time>,
    /// A gap that has ended and is not yet in the database.
    gap: Option<(Time, Time)>,
    /// Messages may have been missed, and the games are not yet marked as unread.
    missed: bool,
    /// Goes up each time that they are marked.
    pub epoch: u64,
    outages: Vec<Outage>,
    /// Since when no post has got through, and to which lanes.
    mute: Option<(Time, BTreeSet<Lane>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Starting,
    Up,
    Down,
}

impl Link {
    pub fn new(alive: Option<Time>, outages: Vec<Outage>) -> Link {
        Link {
            state: State::Starting,
            alive,
            gap: None,
            missed: false,
            epoch: 0,
            outages,
            mute: None,
        }
    }

    pub fn is_up(&self) -> bool {
        self.state == State::Up
    }

    pub fn alive(&self) -> Option<Time> {
        self.alive
    }

    /// No timer fires while the arbiter can't read.
    pub fn allows(&self) -> &'static [Sort] {
        match self.state {
            State::Starting => &[],
            State::Up => &Sort::ALL,
            State::Down => &[Sort::Intake, Sort::Delivery],
        }
    }

    /// Whether a reading that began in that epoch can be trusted to have left nothing out.
    pub fn is_unbroken_since(&self, epoch: u64) -> bool {
        self.is_up() && self.epoch == epoch && !self.missed
    }

    pub fn outages_after(&self, id: i64) -> Vec<Outage> {
        self.outages[self.outages.partition_point(|outage| outage.id <= id)..].to_vec()
    }

    pub fn last_outage(&self) -> i64 {
        self.outages.last().map_or(0, |outage| outage.id)
    }

    pub fn skip_to(&mut self, time: Time) {
        if self.is_up() {
            self.alive = Some(time);
        }
    }

    fn end_gap(&mut self, now: Time) {
        self.missed |= self.alive.is_none();
        if let Some(alive) = self.alive.replace(now).filter(|&alive| now - alive > NEGLIGIBLE) {
            self.gap = Some((self.gap.map_or(alive, |(began, _)| began), now));
            self.missed = true;
        }
    }

    pub fn send_failed(&mut self, lane: &Lane, now: Time) {
        let (_, lanes) = self.mute.get_or_insert((now, BTreeSet::new()));
        if lanes.len() < 2 {
            lanes.insert(lane.clone());
        }
    }

    /// Since when the arbiter has been unable to answer. One stuck destination doesn't count.
    pub fn mute_since(&self) -> Option<Time> {
        self.mute.as_ref().filter(|(_, lanes)| lanes.len() > 1).map(|&(since, _)| since)
    }

    /// The platform took a post, or gave a lasting reason why not.
    pub fn send_answered(&mut self, now: Time) {
        if let Some(since) = self.mute_since().filter(|&since| now - since > NEGLIGIBLE) {
            self.gap = Some((self.gap.map_or(since, |(began, _)| began.min(since)), now));
            self.missed = true;
        }
        self.mute = None;
    }
}

impl Arbiter {
    /// The platform can be read. Call this before submitting anything from a new connection.
    pub fn connected(&self, replay: Redelivery) {
        let mut link = lock(&self.link);
        if !link.is_up() {
            link.end_gap(self.clock.now());
        }
        link.state = State::Up;
        link.missed |= replay == Redelivery::None;
        drop(link);
        self.agenda.hurry(Job::Heartbeat);
        self.agenda.hurry(Job::Scan);
    }

    /// The time from now until [`Arbiter::connected`] is an outage.
    pub fn disconnected(&self) {
        let mut link = lock(&self.link);
        if link.is_up() {
            if !self.has_stalled(&link) {
                link.alive = Some(self.clock.now());
            }
            link.state = State::Down;
        }
    }

    /// Notes the time of a clean stop.
    pub async fn close(&self) {
        if let Err(error) = self.note_alive().await {
            self.report(&error);
        }
    }

    fn has_stalled(&self, link: &Link) -> bool {
        let silent = link.alive.is_some_and(|alive| self.clock.now() - alive > STALL);
        self.clock.is_running() && link.is_up() && silent
    }

    /// Records a gap that has ended, so that every game makes up for it before anything else.
    pub(super) async fn recover(&self) -> StoreResult<()> {
        let _alone = self.recovery.lock().await;
        let (gap, missed) = {
            let mut link = lock(&self.link);
            if self.has_stalled(&link) {
                link.end_gap(self.clock.now());
            }
            (link.gap, link.missed)
        };
        if !missed {
            return Ok(());
        }
        let mut tx = self.store.begin(self.profile().name).await?;
        let (mut outage, restored) = (None, tx.take_backup_mark().await?);
        if let Some((began, ended)) = gap {
            tracing::warn!("{} was out of reach for {}", self.profile().name, ended - began);
            outage = Some(tx.add_outage(began, ended, restored).await?);
            tx.set_alive(ended).await?;
        } else if tx.last_alive().await?.is_none() {
            // Or a crash before the first heartbeat would leave an outage with no start.
            tx.set_alive(self.clock.now()).await?;
        }
        tx.mark_all_unread().await?;
        tx.commit().await?;

        let mut link = lock(&self.link);
        link.outages.extend(outage);
        link.gap.take_if(|now| Some(*now) == gap);
        link.missed = link.gap.is_some();
        link.epoch += 1;
        drop(link);
        self.agenda.hurry(Job::Scan);
        Ok(())
    }

    pub(super) async fn heartbeat(&self) -> StoreResult<()> {
        self.note_alive().await?;
        self.agenda.succeeded(&Job::Heartbeat);
        lock(&self.limits).forget_idle(self.clock.now());
        if self.clock.is_running() {
            self.agenda.at(Job::Heartbeat, self.clock.now() + HEARTBEAT);
        }
        Ok(())
    }

    pub(super) async fn note_alive(&self) -> StoreResult<()> {
        let mut work = self.background_work().await?;
        let now = work.now;
        if lock(&self.link).is_up() {
            work.tx.set_alive(now).await?;
            work.commit().await?;
            let mut link = lock(&self.link);
            if link.is_up() || link.alive.is_none() {
                link.alive = Some(now);
            }
        }
        Ok(())
    }

    /// Something that was sent could not be saved, so it has to be read again.
    pub(super) fn read_again_later(&self) {
        lock(&self.link).missed = true;
        self.agenda.back_off(Job::Heartbeat, self.clock.now(), None);
    }

    pub(super) fn report(&self, error: &StoreError) {
        self.counters.store_errors.add();
        tracing::error!("{error}");
    }
}
