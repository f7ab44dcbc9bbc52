//! A cache whose entries expire.

use std::collections::BTreeMap;

use parking_lot::{Mutex, MutexGuard};

use crate::service::Clock;
use game::time::{Period, Time};

/// A map that forgets each entry a fixed time after it was put in, so it can't grow for ever.
pub struct Recent<K, V = ()> {
    clock: Clock,
    lifetime: Period,
    entries: Mutex<BTreeMap<K, (V, Time)>>,
}

impl<K: Ord + Clone, V: Clone> Recent<K, V> {
    pub fn new(clock: &Clock, lifetime: Period) -> Self {
        Recent { clock: clock.clone(), lifetime, entries: Mutex::default() }
    }

    /// Each value that is not yet forgotten, with the time at which it was put in.
    pub fn entries(&self) -> MutexGuard<'_, BTreeMap<K, (V, Time)>> {
        let (mut entries, now) = (self.entries.lock(), self.clock.now());
        entries.retain(|_, (_, since)| now - *since < self.lifetime);
        entries
    }

    pub fn insert(&self, key: K, value: V) {
        self.entries().insert(key, (value, self.clock.now()));
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries().get(key).map(|(value, _)| value.clone())
    }
}

/// A set is stored as the time at which each key was put in.
impl<K: Ord + Clone> Recent<K> {
    pub fn from_times(clock: &Clock, lifetime: Period, times: BTreeMap<K, Time>) -> Self {
        let entries = Mutex::new(times.into_iter().map(|(key, time)| (key, ((), time))).collect());
        Recent { clock: clock.clone(), lifetime, entries }
    }

    pub fn times(&self) -> BTreeMap<K, Time> {
        self.entries().iter().map(|(key, &((), time))| (key.clone(), time)).collect()
    }
}
