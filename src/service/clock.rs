use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

use crate::time::{Period, Time};

/// The arbiter's time. It runs on the monotonic clock and is set by the platform's, whose
/// timestamps decide deadlines, so a jump in the host's clock moves nothing.
#[derive(Debug, Clone)]
pub struct Clock(Arc<watch::Sender<Reading>>);

#[derive(Debug, Clone, Copy)]
struct Reading {
    time: Time,
    /// When it was `time`, unless the clock stands still.
    taken: Option<Instant>,
}

impl Reading {
    fn now(self) -> Time {
        self.time + self.taken.map_or(Period::ZERO, |taken| taken.elapsed().into())
    }
}

impl Clock {
    /// More than an HTTP `Date` header's rounding and a usual round trip.
    const DRIFT: Period = Period::seconds(2);

    /// Starts from the host's time.
    pub fn running() -> Clock {
        let reading = Reading { time: chrono::Utc::now().into(), taken: Some(Instant::now()) };
        Clock(Arc::new(watch::Sender::new(reading)))
    }

    /// Moves only when it is [`set`](Clock::set).
    pub fn stopped(time: Time) -> Clock {
        Clock(Arc::new(watch::Sender::new(Reading { time, taken: None })))
    }

    pub fn is_running(&self) -> bool {
        self.0.borrow().taken.is_some()
    }

    pub fn now(&self) -> Time {
        self.0.borrow().now()
    }

    pub fn set(&self, time: Time) {
        self.0.send_modify(|was| *was = Reading { time, taken: was.taken.map(|_| Instant::now()) });
    }

    /// Follows the platform's clock, which has just read `theirs`, if the two have parted.
    pub fn follow(&self, theirs: Time) {
        let ours = self.now();
        if self.is_running() && ours.max(theirs) - ours.min(theirs) > Clock::DRIFT {
            self.set(theirs);
        }
    }

    pub async fn sleep_until(&self, time: Time) {
        let mut changes = self.0.subscribe();
        loop {
            let reading = *changes.borrow_and_update();
            let left = time - reading.now();
            if left <= Period::ZERO {
                return;
            }
            tokio::select! {
                _ = changes.changed() => {}
                () = tokio::time::sleep(left.to_std()), if reading.taken.is_some() => {}
            }
        }
    }
}
