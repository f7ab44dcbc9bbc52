//! Wakes whoever is showing a game or a person's seats, when a commit may have changed them.

use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;
use tokio::sync::watch;

use game::{Event, GameId, PersonId, Table};

/// Something that a browser shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// What anyone can see of a game.
    Game(GameId),
    /// One person's moves, votes and sign-ins.
    Person(PersonId),
    /// The players' names in every game, as when someone is forgotten.
    Names,
}

/// What a change to a game has changed. A secret move changes nothing but its own player's view.
pub fn changed_by(table: &Table, events: &[Event], is_retimed: bool) -> Vec<Subject> {
    let told = events.iter().filter_map(|event| match event {
        Event::Private(person, _) => Some(*person),
        _ => None,
    });
    let is_public = is_retimed || events.iter().any(|event| matches!(event, Event::Public(_)));
    let players = if is_public { table.people() } else { BTreeSet::new() };
    let game = is_public.then_some(Subject::Game(table.id));
    told.chain(players).map(Subject::Person).chain(game).collect()
}

#[derive(Default)]
pub struct Watchers {
    wakers: Mutex<HashMap<Subject, watch::Sender<()>>>,
    /// Browsers that only look wait in one of these for the database, so a move waits behind at most
    /// two of them. There are two, so that a game's update doesn't wait for each player's own view.
    pub(super) public_queue: tokio::sync::Mutex<()>,
    pub(super) own_queue: tokio::sync::Mutex<()>,
}

impl Watchers {
    pub(super) fn watch(&self, subject: Subject) -> watch::Receiver<()> {
        let mut wakers = self.wakers.lock();
        // Only when the table would have to grow, so that watching costs a constant time.
        if wakers.len() == wakers.capacity() {
            wakers.retain(|_, waker| !waker.is_closed());
        }
        wakers.entry(subject).or_default().subscribe()
    }

    pub fn wake(&self, subjects: &BTreeSet<Subject>) {
        let wakers = self.wakers.lock();
        for waker in subjects.iter().filter_map(|subject| wakers.get(subject)) {
            waker.send_replace(());
        }
    }
}
