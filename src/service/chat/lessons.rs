//! Leading someone through the lessons.

use super::context::{Context, Handled};
use super::meaning::Meaning;
use super::practice::{check_requests, in_private};
use super::reply::Reply;
use crate::service::work::Work;
use crate::service::{Content, Inbound, Place};
use game::lessons::Lesson;
use game::{Action, Order};
use rules::Move;
use talk::command::{Command, Learn, Look, Problem, Request, Topic};
use talk::wording::lessons::{self, Learner};

pub async fn learn(work: &mut Work<'_>, cx: &Context<'_>, learn: Learn) -> Handled<Reply> {
    check_requests(work)?;
    let has_real_game = work.tx.has_real_game(cx.person).await?;
    let (learner, mut said) = (Learner { person: cx.person, has_real_game }, Vec::new());
    let reached = match learn {
        Learn::Open(_) | Learn::Stop => None,
        _ => work.tx.lesson_of(cx.person).await?.map(|it| it.lesson),
    };
    let next = match (learn, reached) {
        (Learn::Stop, _) => {
            work.tx.put_lesson_aside(cx.person).await?;
            return Ok(lessons::stopped().into());
        }
        (Learn::Open(lesson), _) | (Learn::Resume, Some(lesson)) => Some(lesson),
        (Learn::Resume, None) => Some(Lesson::TwoColours),
        (Learn::Skip | Learn::Answer(_) | Learn::Remind, None) => {
            return Err(lessons::none_open().into());
        }
        (Learn::Skip, Some(lesson)) => lesson.next(),
        (Learn::Remind, Some(lesson)) => return Ok(lessons::reminder(lesson).into()),
        (Learn::Answer(_), _) if !cx.is_private() => {
            return Err(lessons::answer_in_private().into());
        }
        (Learn::Answer(play), Some(lesson)) => {
            let attempt = lesson.attempt(play).map_err(|why| lessons::illegal(why, learner))?;
            said.push(lessons::verdict(lesson, &attempt, learner));
            if !attempt.is_right {
                work.tx.open_lesson(cx.person, lesson).await?;
                return Ok(Reply::private(said));
            }
            lesson.next()
        }
    };
    match next {
        Some(lesson) => work.tx.open_lesson(cx.person, lesson).await?,
        None => work.tx.end_lessons(cx.person).await?,
    }
    said.push(next.map_or_else(|| lessons::finished(learner), |it| lessons::pose(it, learner)));
    Ok(in_private(cx, said))
}

/// What a message with no prefix would mean in a lesson.
pub fn as_lesson_command(inbound: &Inbound, meaning: &Meaning) -> Option<Learn> {
    if let Content::Message(text) = &inbound.content
        && let Some(learn) = Learn::named(text)
    {
        return Some(learn);
    }
    match meaning {
        Meaning::Request(Request { command, .. }, _) => match command {
            Ok(Command::Act { action: Action::Move(sent), .. }) => Some(Learn::Answer(sent.play)),
            Ok(Command::Look(Look::Board { .. } | Look::Status)) => Some(Learn::Resume),
            Ok(Command::Look(Look::Score | Look::Try(_) | Look::Why { .. }))
            | Ok(Command::Act { action: Action::Withdraw | Action::Order(Order::Undo), .. })
            | Err(Problem::Move(_)) => Some(Learn::Remind),
            _ => None,
        },
        // "Is it C3?" is an answer.
        Meaning::Unclear(_, impression) => match (impression.only_move(), impression.topic) {
            (Some(play), _) => Some(Learn::Answer(play)),
            (_, Some(Topic::Board(Some(point)))) => Some(Learn::Answer(Move::Play(point))),
            (_, Some(Topic::Help(_) | Topic::Rules | Topic::Commands | Topic::Thanks)) => None,
            _ => Some(Learn::Remind),
        },
        _ => None,
    }
}

/// Returns `None` unless a message with no prefix is meant for a lesson. It never is if the sender
/// has a seat in a real game.
pub async fn learn_if_open(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    meant: Learn,
) -> Handled<Option<Reply>> {
    let is_open = matches!(cx.inbound.place, Place::Private { .. })
        && cx.named.is_none()
        && !cx.was_held()
        && !work.tx.has_real_game(cx.person).await?
        && work.tx.lesson_of(cx.person).await?.is_some_and(|it| it.is_open);
    if is_open { learn(work, cx, meant).await.map(Some) } else { Ok(None) }
}
