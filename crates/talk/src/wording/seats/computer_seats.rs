//! What is said of the computer's seats.

use crate::wording::phrases::{few, points};
use crate::wording::{Text, text};
use game::{PersonId, Table};
use rules::Seat;

pub fn filled(by: PersonId, seats: &[Seat]) -> Text {
    text!("{by} gave {seats} to the computer.", by, seats = few(seats.iter().copied()))
}

/// Says what the computer's playing means for a real game, if it has a seat.
pub fn terms(table: &Table) -> Option<Text> {
    let (seat, level) = (table.computer_seats().pop()?, table.settings.level.number());
    let mut text = text!(
        "The computer plays at level {level} and has no vote, and the game is **unrated**.",
        level
    );
    text.add(text!("A newcomer can take over from it, as in `!join {seat}`.", seat));
    text.add(weakness(table));
    Some(text)
}

pub fn weakness(table: &Table) -> Option<&'static str> {
    (!table.settings.rules.has_second_colours()).then_some("It is weak at ordinary Go.")
}

pub fn suggested(table: &Table, person: PersonId) -> Text {
    match &table.dead()[..] {
        [] => text!("{person} asked the computer, which finds no dead stones.", person),
        dead => text!(
            "{person} asked the computer, which marks {dead} dead.",
            person,
            dead = points(dead)
        ),
    }
}

pub fn may_be_wrong() -> Text {
    text!("It can be wrong, so check. `!dead` and `!alive` change the marks.")
}
