//! The arbiter's clock, which follows the platform's or is moved by a script.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

use game::time::{Period, Time};

/// The arbiter's time. It runs on the monotonic clock and is set by the platform's, whose
/// timestamps decide deadlines, so a jump in the host's clock moves nothing.
#[derive(Debug, Clone)]
pub struct Clock(Arc<watch::Sender<Face>>);

#[derive(Debug, Clone, Copy)]
struct Face {
    time: Time,
    /// The instant at which `time` was read, or `None` if the clock is stopped.
    taken: Option<Instant>,
    /// The last time that [`Clock::skip_to`] moved the clock to.
    skipped_to: Time,
}

impl Face {
    fn now(self) -> Time {
        self.time + self.taken.map_or(Period::ZERO, |taken| taken.elapsed().into())
    }
}

impl Clock {
    /// More than an HTTP `Date` header's rounding and a usual round trip.
    pub const DRIFT: Period = Period::seconds(2);

    /// Starts from the host's time.
    pub fn running() -> Clock {
        let (time, taken) = (chrono::Utc::now().into(), Some(Instant::now()));
        Clock(Arc::new(watch::Sender::new(Face { time, taken, skipped_to: Time::MIN })))
    }

    /// Moves only when it is [`set`](Clock::set).
    pub fn stopped(time: Time) -> Clock {
        Clock(Arc::new(watch::Sender::new(Face { time, taken: None, skipped_to: Time::MIN })))
    }

    pub fn now(&self) -> Time {
        self.0.borrow().now()
    }

    pub fn set(&self, time: Time) {
        self.0.send_modify(|was| (was.time, was.taken) = (time, was.taken.map(|_| Instant::now())));
    }

    /// Moves the clock on instead of waiting. Unlike a jump by [`Clock::set`], this doesn't count
    /// as a stall.
    pub fn skip_to(&self, time: Time) {
        self.set(time);
        self.0.send_modify(|face| face.skipped_to = time);
    }

    pub fn skipped_to(&self) -> Time {
        self.0.borrow().skipped_to
    }

    /// Waits until `time`. A stopped clock would never get there by itself, so it skips.
    pub async fn wait_until(&self, time: Time) {
        if self.0.borrow().taken.is_none() && time > self.now() {
            self.skip_to(time);
        }
        self.sleep_until(time).await;
    }

    /// Sets a running clock to the platform's time, `theirs`, if the two have drifted apart.
    pub fn follow(&self, theirs: Time) {
        let ours = self.now();
        if self.0.borrow().taken.is_some() && ours.max(theirs) - ours.min(theirs) > Clock::DRIFT {
            self.set(theirs);
        }
    }

    pub async fn sleep_until(&self, time: Time) {
        let mut changes = self.0.subscribe();
        loop {
            let face = *changes.borrow_and_update();
            let left = time - face.now();
            if left <= Period::ZERO {
                return;
            }
            tokio::select! {
                _ = changes.changed() => {}
                () = tokio::time::sleep(left.to_std()), if face.taken.is_some() => {}
            }
        }
    }
}
