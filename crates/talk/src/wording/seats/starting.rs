//! Starting a game with named players, a record or a handicap, and why that can be refused.

use std::fmt::Display;

use crate::wording::phrases::{counted, round_name, rounds_played};
use crate::wording::{Span, Text, text};
use game::{MOST_IN_A_CROWD, Stage, Table};

/// Describes the handicap or the record that a game starts from. `None` for an ordinary empty
/// board.
pub(crate) fn how_it_starts(table: &Table) -> Option<Text> {
    let (settings, komi) = (&table.settings, table.settings.komi);
    let stones = counted(settings.handicap, "stone");
    if table.imported.is_none() {
        return (settings.handicap > 0).then(|| {
            text!("Black has a handicap of {stones}. White moves first, and gets a point for each besides a komi of {komi}. The game is unrated.", stones, komi)
        });
    }
    let mut text = match (table.rounds_before(), table.rounds_played) {
        (0, 0) => text!("It starts from a record's position."),
        (0, _) => text!("It goes on from a record of {played}.", played = rounds_played(table)),
        (_, last) => text!(
            "It goes on from a record's position after {last}.",
            last = round_name(table, last)
        ),
    };
    text.add(match settings.handicap {
        0 if !settings.rules.has_handicaps() => text!("Komi is {komi}.", komi),
        0 => text!("Komi is {komi}, with no handicap.", komi),
        _ => text!("Komi is {komi}, and White gets a point for each of Black's handicap of {stones}. The game is unrated.", komi, stones),
    });
    let has_stopped = table.stage() == Stage::Counting
        || table.imported.as_ref().is_some_and(|it| it.marks.is_some());
    text.add(match table.to_move().map(|seat| seat.team()) {
        _ if has_stopped => Some(text!("Play has stopped, so it starts with the count.")),
        side => side.map(|side| text!("{side} is to move.", side)),
    });
    Some(text)
}

pub fn only_moderators_seat() -> Text {
    text!(
        "Only a moderator can name the players or start from a record. Plain `!new` opens a lobby that anyone can join, and `!challenge` one for the people whom you mention."
    )
}

pub fn uneven_teams(black: usize, white: usize) -> Text {
    text!(
        "The teams must be the same size, from 1 to 10 players, and that has {black} for Black and {white} for White.",
        black,
        white
    )
}

pub fn unfit_crowd(black: usize, white: usize) -> Text {
    text!(
        "Community Go needs a player on each team, and at most {MOST_IN_A_CROWD} in all. That has {black} for Black and {white} for White.",
        MOST_IN_A_CROWD,
        black,
        white
    )
}

pub fn players_disagree(named: usize, asked: usize) -> Text {
    text!(
        "That names {named} players for a game of {asked}. Make them agree, or leave `players` out.",
        named,
        asked
    )
}

pub fn named_twice(name: &str) -> Text {
    text!("{name} is named twice, and each seat needs its own player.", name = Span::quoted(name))
}

pub fn record_disagrees() -> Text {
    text!(
        "The record decides the board, the seats, the rules and the handicap, and that asks for others. Leave `size`, `players`, `colours`, `rules`, `collision` and `handicap` out."
    )
}

pub fn record_is_full() -> Text {
    text!(
        "That record has as many rounds as a game can have, so it can't be played on. Start from its last position instead."
    )
}

pub fn bad_record(cause: impl Display) -> Text {
    text!("I can't start from that record: {cause}.", cause = Span::quoted(&cause.to_string()))
}

pub fn unreadable(cause: impl Display, is_komi: bool) -> Text {
    let mut text = bad_record(cause);
    text.add(match is_komi {
        true => text!("Correct it, or give one with the command, such as `komi=6.5`."),
        false => text!("Correct it, and send it again."),
    });
    text
}

pub fn two_records() -> Text {
    text!("That has one record attached and another pasted. Send just one.")
}
