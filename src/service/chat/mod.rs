//! Handles people's messages: decides what each one means, carries it out, and replies.

mod acts;
mod answers;
mod asking;
mod budget;
mod club;
mod context;
mod conversation;
mod friends;
mod holding;
pub mod intake;
mod lessons;
mod looks;
mod meaning;
mod opening;
mod personal;
mod practice;
pub mod purpose;
pub mod rates;
mod reply;
mod revisions;
pub mod several;
mod shares;
mod signing;
pub mod suggestions;
pub mod touches;
mod tournaments;

use std::panic::AssertUnwindSafe;

use futures::FutureExt;

pub use meaning::{hears, intent_in};
pub use revisions::receive_deletion;

use self::rates::Admission;
use super::work::Work;
use super::{Arbiter, Inbound, Place, games};
use crate::store::{StoreError, StoreResult};
use context::{Among, Context, Facts, Handled, Stop, refused};
use game::{Action, Order, Proposal};
use meaning::{Meaning, meaning};
use reply::Reply;
use talk::command::{Command, Problem};
use talk::wording::{self, Kind, Message, service, trouble};

/// Handles a message, and returns once that is committed. Handling it again does nothing.
///
/// Anything slow, or that needs the platform, is fetched between attempts, so that no transaction
/// waits for it. An attempt that stops early is rolled back, so a refusal never leaves half a
/// change.
pub async fn receive(arbiter: &Arbiter, inbound: &Inbound) -> StoreResult<()> {
    receive_with(arbiter, inbound, &mut Facts::default()).await
}

async fn receive_with(arbiter: &Arbiter, inbound: &Inbound, facts: &mut Facts) -> StoreResult<()> {
    let meaning = meaning(inbound, &arbiter.profile().me);
    loop {
        let attempt = Box::pin(try_once(arbiter, inbound, &meaning, facts));
        let why = match AssertUnwindSafe(attempt).catch_unwind().await {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(Stop::Refused(why))) => why,
            Ok(Err(Stop::WhichGame(why))) => {
                facts.asks_which_game = true;
                why
            }
            Ok(Err(Stop::Needs(need))) => {
                facts.fetch(arbiter, inbound, need).await?;
                continue;
            }
            Ok(Err(Stop::Failed(error))) if facts.refusal.is_some() => return Err(error),
            Ok(Err(Stop::Failed(StoreError::DamagedGame { game, why }))) => {
                let mut work = Work::begin(arbiter).await?;
                games::set_aside(&mut work, game, &why).await?;
                work.commit().await?;
                refused(trouble::game_unreadable(game))
            }
            Ok(Err(Stop::Failed(error @ StoreError::Unreadable { .. }))) => {
                let why = trouble::unreadable(&error.to_string());
                arbiter.monitor.report(error);
                refused(why)
            }
            Ok(Err(Stop::Failed(error))) => return Err(error),
            // The panic has been logged. Drop a message whose refusal panics too, or it would hold
            // up deadlines.
            Err(_) if facts.refusal.is_some() => return Ok(()),
            Err(_) => refused(trouble::own_fault()),
        };
        facts.refusal = Some(why);
    }
}

async fn try_once(
    arbiter: &Arbiter,
    inbound: &Inbound,
    meaning: &Meaning,
    facts: &mut Facts,
) -> Handled<()> {
    let mut work = Work::begin(arbiter).await?;
    if let Some(browser) = &mut facts.browser
        && !browser.is_signed_in(&mut work).await?
    {
        return Ok(());
    }
    match work.tx.seen(&inbound.id).await? {
        Some(edited) => revisions::note_edit(&mut work, inbound, edited).await?,
        None if arbiter.pruning.has_passed(inbound.sent.time, work.now) => {}
        None => handle(&mut work, inbound, meaning, facts).await?,
    }
    Ok(work.commit().await?)
}

/// Judges the messages that were held for the games whose timing has changed. Any that still can't
/// be judged are held again.
pub async fn judge_held(work: &mut Work<'_>) -> StoreResult<()> {
    while let Some(game) = work.retimed.pop_first() {
        let held: Vec<Inbound> = work.tx.held(game).await?;
        if !held.is_empty() {
            work.tx.clear_held(game).await?;
        }
        for inbound in held {
            let (meaning, mut facts) =
                (meaning(&inbound, &work.arbiter.profile().me), Facts::of_held(game));
            // A held message is refused before it writes anything, so there is nothing to roll
            // back.
            while let Err(stop) = Box::pin(handle(work, &inbound, &meaning, &mut facts)).await {
                facts.refusal = Some(match stop {
                    Stop::Refused(why) | Stop::WhichGame(why) => why,
                    Stop::Failed(error) => return Err(error),
                    Stop::Needs(_) => refused(service::cannot_check()),
                });
            }
        }
    }
    Ok(())
}

