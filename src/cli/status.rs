//! How each part of a running arbiter is doing.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::service::Arbiter;
use game::time::Time;

/// Clones share it.
#[derive(Clone, Default)]
pub struct Status {
    platforms: Arc<Mutex<BTreeMap<&'static str, State>>>,
    pub backups: Arc<Mutex<BackupStatus>>,
}

#[derive(Clone)]
pub enum State {
    Connecting,
    Serving(Arbiter),
    /// With the cause and the fix.
    Stopped(String),
}

#[derive(Clone, Default)]
pub struct BackupStatus {
    pub newest: Option<Time>,
    /// Why the last attempt failed, if it did.
    pub trouble: Option<String>,
    pub failures: u64,
}

impl Status {
    pub fn set(&self, platform: &'static str, state: State) {
        self.platforms.lock().insert(platform, state);
    }

    pub fn platforms(&self) -> BTreeMap<&'static str, State> {
        self.platforms.lock().clone()
    }

    /// Each platform's arbiter, if that platform is being served.
    pub fn arbiters(&self) -> Vec<Option<Arbiter>> {
        let serving =
            |state| if let State::Serving(arbiter) = state { Some(arbiter) } else { None };
        self.platforms().into_values().map(serving).collect()
    }

    /// Each platform's reason, if every one has stopped.
    pub fn all_stopped(&self) -> Option<Vec<String>> {
        let stopped = |state| if let State::Stopped(why) = state { Some(why) } else { None };
        self.platforms().into_values().map(stopped).collect()
    }
}
