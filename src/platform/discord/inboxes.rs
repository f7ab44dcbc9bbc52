//! Opening DM channels, slowly. Discord quarantines a bot that opens many at once. It doesn't say
//! how many, but one bot is reported to have been caught at about 29.

use parking_lot::Mutex;
use serenity::model::id::{ChannelId, UserId};

use super::Discord;
use super::http::failure::Failure;
use super::places::Memo;
use game::time::{Period, Rate, Time};

const PACE: Rate = Rate { burst: 10, gap: Period::seconds(10) };

#[derive(Default)]
pub struct Inboxes {
    paid_until: Mutex<Time>,
    /// The database learns a channel only from a message in it, and these may have none.
    opened: Memo<UserId, ChannelId>,
}

impl Discord {
    /// The DM channel for what may be a first message to someone. That waits its turn even if the
    /// channel is already open.
    pub(super) async fn open_inbox(&self, user: UserId) -> Result<ChannelId, Failure> {
        if !PACE.admits(&mut self.inboxes.paid_until.lock(), self.rest.now()) {
            return Err(Failure::TooSoon(PACE.gap));
        }
        let inbox = self.rest.inbox(user).await?;
        self.inboxes.opened.set(user, inbox);
        Ok(inbox)
    }

    pub(super) async fn inbox_to_read(&self, user: UserId) -> Result<ChannelId, Failure> {
        match self.inboxes.opened.get(&user) {
            Some(inbox) => Ok(inbox),
            None => self.open_inbox(user).await,
        }
    }
}
