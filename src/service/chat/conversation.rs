//! A message that is no command, and not plainly a move: it gets a question or an answer.

use super::context::{Context, Handled, Stop};
use super::reply::{Reply, with_standing_moves};
use super::{answers, asking, club, looks, practice};
use crate::service::work::Work;
use game::Game;
use rules::Move;
use talk::command::{Club, CommandKind, HelpOn, Impression, Lens, Likely, Look, Mover, Topic};
use talk::wording::question::{self, OwnGame};
use talk::wording::{self, Kind, Message, own_games, small_talk};

/// Returns `None` if the message can't be understood.
pub async fn reply(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    impression: &Impression,
) -> Handled<Option<Reply>> {
    if let (None, Some(game)) = (cx.named, impression.game) {
        cx.named = Some(game);
        cx.practice = practice::meant(work, cx).await?;
    }
    let has_other_game = cx.is_private() && cx.practice.is_none();
    if impression.names_practice
        && impression.may_be_a_move()
        && has_other_game
        && work.tx.practice_of(cx.person).await?.is_some_and(|game| game.is_live)
    {
        return Err(wording::practice::needs_the_prefix().into());
    }
    let topic = match cx.is_private() {
        true => match take_or_ask(work, cx, impression).await? {
            Some(reply) => return Ok(Some(reply)),
            None => topic_in_private(work, cx, impression).await?,
        },
        false => topic_in_public(impression),
    };
    let Some(topic) = topic else { return Ok(None) };
    // A question gets an answer, even if that is only why there is nothing to show.
    let as_answer = |why: Message| Message { kind: Kind::Info, ..why };
    match answer(work, cx, topic).await {
        Err(Stop::Refused(why)) => Err(Stop::Refused(as_answer(why))),
        Err(Stop::WhichGame(why)) => Err(Stop::WhichGame(as_answer(why))),
        reply => reply.map(Some),
    }
}

/// Treats the message as an answer to the open question, or else as a possible move.
async fn take_or_ask(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    impression: &Impression,
) -> Handled<Option<Reply>> {
    let asked = asking::open_question(work, cx).await?;
    let is_asked = asked.is_some();
    if let (Some(asked), Some(game)) = (asked, impression.number) {
        if asked.question.which_game {
            cx.named = Some(game);
            return answers::take(work, cx, asked).await.map(Some);
        } else if cx.named.is_some() {
            return asking::ask_about(work, cx, asked.question.intent).await;
        }
    }
    let has_a_game = cx.names_a_game() || work.tx.has_real_game(cx.person).await?;
    let is_move = impression.may_be_a_move() && !(is_asked && impression.is_vague);
    if is_move && (has_a_game || impression.topic.is_none()) {
        let person = cx.person;
        let likely = |game: &Game| impression.in_game(game.table(), game.standing_move(person));
        if let Some(reply) = asking::ask(work, cx, likely).await? {
            return Ok(Some(reply));
        }
    }
    if is_asked && impression.declines { answers::no(work, cx).await.map(Some) } else { Ok(None) }
}

async fn topic_in_private(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    impression: &Impression,
) -> Handled<Option<Topic>> {
    Ok(match impression.topic {
        _ if impression.number.is_some() && cx.named.is_some() => Some(Topic::Status),
        topic if !impression.may_be_a_move() => topic,
        Some(topic) if topic.is_question() && topic != Topic::Other => Some(topic),
        _ => speaks_of_own_move(work, cx, impression).await?.then_some(Topic::MyMove),
    })
}

/// In public, answers only what anyone may be told, and never repeats a move.
fn topic_in_public(impression: &Impression) -> Option<Topic> {
    match impression.topic? {
        _ if impression.may_be_a_move() => None,
        Topic::Deadline | Topic::MyMove | Topic::MySeat | Topic::Next => Some(Topic::Status),
        Topic::Greeting => Some(Topic::Commands),
        Topic::Other | Topic::Nod | Topic::Try(_) | Topic::Board(Some(_)) => None,
        topic => Some(topic),
    }
}

