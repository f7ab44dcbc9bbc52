//! Backs the database up once a day, beside the games and never in their way.

use super::status::Status;
use crate::store::Backups;
use game::time::{Backoff, Period, Time};
use talk::wording::trouble;

/// The longest wait before looking again, as the host may have slept or its clock have been set.
const LONGEST_WAIT: Period = Period::hours(1);
/// The failures in a row after which moderators are told, as a host may read no log for months.
const TELL_AFTER: u32 = 4;

/// Never returns.
pub async fn keep_making(backups: &Backups, status: &Status) {
    let (mut backoff, mut is_told) = (Backoff::up_to(LONGEST_WAIT), false);
    loop {
        let wait = match backups.make_if_due().await {
            Ok(newest) => {
                (backoff, is_told) = (Backoff::up_to(LONGEST_WAIT), false);
                let mut status = status.backups.lock();
                (status.newest, status.trouble) = (Some(newest.made), None);
                let due = newest.made + Backups::GAP - Time::from(chrono::Utc::now());
                due.clamp(Period::seconds(1), LONGEST_WAIT)
            }
            Err(error) => {
                let wait = backoff.next_wait();
                tracing::error!("the backup failed: {error}. Trying again in {wait}");
                note_failure(backups, status, error.to_string()).await;
                is_told = is_told || backoff.failures() >= TELL_AFTER && tell(status).await;
                wait
            }
        };
        tokio::time::sleep(wait.to_std()).await;
    }
}

async fn note_failure(backups: &Backups, status: &Status, why: String) {
    let newest = backups.newest().await.ok().flatten().map(|backup| backup.made);
    let mut status = status.backups.lock();
    (status.newest, status.trouble) = (newest, Some(why));
    status.failures += 1;
}

/// Returns whether there was anyone to tell.
async fn tell(status: &Status) -> bool {
    let mut is_told = false;
    for arbiter in status.arbiters().into_iter().flatten() {
        is_told |= arbiter.tell_busy_servers(&trouble::backups_failing()).await.unwrap_or(false);
    }
    is_told
}
