//! Positions, real and imagined, shown and explained.

use super::look::MOST_LINES;
use super::phrases::{counted, list, picture, position_after, scene, some, unit};
use super::refusal::{illegal, no_such_seat};
use super::round::{consequence, explain, in_atari};
use super::{Kind, Message, Span, Text, ending, text};
use crate::command::Lens;
use crate::game::{Resolved, Table};
use crate::record::{Record, Replay, ReplayedRound};
use crate::render::{self, Overlay, Scene};
use crate::rules::{Chain, IllegalMove, Move, Position, Seat};

pub fn no_such_round(table: &Table) -> Text {
    let (unit, last) = (unit(table), table.rounds_played);
    text!("That {} hasn't been played. Ask for one from 0, the start, to {}.", unit, last)
}

/// A position, after `round` unless it is the start. The error says why it can't be shown so.
pub fn board(
    table: &Table,
    position: Position,
    round: Option<&Resolved>,
    lens: Lens,
    as_text: bool,
) -> Result<Message, Text> {
    let number = round.map_or(0, |round| round.number);
    let mut text = text!("**Game {}**: {}.", table.id, position_after(table, number));
    let in_game = |colour| table.settings.seats.iter().any(|seat| seat.colours().contains(colour));
    let (overlay, chains): (Overlay, Vec<Chain>) = match lens {
        Lens::Whole => (Overlay::None, Vec::new()),
        Lens::Teams => (Overlay::Teams, Vec::new()),
        Lens::Colour(colour) if !in_game(colour) => {
            let seats = list(table.settings.seats.clone());
            return Err(text!(
                "Nobody plays {} in game {}. Its seats are {}.",
                colour,
                table.id,
                seats
            ));
        }
        Lens::Colour(colour) => {
            let mut chains = position.chains(colour);
            chains.sort_by_cached_key(|chain| position.liberties(chain).len());
            text.add(text!("It has {} of {}.", counted(chains.len(), "chain"), colour));
            (Overlay::Colour(colour), chains)
        }
        Lens::Stone(point) if !position.size().contains(point) => {
            return Err(illegal(IllegalMove::OffBoard(point, position.size())));
        }
        Lens::Stone(point) if position.at(point).is_empty() => {
            return Err(text!("There is no stone at {}. Name a stone to see its chains.", point));
        }
        Lens::Stone(point) => {
            text.add(text!("The stone at {} is {}.", point, position.at(point)));
            let chains =
                position.at(point).iter().filter_map(|colour| position.chain(point, colour));
            (Overlay::Stone(point), chains.collect())
        }
    };
    let most = if matches!(lens, Lens::Stone(_)) { 80 } else { 10 };
    for chain in chains.iter().take(MOST_LINES) {
        let liberties = position.liberties(chain);
        let word = if liberties.len() == 1 { "liberty" } else { "liberties" };
        let free = text!("{} {}: {}", liberties.len(), word, some(liberties.clone(), most));
        text.line(text!(
            "- The {} chain at {} has {}",
            chain.colour,
            some(chain.stones.clone(), most),
            free
        ));
    }
    text.line(
        (chains.len() > MOST_LINES).then(|| text!("- and {} more", chains.len() - MOST_LINES)),
    );

    let subtitle =
        if number == 0 { "the start".to_owned() } else { format!("{} {number}", unit(table)) };
    let scene = Scene {
        position,
        moves: round.map(|round| round.moves.clone()),
        removed: round.map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, &subtitle, overlay)
    };
    if as_text {
        text.line(Span::Plain(render::text_list(&scene).trim_end().to_owned()));
        return Ok(Message::new(Kind::Info, text));
    }
    Ok(Message::new(Kind::Info, text).with(picture(table, &format!("board-{number}"), scene)))
}

pub fn score(table: &Table) -> Message {
    let text = text!(
        "**Game {}**, after {}. {}",
        table.id,
        counted(table.rounds_played, unit(table)),
        ending::provisional(table)
    );
    Message::new(Kind::Info, text).with(ending::territory(table, "count", table.dead()))
}

/// What some rounds would do, ending in `position`.
pub fn tried(table: &Table, rounds: &[ReplayedRound], position: Position) -> Message {
    let mut text = text!("**What if**, in game {}. Nothing here is a move.", table.id);
    for (number, round) in (table.round_number()..).zip(rounds) {
        let moves = list(round.moves.iter().map(|&(seat, play)| text!("{} {}", seat, play)));
        text.paragraph(text!("In {} {}: {}.", unit(table), number, moves));
        let story = explain(&round.moves, &round.outcome);
        text.line(if story.is_empty() {
            text!("Nothing collides, and nothing is captured.")
        } else {
            story
        });
        if let Some(repeat) = round.repeat.filter(|_| !table.is_classic()) {
            text.line(text!(
                "That is {} again. {}",
                position_after(table, repeat.round),
                consequence(table, repeat)
            ));
        }
    }
    text.line(in_atari(&position));
    let with_passes = |round: &ReplayedRound| {
        let seats = table.settings.seats.iter().filter(|seat| seat.second().is_some());
        let silent = seats.filter(|&&seat| round.moves.iter().all(|&(moved, _)| moved != seat));
        round.moves.iter().copied().chain(silent.map(|&seat| (seat, Move::Pass))).collect()
    };
    let scene = Scene {
        position,
        moves: rounds.last().map(with_passes),
        removed: rounds.last().map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, "what if", Overlay::None)
    };
    Message::new(Kind::Info, text).with(picture(table, "what-if", scene))
}

/// A record's rounds with their reasons, and its count.
pub fn replayed(record: &Record, replay: &Replay) -> Text {
    let (mut text, seats) = (Text::default(), record.seats());
    let takes_turns = seats.iter().all(|seat| seat.second().is_none());
    for (number, round) in (1_u32..).zip(replay.rounds()) {
        let moves =
            seats.iter().filter_map(|&seat| match round.moves.iter().find(|it| it.0 == seat) {
                Some(&(_, play)) => Some(text!("{} {}", seat, play)),
                None => (!takes_turns).then(|| text!("{} missed", seat)),
            });
        text.line(text!(
            "{} {}: {}.",
            if takes_turns { "Move" } else { "Round" },
            number,
            list(moves)
        ));
        text.line(explain(&round.moves, &round.outcome));
        let repeat = round.repeat.filter(|_| !takes_turns);
        text.line(
            repeat.map(|repeat| text!("This repeats the position of round {}.", repeat.round)),
        );
    }
    let dead = record.claims.dead.clone().unwrap_or_default();
    let count = replay.position().without(dead.iter().copied()).count();
    text.paragraph(ending::count_so_far(&count, &dead, record.claims.komi.unwrap_or_default()));
    text
}

pub fn cannot_try(table: &Table, seat: Seat, why: Option<IllegalMove>) -> Text {
    match why {
        Some(why) => text!("I can't try that move for {}. {}", seat, illegal(why)),
        None => no_such_seat(table, seat),
    }
}
