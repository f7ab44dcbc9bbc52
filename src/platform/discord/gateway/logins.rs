//! Discord resets the token of a bot that logs in to the gateway too often in a day. It counts the
//! logins itself, so its count also holds for a program that keeps being restarted.

use serde::Deserialize;

use game::time::Period;

/// Never used, in case two programs have one token and ask at the same moment.
const RESERVE: i64 = 20;

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Logins {
    pub total: u32,
    pub remaining: u32,
    /// Milliseconds until the count starts afresh.
    reset_after: u32,
}

impl Logins {
    /// How long to wait before the next login. Once half are used, the rest are spread over what is
    /// left of the day.
    pub fn wait(self) -> Option<Period> {
        let spare = (i64::from(self.remaining) - RESERVE).max(1);
        let wait = Period::from_millis(self.reset_after.into()) / spare + Period::seconds(1);
        (self.remaining < self.total / 2).then_some(wait)
    }

    pub fn warning(self) -> Option<String> {
        let Logins { total, remaining, .. } = self;
        Some(format!(
            "Only {remaining} of the bot's {total} logins to Discord are left for today, so the next \
             waits for {}. Check whether something keeps restarting the arbiter, or shares its token.",
            self.wait()?
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_logs_in_as_often_as_it_may_never_runs_out() {
        let mut logins = Logins { total: 1000, remaining: 1000, reset_after: 86_400_000 };
        let wait = |logins: Logins| logins.wait().unwrap_or_default().millis() as u32;
        while let Some(left) = logins.reset_after.checked_sub(wait(logins)) {
            (logins.remaining, logins.reset_after) = (logins.remaining - 1, left);
        }
        assert!((RESERVE..100).contains(&logins.remaining.into()), "{logins:?}");
    }
}
