//! How many games one person may have, so that nobody can crowd the others out.

use super::context::{Context, Handled};
use crate::service::work::Work;
use crate::store::StoreError;
use game::club::tournament::Tournament;
use game::{Action, PersonId, Table, Vote};
use talk::wording::service;

const MOST_GAMES: usize = 50;
const MOST_WITH_COMPUTER: usize = 3;

/// Refuses if `person` has no room for one more game. `name` is `None` if they are the sender.
pub async fn check_games(work: &mut Work<'_>, person: PersonId, name: Option<&str>) -> Handled<()> {
    check_room(work, person, name, 1).await
}

/// Refuses if `person` has no room for all the games that a tournament would give them at once.
pub async fn check_entry(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    tournament: &Tournament,
    person: PersonId,
) -> Handled<()> {
    if tournament.has(person) || tournament.title_holder == Some(person) {
        return Ok(());
    }
    let other = work.tx.person(person).await?.filter(|_| person != cx.person);
    let name = other.map(|known| known.user.name);
    check_room(work, person, name.as_deref(), tournament.games_to_come_for(person)).await
}

/// Room is kept for a tournament's games, so that none of them has to be refused.
async fn check_room(
    work: &mut Work<'_>,
    person: PersonId,
    name: Option<&str>,
    wanted: usize,
) -> Handled<()> {
    let (live, mut kept) = (work.tx.live_games_of(person).await?.len(), 0);
    for id in work.tx.tournaments_of(person).await? {
        match work.tx.tournament(id).await {
            Err(StoreError::Unreadable { .. }) => {}
            stored => kept += stored?.tournament.games_to_come_for(person),
        }
    }
    if live + kept + wanted > MOST_GAMES {
        let games = service::GameCount { live, kept, wanted, most: MOST_GAMES };
        return Err(service::too_many_games(name, games).into());
    }
    Ok(())
}

pub async fn check_computer(work: &mut Work<'_>, person: PersonId) -> Handled<()> {
    let games = work.tx.games_with_computer(person).await?;
    if games.len() >= MOST_WITH_COMPUTER {
        return Err(service::too_many_with_computer(&games).into());
    }
    Ok(())
}

/// Refuses an action that would give its sender too many games.
pub async fn check_action(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    table: &Table,
    action: &Action,
) -> Handled<()> {
    let (person, is_seated) = (cx.person, table.team_of(cx.person).is_some());
    let takes_a_seat = match action {
        Action::Join(_) => !is_seated && table.ending().is_none(),
        Action::Vote(Vote::Accept) | Action::Agree => table.awaited().contains(&person),
        _ => false,
    };
    if takes_a_seat {
        check_games(work, person, None).await?;
    }
    let fills = *action == Action::Fill && is_seated;
    if (fills || takes_a_seat && table.has_computer())
        && !work.tx.games_with_computer(person).await?.contains(&table.id)
    {
        check_computer(work, person).await?;
    }
    Ok(())
}
