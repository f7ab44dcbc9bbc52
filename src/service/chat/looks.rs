//! Commands that show something and change no game.

use super::context::{Among, Context, Handled, Stop};
use super::reply::Reply;
use super::signing;
use crate::service::work::Work;
use crate::service::{Place, games};
use crate::store::StoredGame;
use game::record::ReplayedRound;
use game::{Options, PersonId, Settings, Table};
use rules::{IllegalMove, Move, Point, Seat};
use talk::command::{HelpOn, Look, MOST_ROUNDS, Mover, Subject};
use talk::wording::look::{self, MOST_LINES};
use talk::wording::question::OwnGame;
use talk::wording::{
    self, Kind, Message, help, one_round, own_games, page, position, refusal, service, subjects,
    why,
};

pub async fn look(work: &mut Work<'_>, cx: &mut Context<'_>, question: &Look) -> Handled<Reply> {
    if *question == Look::Status && cx.is_private() {
        let game = match cx.game(work, Among::Live).await {
            Err(Stop::WhichGame(_)) => return games(work, cx).await,
            found => found?.game,
        };
        let (own, moved) = (OwnGame::of(&game, cx.person), game.progress());
        let (table, mut last) = (game.table(), None);
        if table.is_crowd() {
            last = work.tx.round(table, table.rounds_played).await?.1;
        }
        return Ok(own_games::status(own, moved.as_deref(), last.as_ref(), work.now).into());
    }
    if let (Look::Page, Some(url)) = (question, &work.arbiter.config.public_url) {
        return signing::page(work, cx, url).await;
    }
    Ok(answer(work, cx, question).await?.into())
}

/// The answer to a question, from public facts alone.
pub async fn answer(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    question: &Look,
) -> Handled<Message> {
    let overseers = work.arbiter.profile().overseers;
    let stored = match cx.game(work, Among::Live).await {
        // Outside any one game, explain the rules that a new game would have.
        Err(Stop::Refused(_) | Stop::WhichGame(_))
            if *question == Look::Rules && cx.named.is_none() =>
        {
            return Ok(wording::rules::explain(None, &usual_settings(work, cx)?, overseers));
        }
        found => found?,
    };
    let table = stored.table();
    let answer = match *question {
        Look::Status => look::status(table, stored.game.progress().as_deref(), work.now),
        Look::Board { round, lens, as_text } => {
            let round = round.unwrap_or(table.rounds_played);
            check_round(table, round)?;
            let (position, round) = work.tx.round(table, round).await?;
            position::board(table, position, round.as_ref(), lens, as_text)?
        }
        Look::Score => position::score(table),
        Look::Try(ref rounds) => {
            let rounds = seated(work, cx, table, rounds).await?;
            try_out(work, cx, table, rounds).await?
        }
        Look::Why { round, point } => tell_why(work, table, round, point).await?,
        Look::Page => page::answer(table),
        Look::Log => look::log(
            table.id,
            &work.tx.log_before(table.id, i64::MAX, MOST_LINES as u32 + 1).await?,
        ),
        Look::Round(number) => {
            let number = number.unwrap_or(table.rounds_played);
            let is_known = (table.rounds_before()..=table.rounds_played).contains(&number);
            let round = if is_known { work.tx.round(table, number).await?.1 } else { None };
            let round = round.ok_or_else(|| one_round::none_played(table))?;
            one_round::moves(table, &round, cx.is_private().then_some(cx.person))
        }
        Look::Export => look::record(table, false),
        Look::Rules => wording::rules::explain(Some(table.id), &table.settings, overseers),
    };
    if !answer.enclosures.is_empty() && !cx.may_have_picture() {
        return Err(service::too_many_pictures().into());
    }
    Ok(answer)
}

fn check_round(table: &Table, round: u32) -> Handled<()> {
    let is_known = (table.rounds_before()..=table.rounds_played).contains(&round);
    if is_known { Ok(()) } else { Err(position::no_such_round(table).into()) }
}

