//! The job queue: what there is to do, and when. A job never runs twice at once.

use std::collections::{BTreeSet, HashMap, HashSet};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::service::Fault;
use crate::store::StoreError;
use game::time::{Backoff, Period, Time};
use game::{GameId, PersonId, TournamentId};
use talk::identity::UserId;
use talk::wording::Lane;

const RETRIES: Backoff = Backoff::up_to(Period::minutes(5));

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Job {
    /// Work new results into the ratings.
    Rate,
    /// The next message from one author.
    Intake(UserId),
    /// The next message that was deleted.
    Deletion,
    /// The next letter in one lane.
    Deliver(Lane),
    /// One game's catch-up, deadline or reminders.
    Game(GameId),
    /// One tournament's new results, and its next game or round.
    Tournament(TournamentId),
    /// The computer's next move in one game, or its dead stones.
    Think {
        game: GameId,
        opener: PersonId,
    },
    /// Read what was missed outside any game.
    CatchUp,
    /// Find the games and tournaments that are due.
    Scan,
    Prune,
    Heartbeat,
}

/// Why a job has to be tried again later.
pub enum Setback {
    Store(StoreError),
    Platform(Fault),
    Panic,
}

impl From<StoreError> for Setback {
    fn from(error: StoreError) -> Setback {
        Setback::Store(error)
    }
}

/// Each sort of job has its own queue and its own limit, so that none crowds out another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Ratings,
    Intake,
    Delivery,
    Timers,
    Chores,
    Thinking,
}

impl Sort {
    pub const ALL: [Sort; 6] =
        [Sort::Ratings, Sort::Intake, Sort::Delivery, Sort::Timers, Sort::Chores, Sort::Thinking];

    pub fn most_at_once(self) -> usize {
        match self {
            Sort::Ratings => 1,
            Sort::Thinking => 2,
            Sort::Intake => 16,
            Sort::Delivery => 32,
            Sort::Timers => 8,
            Sort::Chores => 4,
        }
    }
}

/// A task for the computer in one game. Its `cost` is charged to the game's opener.
#[derive(Debug, Clone, Copy)]
pub struct Thought {
    pub game: GameId,
    pub opener: PersonId,
    pub cost: i64,
}

impl Job {
    /// Whether both are `Think` jobs for the same opener, who may have only one running at a time.
    fn is_for_same_person(&self, other: &Job) -> bool {
        matches!((self, other), (Job::Think { opener: one, .. }, Job::Think { opener: two, .. }) if one == two)
    }

    fn sort(&self) -> Sort {
        match self {
            Job::Rate => Sort::Ratings,
            Job::Intake(_) | Job::Deletion => Sort::Intake,
            Job::Deliver(_) => Sort::Delivery,
            Job::Game(_) | Job::Tournament(_) => Sort::Timers,
            Job::Think { .. } => Sort::Thinking,
            Job::CatchUp | Job::Scan | Job::Prune | Job::Heartbeat => Sort::Chores,
        }
    }
}

/// When a job may start, and its turn among those that may start then.
type Slot = (Time, i64);

#[derive(Default)]
pub struct Agenda {
    state: Mutex<State>,
    pub changed: Notify,
}

#[derive(Default)]
struct State {
    slots: HashMap<Job, Slot>,
    queues: [BTreeSet<(Slot, Job)>; Sort::ALL.len()],
    running: HashSet<Job>,
    /// Each job that is backing off: until when, and how often it has failed in a row.
    put_off: HashMap<Job, (Time, Backoff)>,
    /// The failing jobs that moderators have been told of.
    reported: HashSet<Job>,
    /// Jobs that are to start when another ends.
    followers: HashMap<Job, Vec<(Job, i64)>>,
    turns: i64,
    /// Fair queueing for the computer, in units of cost: the turn that it has reached, and the
    /// earliest turn for each recent opener's next task.
    thinking_turn: i64,
    next_thought: HashMap<PersonId, i64>,
}

impl State {
    /// Schedules a job at the earlier of `wanted` and any slot that it has, but not before its
    /// backoff ends.
    fn place(&mut self, job: Job, wanted: Slot) {
        let queue = &mut self.queues[job.sort() as usize];
        let had = self.slots.remove(&job);
        if let Some(slot) = had {
            queue.remove(&(slot, job.clone()));
        }
        let (at, turn) = had.map_or(wanted, |had| had.min(wanted));
        let slot = (self.put_off.get(&job).map_or(at, |&(until, _)| at.max(until)), turn);
        queue.insert((slot, job.clone()));
        self.slots.insert(job, slot);
    }

    fn next_turn(&mut self) -> i64 {
        self.turns += 1;
        self.turns
    }
}

