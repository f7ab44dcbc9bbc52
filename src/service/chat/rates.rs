//! How often one person may send commands and ask for pictures. The limits are well above real use.

use std::collections::HashMap;

use parking_lot::Mutex;

use game::time::{Period, Rate, Time};
use talk::identity::UserId;

const COMMANDS: Rate = Rate { burst: 100, gap: Period::seconds(2) };
const PICTURES: Rate = Rate { burst: 30, gap: Period::seconds(6) };
/// Touches on the live board that lead to a post, where requests are scarce.
const POSTS: Rate = Rate { burst: 60, gap: Period::minutes(15) };
const WARNINGS: Rate = Rate { burst: 1, gap: Period::seconds(30) };

#[derive(Default)]
pub struct RateLimits(Mutex<HashMap<UserId, Account>>);

#[derive(Default)]
struct Account {
    /// The latest time at which this person sent a message. Rates go by this, so that a backlog
    /// doesn't count as a flood.
    latest: Time,
    commands: Time,
    pictures: Time,
    posts: Time,
    warnings: Time,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Admitted,
    Refused,
    /// Refused without a reply, as the sender has only just been warned.
    Ignored,
}

impl RateLimits {
    fn charge<T>(&self, user: &UserId, sent: Time, charge: impl FnOnce(&mut Account) -> T) -> T {
        let mut accounts = self.0.lock();
        let account = accounts.entry(user.clone()).or_default();
        account.latest = account.latest.max(sent);
        charge(account)
    }

    pub fn admit_command(&self, user: &UserId, sent: Time) -> Admission {
        self.charge(user, sent, |Account { latest, commands, warnings, .. }| {
            if COMMANDS.admits(commands, *latest) {
                Admission::Admitted
            } else if WARNINGS.admits(warnings, *latest) {
                Admission::Refused
            } else {
                Admission::Ignored
            }
        })
    }

    pub fn admit_picture(&self, user: &UserId, sent: Time) -> bool {
        self.charge(user, sent, |account| PICTURES.admits(&mut account.pictures, account.latest))
    }

    pub fn admit_post(&self, user: &UserId, sent: Time) -> bool {
        self.charge(user, sent, |account| POSTS.admits(&mut account.posts, account.latest))
    }

    pub fn forget_idle(&self, now: Time) {
        self.0
            .lock()
            .retain(|_, it| it.commands.max(it.pictures).max(it.posts).max(it.warnings) > now);
    }
}
