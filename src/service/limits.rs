//! How much one person may ask for. The limits are well above real use.

use std::collections::HashMap;

use crate::identity::UserId;
use crate::time::{Period, Time};

pub const MOST_LOBBIES: usize = 10;
/// In one game.
pub const MOST_CALLS: usize = 3;

/// So many at once, and after that one in each `gap`.
struct Rate {
    burst: i64,
    gap: Period,
}

const COMMANDS: Rate = Rate { burst: 100, gap: Period::seconds(2) };
const PICTURES: Rate = Rate { burst: 30, gap: Period::seconds(6) };
const WARNINGS: Rate = Rate { burst: 1, gap: Period::seconds(30) };

impl Rate {
    /// `paid_until` is when all that was asked for so far will have been earned.
    fn admits(&self, paid_until: &mut Time, at: Time) -> bool {
        let after = at.max(*paid_until) + self.gap;
        let admitted = after - at <= self.gap * self.burst;
        if admitted {
            *paid_until = after;
        }
        admitted
    }
}

#[derive(Default)]
pub struct Limits(HashMap<UserId, Account>);

#[derive(Default)]
struct Account {
    /// Rates go by when messages were sent, so a backlog is no flood. This never goes back.
    latest: Time,
    commands: Time,
    pictures: Time,
    warnings: Time,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Admitted,
    Refused,
    /// Refused, and they have only just been told so.
    Ignored,
}

impl Limits {
    fn account(&mut self, user: &UserId, sent: Time) -> &mut Account {
        let account = self.0.entry(user.clone()).or_default();
        account.latest = account.latest.max(sent);
        account
    }

    pub fn admit_command(&mut self, user: &UserId, sent: Time) -> Admission {
        let Account { latest, commands, warnings, .. } = self.account(user, sent);
        if COMMANDS.admits(commands, *latest) {
            Admission::Admitted
        } else if WARNINGS.admits(warnings, *latest) {
            Admission::Refused
        } else {
            Admission::Ignored
        }
    }

    pub fn admit_picture(&mut self, user: &UserId, sent: Time) -> bool {
        let Account { latest, pictures, .. } = self.account(user, sent);
        PICTURES.admits(pictures, *latest)
    }

    pub fn forget_idle(&mut self, now: Time) {
        self.0.retain(|_, it| it.commands.max(it.pictures).max(it.warnings) > now);
    }
}
