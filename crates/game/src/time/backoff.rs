//! Exponential backoff for retries.

use crate::time::Period;

/// The delay between retries, which starts at a second and doubles up to a limit.
#[derive(Debug, Clone, Copy)]
pub struct Backoff {
    longest: Period,
    failures: u32,
}

impl Backoff {
    pub const fn up_to(longest: Period) -> Backoff {
        Backoff { longest, failures: 0 }
    }

    /// Counts a failure, and returns the delay before the next retry.
    pub fn next_wait(&mut self) -> Period {
        let wait = Period::seconds(1 << self.failures.min(30));
        self.failures = self.failures.saturating_add(1);
        wait.min(self.longest)
    }

    pub fn failures(self) -> u32 {
        self.failures
    }
}