impl Agenda {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.lock());
        self.changed.notify_waiters();
        result
    }

    pub fn soon(&self, job: Job) {
        self.at(job, Time::MIN);
    }

    pub fn at(&self, job: Job, time: Time) {
        self.change(|state| {
            let turn = state.next_turn();
            state.place(job, (time, turn));
        });
    }

    /// Schedules a job to start as soon as those with earlier turns have started.
    pub fn in_turn(&self, job: Job, turn: i64) {
        self.change(|state| state.place(job, (Time::MIN, turn)));
    }

    /// Queues a thought so that people get equal time, however many games each has.
    pub fn think(&self, Thought { game, opener, cost }: Thought) {
        let job = Job::Think { game, opener };
        self.change(|state| {
            if !state.slots.contains_key(&job) {
                let next = state.next_thought.entry(opener).or_default();
                let turn = state.thinking_turn.max(*next);
                *next = turn + cost;
                state.place(job, (Time::MIN, turn));
            }
        });
    }

    /// Forgets the openers whose past use of the computer no longer delays their next task.
    pub fn forget_idle(&self) {
        let state = &mut *self.state.lock();
        let is_idle = state.queues[Sort::Thinking as usize].is_empty();
        state.next_thought.retain(|_, next| !is_idle && *next > state.thinking_turn);
    }

    /// Schedules a job at once, and cancels any backoff.
    pub fn hurry(&self, job: Job) {
        self.succeeded(&job);
        self.soon(job);
    }

    /// Schedules a retry, twice as long after each failure and no sooner than `at_least`. Returns
    /// how often the job has failed in a row.
    pub fn back_off(&self, job: Job, now: Time, at_least: Option<Period>) -> u32 {
        self.change(|state| {
            let (until, backoff) = state.put_off.entry(job.clone()).or_insert((now, RETRIES));
            *until = now + backoff.next_wait().max(at_least.unwrap_or_default());
            let (until, failures, turn) = (*until, backoff.failures(), state.next_turn());
            state.place(job, (until, turn));
            failures
        })
    }

    pub fn succeeded(&self, job: &Job) {
        let mut state = self.state.lock();
        state.put_off.remove(job);
        state.reported.remove(job);
    }

    pub fn is_put_off(&self, job: &Job) -> bool {
        self.state.lock().put_off.contains_key(job)
    }

    pub fn is_reported(&self, job: &Job) -> bool {
        self.state.lock().reported.contains(job)
    }

    pub fn mark_reported(&self, job: &Job) {
        self.state.lock().reported.insert(job.clone());
    }

    /// Schedules `job` after `leader`, if the leader is running or queued and has failed at most
    /// `failures` times. Returns whether it did.
    pub fn follow(&self, leader: &Job, failures: u32, job: Job, turn: i64) -> bool {
        let mut state = self.state.lock();
        let coming = state.running.contains(leader)
            || state.slots.contains_key(leader)
            || state.followers.values().flatten().any(|(follower, _)| follower == leader);
        let follows =
            coming && state.put_off.get(leader).is_none_or(|(_, it)| it.failures() <= failures);
        if follows {
            state.followers.entry(leader.clone()).or_default().push((job, turn));
        }
        follows
    }

    /// Adds a job unless it is already waiting or running.
    pub fn ensure(&self, job: Job) {
        let state = self.state.lock();
        if !state.running.contains(&job) && !state.slots.contains_key(&job) {
            drop(state);
            self.soon(job);
        }
    }

    pub fn waiting(&self, sort: Sort) -> usize {
        self.state.lock().queues[sort as usize].len()
    }

    /// How many jobs of one sort are backing off.
    pub fn stalled(&self, sort: Sort) -> usize {
        self.state.lock().put_off.keys().filter(|job| job.sort() == sort).count()
    }

    /// Takes a job that may start now. The caller must then call [`Agenda::finish`].
    pub fn start(&self, sorts: &[Sort], now: Time) -> Option<Job> {
        let state = &mut *self.state.lock();
        let has_room = |sort: &&Sort| {
            state.running.iter().filter(|job| job.sort() == **sort).count() < sort.most_at_once()
        };
        let (slot, job) = sorts.iter().filter(has_room).find_map(|&sort| {
            let mut due = state.queues[sort as usize].iter().take_while(|((at, _), _)| *at <= now);
            let is_free =
                |job: &Job| !state.running.iter().any(|it| it == job || it.is_for_same_person(job));
            due.find(|(_, job)| is_free(job)).cloned()
        })?;
        if let (Job::Think { .. }, (Time::MIN, turn)) = (&job, slot) {
            state.thinking_turn = state.thinking_turn.max(turn);
        }
        state.queues[job.sort() as usize].remove(&(slot, job.clone()));
        state.slots.remove(&job);
        state.running.insert(job.clone());
        Some(job)
    }

    pub fn finish(&self, job: &Job) {
        self.change(|state| {
            state.running.remove(job);
            for (follower, turn) in state.followers.remove(job).unwrap_or_default() {
                state.place(follower, (Time::MIN, turn));
            }
        });
    }

    pub fn is_busy(&self) -> bool {
        !self.state.lock().running.is_empty()
    }

    /// When the first job after `now` may start.
    pub fn next_after(&self, now: Time) -> Time {
        let later = ((now, i64::MAX), Job::Heartbeat);
        let state = self.state.lock();
        let firsts = state.queues.iter().filter_map(|queue| queue.range(later.clone()..).next());
        firsts.map(|((at, _), _)| *at).min().unwrap_or(Time::MAX)
    }
}
