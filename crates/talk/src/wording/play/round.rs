//! A round's post, and the reasons for what it did.

use std::collections::BTreeMap;

use super::captures::{Cast, captures, new_in_atari};
use super::{changes, crowd_round, repetition};
use crate::wording::counting::marks;
use crate::wording::hosting::form::round_button;
use crate::wording::phrases::{
    clocks, counted, few, game_title, list, mover, occupant_name, picture, position_after, roster,
    round_name, round_scene, tallies, timing, turn, unit, vote_buttons,
};
use crate::wording::seats::{away, crowd};
use crate::wording::{Kind, Message, Span, Text, text};
use game::{Occupant, Resolved, RosterEntry, Table};
use rules::{Colours, Move, Outcome, Point, Seat};

/// The most collisions or absent players that get a line each.
const MOST_OF_A_KIND: usize = 6;

pub fn post(table: &Table, round: &Resolved) -> Message {
    let (unit, number) = (unit(table), round.number);
    let name = round_name(table, number);
    let mut text = text!("**{title} · {name}**", title = game_title(table), name);
    text.line(match round.moves[..] {
        [(seat, play)] if table.settings.rules.takes_turns() => one_move(table, round, seat, play),
        _ if table.is_crowd() => crowds_moves(table, round),
        _ => all_moves(table, round),
    });
    let mut standing = tallies(table);
    standing.line(changes::just_begun(table));
    standing.line(away::who_is_away(table));
    standing.line(seats_to_fill(table));
    text.paragraph(standing);

    let scene = round_scene(table, &format!("{unit} {number}"), round, &table.position);
    let buttons = if table.round().is_some() { vote_buttons(table) } else { Vec::new() };
    let picture = picture(table, &format!("{unit}-{number}"), scene);
    Message::new(Kind::Round, text)
        .with(picture)
        .with_buttons(round_button(table))
        .with_buttons(crowd::join_button(table))
        .with_buttons(buttons)
}

fn all_moves(table: &Table, round: &Resolved) -> Text {
    let mut text = roster(table, true, |seat| {
        Some(match (round.move_of(seat), round.away.contains(&seat)) {
            (Some(play), false) => text!("**{play}**", play),
            (Some(play), true) => text!("**{play}** by a substitute", play),
            (None, false) => text!("missed"),
            (None, true) => text!("away"),
        })
    });
    let mut story = explain(Cast::in_round(table, round), &round.moves, &round.outcome);
    story.line(new_in_atari(&table.position, &round.before(&table.position)));
    story.line(repeated(table, round));
    story.line(stuck(round).filter(|_| table.round().is_some()));
    text.paragraph(story);
    text.paragraph(table.round().map(|_| timing(table)));
    text
}

fn crowds_moves(table: &Table, round: &Resolved) -> Text {
    let mut text = crowd_round::turnout(round);
    text.add(text!(
        "`!log {number}` has each move, and `>status`, in private, says where yours went.",
        number = round.number
    ));
    text.line(explain(Cast::in_round(table, round), &round.moves, &round.outcome));
    text.line(repeated(table, round));
    if table.round().is_some() {
        text.line(repetition::for_a_crowd(table, round));
        text.paragraph(timing(table));
    }
    text
}

fn stuck(round: &Resolved) -> Option<Text> {
    (!round.stuck.is_empty()).then(|| text!(
        "The same exchange keeps coming back at {at}. While others play elsewhere, the position doesn't repeat, so no rule ends it: that takes one of its players choosing another point.",
        at = few(round.stuck.iter().copied())
    ))
}

/// Reports a repeat that didn't stop play.
fn repeated(table: &Table, round: &Resolved) -> Option<Text> {
    let repeat = table.round().and(round.repeat)?;
    let mut text = text!("This is {same} again.", same = position_after(table, repeat.round));
    let (times, limit) = (repeat.time, table.settings.repeats);
    text.add(text!("It has stood {times} times, and play stops at {limit}.", times, limit));
    Some(text)
}

fn one_move(table: &Table, round: &Resolved, seat: Seat, play: Move) -> Text {
    let player = round.asked.first().and_then(|entry| occupant_name(entry.occupant));
    let who = text!("{side} ({player})", side = mover(seat), player);
    // With second colours, a capture needs its reasons.
    let is_plain = seat.second().is_none();
    let removed = if is_plain { &round.outcome.removed[..] } else { &[] };
    let taken = few(removed.iter().map(|stone| stone.point));
    let mut text = match play {
        Move::Pass => text!("{who} **passes**.", who),
        Move::Play(_) if taken.is_empty() => text!("{who} plays **{play}**.", who, play),
        Move::Play(_) => text!("{who} plays **{play}** and captures {taken}.", who, play, taken),
    };
    if !is_plain {
        text.line(explain(Cast::now(table), &round.moves, &round.outcome));
        text.line(new_in_atari(&table.position, &round.before(&table.position)));
    } else if !removed.is_empty() {
        let stones: Vec<_> = removed.iter().collect();
        text.add(text!("{losses}.", losses = Cast::now(table).losses(&[], &stones)));
    }
    if let (Some(next), Some(_)) = (table.to_move(), table.round()) {
        let may_stop = play == Move::Pass && !table.settings.practice;
        text.add(may_stop.then(|| marks::if_play_stops(table)));
        text.line(turn(table, next, Span::Ping));
        if let (Some(turns), false) = (table.turns, table.settings.practice) {
            text.line(clocks(turns.saved.black, turns.saved.white));
        }
    }
    text
}

