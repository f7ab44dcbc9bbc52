//! No letter points to a thread that doesn't exist yet.

use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;

use crate::service::jobs::agenda::Job;
use crate::service::{Arbiter, Directory, Fault};
use game::Room;
use game::time::Period;
use talk::wording::{Lane, Letter, Message, Span, Text, threads};

/// A letter waits out this many passing failures of its thread, each with a wait shorter than this.
const BRIEF_FAILURES: u32 = 2;
const BRIEF_WAIT: Period = Period::minutes(1);

/// The threads that have failed to open, by their lanes. A team's counts as its game's.
#[derive(Default)]
pub struct Unopened(Mutex<HashMap<Lane, Failing>>);

#[derive(Default)]
struct Failing {
    why: Text,
    /// The next try comes soon, and may well work.
    is_brief: bool,
    /// Where the link has been promised.
    promised: BTreeSet<Lane>,
}

fn missing(message: &Message, directory: &Directory) -> Vec<Lane> {
    let links = message.text.spans().into_iter().filter_map(Span::thread);
    links.filter(|link| !directory.threads.contains_key(link)).collect()
}

fn main_thread(lane: &Lane) -> Lane {
    match *lane {
        Lane::Room(game, _) => Lane::Room(game, Room::Main),
        _ => lane.clone(),
    }
}

/// Lets a thread that is about to be opened go first, so that a link to it can be given.
pub fn waits(
    arbiter: &Arbiter,
    (lane, id): (&Lane, i64),
    message: &Message,
    directory: &Directory,
) -> bool {
    // The main thread links to the teams', so they can't wait for it in turn.
    if matches!(lane, Lane::Room(_, Room::Team(_))) {
        return false;
    }
    missing(message, directory).into_iter().any(|leader| {
        let is_brief =
            arbiter.unopened.0.lock().get(&main_thread(&leader)).is_some_and(|it| it.is_brief);
        let failures = if is_brief { BRIEF_FAILURES } else { 0 };
        leader != *lane
            && arbiter.agenda.follow(
                &Job::Deliver(leader),
                failures,
                Job::Deliver(lane.clone()),
                id,
            )
    })
}

impl Unopened {
    pub fn note_failure(&self, thread: &Lane, fault: &Fault) {
        let mut threads = self.0.lock();
        let failing = threads.entry(thread.clone()).or_default();
        (failing.why, failing.is_brief) = match fault {
            Fault::Passing { cause, retry_after } => {
                (threads::still_trying(cause), retry_after.is_none_or(|wait| wait < BRIEF_WAIT))
            }
            lasting => (threads::cannot_open(&lasting.to_string()), false),
        };
    }

    /// Puts in a letter's other words if its thread isn't there, and says why that is.
    pub fn leave_out_link(&self, lane: &Lane, letter: &mut Letter, directory: &Directory) {
        let message = &mut letter.message;
        let Some(thread) = missing(message, directory).first().map(main_thread) else { return };
        let Some(other_words) = message.without_link.take() else { return };
        message.text = other_words;
        if !matches!(lane, Lane::Room(_, Room::Team(_))) || main_thread(lane) != thread {
            let mut threads = self.0.lock();
            let failing = threads.entry(thread).or_default();
            message.text.line(failing.why.clone());
            // Where answers must be joined, one more reply in a row may not be allowed.
            failing
                .promised
                .insert(letter.asker.map_or_else(|| lane.destination().clone(), Lane::Person));
        }
    }

    /// Whether it has failed for so long that letters have gone out without its link.
    pub fn is_late(&self, thread: &Lane) -> bool {
        self.0.lock().get(thread).is_some_and(|it| !it.is_brief)
    }

    /// Forgets a thread, and gives the lanes that were promised its link.
    pub fn take(&self, thread: &Lane) -> BTreeSet<Lane> {
        self.0.lock().remove(&main_thread(thread)).unwrap_or_default().promised
    }
}