fn usual_settings(work: &Work<'_>, cx: &Context<'_>) -> Handled<Settings> {
    let defaults = work.arbiter.config.defaults.on(cx.server_here().ok().as_ref());
    Ok(Settings::new(&Options::default(), defaults).map_err(|it| service::bad_settings(&it))?)
}

/// A rule is explained as it is in the game at hand, if there is just one.
pub async fn help(work: &mut Work<'_>, cx: &Context<'_>, on: HelpOn) -> Handled<Reply> {
    let text = match on {
        HelpOn::Now => {
            let game = game_to_help_with(work, cx).await?;
            help::for_now(game.as_ref().map(StoredGame::table), cx.person, !cx.is_private())
        }
        HelpOn::Everything => help::everything(!cx.is_private()),
        HelpOn::Command(command) => help::command(command, !cx.is_private()),
        HelpOn::Subject(subject) => match cx.game(work, Among::Live).await {
            Err(Stop::Refused(_) | Stop::WhichGame(_)) => {
                let mut text = subjects::explain(subject, &usual_settings(work, cx)?);
                let is_basic = matches!(subject, Subject::Game | Subject::Moves);
                let is_new = is_basic && !work.tx.has_real_game(cx.person).await?;
                text.line(is_new.then(help::for_newcomers));
                text
            }
            game => subjects::explain(subject, &game?.table().settings),
        },
    };
    Ok(Message::new(Kind::Info, text).into())
}

