//! Commands that change a game.

use super::context::{Among, Context, Handled, Stop, refused};
use super::holding::hold_or_refuse;
use super::reply::Reply;
use super::{asking, budget, shares, touches, tournaments};
use crate::service::Place;
use crate::service::games::{self, Happened};
use crate::service::jobs::agenda::Job;
use crate::service::work::Work;
use crate::store::{Listed, SeenMove, StoredGame};
use game::{Action, GameId, Hold, Input, Intent, Order, Refusal, Room, Stage, Table};
use talk::command::{MoveForm, Problem, without_moves};
use talk::wording::form::{self, move_button, out_of_date};
use talk::wording::{self, Kind, Lane, Message, Text, refusal, service, trouble};

pub async fn act(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    action: &Action,
    reason: &Option<String>,
) -> Handled<Reply> {
    let is_secret = matches!(action, Action::Move(_) | Action::Withdraw);
    if is_secret
        && !cx.is_private()
        && game_in_public(work, cx)
            .await?
            .is_none_or(|it| it.table().settings.rules.has_secret_moves())
    {
        return Err(Stop::Refused(public_move(work, cx, None).await?));
    }
    let intent = if cx.is_private() { intent_of(action) } else { None };
    if let Some(intent) = intent
        && !cx.names_a_game()
        && work.tx.live_games_of(cx.person).await?.iter().filter(|it| it.is_under_way).count() > 1
        && let Some(reply) = asking::ask_about(work, cx, intent).await?
    {
        return Ok(reply);
    }
    let needs_play = is_secret
        || matches!(
            action,
            Action::Sub(_)
                | Action::Vote(_)
                | Action::Propose(_)
                | Action::Agree
                | Action::Disagree
        );
    let mut stored = cx.game(work, if needs_play { Among::UnderWay } else { Among::Live }).await?;
    let meant =
        stored.table().answer_to_open_vote(action, cx.person).filter(|_| cx.button.is_none());
    let action = meant.as_ref().unwrap_or(action);
    let (table, input) = (stored.table(), input(work, cx, &stored, action)?);
    let input = touches::check(cx, table, action, input)?;
    let (game, round) = (table.id, table.round_number());
    if let Some(shown) = cx.inbound.form().and_then(|form| form.round)
        && table.round().is_some()
        && shown != round
    {
        return Err(out_of_date(table, shown).into());
    }
    let only_lacks_thread = table.awaits_thread() && table.clock.held_until(Hold::Pause).is_none();
    if *action == Action::Order(Order::Resume) && input.moderator && only_lacks_thread {
        work.hurry.extend([Job::Deliver(Lane::Room(game, Room::Main)), Job::Game(game)]);
        return Ok(trouble::trying_thread(game).into());
    }
    if let Some(order) = table.order_behind(action)
        && (input.moderator || *action == Action::Agree)
    {
        if *order == Order::Undo {
            check_thread_is_free(work, game).await?;
        }
        if matches!(order, Order::Undo | Order::Declare(_)) && table.ending().is_some() {
            tournaments::check_result_may_change(work, &stored).await?;
        }
    }
    shares::check_action(work, cx, table, action).await?;
    let capacity = budget::check_action(work, cx, &stored, action).await?;

    let past =
        if stored.game.needs_past(action) { Some(cx.past(work, table).await?) } else { None };
    let reason = match reason {
        Some(words) if work.tx.has_real_game(cx.person).await? => {
            Some(fit_to_show(work, cx, table, &cx.spoken(words)).await?)
        }
        _ => reason.as_deref().map(|words| cx.spoken(words)),
    };
    let was_asked_in_several = stored.game.question_for(cx.person).is_some_and(|it| it.which_game);
    let mut reply =
        match games::act(work, &mut stored, (action, reason.as_deref()), &input, past).await? {
            Ok(happened) if cx.practice.is_some() => Reply::private(happened.answers),
            Ok(mut happened) => {
                budget::mention(capacity, &mut happened);
                acknowledge(work, cx, game, happened)
            }
            Err(why) => {
                let has_move = stored.game.standing_move(cx.person).is_some();
                if let Some(intent) = meant_instead(action, &why)
                    && cx.is_private()
                    && cx.practice.is_none()
                    && (has_move || intent != Intent::Withdraw)
                    && let Some(reply) = asking::ask_about(work, cx, intent).await?
                {
                    return Ok(reply);
                }
                return hold_or_refuse(work, cx, &stored, action, &why).await;
            }
        };
    touches::confirm(work, cx, stored.table(), action)?;
    if is_secret && was_asked_in_several {
        asking::close_everywhere(work, cx).await?;
    }
    if matches!(action, Action::Move(_) | Action::Withdraw | Action::Sub(_)) {
        reply.taken_as =
            Some(SeenMove { person: cx.person, game, round, public: !cx.is_private() });
    }
    Ok(reply)
}

