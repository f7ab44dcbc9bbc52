use crate::time::Period;

/// Waits between tries that start at a second, and double up to a limit.
#[derive(Debug, Clone, Copy)]
pub struct Backoff {
    longest: Period,
    failures: u32,
}

impl Backoff {
    pub const fn up_to(longest: Period) -> Backoff {
        Backoff { longest, failures: 0 }
    }

    /// Counts a failure, and gives the wait before the next try.
    pub fn next_wait(&mut self) -> Period {
        let wait = Period::seconds(1 << self.failures.min(30));
        self.failures = self.failures.saturating_add(1);
        wait.min(self.longest)
    }

    pub fn failures(self) -> u32 {
        self.failures
    }
}
