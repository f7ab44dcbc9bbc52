//! When a connection's next heartbeat is due, and whether Discord answered the last.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

/// Discord asks for about 41 seconds. Any interval is clamped to these bounds.
const SHORTEST: Duration = Duration::from_secs(1);
const LONGEST: Duration = Duration::from_secs(300);

#[derive(Deserialize)]
pub struct Hello {
    /// In milliseconds.
    heartbeat_interval: u64,
}

#[derive(Default)]
pub struct Heartbeat {
    /// `None` until Discord has said how often to beat.
    timer: Option<Interval>,
    awaits_answer: bool,
}

impl Heartbeat {
    /// The first beat comes at a random time, as Discord asks, so that bots don't all beat at once.
    pub fn start(&mut self, hello: Hello) {
        let period = Duration::from_millis(hello.heartbeat_interval).clamp(SHORTEST, LONGEST);
        let mut timer = interval_at(Instant::now() + period.mul_f64(fastrand::f64()), period);
        timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.timer = Some(timer);
    }

    /// Waits until a beat is due, and returns whether the last one was answered.
    pub async fn due(&mut self) -> bool {
        match &mut self.timer {
            Some(timer) => timer.tick().await,
            None => std::future::pending().await,
        };
        !std::mem::replace(&mut self.awaits_answer, true)
    }

    pub fn answered(&mut self) {
        self.awaits_answer = false;
    }
}
