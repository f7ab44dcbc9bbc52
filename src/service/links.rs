//! No letter points to a thread that doesn't exist yet.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

use super::agenda::Job;
use super::{Arbiter, Directory, Fault};
use crate::game::{GameId, Room};
use crate::lock::lock;
use crate::time::Period;
use crate::wording::{Lane, Letter, Message, Span, Text, threads};

/// A letter waits out this many passing failures of its thread, each with a wait shorter than this.
const BRIEF_FAILURES: u32 = 2;
const BRIEF_WAIT: Period = Period::minutes(1);

/// The games whose main thread has failed to open.
#[derive(Default)]
pub struct Unopened(Mutex<HashMap<GameId, Failing>>);

#[derive(Default)]
struct Failing {
    why: Text,
    /// The next try comes soon, and may well work.
    is_brief: bool,
    /// Where the link has been promised.
    promised: BTreeSet<Lane>,
}

fn missing(message: &Message, directory: &Directory) -> Vec<(GameId, Room)> {
    let links = message.text.spans().into_iter().filter_map(|span| match *span {
        Span::Thread(game, room) => Some((game, room)),
        _ => None,
    });
    links.filter(|link| !directory.threads.contains_key(link)).collect()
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
    missing(message, directory).into_iter().any(|(game, room)| {
        let is_brief = lock(&arbiter.unopened.0).get(&game).is_some_and(|it| it.is_brief);
        let (leader, failures) =
            (Lane::Room(game, room), if is_brief { BRIEF_FAILURES } else { 0 });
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
    pub fn note_failure(&self, game: GameId, fault: &Fault) {
        let mut games = lock(&self.0);
        let failing = games.entry(game).or_default();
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
        let Some(&(game, _)) = missing(message, directory).first() else { return };
        let Some(other_words) = message.without_link.take() else { return };
        message.text = other_words;
        if !matches!(lane, Lane::Room(own, Room::Team(_)) if *own == game) {
            let mut games = lock(&self.0);
            let failing = games.entry(game).or_default();
            message.text.line(failing.why.clone());
            // Where answers must be joined, one more reply in a row may not be allowed.
            failing
                .promised
                .insert(letter.asker.map_or_else(|| lane.destination().clone(), Lane::Person));
        }
    }

    /// Forgets a game, and gives the lanes that were promised its link.
    pub fn take(&self, game: GameId) -> BTreeSet<Lane> {
        lock(&self.0).remove(&game).unwrap_or_default().promised
    }
}
