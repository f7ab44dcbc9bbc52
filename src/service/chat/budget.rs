//! Keeps games within a platform's limit on requests, if it has one.

use super::context::{Context, Handled};
use crate::service::club::tournaments;
use crate::service::games::{self, Happened};
use crate::service::work::Work;
use crate::store::{StoreResult, StoredGame};
use game::{Action, Changes, GameId, MOST_IN_A_CROWD, Order, Pace, Proposal, Settings, Table};
use talk::identity::ServerId;
use talk::wording::{crowd, service};

pub async fn check_room(
    work: &mut Work<'_>,
    settings: &Settings,
    server: &ServerId,
) -> Handled<()> {
    if let Some(budget) = work.arbiter.platform.budget() {
        let running = running(work, server, None).await?;
        budget.admit(&running, settings).map_err(|why| service::cannot_open(&why))?;
    }
    Ok(())
}

/// The settings of a server's games that aren't over, but for `except`, and of those that its
/// tournaments may open.
pub async fn running(
    work: &mut Work<'_>,
    server: &ServerId,
    except: Option<GameId>,
) -> StoreResult<Vec<Settings>> {
    let mut games = work.tx.live_games(server, u32::MAX).await?;
    games.retain(|&game| Some(game) != except);
    let games = games::load_all(work, games).await?.sound;
    let games = games.iter().map(|it| as_played(it.table()));
    Ok(games.chain(tournaments::games_to_come(work, server).await?).collect())
}

/// A game's next settings, without the seats that cost nothing any more.
fn as_played(table: &Table) -> Settings {
    let next = table.next_settings(&Changes::default()).unwrap_or_else(|_| table.settings.clone());
    Settings { seats: table.seats_in_use(), ..next }
}

/// How many players a crowd can have beside the other games, or `None` if nothing limits that.
pub async fn capacity(work: &mut Work<'_>, stored: &StoredGame) -> StoreResult<Option<usize>> {
    let table = stored.table();
    let Some(budget) = work.arbiter.platform.budget().filter(|_| table.is_crowd()) else {
        return Ok(None);
    };
    let running = running(work, &stored.home.server, Some(table.id)).await?;
    Ok(Some(budget.most_players(&running, &as_played(table)).min(MOST_IN_A_CROWD)))
}

/// Refuses a faster pace, or a newcomer to a crowd, if there are no requests to spare. For a newcomer
/// who fits, returns the crowd's [`capacity`].
pub async fn check_action(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    stored: &StoredGame,
    action: &Action,
) -> Handled<Option<usize>> {
    let table = stored.table();
    if let Action::Order(Order::Set(changes)) | Action::Propose(Proposal::Set(changes)) = action {
        check_changes(work, stored, changes).await?;
    }
    if !matches!(action, Action::Join(_))
        || table.own_seat(cx.person).is_some()
        || table.ending().is_some()
    {
        return Ok(None);
    }
    match capacity(work, stored).await? {
        Some(most) if most < MOST_IN_A_CROWD && table.people().len() >= most => {
            Err(crowd::over_capacity(most).into())
        }
        most => Ok(most),
    }
}

async fn check_changes(work: &mut Work<'_>, stored: &StoredGame, changes: &Changes) -> Handled<()> {
    let (table, old) = (stored.table(), as_played(stored.table()));
    if let (Some(budget), Ok(new)) = (work.arbiter.platform.budget(), table.next_settings(changes))
        && (new.round < old.round || new.pace != old.pace && new.pace == Pace::Early)
    {
        let running = running(work, &stored.home.server, Some(table.id)).await?;
        let new = Settings { seats: old.seats, ..new };
        budget.admit(&running, &new).map_err(|why| service::cannot_change(&why))?;
    }
    Ok(())
}

/// Adds a crowd's [`capacity`] to the first of some posts.
pub fn mention(capacity: Option<usize>, happened: &mut Happened) {
    let first = happened.letters.iter_mut().find(|letter| letter.public_post().is_some());
    if let Some((most, post)) = capacity.zip(first) {
        post.add_line(crowd::capacity(most));
    }
}
