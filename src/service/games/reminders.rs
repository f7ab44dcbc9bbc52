//! One reminder for all of a person's games that fall due together, as a mixer's do.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::service::work::Work;
use crate::store::{Listed, StoreError, StoreResult};
use game::time::{Period, Time};
use game::{GameId, PersonId, Table};
use talk::wording::{Private, several};

/// The reminders that have gone out early, in another game's, each with the time when it is due.
/// A restart forgets them, which at worst repeats a reminder.
#[derive(Default)]
pub struct SentEarly(Mutex<HashMap<(PersonId, GameId), Time>>);

/// Returns a reminder to move in `table`, reworded for any of the person's other `games` whose own is
/// about to fall due. Returns `None` if it has already gone out like that.
pub async fn join(
    work: &mut Work<'_>,
    table: &Table,
    (person, games): (PersonId, &[Listed]),
    mut reminder: Private,
) -> StoreResult<Option<Private>> {
    let (now, sent_early) = (work.now, &work.arbiter.reminders.0);
    let due = sent_early.lock().remove(&(person, table.id));
    if due.is_some_and(|due| due <= now && now - due <= table.settings.allowed_drift()) {
        return Ok(None);
    }
    let mut others = Vec::new();
    for listed in games.iter().filter(|it| it.is_playing() && it.id != table.id) {
        let other = match work.tx.game(listed.id).await {
            Err(StoreError::DamagedGame { .. }) => continue,
            stored => stored?.game,
        };
        let soon = now + other.table().settings.allowed_drift();
        others.extend(other.reminder_by(person, soon).map(|due| (due, other.into_table())));
    }
    let mut sent_early = sent_early.lock();
    sent_early.retain(|_, due| now - *due <= Period::hours(1));
    sent_early.extend(others.iter().map(|(due, other)| ((person, other.id), *due)));
    if !others.is_empty() {
        let mut tables = Vec::from_iter(others.iter().map(|(_, it)| it).chain([table]));
        tables.sort_by_key(|it| it.id);
        several::remind_of_all(&mut reminder, &tables);
    }
    Ok(Some(reminder))
}