async fn handle(
    work: &mut Work<'_>,
    inbound: &Inbound,
    meaning: &Meaning,
    facts: &mut Facts,
) -> Handled<()> {
    let here = match &inbound.place {
        Place::Public { channel, .. } => work.tx.game_in(channel).await?,
        _ => None,
    };
    let venue = match (&inbound.place, here, meaning) {
        (_, _, Meaning::Talk) => None,
        (Place::Public { channel, .. }, None, _) => work.tx.tournament_in(channel).await?,
        _ => None,
    };

    let (named, answers) = match meaning {
        Meaning::Request(request, answers) => (request.game, *answers),
        Meaning::Unclear(request, _) => (request.game, None),
        Meaning::BareMove if is_playing(work, inbound).await? => (None, None),
        // Outside the arbiter's threads, a near miss is as likely to be another bot's command.
        Meaning::Slip(_) if here.is_some() || venue.is_some() => (None, None),
        Meaning::BareMove | Meaning::Slip(_) | Meaning::Talk => {
            // Talk in a game's thread is remembered, so that no edit can make a command of it.
            if here.is_some() {
                work.tx.mark_seen(&inbound.id, inbound.sent.time, inbound.edited, None).await?;
            }
            return Ok(());
        }
    };
    let mut cx = Context::new(work, inbound, facts, here).await?;
    (cx.named, cx.button) = (named, answers);
    cx.venue = venue;
    cx.practice = practice::of_message(work, &cx, meaning).await?;

    let first_letter = work.letters.len();
    let reply = match (cx.admission(), cx.facts.refusal.clone()) {
        (Admission::Ignored, _) if inbound.ticket.is_none() && cx.facts.browser.is_none() => {
            Reply::none()
        }
        (Admission::Ignored | Admission::Refused, _) => {
            Reply::refusal(work, &cx, refused(service::slow_down())).await?
        }
        (Admission::Admitted, Some(why)) => {
            if cx.facts.asks_which_game {
                asking::drop_which_game(work, &cx).await?;
            }
            Reply::refusal(work, &cx, why).await?
        }
        // Boxed, or every caller up to the driver would hold a copy of every command's state.
        (Admission::Admitted, None) => Box::pin(respond(work, &mut cx, meaning)).await?,
    };
    let taken_as = reply.taken_as;
    reply.send(work, &mut cx);
    if cx.practice.is_some() {
        let has_real_game = work.tx.has_real_game(cx.person).await?;
        for letter in &mut work.letters[first_letter..] {
            letter.reword_for_practice(has_real_game);
        }
    }
    // Every picture that the command caused counts against its author's limit, wherever it is
    // posted.
    for letter in &mut work.letters[first_letter..] {
        if letter.has_picture() && !cx.may_have_picture() {
            letter.draw_as_text();
        }
    }
    work.tx.mark_seen(&inbound.id, inbound.sent.time, inbound.edited, taken_as).await?;
    Ok(())
}

async fn respond(work: &mut Work<'_>, cx: &mut Context<'_>, meaning: &Meaning) -> Handled<Reply> {
    if let Some(learn) = lessons::as_lesson_command(cx.inbound, meaning)
        && let Some(reply) = lessons::learn_if_open(work, cx, learn).await?
    {
        return Ok(reply);
    }
    if let Some(reply) = answers::by_name(work, cx, meaning).await? {
        return Ok(reply);
    }
    let (command, impression) = match meaning {
        Meaning::Request(request, _) => (request.command.clone(), None),
        Meaning::Unclear(request, impression) => (request.command.clone(), Some(impression)),
        Meaning::Slip(like) => (Err(Problem::Unknown { like: Some(*like) }), None),
        Meaning::BareMove | Meaning::Talk => {
            return Err(Stop::Refused(acts::public_move(work, cx, None).await?));
        }
    };
    let problem = match command {
        Ok(command) => return carry_out(work, cx, &command).await,
        Err(problem) => problem,
    };
    if let Some(impression) = impression {
        if let Some(reply) = conversation::reply(work, cx, impression).await? {
            return Ok(reply);
        } else if let Some(command) = &impression.mistyped {
            return carry_out(work, cx, command).await;
        }
    }
    Err(Stop::Refused(misread(work, cx, &problem).await?))
}

