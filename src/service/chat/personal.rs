//! A person's own data and time.

use chrono::Datelike;

use super::context::{Context, Handled, Stop};
use super::reply::Reply;
use super::{acts, practice};
use crate::service::club::tournaments;
use crate::service::games;
use crate::service::live::Subject;
use crate::service::work::Work;
use crate::store::StoredGame;
use game::time::Period;
use game::{Action, Leaving, Term, Wait};
use talk::command::Length;
use talk::wording::{Lane, away, club, service};

pub async fn set_reminders(work: &mut Work<'_>, cx: &Context<'_>, on: bool) -> Handled<Reply> {
    work.tx.set_reminders(cx.person, on).await?;
    Ok(service::reminders(on).into())
}

/// In private, and with no game named, this is for all of the sender's games that can take it.
pub async fn away_or_back(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    action: Action,
) -> Handled<Reply> {
    let mut own = Vec::new();
    if cx.is_private() && !cx.names_a_game() {
        own = games::of_person(work, cx.person, |it| it.is_under_way).await?.sound;
    }
    let (input, mut done, mut letters) = (cx.input(work), Vec::new(), Vec::new());
    cx.named = cx.named.or(own.first().map(StoredGame::id));
    for stored in &mut own {
        if let Ok(happened) = games::act(work, stored, (&action, None), &input, None).await? {
            done.push(stored.id());
            letters.extend(happened.letters);
        }
    }
    if done.is_empty() {
        return acts::act(work, cx, &action, &None).await;
    }
    let until = match action {
        Action::Away(Term::For(length)) => Some(input.sent.time + length),
        Action::Away(Term::Until(end)) => Some(end),
        _ => None,
    };
    let mut reply = Reply::from(away::in_private(&done, until));
    reply.then = letters;
    Ok(reply)
}

/// A vacation runs from when it was asked for, however late that is read.
pub async fn vacation(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    length: Option<&Length>,
) -> Handled<Reply> {
    let (person, now) = (cx.person, work.now);
    let mut vacations = work.tx.vacations(person).await?;
    let year = now.utc().year();
    let Some(length) = length else {
        return Ok(club::vacation_left(vacations.until(now), vacations.left_in(year)).into());
    };
    let asked = cx.input(work).written().min(now);
    let start = vacations.until(asked).unwrap_or(asked);
    let length = match length.as_of(asked)? {
        Term::For(length) if length < Period::hours(1) => {
            return Err(club::vacation_too_short().into());
        }
        Term::Until(end) if end - start < Period::hours(1) => {
            return Err(club::vacation_ends_too_soon(end, start).into());
        }
        Term::For(length) => length,
        Term::Until(end) => end - start,
    };
    let until = vacations.take(length, asked).map_err(club::vacation_too_long)?;
    // A vacation that extends another starts when the other ends.
    let from = (until - length).min(now);
    work.tx.set_vacations(person, &vacations).await?;

    let mut waits = Vec::new();
    let mut listed = work.tx.live_games_of(person).await?;
    listed.retain(|game| game.is_under_way);
    for game in listed.iter().rev() {
        let Some(mut stored) = games::load_if_sound(work, game.id).await? else { continue };
        if let Some(wait) = stored.game.send_on_vacation(person, (from, until), now) {
            waits.push((game.id, wait));
            games::save(work, &mut stored).await?;
        }
    }
    // Vacation days can't be refunded, so refuse a vacation that no game would wait out.
    if !listed.is_empty() && waits.iter().all(|&(_, wait)| wait != Wait::Whole) {
        return Err(club::vacation_stops_nothing(waits.first(), now).into());
    }
    Ok(club::vacation_taken(until, vacations.left_in(year), &waits, now).into())
}

pub async fn forget(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Reply> {
    let (person, input) = (cx.person, cx.input(work));
    let mut moderates = Vec::new();
    for server in work.tx.servers_of(person).await? {
        match cx.is_moderator(&server) {
            Ok(true) => moderates.push(server),
            // Forget the person even if the platform can't say whether they moderate.
            Ok(false) | Err(Stop::Refused(_)) => {}
            Err(stop) => return Err(stop),
        }
    }
    Box::pin(tournaments::leave_all(work, person)).await?;
    let seats = work
        .tx
        .live_games_of(person)
        .await?
        .into_iter()
        .map(|it| (it.id, Action::Leave(Leaving::All)));
    let lobbies = work.tx.lobbies_opened_by(person, u32::MAX).await?;
    for (game, action) in
        seats.chain(lobbies.into_iter().map(|lobby| (lobby, Action::Cancel))).collect::<Vec<_>>()
    {
        let Some(mut stored) = games::load_if_sound(work, game).await? else { continue };
        // Close the person's empty lobbies, or being forgotten would reset the limit on lobbies.
        if action == Action::Cancel && !stored.table().people().is_empty() {
            continue;
        }
        if let Ok(happened) = games::act(work, &mut stored, (&action, None), &input, None).await? {
            happened.send(work);
        }
    }
    practice::stop(work, cx).await?;
    work.letters.retain(|letter| *letter.lane() != Lane::Person(person));
    work.tx.forget(person, &cx.inbound.author, &moderates).await?;
    work.truncate_wal = true;
    work.changed.extend([Subject::Person(person), Subject::Names]);
    // The `PersonId` has no address any more, so reply to the channel itself.
    let lane = match cx.inbound.place.channel() {
        Some(channel) if cx.is_private() => Lane::Channel(channel.clone()),
        _ => cx.lane(),
    };
    Ok(Reply::to(lane, service::forgotten()))
}
