//! What a game's thread is told when a private message to a player is refused, or has to wait.

use std::collections::BTreeSet;

use parking_lot::Mutex;

use crate::service::work::{Work, to_moderators};
use crate::service::{Arbiter, Fault, games};
use crate::store::StoreResult;
use game::time::Time;
use talk::identity::{ServerId, User};
use talk::wording::{Kind, Lane, Letter, trouble};

/// A player may lose one part in so many of their time before the thread tells them of their game.
const PARTS_OF_THE_CLOCK: i64 = 20;

#[derive(Default)]
pub struct Unreached {
    /// The people whose next letter is waiting, and who have been notified in a thread instead.
    called: Mutex<BTreeSet<Lane>>,
    bar: Mutex<Option<Bar>>,
}

/// The platform lets the arbiter write first to nobody.
struct Bar {
    why: &'static str,
    servers_told: BTreeSet<ServerId>,
}

impl Unreached {
    /// Why the arbiter may write first to nobody, if that is so.
    pub fn bar(&self) -> Option<&'static str> {
        self.bar.lock().as_ref().map(|bar| bar.why)
    }

    pub(super) fn lift_bar(&self) {
        *self.bar.lock() = None;
    }

    pub(super) fn forget(&self, lane: &Lane) {
        self.called.lock().remove(lane);
    }

    /// Returns whether that server's moderators have yet to be told.
    fn note_bar(&self, why: &'static str, server: Option<&ServerId>) -> bool {
        let mut bar = self.bar.lock();
        let bar = bar.get_or_insert_with(|| {
            tracing::error!("{why}");
            Bar { why, servers_told: BTreeSet::new() }
        });
        server.is_some_and(|server| bar.servers_told.insert(server.clone()))
    }
}

/// Posts a refused letter's public form, if it has one, with what can be done about it.
pub(super) async fn tell_in_thread(
    work: &mut Work<'_>,
    user: &User,
    letter: &Letter,
    fault: &Fault,
) -> StoreResult<()> {
    let home = match letter.otherwise {
        Some((game, _)) => work.tx.home(game).await?.filter(|home| !home.is_practice()),
        None => None,
    };
    if let Fault::Barred(why) = *fault
        && work.arbiter.unreached.note_bar(why, home.as_ref().map(|home| &home.server))
    {
        work.letters.extend(home.map(|home| to_moderators(&home, trouble::barred(why))));
    }
    if let Some((game, mut instead)) = letter.otherwise.clone() {
        match fault {
            Fault::Barred(_) => instead.text.add(trouble::not_the_players_fault()),
            _ => instead.text.add(work.arbiter.platform.inbox_advice(user)),
        }
        work.tell_thread(game, instead);
    }
    Ok(())
}

/// The first post of a tournament's game notifies nobody, as a letter does that. If the letter has
/// waited for long on a quick clock, the thread notifies the player after all.
pub(super) async fn call_if_pressed(
    arbiter: &Arbiter,
    lane: &Lane,
    letter: &Letter,
    queued: Time,
) -> StoreResult<()> {
    let (&Lane::Person(person), Some((game, _))) = (lane, &letter.otherwise) else { return Ok(()) };
    if letter.message.kind != Kind::Started || arbiter.unreached.called.lock().contains(lane) {
        return Ok(());
    }
    let mut work = Work::in_background(arbiter).await?;
    let Some(stored) = games::load_if_sound(&mut work, *game).await? else { return Ok(()) };
    let pressed_at = queued + (work.now - queued) * PARTS_OF_THE_CLOCK;
    let table = stored.table();
    if table.settings.tournament.is_some() && table.deadline().is_some_and(|it| it <= pressed_at) {
        work.tell_thread(*game, trouble::letter_is_waiting(person));
        work.commit().await?;
        arbiter.unreached.called.lock().insert(lane.clone());
    }
    Ok(())
}
