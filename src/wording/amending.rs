//! An amendment: what it changes, and the board both ways.

use super::captures::{Cast, in_atari};
use super::phrases::{list, picture, pings, round_name, round_scene, unit, vote_button, who_plays};
use super::round::{explain, in_brief, list_moves};
use super::{Kind, Message, Text, text};
use crate::game::{Motion, Resolved, Table};
use crate::rules::{Move, Position, Team};

fn deed(play: Option<Move>) -> Text {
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
    let moves = round.asked.iter().map(|chair| (chair.seat, round.move_of(chair.seat)));
    let moves = moves.filter(|(_, play)| play.is_some() || !table.settings.takes_turns());
    let mut text = in_brief(table.settings.takes_turns(), round.number, list_moves(moves));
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

/// Says what the amendment that is open would do, and whom it waits for.
pub fn awaited(table: &Table) -> Option<Text> {
    let (amendment, Motion::Amend(side)) = (table.amendment()?, table.proposal()?.motion) else {
        return None;
    };
    let changes = amendment
        .corrections
        .iter()
        .map(|&(seat, play)| text!("**{deed}** for {seat}", deed = deed(play), seat));
    Some(text!(
        "The amendment of {round} is {changes}. As {who} has played in this game, it needs `!agree` from all of {side}: {people}.",
        round = round_name(table, table.rounds_played),
        changes = list(changes),
        who = amendment.by,
        side,
        people = pings(table.electorate(Motion::Amend(side)))
    ))
}

pub fn proposed(table: &Table, side: Team, round: &Resolved, position: &Position) -> Message {
    let mut text = Text::from(awaited(table));
    text.add(text!(
        "Until then nothing changes. `!disagree` turns it down, and it lapses at the deadline."
    ));
    text.paragraph(text!("**If agreed:**\n{round}", round = as_amended(table, round)));
    text.paragraph(who_plays(table));
    let title = format!("{} {} if amended", unit(table), round.number);
    Message::new(Kind::Vote, text)
        .with(picture(table, "if-amended", round_scene(table, &title, round, position)))
        .with_buttons(vote_button(table, Motion::Amend(side)))
}
