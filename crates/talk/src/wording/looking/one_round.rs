//! Every move of one round, and what became of one player's stone in it.

use crate::wording::phrases::{commas, game_title, occupant_name, round_name};
use crate::wording::play::captures::Cast;
use crate::wording::play::crowd_round::{fate_of_point, turnout};
use crate::wording::play::round::explain;
use crate::wording::{Kind, Message, Text, text};
use game::{PersonId, Resolved, RosterEntry, Table};
use rules::{Collision, Move, Team};

/// Seats on a line. Short lines let a platform fit a long answer into its limits.
const SEATS_TO_A_LINE: usize = 10;

/// `reader` is set if the answer is for one person.
pub fn moves(table: &Table, round: &Resolved, reader: Option<PersonId>) -> Message {
    let name = round_name(table, round.number);
    let mut text = text!("**{title} · {name}**", title = game_title(table), name);
    text.line(table.is_crowd().then(|| turnout(round)));
    text.line(reader.and_then(|reader| own_stone(table, round, reader)));
    text.line(explain(Cast::in_round(table, round), &round.moves, &round.outcome));

    let deed = |entry: &&RosterEntry| {
        let who = occupant_name(entry.occupant).map(|who| text!(" ({who})", who));
        let no_move = if round.away.contains(&entry.seat) { "away" } else { "missed" };
        let play = round.move_of(entry.seat).map_or(no_move.into(), Text::from);
        text!("{seat} {play}{who}", seat = entry.seat, play, who)
    };
    // An imported round doesn't say who was asked, only who moved.
    let is_listed = |it: &&RosterEntry| {
        round.move_of(it.seat).is_some()
            || round.closed.is_some()
            || table.settings.rules.has_substitutes()
    };
    for team in Team::BOTH {
        let theirs = round.asked.iter().filter(|it| it.seat.team() == team).filter(is_listed);
        for some in Vec::from_iter(theirs).chunks(SEATS_TO_A_LINE) {
            text.line(text!("- {deeds}", deeds = commas(some.iter().map(deed))));
        }
    }
    Message::new(Kind::Info, text)
}

pub fn none_played(table: &Table) -> Text {
    let (first, last) = (table.rounds_before() + 1, table.rounds_played);
    match first > last {
        true => text!("Nothing has been played in game {game} yet.", game = table.id),
        false => {
            text!("Ask for one from {first} to {last}.", first = round_name(table, first), last)
        }
    }
}

/// What became of a player's stone in a crowd's round, whose post names nobody.
pub fn own_stone(table: &Table, round: &Resolved, person: PersonId) -> Option<Text> {
    let entry = round.asked.iter().find(|it| it.occupant.person() == Some(person));
    let (seat, when) = (entry.filter(|_| table.is_crowd())?.seat, round_name(table, round.number));
    let point = match round.move_of(seat) {
        None => return Some(text!("You sent no move in {when}.", when)),
        Some(Move::Pass) => return Some(text!("You passed in {when}.", when)),
        Some(Move::Play(point)) => point,
    };
    let (rule, chosen) = (table.settings.collision, Collision::tally(&round.moves)[&point]);
    let mut text = text!("In {when} you played **{point}**.", when, point);
    if chosen[seat.team().other()] > 0 {
        let fate = fate_of_point(rule, chosen);
        text.add(text!(
            "So did {rivals}, and the point was {fate}.",
            rivals = seat.team().other(),
            fate
        ));
    } else if chosen[seat.team()] > 1 {
        text.add("So did a teammate, and you made one stone.");
    }
    text.add(match round.outcome.removed.iter().any(|stone| stone.point == point) {
        true => text!("The stone was captured at once: `>why {point}` explains.", point),
        false => text!("`>board zoom {point}` shows the place.", point),
    });
    Some(text)
}
