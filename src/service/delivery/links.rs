//! Keeps a letter from linking to a thread that doesn't exist yet.

use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;

use crate::service::jobs::agenda::Job;
use crate::service::{Arbiter, Directory, Fault};
use game::Room;
use game::time::Period;
use talk::wording::{Lane, Letter, Message, Span, Text, threads};

/// A letter waits for the thread that it links to through this many transient failures, as long as
/// each retry delay is under `BRIEF_WAIT`.
const BRIEF_FAILURES: u32 = 2;
const BRIEF_WAIT: Period = Period::minutes(1);

/// The threads that have failed to open, by lane. A team's thread counts as its game's main one.
#[derive(Default)]
pub struct Unopened(Mutex<HashMap<Lane, Failing>>);

#[derive(Default)]
struct Failing {
    why: Text,
    /// The next try comes soon, and may well work.
    is_brief: bool,
    /// The lanes that were promised the link once the thread opens.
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

/// Returns whether a letter must wait for a thread that is about to be opened, so that it can link
/// to it. If so, the letter is rescheduled to follow that thread's first post.
pub fn waits(
    arbiter: &Arbiter,
    (lane, id): (&Lane, i64),
    message: &Message,
    directory: &Directory,
) -> bool {
    // The main thread waits for the teams' threads, so waiting for it would deadlock.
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
            Fault::Transient { cause, retry_after } => {
                (threads::still_trying(cause), retry_after.is_none_or(|wait| wait < BRIEF_WAIT))
            }
            lasting => (threads::cannot_open(&lasting.to_string()), false),
        };
    }

    /// If a letter's thread isn't open, swaps in its wording without the link, and adds the reason.
    pub fn leave_out_link(&self, lane: &Lane, letter: &mut Letter, directory: &Directory) {
        let message = &mut letter.message;
        let Some(thread) = missing(message, directory).first().map(main_thread) else { return };
        let Some(other_words) = message.without_link.take() else { return };
        message.text = other_words;
        if !matches!(lane, Lane::Room(_, Room::Team(_))) || main_thread(lane) != thread {
            let mut threads = self.0.lock();
            let failing = threads.entry(thread).or_default();
            message.text.line(failing.why.clone());
            // If this answer was merged into another forum post, its link will go by private
            // message, as the topic may allow no further reply.
            failing
                .promised
                .insert(letter.asker.map_or_else(|| lane.destination().clone(), Lane::Person));
        }
    }

    /// Whether a thread has failed for so long that letters have gone out without its link.
    pub fn is_late(&self, thread: &Lane) -> bool {
        self.0.lock().get(thread).is_some_and(|it| !it.is_brief)
    }

    /// Forgets a thread, and returns the lanes that were promised its link.
    pub fn take(&self, thread: &Lane) -> BTreeSet<Lane> {
        self.0.lock().remove(&main_thread(thread)).unwrap_or_default().promised
    }
}