/// "black-red D4 and white-red missed".
pub fn list_moves(moves: impl Iterator<Item = (Seat, Option<Move>)>) -> Text {
    list(moves.map(|(seat, play)| match play {
        Some(play) => text!("{seat} {play}", seat, play),
        None => text!("{seat} missed", seat),
    }))
}

/// A round on one line, for the log.
pub fn summary(table: &Table, round: &Resolved) -> Text {
    let (number, takes_turns) = (round.number, table.settings.rules.takes_turns());
    if table.is_crowd() {
        return text!(
            "Round {number}: {turnout} `!log {number}` has each move.",
            number,
            turnout = crowd_round::turnout(round)
        );
    }
    let moves = round.asked.iter().map(|entry| (entry.seat, round.move_of(entry.seat)));
    in_brief(
        takes_turns,
        number,
        list_moves(moves.filter(|(_, play)| play.is_some() || !takes_turns)),
    )
}

pub fn in_brief(takes_turns: bool, number: u32, moves: Text) -> Text {
    match takes_turns {
        true => text!("Move {number}: {moves}.", number, moves),
        false => text!("Round {number}: {moves}.", number, moves),
    }
}

/// Collisions, captures in their two steps, and what the first step saved.
pub fn explain(cast: Cast<'_>, moves: &[(Seat, Move)], outcome: &Outcome) -> Text {
    if let Some(rule) = cast.crowd {
        return crowd_round::explain(rule, moves, outcome);
    }
    let mut text = collisions(moves);
    text.line(captures(cast, moves, outcome));
    text
}

fn collisions(moves: &[(Seat, Move)]) -> Text {
    let mut on_point = BTreeMap::<Point, Vec<Seat>>::new();
    for &(seat, play) in moves {
        if let Move::Play(point) = play {
            on_point.entry(point).or_default().push(seat);
        }
    }
    on_point.retain(|_, seats| seats.len() > 1);
    let mut text = Text::default();
    for (&at, seats) in on_point.iter().take(MOST_OF_A_KIND) {
        let made = seats.iter().fold(Colours::NONE, |all, seat| all | seat.colours());
        let who = list(seats.iter().copied());
        text.line(text!("**Collision** at {at}: {who} made one {made} stone.", at, who, made));
    }
    if on_point.len() > MOST_OF_A_KIND {
        let more = counted(on_point.len() - MOST_OF_A_KIND, "more collision");
        text.line(text!("The moves above make {more}.", more));
    }
    text
}

/// Reports a seat's occupant who keeps missing rounds.
pub fn misses(table: &Table, entry: &RosterEntry) -> Option<Text> {
    let (who, misses, seat) = (entry.occupant.person(), entry.misses, entry.seat);
    let mut text = text!("{who} has missed {misses} rounds in a row.", who, misses);
    let can_be_covered =
        table.seats_for_substitutes().contains(&seat) && table.lock(seat).is_none();
    text.add(match table.cut_off().filter(|&it| can_be_covered && it >= table.as_of) {
        Some(cut_off) => text!(
            "A teammate can `!sub {seat}` by {at}, or a moderator can `!vacate {seat}`.",
            seat,
            at = Span::Date(cut_off)
        ),
        None => text!("A moderator can free the seat with `!vacate {seat}`.", seat),
    });
    entry.is_absent().then_some(text)
}

fn seats_to_fill(table: &Table) -> Text {
    if table.settings.has_fixed_seats() || table.is_crowd() {
        return Text::default();
    }
    let mut text = Text::default();
    let mut absent =
        table.roster.iter().filter(|it| it.is_absent() && table.away_until(it.seat).is_none());
    for entry in absent.by_ref().take(MOST_OF_A_KIND) {
        text.line(misses(table, entry));
    }
    let rest = few(absent.map(|entry| entry.seat));
    text.line((!rest.is_empty()).then(|| text!("The same goes for {rest}.", rest)));
    let free = table.seats_where(Occupant::is_on_offer);
    if let Some(&first) = free.first() {
        text.line(text!("On offer: {seats}.", seats = few(free)));
        text.add(text!("To take a seat, say `!join {first}`.", first));
    }
    text
}
