//! Commands that only look.

use super::context::{Among, Context, Handled, Stop};
use super::reply::Reply;
use crate::command::Look;
use crate::game::{Options, Settings, Table, check_turn};
use crate::record::ReplayedRound;
use crate::rules::{Move, Seat};
use crate::service::work::Work;
use crate::service::{Place, games};
use crate::wording::look::{self, MOST_LINES};
use crate::wording::{Message, position, refusal, rules, service};

pub async fn look(work: &mut Work<'_>, cx: &mut Context<'_>, question: &Look) -> Handled<Reply> {
    let overseers = work.arbiter.profile().overseers;
    let stored = match cx.game(work, Among::Live).await {
        // Outside any one game, they get the rules that a new one would have.
        Err(Stop::Refused(_)) if *question == Look::Rules && cx.named.is_none() => {
            let defaults = work.arbiter.defaults.on(cx.server_here().ok().as_ref());
            let settings = Settings::new(&Options::default(), defaults)
                .map_err(|it| service::bad_settings(&it))?;
            return Ok(rules::rules(None, &settings, overseers).into());
        }
        found => found?,
    };
    let table = stored.table();
    let answer = match *question {
        Look::Status => look::status(table, stored.game.progress().as_deref(), work.now),
        Look::Board { round, lens, as_text } => {
            let round = round.unwrap_or(table.rounds_played);
            if round > table.rounds_played {
                return Err(position::no_such_round(table).into());
            }
            let (position, round) = work.tx.round(table.id, round).await?;
            position::board(table, position, round.as_ref(), lens, as_text)?
        }
        Look::Score => position::score(table),
        Look::Try(ref rounds) => try_out(work, cx, table, rounds.clone()).await?,
        Look::Log => look::log(
            table.id,
            &work.tx.log_before(table.id, i64::MAX, MOST_LINES as u32 + 1).await?,
        ),
        Look::Export => look::record(table, false),
        Look::Rules => rules::rules(Some(table.id), &table.settings, overseers),
    };
    if !answer.enclosures.is_empty() && !cx.may_have_picture() {
        return Err(service::too_many_pictures().into());
    }
    Ok(answer.into())
}

/// It works from the table and the history, so it can't read or set a pending move.
async fn try_out(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    table: &Table,
    mut rounds: Vec<Vec<(Seat, Move)>>,
) -> Handled<Message> {
    if let Place::Group { .. } = cx.inbound.place {
        // Its picture would be uploaded, and an upload's address can be guessed.
        return Err(service::move_in_group().into());
    }
    let (mut history, mut tried) = (cx.past(work, table).await?.history, Vec::new());
    let takes_turns = table.settings.takes_turns();
    if takes_turns {
        rounds = rounds.into_iter().flatten().map(|turn| vec![turn]).collect();
    }
    for moves in rounds {
        if let Some(&(seat, _)) = moves.iter().find(|&&(seat, _)| table.holder(seat).is_err()) {
            return Err(position::cannot_try(table, seat, None).into());
        }
        if takes_turns && let [(seat, play)] = moves[..] {
            check_turn(&table.settings, &history, seat, play)
                .map_err(|why| refusal::explain(table, &why, None, cx.person))?;
        }
        let mut position = history.present().clone();
        let outcome = position
            .resolve(&moves)
            .map_err(|(seat, why)| position::cannot_try(table, seat, Some(why)))?;
        tried.push(ReplayedRound { moves, outcome, repeat: history.repeat_of(&position) });
        history.push(position);
    }
    Ok(position::tried(table, &tried, history.present().clone()))
}

pub async fn games(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Reply> {
    let server = cx.inbound.place.server();
    let (listed, total) = match server {
        Some(server) => (
            work.tx.live_games(server, MOST_LINES as u32).await?,
            work.tx.count_live_games(server).await?,
        ),
        None => {
            let theirs = work.tx.live_games_of(cx.person).await?;
            (theirs.iter().take(MOST_LINES).map(|game| game.id).collect(), theirs.len())
        }
    };
    let (mut loaded, mut damaged) = (Vec::new(), Vec::new());
    for game in listed {
        match games::load_if_sound(work, game).await? {
            Some(stored) => loaded.push(stored),
            None => damaged.push(game),
        }
    }
    let tables: Vec<&Table> = loaded.iter().map(|stored| stored.table()).collect();
    Ok(look::games(&tables, &damaged, total, server.is_some()).into())
}