async fn speaks_of_own_move(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    impression: &Impression,
) -> Handled<bool> {
    let games = cx.games_in_play(work).await?;
    let mut readings =
        games.iter().map(|it| impression.in_game(it.table(), it.game.standing_move(cx.person)));
    Ok(readings.any(|it| !matches!(it, Likely::Nothing)))
}

async fn answer(work: &mut Work<'_>, cx: &mut Context<'_>, topic: Topic) -> Handled<Reply> {
    let board = |lens: Lens| Look::Board { round: None, lens, as_text: false };
    let look = match topic {
        Topic::Status => Look::Status,
        Topic::Board(None) => board(Lens::Whole),
        // The player may have meant to play there, so remind them of their standing moves.
        Topic::Board(Some(point)) => {
            let shown = looks::answer(work, cx, &board(Lens::Point(point))).await?;
            return Ok(with_standing_moves(work, cx.person, cx.named, shown).await?.into());
        }
        Topic::Zoom(Some(point), _) => board(Lens::Zoom(point)),
        Topic::Zoom(None, sides) => board(Lens::Area(sides)),
        Topic::Atari => board(Lens::Atari),
        Topic::Score => Look::Score,
        Topic::Why(point) => Look::Why { round: None, point },
        Topic::Log => Look::Log,
        Topic::Page => Look::Page,
        Topic::Record => Look::Export,
        Topic::Rules => Look::Rules,
        Topic::Try(point) => Look::Try(vec![vec![(Mover::Unnamed, Move::Play(point))]]),
        Topic::Tie => return looks::help(work, cx, HelpOn::Command(CommandKind::Tie)).await,
        Topic::Tournaments => {
            return looks::help(work, cx, HelpOn::Command(CommandKind::Tournament)).await;
        }
        Topic::Games | Topic::Next => return looks::games(work, cx).await,
        Topic::Rating => return club::carry_out(work, cx, &Club::Rating(None)).await,
        Topic::Commands => return looks::help(work, cx, HelpOn::Now).await,
        Topic::Help(subject) => return looks::help(work, cx, HelpOn::Subject(subject)).await,
        Topic::Deadline | Topic::MyMove | Topic::MySeat => {
            return about_own_games(work, cx, topic).await;
        }
        Topic::Other | Topic::Greeting | Topic::Thanks | Topic::Goodbye | Topic::Nod => {
            return talk(work, cx, topic).await;
        }
    };
    looks::look(work, cx, &look).await
}

async fn about_own_games(work: &mut Work<'_>, cx: &Context<'_>, topic: Topic) -> Handled<Reply> {
    let mut games = cx.own_games(work, |_| true).await?.sound;
    games.retain(|it| cx.named.is_none_or(|named| named == it.id()));
    let games: Vec<_> = games.iter().map(|it| OwnGame::of(&it.game, cx.person)).collect();
    Ok(match topic {
        _ if games.is_empty() => return looks::games(work, cx).await,
        Topic::MySeat => own_games::my_seat(cx.person, &games).into(),
        _ => own_games::my_round(cx.person, &games).into(),
    })
}

async fn talk(work: &mut Work<'_>, cx: &Context<'_>, topic: Topic) -> Handled<Reply> {
    if !cx.is_private() {
        return Ok(small_talk::reply(topic, false).into());
    }
    let games = cx.own_games(work, |game| game.is_under_way).await?.sound;
    let games: Vec<_> = games.iter().map(|it| OwnGame::of(&it.game, cx.person)).collect();
    let message = small_talk::reply(topic, !games.is_empty());
    Ok(match topic {
        Topic::Greeting | Topic::Other => {
            question::with_standing(cx.person, message, &games).into()
        }
        _ => question::with_loose_ends(cx.person, message, &games).into(),
    })
}
