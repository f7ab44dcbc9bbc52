//! A command's reply, and how it is addressed.

use super::context::Context;
use super::touches;
use crate::service::delivery::joining;
use crate::service::games;
use crate::service::work::Work;
use crate::store::{SeenMove, StoreResult};
use game::{GameId, PersonId};
use talk::command::MoveForm;
use talk::wording::form::move_button;
use talk::wording::question::{self, OwnGame};
use talk::wording::{Envelope, Lane, Message, Private, live, service};

/// What a command gives back to its author.
#[must_use]
pub struct Reply {
    answer: Answer,
    /// Letters that go after the answer.
    pub then: Vec<Envelope>,
    pub taken_as: Option<SeenMove>,
}

enum Answer {
    /// Goes to the place that the command came from.
    Here(Message),
    /// Already addressed. If empty, nothing is sent, except that a slash command or a button is
    /// still acknowledged.
    Addressed(Vec<Envelope>),
    /// The message is held, and is answered when it is judged.
    Later,
}

impl From<Message> for Reply {
    fn from(message: Message) -> Reply {
        Reply::with(Answer::Here(message))
    }
}

impl From<Private> for Reply {
    fn from(answer: Private) -> Reply {
        Reply::private(vec![answer])
    }
}

impl Reply {
    fn with(answer: Answer) -> Reply {
        Reply { answer, then: Vec::new(), taken_as: None }
    }

    pub fn none() -> Reply {
        Reply::private(Vec::new())
    }

    pub fn later() -> Reply {
        Reply::with(Answer::Later)
    }

    pub fn private(answers: Vec<Private>) -> Reply {
        Reply::with(Answer::Addressed(answers.into_iter().map(Envelope::from).collect()))
    }

    pub fn to(lane: Lane, message: Message) -> Reply {
        Reply::with(Answer::Addressed(vec![Envelope::new(lane, message)]))
    }

    /// In private, a refusal also says which move still stands. Refusing a form offers a retry.
    pub async fn refusal(
        work: &mut Work<'_>,
        cx: &Context<'_>,
        why: Message,
    ) -> StoreResult<Reply> {
        let again = cx.inbound.form().map(|form| move_button(MoveForm { round: None, ..form }));
        let mut refusal = why.with_buttons(again);
        if cx.was_held() && cx.inbound.touch().is_some() {
            let why = std::mem::replace(&mut refusal.text, live::shown::not_taken_after_all());
            refusal.text.add(why);
        }
        if !cx.is_private() || cx.practice.is_some() {
            return Ok(refusal.into());
        }
        Ok(with_standing_moves(work, cx.person, cx.named, refusal).await?.into())
    }

    pub fn send(self, work: &mut Work<'_>, cx: &mut Context<'_>) {
        let (ticket, is_held) = (cx.inbound.ticket.as_ref(), matches!(self.answer, Answer::Later));
        let mut answers = match self.answer {
            Answer::Here(message) => {
                let mut answer = Envelope::new(cx.lane(), message);
                if joining::applies(work.arbiter, answer.lane()) {
                    answer.note_asker(cx.person);
                }
                vec![answer]
            }
            Answer::Addressed(none) if none.is_empty() && ticket.is_some() => {
                vec![Envelope::new(cx.lane(), service::done())]
            }
            Answer::Addressed(answers) => answers,
            Answer::Later => Vec::new(),
        };
        if let (Some(first), Some(ticket)) = (answers.first_mut(), ticket) {
            first.answer(&cx.inbound.id, &ticket.0);
        }
        if cx.inbound.touch().is_some() {
            answers = touches::answer(work, cx, answers, is_held);
        }
        work.letters.extend(answers.into_iter().chain(self.then));
    }
}

/// Adds a person's standing moves to a message: for `game` if they play in it, or else for all
/// their games.
pub async fn with_standing_moves(
    work: &mut Work<'_>,
    person: PersonId,
    game: Option<GameId>,
    message: Message,
) -> StoreResult<Private> {
    let mut listed = work.tx.live_games_of(person).await?;
    listed.retain(|it| it.is_playing());
    if listed.iter().any(|it| Some(it.id) == game) {
        listed.retain(|it| Some(it.id) == game);
    }
    let listed = listed.iter().rev().map(|it| it.id).collect();
    let games = games::load_all(work, listed).await?.sound;
    let games: Vec<_> = games.iter().map(|it| OwnGame::of(&it.game, person)).collect();
    Ok(question::with_standing(person, message, &games))
}