async fn carry_out(work: &mut Work<'_>, cx: &mut Context<'_>, command: &Command) -> Handled<Reply> {
    if let Some(command) = tournaments::in_its_thread(cx, command) {
        return Box::pin(tournaments::carry_out(work, cx, &command)).await;
    }
    match command {
        Command::Act { action, .. } if cx.practice.is_some() => {
            practice::act(work, cx, action).await
        }
        Command::Act { action: Action::Back, .. } => {
            personal::away_or_back(work, cx, Action::Back).await
        }
        Command::Away(length) => {
            let away = Action::Away(length.as_of(cx.inbound.sent.time)?);
            personal::away_or_back(work, cx, away).await
        }
        Command::Act { action, reason } => acts::act(work, cx, action, reason).await,
        Command::Moves(moves) => several::take(work, cx, moves).await,
        Command::Seat { seat, user, reason } => {
            let user = cx.user(user)?;
            let person = work.tx.meet(user, None).await?;
            let game = cx.game(work, Among::Live).await?;
            if game.table().team_of(person).is_none() && cx.is_moderator(&game.home.server)? {
                shares::check_games(work, person, Some(&user.name)).await?;
            }
            acts::act(work, cx, &Action::Order(Order::Seat(*seat, person)), reason).await
        }
        Command::MoreTime { asked, is_proposal, reason } => {
            let respite = asked.as_of(cx.inbound.sent.time)?;
            let action = if *is_proposal {
                Action::Propose(Proposal::Respite(respite))
            } else {
                Action::Order(Order::Grant(respite))
            };
            acts::act(work, cx, &action, reason).await
        }
        Command::Yes => answers::yes(work, cx).await,
        Command::No => answers::no(work, cx).await,
        Command::Relocate { reason } => opening::relocate(work, cx, reason).await,
        Command::New { options, players } => opening::new_game(work, cx, options, players).await,
        Command::Challenge { users, team, options } => {
            friends::challenge(work, cx, (users, *team), options).await
        }
        Command::Rematch => friends::rematch(work, cx).await,
        Command::Look(look) => looks::look(work, cx, look).await,
        Command::Games => looks::games(work, cx).await,
        Command::Help(on) => looks::help(work, cx, *on).await,
        Command::Reminders(on) => personal::set_reminders(work, cx, *on).await,
        Command::SignOut => signing::sign_out(work, cx).await,
        Command::Forget => personal::forget(work, cx).await,
        Command::Learn(learn) => lessons::learn(work, cx, *learn).await,
        Command::Practice(asked) => practice::carry_out(work, cx, asked).await,
        Command::Club(command) => club::carry_out(work, cx, command).await,
        Command::Tournament(command) => Box::pin(tournaments::carry_out(work, cx, command)).await,
    }
}

async fn misread(work: &mut Work<'_>, cx: &Context<'_>, problem: &Problem) -> Handled<Message> {
    let mut why = wording::problem::explain(problem, !cx.is_private());
    match problem {
        Problem::Move(_) if !cx.is_private() => {
            return acts::public_move(work, cx, Some(problem)).await;
        }
        Problem::Asked(_) if cx.is_private() => return Ok(Message::new(Kind::Info, why)),
        Problem::Usage { .. } if cx.inbound.form().is_some() => why = wording::form::not_a_move(),
        Problem::Empty | Problem::Unknown { .. } if cx.is_private() => {
            why.add(work.arbiter.profile().caveat)
        }
        _ => {}
    }
    Ok(refused(why))
}

/// Whether a public message's author has a seat in a game that is being played on that server.
async fn is_playing(work: &mut Work<'_>, inbound: &Inbound) -> StoreResult<bool> {
    let Some(person) = work.tx.find_person(&inbound.author.id).await? else { return Ok(false) };
    let games = work.tx.live_games_of(person).await?;
    Ok(games.iter().any(|it| it.is_playing() && Some(&it.server) == inbound.place.server()))
}