/// Removes anything that could be one of the sender's secret moves from text that was sent in
/// private, so that the text can be shown to others.
pub async fn fit_to_show(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    table: &Table,
    words: &str,
) -> Handled<String> {
    if cx.inbound.place.server().is_some() && cx.inbound.ticket.is_none() {
        return Ok(words.to_owned());
    }
    let own = games::of_person(work, cx.person, Listed::is_playing).await?.sound;
    let tables =
        own.iter().map(StoredGame::table).filter(|it| it.settings.rules.has_secret_moves());
    let boards = Vec::from_iter(tables.chain([table]).map(|it| &it.position));
    Ok(without_moves(words, &boards))
}

fn intent_of(action: &Action) -> Option<Intent> {
    match action {
        Action::Move(sent) => Some(Intent::Move(sent.play)),
        Action::Withdraw => Some(Intent::Withdraw),
        _ => None,
    }
}

/// The move or withdrawal to ask the player about, instead of refusing their action.
fn meant_instead(action: &Action, why: &Refusal) -> Option<Intent> {
    match (action, why) {
        (_, Refusal::NotExact) => intent_of(action),
        (Action::Order(Order::Undo), Refusal::NotAModerator)
        | (Action::Cancel, Refusal::NotNow(Stage::Playing)) => Some(Intent::Withdraw),
        _ => None,
    }
}

fn input(
    work: &Work<'_>,
    cx: &Context<'_>,
    stored: &StoredGame,
    action: &Action,
) -> Handled<Input> {
    let (table, mut input) = (stored.table(), cx.input(work));
    let needs_role = match action {
        Action::Order(_) => true,
        Action::Cancel | Action::Start => cx.person != table.opener,
        Action::Fill => cx.person != table.opener || table.people().is_empty(),
        Action::Mark(_) | Action::SuggestDead => {
            table.awaits_referee() && table.team_of(cx.person).is_none()
        }
        _ => false,
    };
    input.moderator = needs_role && cx.is_moderator(&stored.home.server)?;
    if let Action::Sub(_) = action {
        // The other team must be able to see a substitute's move when it is posted.
        input.public = cx.here.is_some_and(|(game, _)| game == table.id);
    } else if *action == Action::SuggestDead {
        input.public &= cx.inbound.place.server().is_some();
    }
    Ok(input)
}

/// Builds the reply to an accepted action. Someone who acted outside the game's main thread may not
/// see the announcement there, so they get a reply of their own.
pub fn acknowledge(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    game: GameId,
    happened: Happened,
) -> Reply {
    let Happened { answers, remark, letters } = happened;
    if remark.is_some() || !answers.is_empty() {
        let mut reply = remark.map_or_else(|| Reply::private(answers), Reply::from);
        reply.then = letters;
        return reply;
    }
    let in_thread = cx.here == Some((game, Room::Main));
    let mut posts = letters.iter().filter_map(|letter| letter.public_post());
    let locked = posts.find(|post| post.kind == Kind::Accepted).cloned();
    work.letters.extend(letters);
    match locked {
        Some(locked) if !in_thread => locked.into(),
        _ if in_thread && cx.inbound.ticket.is_none() => Reply::none(),
        _ => service::announced(game).into(),
    }
}

/// A finished game can be reopened only if no newer game is being played in its thread.
async fn check_thread_is_free(work: &mut Work<'_>, game: GameId) -> Handled<()> {
    if let Some(channel) = work.tx.room(game, Room::Main).await?.and_then(|room| room.channel)
        && let Some((newer, _)) = work.tx.game_in(&channel).await?
        && newer != game
        && work.tx.is_live(newer).await?
    {
        return Err(service::thread_has_newer_game(game, newer).into());
    }
    Ok(())
}

async fn game_in_public(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Option<StoredGame>> {
    let is_meant = cx.inbound.place.server().is_some() && (cx.named.is_some() || cx.here.is_some());
    if is_meant { cx.game(work, Among::UnderWay).await.map(Some) } else { Ok(None) }
}

/// The refusal for a move, or something like one, that was sent where others can read it.
pub async fn public_move(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    problem: Option<&Problem>,
) -> Handled<Message> {
    let has_forms = work.arbiter.platform.has_forms();
    let offer_form = |mut why: Text, form: MoveForm| {
        why.add(has_forms.then(form::or_press_move));
        refused(why).with_buttons([move_button(form)])
    };
    if let Place::Group { .. } = cx.inbound.place {
        return Ok(refused(service::move_in_group()));
    }
    let Some(stored) = game_in_public(work, cx).await? else {
        return Ok(offer_form(service::move_in_public(), MoveForm::default()));
    };
    let (table, takes_turns) = (stored.table(), stored.table().settings.rules.takes_turns());
    let why = match problem {
        _ if table.settings.rules.has_secret_moves() => refusal::move_in_public(table, cx.person),
        Some(problem) => wording::problem::explain(problem, true),
        None => service::not_a_command(),
    };
    Ok(offer_form(why, MoveForm { game: Some(table.id), round: None, takes_turns }))
}
