//! Positions, real and imagined, shown and explained.

use super::look::MOST_LINES;
use super::phrases::{
    bullets, counted, few, picture, position_after, round_name, rounds_played, scene, some, unit,
};
use super::refusal::{illegal, no_such_seat};
use super::repetition::consequence;
use super::round::{explain, in_atari, in_brief, list_moves};
use super::{Kind, Message, Span, Text, ending, text};
use crate::command::Lens;
use crate::game::{Resolved, Table};
use crate::record::{Record, Replay, ReplayedRound};
use crate::render::{self, Overlay, Scene};
use crate::rules::{Chain, IllegalMove, Move, Position, Seat};

pub fn no_such_round(table: &Table) -> Text {
    let (unit, last) = (unit(table), table.rounds_played);
    text!("That {unit} hasn't been played. Ask for one from 0, the start, to {last}.", unit, last)
}

/// Shows the position after `round`, or the starting one. The error says why `lens` doesn't fit it.
pub fn board(
    table: &Table,
    position: Position,
    round: Option<&Resolved>,
    lens: Lens,
    as_text: bool,
) -> Result<Message, Text> {
    let (game, number) = (table.id, round.map_or(0, |round| round.number));
    let mut text = text!("**Game {game}**: {shown}.", game, shown = position_after(table, number));
    let in_game = |colour| table.settings.seats.iter().any(|seat| seat.colours().contains(colour));
    let (overlay, chains): (Overlay, Vec<Chain>) = match lens {
        Lens::Whole => (Overlay::None, Vec::new()),
        Lens::Teams => (Overlay::Teams, Vec::new()),
        Lens::Colour(colour) if !in_game(colour) => {
            let mut why = text!("Nobody plays {colour} in game {game}.", colour, game);
            why.add(text!("Its seats are {seats}.", seats = few(table.settings.seats.clone())));
            return Err(why);
        }
        Lens::Colour(colour) => {
            let mut chains = position.chains(colour);
            chains.sort_by_cached_key(|chain| position.liberties(chain).len());
            let count = counted(chains.len(), "chain");
            text.add(text!("It has {count} of {colour}.", count, colour));
            (Overlay::Colour(colour), chains)
        }
        Lens::Stone(point) if !position.size().contains(point) => {
            return Err(illegal(IllegalMove::OffBoard(point, position.size())));
        }
        Lens::Stone(point) if position.at(point).is_empty() => {
            let why = text!("There is no stone at {point}. Name a stone to see its chains.", point);
            return Err(why);
        }
        Lens::Stone(point) => {
            let colours = position.at(point);
            text.add(text!("The stone at {point} is {colours}.", point, colours));
            let chains = colours.iter().filter_map(|colour| position.chain(point, colour));
            (Overlay::Stone(point), chains.collect())
        }
    };
    let most = if matches!(lens, Lens::Stone(_)) { 80 } else { 10 };
    let describe = |chain: &Chain| {
        let (colour, stones) = (chain.colour, some(chain.stones.clone(), most));
        let liberties = position.liberties(chain);
        let (count, at) = (liberties.len(), some(liberties, most));
        let count = if count == 1 { text!("1 liberty") } else { text!("{count} liberties", count) };
        text!("The {colour} chain at {stones} has {count}: {at}", colour, stones, count, at)
    };
    text.line(bullets(chains.iter().map(describe), MOST_LINES));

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
    let (game, rounds, count) = (table.id, rounds_played(table), ending::provisional(table));
    let text = text!("**Game {game}**, after {rounds}. {count}", game, rounds, count);
    Message::new(Kind::Info, text).with(ending::territory(table, "count", table.dead()))
}

/// What some rounds would do, ending in `position`.
pub fn tried(table: &Table, rounds: &[ReplayedRound], position: Position) -> Message {
    let (game, settings) = (table.id, &table.settings);
    let mut text = text!("**What if**, in game {game}. Nothing here is a move.", game);
    for (number, round) in (table.round_number()..).zip(rounds) {
        let moves = list_moves(round.moves.iter().map(|&(seat, play)| (seat, Some(play))));
        text.paragraph(text!("In {round}: {moves}.", round = round_name(table, number), moves));
        let story = explain(&round.moves, &round.outcome);
        text.line(story.is_empty().then_some("Nothing collides, and nothing is captured."));
        text.line(story);
        if let Some(repeat) = round.repeat
            && !settings.bans_repeats()
        {
            let (same, then) = (position_after(table, repeat.round), consequence(table, repeat));
            text.line(text!("That is {same} again. {then}", same, then));
        }
    }
    text.line(in_atari(&position));
    // Where all move at once, the picture would show a seat that was left out as having missed.
    let with_passes = |round: &ReplayedRound| {
        let mut moves = round.moves.clone();
        for &seat in &settings.seats {
            if !settings.takes_turns() && moves.iter().all(|&(moved, _)| moved != seat) {
                moves.push((seat, Move::Pass));
            }
        }
        moves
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
    // A record doesn't name its rules, but only ordinary Go has no second colours.
    let takes_turns = seats.iter().all(|seat| seat.second().is_none());
    for (number, round) in (1_u32..).zip(replay.rounds()) {
        let move_of = |seat| round.moves.iter().find(|it| it.0 == seat).map(|it| it.1);
        let moves = seats.iter().map(|&seat| (seat, move_of(seat)));
        let moves = moves.filter(|(_, play)| play.is_some() || !takes_turns);
        text.line(in_brief(takes_turns, number, list_moves(moves)));
        text.line(explain(&round.moves, &round.outcome));
        if let Some(repeat) = round.repeat
            && !takes_turns
        {
            text.line(text!("This repeats the position of round {round}.", round = repeat.round));
        }
    }
    let dead = record.claims.dead.clone().unwrap_or_default();
    let count = replay.position().without(dead.iter().copied()).count();
    text.paragraph(ending::count_so_far(&count, &dead, record.claims.komi.unwrap_or_default()));
    text
}

pub fn cannot_try(table: &Table, seat: Seat, why: Option<IllegalMove>) -> Text {
    match why.map(illegal) {
        Some(why) => text!("I can't try that move for {seat}. {why}", seat, why),
        None => no_such_seat(table, seat),
    }
}
