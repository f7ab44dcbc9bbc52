//! Referee calls, waiting lists and ratings.

use super::context::{Among, Context, Handled};
use super::reply::Reply;
use super::{acts, friends, opening, personal, shares};
use crate::service::club::{seat_to_offer, tournaments};
use crate::service::games::{self, Happened, NewGame};
use crate::service::jobs::agenda::Job;
use crate::service::work::{Work, to_moderators};
use crate::store::StoreResult;
use game::club::{Call, LedgerLine, Rank, balance};
use game::{Action, Options, RuleSet, Seating, Wish};
use talk::command::Club;
use talk::identity::{ServerId, UserId};
use talk::wording::look::MOST_LINES;
use talk::wording::tournament::holds_title;
use talk::wording::{Envelope, Lane, Text, club as says, crowd};

/// The most referee calls that one person can have open in one game.
const MOST_CALLS: usize = 3;
const MOST_LEADERS: u32 = 25;

pub async fn carry_out(work: &mut Work<'_>, cx: &Context<'_>, command: &Club) -> Handled<Reply> {
    match command {
        Club::Referee(reason) => call_referee(work, cx, &cx.spoken(reason)).await,
        Club::Calls => {
            let server = cx.server(work).await?;
            cx.require_moderator(&server)?;
            let (calls, total) = work.tx.calls(&server, MOST_LINES as u32).await?;
            Ok(says::calls(&calls, total).into())
        }
        Club::Answer(words) => answer(work, cx, &cx.spoken(words)).await,
        Club::Vacation(length) => personal::vacation(work, cx, length.as_ref()).await,
        Club::Queue(rules) => queue(work, cx, *rules).await,
        Club::Unqueue => unqueue(work, cx).await,
        Club::Rating(user) => rating(work, cx, user.as_ref()).await,
        Club::History(user) => friends::history(work, cx, user.as_ref()).await,
        Club::Ratings(Some(rules)) | Club::Rank { rules: Some(rules), .. }
            if rules.is_for_a_crowd() =>
        {
            Err(crowd::opens_with_new().into())
        }
        Club::Ratings(only) => ratings(work, cx, *only).await,
        Club::Rank { rating, rules, user } => rank(work, cx, *rating, *rules, user.as_ref()).await,
    }
}

async fn call_referee(work: &mut Work<'_>, cx: &Context<'_>, reason: &str) -> Handled<Reply> {
    let mut stored = cx.game(work, Among::Live).await?;
    let game = stored.id();
    if stored.home.is_practice() {
        return Err(talk::wording::practice::not_part_of_it().into());
    }
    if work.tx.calls_by(game, cx.person).await? >= MOST_CALLS {
        return Err(says::already_called(game).into());
    }
    let shown = acts::fit_to_show(work, cx, stored.table(), reason).await?;
    let censored = shown.matches('…').count() > reason.matches('…').count();
    let call = Call { game, person: Some(cx.person), at: work.now, reason: Some(shown) };
    work.tx.add_call(&call).await?;
    let mut reply = Reply::from(says::called(game, censored));
    reply.then.push(to_moderators(&stored.home, says::call(stored.table(), &call)));
    // Calling a referee counts as an objection, so that nothing stands as unopposed.
    if stored.table().awaits_objection_from(cx.person) {
        let (objection, input) = ((&Action::Disagree, None), cx.input(work));
        if let Ok(happened) = games::act(work, &mut stored, objection, &input, None).await? {
            reply.then.extend(happened.letters);
        }
    }
    Ok(reply)
}

async fn answer(work: &mut Work<'_>, cx: &Context<'_>, words: &str) -> Handled<Reply> {
    let stored = cx.game(work, Among::Live).await?;
    let game = stored.id();
    cx.require_moderator(&stored.home.server)?;
    let callers = work.tx.callers(game).await?;
    if callers.is_empty() {
        return Err(says::no_call(game).into());
    }
    work.tx.close_calls(game).await?;
    work.tx.log(game, work.now, &says::answered(cx.person), Some((cx.person, words))).await?;
    work.tell_thread(game, says::answer(cx.person, callers, words));
    Ok(acts::acknowledge(work, cx, game, Happened::default()))
}

async fn queue(work: &mut Work<'_>, cx: &Context<'_>, rules: Option<RuleSet>) -> Handled<Reply> {
    let home = opening::home(work, cx)?;
    let settings =
        opening::settings(work, &Options { rules, ..Options::default() }, &home.server).await?;
    let (server, rules, needed) = (&home.server, settings.rules, settings.seats.len());
    let mut waiting = work.tx.waiting(server, rules).await?;
    let place = waiting.iter().position(|&person| person == cx.person);
    if place.is_none() {
        shares::check_games(work, cx.person, None).await?;
        work.tx.join_waiting(server, rules, cx.person).await?;
        waiting.push(cx.person);
    }
    let Some(first) = waiting.get(..needed) else {
        if let Some(place) = place {
            return Err(says::already_queued(rules, place + 1).into());
        }
        let mut reply = Reply::from(says::queued(cx.person, rules, waiting.len(), needed));
        reply.then.extend(offer_a_seat(work, cx, server, rules).await?);
        return Ok(reply);
    };
    let (list, mut rated) = (work.tx.rating_list(server, rules).await?, Vec::new());
    for &person in first {
        rated.push((person, work.tx.standing(list, person).await?.unwrap_or_default().rating));
    }
    for &person in first {
        work.tx.leave_waiting(server, rules, person).await?;
    }
    let seating = balance(&rated).into_iter().map(Seating::Player).collect();
    let is_taken = opening::live_game_here(work, cx).await?.is_some();
    let thread = if is_taken { None } else { opening::own_thread(cx) };
    opening::open(work, cx, NewGame { home, settings, seating, thread, begun: None }).await
}

