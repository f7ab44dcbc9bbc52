//! What a game's news means for vacations, referee calls, waiting lists, ratings and tournaments.

pub mod directing;
pub mod ratings;
pub mod tournaments;

use super::jobs::agenda::Job;
use super::work::{Work, to_moderators};
use crate::store::{StoreResult, StoredGame};
use game::club::Call;
use game::time::Time;
use game::{
    Declaration, Ending, Event, Game, Hold, News, Opening, Order, PersonId, Table, Vacations, Wish,
};
use rules::Seat;
use talk::wording::tournament::news::game_paused;
use talk::wording::{self, Envelope, Lane, idleness};

/// How many people from the front of a waiting list are told of an empty seat.
const MOST_OFFERS: usize = 5;

/// Makes a game wait for players who are already on vacation. That is needed when the game begins,
/// when such a player joins it, and when a new round follows a deadline that their vacation came
/// too late to stop. `since` is when the action behind `events` was sent.
pub async fn honour_vacations(
    work: &mut Work<'_>,
    game: &mut Game,
    events: &[Event],
    since: Time,
) -> StoreResult<()> {
    use News::{CountingOpened, DeadlineMoved, Joined, Released, Resolved, RoundOpened};
    let may_have_to_wait = events.iter().any(|event| {
        matches!(
            event,
            Event::Public(
                Joined { .. }
                    | RoundOpened { .. }
                    | Resolved { .. }
                    | CountingOpened(_)
                    | DeadlineMoved(_)
                    | Released(_)
                    | News::MarksUnanswered(_)
                    | News::RefereeNeeded
                    | News::NobodyMoved
                    | News::PausedForWantOfMoves
            )
        )
    });
    if may_have_to_wait {
        for (person, vacations) in vacations_in(work, game.table()).await? {
            if let Some(away) = vacations.present_part(since, work.now) {
                game.send_on_vacation(person, away, work.now);
            }
        }
    }
    Ok(())
}

/// The players' vacations, if the game honours them. An unreadable row counts as damage to the
/// game, which can't go on without it.
pub async fn vacations_in(
    work: &mut Work<'_>,
    table: &Table,
) -> StoreResult<Vec<(PersonId, Vacations)>> {
    let mut all = Vec::new();
    if table.settings.vacation {
        for person in table.people() {
            all.push((person, work.tx.vacations(person).await.map_err(|it| it.in_game(table.id))?));
        }
    }
    Ok(all)
}

/// Applies one piece of news to the club, and returns the letters to send. `all` is every event
/// from the same change.
pub async fn react(
    work: &mut Work<'_>,
    stored: &StoredGame,
    news: &News,
    all: &[Event],
) -> StoreResult<Vec<Envelope>> {
    let (table, server) = (stored.table(), &stored.home.server);
    let (game, rules) = (table.id, table.settings.rules);
    let may_settle_a_count =
        matches!(news, News::Ordered { .. } | News::RoundOpened { .. } | News::Ended(_));
    if may_settle_a_count && !table.awaits_referee() {
        work.tx.withdraw_own_call(game).await?;
    }
    if let News::Ordered { .. } = news {
        work.tx.close_calls(game).await?;
    }
    if let (Some(tournament), News::Ended(_) | News::Undone { .. } | News::Ordered { .. }) =
        (table.settings.tournament, news)
    {
        work.tx.add_new_result(tournament, game).await?;
        work.next_due = work.next_due.min(work.now);
    }
    match news {
        // People wait in line for a running game's empty seat, so taking one ends their wait.
        // Joining a lobby doesn't, even if that starts its game.
        News::Joined { occupant, .. } if table.is_under_way() && !all.iter().any(starts_play) => {
            if let Some(person) = occupant.person() {
                work.tx.leave_waiting(server, rules, person).await?;
            }
        }
        News::OnOffer(seat) => return offer(work, stored, *seat).await,
        News::RefereeNeeded | News::MarksMayLapse => {
            let call = Call { game, person: None, at: work.now, reason: None };
            work.tx.add_call(&call).await?;
            work.letters.push(to_moderators(&stored.home, wording::club::call(table, &call)));
        }
        News::PausedForWantOfMoves | News::Held(Hold::Pause) => {
            if matches!(news, News::PausedForWantOfMoves) {
                work.letters.push(to_moderators(&stored.home, idleness::for_moderators(table)));
            }
            let lane = table.settings.tournament.map(Lane::Tournament);
            return Ok(Vec::from_iter(lane.map(|it| Envelope::new(it, game_paused(table)))));
        }
        News::Ended(Ending::Void | Ending::Cancelled(_) | Ending::Forfeit(_)) => {}
        News::Ended(_) if table.settings.is_rated() => {
            work.tx.add_to_ledger(server, rules, Some(game), None).await?;
            work.hurry.push(Job::Rate);
        }
        // Marks can be declared after the game has ended, which changes its result.
        News::Undone { round: None }
        | News::Ordered { order: Order::Unrate | Order::Declare(Declaration::Marks), .. } => {
            work.tx.strike_from_ledger(game).await?;
            work.hurry.push(Job::Rate);
        }
        _ => {}
    }
    Ok(Vec::new())
}

fn starts_play(event: &Event) -> bool {
    matches!(event, Event::Public(News::RoundOpened { why: Opening::Start, .. }))
}

/// The seat that a game could offer to someone who has never played in it.
pub fn seat_to_offer(table: &Table, person: PersonId, wish: Wish) -> Option<Seat> {
    if table.veterans.contains_key(&person) { None } else { table.seat_for(person, wish).ok() }
}

/// Nobody is offered the same seat twice, however often it falls empty.
async fn offer(work: &mut Work<'_>, stored: &StoredGame, seat: Seat) -> StoreResult<Vec<Envelope>> {
    let (table, mut letters) = (stored.table(), Vec::new());
    let mut waiting = work.tx.waiting(&stored.home.server, table.settings.rules).await?;
    waiting.retain(|&person| seat_to_offer(table, person, Wish::Seat(seat)).is_some());
    for &person in waiting.iter().take(MOST_OFFERS) {
        if work.tx.note_offer(table.id, seat, person).await? {
            letters
                .push(Envelope::new(Lane::Person(person), wording::club::seat_offer(table, seat)));
        }
    }
    Ok(letters)
}
