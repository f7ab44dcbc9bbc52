//! Asking a player what they meant. Nobody has more than one question open.

use super::context::{Among, Context, Handled};
use super::holding::hold_or_refuse;
use super::reply::Reply;
use crate::service::games;
use crate::service::work::Work;
use crate::store::StoredGame;
use game::{Action, Game, GameId, Intent, OpenQuestion};
use talk::command::{Doubt, Likely, Problem};
use talk::wording::look::MOST_LINES;
use talk::wording::question::{self, OwnGame};
use talk::wording::{problem, refusal, service};

/// Asks the player to confirm what `likely` reads into the message, in each game that the message
/// could be for. Returns `None` if it reads as a move in none of them.
pub async fn ask(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    likely: impl Fn(&Game) -> Likely,
) -> Handled<Option<Reply>> {
    let (mut own, input) = (cx.games_in_play(work).await?, cx.input(work));
    let has_others = own.len() > 1;
    if cx.names_a_game() || !has_others {
        let meant = cx.game(work, Among::UnderWay).await?;
        own.retain(|it| it.id() != meant.id());
        own.insert(0, meant);
    }
    let considered = if cx.names_a_game() { 1 } else { own.len() };
    let readings: Vec<Likely> = own.iter().take(considered).map(|it| likely(&it.game)).collect();
    let mut fitting = Vec::new();
    for (stored, reading) in own.iter().zip(&readings) {
        if let Likely::Intent(intent) = *reading {
            let has_nothing =
                intent == Intent::Withdraw && stored.game.standing_move(cx.person).is_none();
            match stored.game.could_take(intent, &input) {
                Err(why) if considered == 1 => {
                    return hold_or_refuse(work, cx, stored, &intent.action(), &why)
                        .await
                        .map(Some);
                }
                Ok(()) if !has_nothing => fitting.push((stored.id(), intent)),
                _ => {}
            }
        }
    }
    let Some(&(_, intent)) = fitting.first() else { return nothing_fits(&own, &readings) };
    fitting.retain(|&(_, other)| other == intent);
    fitting.truncate(MOST_LINES);

    let ask = Action::Ask { intent, which_game: fitting.len() > 1 };
    let mut dropped = Vec::new();
    for stored in &mut own {
        if fitting.contains(&(stored.id(), intent)) {
            carry_out(work, cx, stored, &ask).await?;
        } else if let Some(old) = stored.game.question_for(cx.person) {
            if old.intent != intent {
                dropped.push(stored.id());
            }
            carry_out(work, cx, stored, &Action::CloseQuestion).await?;
        }
    }
    Ok(put_question(cx, &own, &dropped))
}

fn nothing_fits(own: &[StoredGame], readings: &[Likely]) -> Handled<Option<Reply>> {
    let refuse = |doubt: Doubt| Err(problem::explain(&Problem::Move(doubt), false).into());
    match readings.iter().find(|it| !matches!(it, Likely::Standing | Likely::Nothing)) {
        Some(Likely::Several) => refuse(Doubt::Several),
        Some(Likely::BadPoint(error)) => refuse(Doubt::Point(*error)),
        Some(Likely::Intent(Intent::Move(_))) => {
            Err(service::which_game(&own.iter().map(StoredGame::id).collect::<Vec<_>>()).into())
        }
        _ => Ok(None),
    }
}

/// Asks about a move that was understood, but needs confirming or could be for several games.
pub async fn ask_about(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    intent: Intent,
) -> Handled<Option<Reply>> {
    ask(work, cx, |_| Likely::Intent(intent)).await
}

/// Words the player's open question as a reply. `games` are all the games that they play in.
pub fn put_question(cx: &Context<'_>, games: &[StoredGame], dropped: &[GameId]) -> Option<Reply> {
    let games: Vec<_> = games.iter().map(|it| OwnGame::of(&it.game, cx.person)).collect();
    question::ask(cx.person, &games, dropped).map(Reply::from)
}

async fn carry_out(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    stored: &mut StoredGame,
    action: &Action,
) -> Handled<()> {
    let acted = games::act(work, stored, (action, None), &cx.input(work), None).await?;
    acted
        .map_err(|why| refusal::explain(stored.table(), &why, Some(action), cx.person))?
        .send(work);
    Ok(())
}

/// A player's open question, and the games in which it was asked.
pub struct Asked {
    pub games: Vec<StoredGame>,
    pub question: OpenQuestion,
}

pub async fn open_question(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Option<Asked>> {
    let mut games = cx.games_in_play(work).await?;
    games.retain(|it| it.game.question_for(cx.person).is_some());
    let question =
        games.iter().filter_map(|it| it.game.question_for(cx.person)).max_by_key(|it| it.sent);
    Ok(question.map(|question| Asked { games, question }))
}

pub async fn close_everywhere(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<()> {
    for mut stored in open_question(work, cx).await?.into_iter().flat_map(|asked| asked.games) {
        carry_out(work, cx, &mut stored, &Action::CloseQuestion).await?;
    }
    Ok(())
}

/// Closes an open "Which game?" before another is asked. Otherwise a bare number in answer to the
/// new question would play the old question's move.
pub async fn drop_which_game(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<()> {
    match open_question(work, cx).await? {
        Some(asked) if asked.question.which_game => close_everywhere(work, cx).await,
        _ => Ok(()),
    }
}