/// Offers an empty seat in a recent game to someone who has just joined a waiting list.
async fn offer_a_seat(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    server: &ServerId,
    rules: RuleSet,
) -> StoreResult<Option<Envelope>> {
    for game in work.tx.games_with_offers(server, rules).await? {
        if let Some(stored) = games::load_if_sound(work, game).await?
            && let Some(seat) = seat_to_offer(stored.table(), cx.person, Wish::Any)
        {
            work.tx.note_offer(game, seat, cx.person).await?;
            return Ok(Some(Envelope::new(
                Lane::Person(cx.person),
                says::seat_offer(stored.table(), seat),
            )));
        }
    }
    Ok(None)
}

async fn unqueue(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Reply> {
    let mut servers = work.tx.waits_on(cx.person).await?;
    servers.retain(|server| cx.inbound.place.server().is_none_or(|here| here == server));
    if servers.is_empty() {
        return Err(says::not_queued().into());
    }
    for (server, rules) in servers.iter().flat_map(|server| RuleSet::SEATED.map(|it| (server, it)))
    {
        work.tx.leave_waiting(server, rules, cx.person).await?;
    }
    Ok(says::unqueued().into())
}

async fn rating(work: &mut Work<'_>, cx: &Context<'_>, user: Option<&UserId>) -> Handled<Reply> {
    let server = cx.server(work).await?;
    let person = match user {
        Some(user) => work.tx.find_person(&cx.user(user)?.id).await?,
        None => Some(cx.person),
    };
    let (mut found, mut titles, mut is_stale) = (Vec::new(), Text::default(), false);
    for rules in RuleSet::SEATED {
        let list = work.tx.rating_list(&server, rules).await?;
        is_stale |= list.is_stale;
        if let Some(person) = person {
            found.extend(work.tx.standing(list, person).await?.map(|standing| (rules, standing)));
            let title =
                work.tx.champion(&server, rules, None).await?.filter(|&(who, _)| who == person);
            titles.line(title.map(|(who, id)| holds_title(who, rules, id)));
        }
    }
    let mut rating = says::rating(person, person == Some(cx.person), &found);
    rating.text.paragraph(titles);
    Ok(says::noting_stale(rating, is_stale).into())
}

async fn ratings(work: &mut Work<'_>, cx: &Context<'_>, only: Option<RuleSet>) -> Handled<Reply> {
    let server = cx.server(work).await?;
    let (mut lists, mut is_stale) = (Vec::new(), false);
    for rules in only.map_or(RuleSet::SEATED.to_vec(), |only| vec![only]) {
        let list = work.tx.rating_list(&server, rules).await?;
        is_stale |= list.is_stale;
        lists.push((rules, work.tx.leaders(list, MOST_LEADERS).await?, list.players));
    }
    Ok(says::noting_stale(says::ratings(&lists), is_stale).into())
}

/// Sets a rating. With no rule set named, it sets whichever of Fractional and Classic the sender
/// may set. Any other must be named, or its list would fill with people who never play it.
async fn rank(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    rating: u32,
    only: Option<RuleSet>,
    user: Option<&UserId>,
) -> Handled<Reply> {
    let server = cx.server(work).await?;
    let person = match user {
        Some(user) => work.tx.meet(cx.user(user)?, None).await?,
        None => cx.person,
    };
    let named = only.map_or(vec![RuleSet::Fractional, RuleSet::Classic], |only| vec![only]);
    let mut declarable = Vec::new();
    if person == cx.person && rating <= Rank::DECLARABLE.rating() {
        for &rules in &named {
            let list = work.tx.rating_list(&server, rules).await?;
            if list.is_stale {
                return Err(says::still_rating().into());
            }
            let standing = work.tx.standing(list, person).await?.unwrap_or_default();
            if standing.may_declare() {
                declarable.push(rules);
            }
        }
    }
    let by_moderator = declarable.is_empty();
    if by_moderator && !cx.is_moderator(&server)? {
        return Err(says::rank_needs_moderator().into());
    } else if by_moderator && cx.inbound.place.server().is_none() {
        return Err(says::say_it_in_public().into());
    }
    if by_moderator
        && let Some(own) = tournaments::live(work, &server)
            .await?
            .iter()
            .find(|it| it.is_stake_of(cx.person) && it.goes_by_ranks())
    {
        return Err(says::rank_is_at_stake(own.id).into());
    }
    let set = if by_moderator { named } else { declarable };
    for &rules in &set {
        work.tx
            .add_to_ledger(
                &server,
                rules,
                None,
                Some(&LedgerLine::Set { person, rating, by_moderator }),
            )
            .await?;
    }
    work.hurry.push(Job::Rate);
    Ok(says::rank_set(by_moderator.then_some(cx.person), person, &set, rating).into())
}
