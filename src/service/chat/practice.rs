//! Starting a practice game, and telling when a message is meant for one.

use super::context::{Among, Context, Handled};
use super::meaning::Meaning;
use super::reply::Reply;
use super::{acts, budget, looks};
use crate::service::games::{self, NewGame};
use crate::service::work::Work;
use crate::store::{Home, StoreResult};
use game::{Action, GameId, Occupant, Options, Order, Seating, Settings};
use talk::command::{Command, Practice, Problem};
use talk::wording::{Envelope, Private, practice, service};

/// The practice game that a message is about, with the prefix or without.
pub async fn of_message(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    meaning: &Meaning,
) -> StoreResult<Option<GameId>> {
    if let Meaning::Request(request, _) = meaning
        && let Ok(Command::Practice(Practice::In(_))) | Err(Problem::InPractice(_)) =
            request.command
        && cx.is_private()
    {
        return Ok(work.tx.practice_of(cx.person).await?.map(|game| game.id));
    }
    meant(work, cx).await
}

/// The practice game that a message with no prefix is about, if any. Someone with a seat in a real
/// game must give the practice game's number.
pub async fn meant(work: &mut Work<'_>, cx: &Context<'_>) -> StoreResult<Option<GameId>> {
    if !cx.is_private() || cx.was_held() {
        return Ok(None);
    }
    let real = work.tx.live_games_of(cx.person).await?;
    if real.iter().any(|game| cx.named.is_none_or(|named| named == game.id)) {
        return Ok(None);
    }
    let Some(latest) = work.tx.practice_of(cx.person).await? else { return Ok(None) };
    let is_meant = match cx.named {
        Some(named) => named == latest.id,
        // A form under a real game's post is shown in public, and is never for practice.
        None if cx.inbound.place.server().is_some() => false,
        None if latest.is_live => true,
        None => work.tx.recent_games_of(cx.person).await?.iter().all(|it| it.0 < latest.id),
    };
    Ok(is_meant.then_some(latest.id))
}

pub async fn carry_out(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    asked: &Practice,
) -> Handled<Reply> {
    let latest = work.tx.practice_of(cx.person).await?;
    work.tx.put_lesson_aside(cx.person).await?;
    let command = match (asked, latest) {
        (Practice::New(options), _) => return start(work, cx, options).await,
        (Practice::Resume, Some(game)) if game.is_live => {
            let has_real_game = work.tx.has_real_game(cx.person).await?;
            let stored = games::load(work, game.id).await?;
            return Ok(in_private(cx, vec![practice::resumed(stored.table(), has_real_game)]));
        }
        (Practice::Resume, _) => return start(work, cx, &Options::default()).await,
        (Practice::In(_), _) if !cx.is_private() => return Err(practice::only_in_private().into()),
        (Practice::In(_), None) => return Err(practice::none_going().into()),
        (Practice::In(command), Some(_)) => command,
    };
    match &**command {
        Command::Act { action, .. } => act(work, cx, action).await,
        Command::Look(look) => looks::look(work, cx, look).await,
        _ => Err(practice::not_part_of_it().into()),
    }
}

pub async fn act(work: &mut Work<'_>, cx: &mut Context<'_>, action: &Action) -> Handled<Reply> {
    if *action != Action::Cancel {
        check_requests(work)?;
    }
    loop {
        let mut reply = acts::act(work, cx, action, &None).await?;
        reply.taken_as = None;
        // Where seats take turns, an undo goes back to the player's own move.
        let table = cx.game(work, Among::Live).await?.game.into_table();
        let is_computers =
            table.to_move().is_some_and(|it| table.occupant(it) == Ok(Occupant::Computer));
        if *action != Action::Order(Order::Undo) || !is_computers {
            return Ok(reply);
        }
    }
}

async fn start(work: &mut Work<'_>, cx: &Context<'_>, options: &Options) -> Handled<Reply> {
    let mut settings = Settings::for_practice(options).map_err(|it| service::bad_settings(&it))?;
    settings.name = cx.name_as_spoken(settings.name);
    check_requests(work)?;
    let arbiter = work.arbiter;
    if let (Some(budget), Some(server)) = (arbiter.platform.budget(), &arbiter.profile().home)
        && !budget.admits_practice(&budget::running(work, server, None).await?)
    {
        return Err(practice::no_room().into());
    }
    let last = work.tx.practice_of(cx.person).await?;
    // Keep the last game until the daily pruning, as an unsent letter may still need its record.
    if let Some(last) = last {
        work.tx.drop_practice_before(cx.person, last.id).await?;
    }
    let replaced = last.filter(|game| game.is_live);
    stop(work, cx).await?;
    let (home, seating, mut input) =
        (Home::of_practice(), vec![Seating::Player(cx.person)], cx.input(work));
    input.public = false;
    let new = NewGame { home, settings, seating, thread: None, begun: None };
    let mut told = games::open_game(work, new, &input).await?.1.answers;
    if let (Some(old), Some(first)) = (replaced, told.first_mut()) {
        practice::note_replaced(first, old.id);
    }
    Ok(in_private(cx, told))
}

/// Silently ends the sender's practice game, if they have one going.
pub async fn stop(work: &mut Work<'_>, cx: &Context<'_>) -> StoreResult<()> {
    if let Some(game) = work.tx.practice_of(cx.person).await?.filter(|game| game.is_live)
        && let Some(mut stored) = games::load_if_sound(work, game.id).await?
    {
        drop(games::act(work, &mut stored, (&Action::Cancel, None), &cx.input(work), None).await?);
    }
    Ok(())
}

pub fn check_requests(work: &Work<'_>) -> Handled<()> {
    let is_short = work.arbiter.platform.is_short_of_requests();
    if is_short { Err(practice::no_room().into()) } else { Ok(()) }
}

/// Sends the messages in private. Someone who asked in public is told there where to look.
pub fn in_private(cx: &Context<'_>, messages: Vec<Private>) -> Reply {
    if cx.is_private() {
        return Reply::private(messages);
    }
    let mut reply = Reply::from(practice::look_in_private(cx.person));
    reply.then = messages.into_iter().map(Envelope::from).collect();
    reply
}
