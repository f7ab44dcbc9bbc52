//! Acting on a player's answer to "Did you mean…?" or "Which game?".

use super::acts;
use super::asking::{Asked, ask_about, close_everywhere, open_question, put_question};
use super::context::{Context, Handled};
use super::meaning::Meaning;
use super::reply::{Reply, with_standing_moves};
use crate::service::work::Work;
use crate::service::{Content, games};
use crate::store::StoredGame;
use game::{Action, GameId};
use talk::command::{Command, Request, named_game};
use talk::wording::question;

pub async fn yes(work: &mut Work<'_>, cx: &mut Context<'_>) -> Handled<Reply> {
    if !cx.is_private() {
        return Err(question::answer_in_private().into());
    }
    match open_question(work, cx).await? {
        Some(asked) => take(work, cx, asked).await,
        None if cx.was_held() => Err(question::answered_too_late().into()),
        None => Err(question::nothing_asked().into()),
    }
}

/// Takes a game's name as the answer to "Which game?", even if it looks like a command.
pub async fn by_name(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    meaning: &Meaning,
) -> Handled<Option<Reply>> {
    let is_unclear = match meaning {
        Meaning::Request(
            Request { command: Ok(Command::Act { action: Action::Move(_), .. }), .. },
            _,
        ) => return Ok(None),
        Meaning::Request(request, _) => request.command.is_err(),
        _ => true,
    };
    let (Content::Message(text), true) =
        (&cx.inbound.content, cx.is_private() && !cx.names_a_game())
    else {
        return Ok(None);
    };
    let Some(asked) = open_question(work, cx).await?.filter(|it| it.question.which_game) else {
        return Ok(None);
    };
    let names =
        asked.games.iter().filter_map(|it| Some((it.id(), it.table().settings.name.as_deref()?)));
    cx.named = named_game(text, &Vec::from_iter(names), is_unclear);
    if cx.named.is_some() { take(work, cx, asked).await.map(Some) } else { Ok(None) }
}

/// Plays the move that the player was asked about, once they have said `yes` or named a game.
pub async fn take(work: &mut Work<'_>, cx: &mut Context<'_>, asked: Asked) -> Handled<Reply> {
    let Asked { games, question } = asked;
    let is_asked_in = |game: GameId| games.iter().any(|it| it.id() == game);
    let game = match cx.named {
        _ if !question.is_answered_by(&cx.input(work)) => None,
        Some(game) if is_asked_in(game) => Some(game),
        // The player named a game that the question wasn't about, so ask again for that game.
        Some(_) => {
            let reply = ask_about(work, cx, question.intent).await?;
            return reply.ok_or_else(|| question::nothing_asked().into());
        }
        None if question.which_game => None,
        None => games.first().map(StoredGame::id),
    };
    if game.is_none() {
        return put_question(cx, &cx.games_in_play(work).await?, &[])
            .ok_or_else(|| question::nothing_asked().into());
    }
    // Clear the button's question number, so that the game takes this as a plain move.
    (cx.named, cx.button) = (game, None);
    Box::pin(acts::act(work, cx, &question.intent.action(), &None)).await
}

pub async fn no(work: &mut Work<'_>, cx: &mut Context<'_>) -> Handled<Reply> {
    if !cx.is_private() {
        return Err(question::answer_in_private().into());
    }
    let asked = open_question(work, cx).await?;
    if asked.is_none() && cx.button.is_none() {
        // With no question open, `no` objects to dead-stone marks or a declaration.
        let mut games = games::of_person(work, cx.person, |it| it.is_under_way).await?.sound;
        games.retain(|it| it.table().awaits_objection_from(cx.person));
        if let Some(game) = games.first() {
            cx.named = cx.named.or(Some(game.id()).filter(|_| games.len() == 1));
            return Box::pin(acts::act(work, cx, &Action::Disagree, &None)).await;
        }
    }
    if asked.is_some_and(|it| cx.button.is_none_or(|button| button == it.question.number())) {
        close_everywhere(work, cx).await?;
    }
    Ok(with_standing_moves(work, cx.person, None, question::dismissed()).await?.into())
}
