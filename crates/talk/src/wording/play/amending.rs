//! An amendment: what it changes, and the board both ways.

use super::captures::{Cast, in_atari};
use super::round::{explain, summary};
use crate::wording::phrases::{list, picture, round_name, round_scene, unit, who_plays};
use crate::wording::{Kind, Message, Text, text};
use game::{Resolved, Table};
use rules::{Move, Position};

pub fn deed(play: Option<Move>) -> Text {
    play.map_or(text!("a miss"), Text::from)
}

pub fn headline(table: &Table, was: &Resolved, round: &Resolved) -> Text {
    let seats = table.settings.seats.iter().copied();
    let changes = seats.filter(|&seat| was.move_of(seat) != round.move_of(seat)).map(|seat| {
        let (new, old) = (deed(round.move_of(seat)), deed(was.move_of(seat)));
        text!("**{new}** for {seat} in place of {old}", new, seat, old)
    });
    text!(
        "That amends {round}: {changes}.",
        round = round_name(table, round.number),
        changes = list(changes)
    )
}

fn as_amended(table: &Table, round: &Resolved) -> Text {
    let mut text = summary(table, round);
    text.line(explain(Cast::in_round(table, round), &round.moves, &round.outcome));
    text
}

pub fn amended(
    table: &Table,
    was: &Resolved,
    old_position: &Position,
    round: &Resolved,
) -> Message {
    let mut text = headline(table, was, round);
    text.add("Any moves, votes and marks since then are taken back.");
    text.paragraph(as_amended(table, round));
    text.line(in_atari(&table.position));
    let shown = |what: &str, round: &Resolved, position: &Position| {
        let title = format!("{} {} {what}", unit(table), round.number);
        picture(table, &title.replace(' ', "-"), round_scene(table, &title, round, position))
    };
    Message::new(Kind::Moderator, text).with(shown("as it was", was, old_position)).with(shown(
        "as amended",
        round,
        &table.position,
    ))
}

/// Adds to a proposed amendment what it would make of the last round.
pub fn with_preview(
    mut proposal: Message,
    table: &Table,
    round: &Resolved,
    position: &Position,
) -> Message {
    proposal.text.paragraph(text!("**If agreed:**\n{round}", round = as_amended(table, round)));
    proposal.text.paragraph(who_plays(table));
    let title = format!("{} {} if amended", unit(table), round.number);
    proposal.with(picture(table, "if-amended", round_scene(table, &title, round, position)))
}