/// The game at hand. In private it is the sender's oldest that is under way, or else a lobby.
async fn game_to_help_with(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Option<StoredGame>> {
    if cx.named.is_some() || cx.here.is_some() {
        return cx.game(work, Among::Live).await.map(Some);
    } else if !cx.is_private() {
        return Ok(None);
    }
    let own = games::of_person(work, cx.person, |_| true).await?.sound;
    Ok(own.into_iter().min_by_key(|it| !it.table().is_under_way()))
}

/// Answers `why`. The round defaults to the last in which the stone at `point` was captured or
/// saved, or with no point, the last in which any stone was.
async fn tell_why(
    work: &mut Work<'_>,
    table: &Table,
    round: Option<u32>,
    point: Option<Point>,
) -> Handled<Message> {
    let size = table.settings.size;
    if let Some(point) = point.filter(|&point| !size.contains(point)) {
        return Err(refusal::illegal(IllegalMove::OffBoard(point, size)).into());
    }
    let stands = point.is_some_and(|point| !table.position.at(point).is_empty());
    let number = match round {
        Some(round) => check_round(table, round).map(|()| round)?,
        // A move that lost a collision was neither captured nor saved.
        None if !stands && was_just_chosen(work, table, point).await? => table.rounds_played,
        None => work.tx.last_capture(table.id, point).await?.unwrap_or(if stands {
            table.rounds_played
        } else {
            table.rounds_before()
        }),
    };
    let (after, round) = work.tx.round(table, number).await?;
    let story = match &round {
        Some(round) => why::story(table, round, &after, point),
        None => Err(why::never_at_risk(table, point)),
    };
    Ok(story.unwrap_or_else(|nothing| Message::new(Kind::Info, nothing)))
}

async fn was_just_chosen(
    work: &mut Work<'_>,
    table: &Table,
    point: Option<Point>,
) -> Handled<bool> {
    let (_, last) = work.tx.round(table, table.rounds_played).await?;
    Ok(point.is_some()
        && last.iter().flat_map(|it| &it.moves).any(|(_, play)| play.point() == point))
}

/// Resolves each mover to a seat, whether it was given as a seat, as a person or not at all.
async fn seated(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    table: &Table,
    rounds: &[Vec<(Mover, Move)>],
) -> Handled<Vec<Vec<(Seat, Move)>>> {
    let seat_of = |person: PersonId| table.own_seat(person).or(table.seats_of(person).pop());
    let (mut all, mut turns) = (Vec::new(), 0);
    for round in rounds {
        let mut moves: Vec<(Seat, Move)> = Vec::new();
        let mut named_team = None;
        for (mover, play) in round {
            // `black C3 C4` is two of a crowd's stones. Anywhere else, C4 begins a round.
            if *mover == Mover::Following && named_team.is_none() {
                all.push(std::mem::take(&mut moves));
            }
            let seat = match mover {
                Mover::Seat(seat) => {
                    named_team = Some(*seat).filter(|_| table.is_crowd());
                    *seat
                }
                Mover::User(id) => {
                    let user = cx.user(id)?;
                    let seat = work.tx.find_person(&user.id).await?.and_then(seat_of);
                    seat.ok_or_else(|| position::no_seat_to_try(table, Some(&user.name)))?
                }
                Mover::Unnamed | Mover::Following => {
                    let seat = named_team.or(table.to_move_after(turns)).or(seat_of(cx.person));
                    seat.ok_or_else(|| position::no_seat_to_try(table, None))?
                }
            };
            // In a crowd any teammate could play, so `black D4 black E5` is two of Black's stones.
            let teammates = (1..=u8::MAX).filter_map(|number| Seat::plain(seat.team(), number));
            let mut movers = std::iter::once(seat).chain(teammates.filter(|_| table.is_crowd()));
            let free = movers.find(|&it| moves.iter().all(|&(moved, _)| moved != it));
            moves.push((free.ok_or_else(|| position::moves_twice(seat))?, *play));
            turns += 1;
        }
        all.push(moves);
    }
    if all.len() > MOST_ROUNDS { Err(position::too_many_rounds().into()) } else { Ok(all) }
}

/// Answers `try` from the public table and history alone, so it can't read or set a pending move.
async fn try_out(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    table: &Table,
    mut rounds: Vec<Vec<(Seat, Move)>>,
) -> Handled<Message> {
    if let Place::Group { .. } = cx.inbound.place {
        // The answer's picture would be uploaded, and an upload's address can be guessed.
        return Err(service::move_in_group().into());
    }
    let (mut history, mut tried) = (cx.past(work, table).await?.history, Vec::new());
    let takes_turns = table.settings.rules.takes_turns();
    if takes_turns {
        rounds = rounds.into_iter().flatten().map(|turn| vec![turn]).collect();
    }
    if let (Some(first), Some(open)) = (rounds.first_mut(), table.round()) {
        for (&seat, lock) in &open.locks {
            match first.iter().find(|it| it.0 == seat) {
                None => first.push((seat, lock.play)),
                Some(&(_, play)) if play == lock.play => {}
                Some(_) => return Err(position::is_locked(seat, lock.play).into()),
            }
        }
    }
    for moves in rounds {
        // Anyone could join a crowd, so any seat of a team can be tried.
        let is_known = |seat: Seat| {
            table.occupant(seat).is_ok() || table.is_crowd() && seat.second().is_none()
        };
        if let Some(&(seat, _)) = moves.iter().find(|&&(seat, _)| !is_known(seat)) {
            return Err(position::cannot_try(table, seat, None).into());
        }
        if takes_turns && let [(seat, play)] = moves[..] {
            table
                .settings
                .check_turn(&history, seat, play)
                .map_err(|why| refusal::explain(table, &why, None, cx.person))?;
        }
        let mut position = history.present().clone();
        let outcome = position
            .resolve_with(table.settings.collision, &moves)
            .map_err(|(seat, why)| position::cannot_try(table, seat, Some(why)))?;
        tried.push(ReplayedRound { moves, outcome, repeat: history.repeat_of(&position) });
        history.push(position);
    }
    Ok(position::tried(table, &tried, history.present().clone()))
}

pub async fn games(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Reply> {
    let Some(server) = cx.inbound.place.server() else {
        let own = cx.own_games(work, |_| true).await?;
        let games: Vec<_> = own.sound.iter().map(|it| OwnGame::of(&it.game, cx.person)).collect();
        return Ok(own_games::all(cx.person, &games, &own.damaged).into());
    };
    let listed = work.tx.live_games(server, MOST_LINES as u32).await?;
    let (loaded, total) =
        (games::load_all(work, listed).await?, work.tx.count_live_games(server).await?);
    let tables: Vec<&Table> = loaded.sound.iter().map(|stored| stored.table()).collect();
    Ok(look::games(&tables, &loaded.damaged, total).into())
}
