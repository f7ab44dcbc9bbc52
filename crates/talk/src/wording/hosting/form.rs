//! The words on buttons, forms and lists that a platform shows by itself.

use crate::command::MoveForm;
use crate::wording::phrases::{round_name, unit};
use crate::wording::{Button, Text, Tone, text};
use game::{Stage, Table};

pub const SEAT_MENU: &str = "Choose a seat";

pub fn move_button(form: MoveForm) -> Button {
    Button { label: "Move".to_owned(), id: form.id(), tone: Tone::Inviting, seat: None }
}

/// The Move button for the open round, if there is one.
pub(crate) fn round_button(table: &Table) -> Option<Button> {
    let (game, round) = (Some(table.id), Some(table.round_number()));
    let form = MoveForm { game, round, takes_turns: table.settings.rules.takes_turns() };
    table.round().map(|_| move_button(form))
}

pub struct FormWords {
    pub title: String,
    pub label: &'static str,
    pub example: &'static str,
}

pub fn words_of(form: MoveForm) -> FormWords {
    let title = match (form.game, form.round) {
        (Some(game), Some(number)) if form.takes_turns => format!("Game {game}, move {number}"),
        (Some(game), Some(round)) => format!("Game {game}, round {round}"),
        (Some(game), None) => format!("Game {game}"),
        (None, _) => "Your move".to_owned(),
    };
    let (label, example) = match form.takes_turns {
        true => ("Your move. It is played at once", "A point such as D4, or pass"),
        false => ("Your secret move", "A point such as D4, or pass, or withdraw"),
    };
    FormWords { title, label, example }
}

pub fn or_press_move() -> Text {
    text!("Or press **Move**.")
}

pub fn not_a_move() -> Text {
    text!("The form takes a point such as `D4`, or `pass`, or `withdraw`, and nothing else.")
}

pub fn out_of_date(table: &Table, shown: u32) -> Text {
    text!(
        "That button is for {then}, and game {game} is at {now}, so nothing has changed. Look at the newest board first.",
        then = round_name(table, shown),
        game = table.id,
        now = round_name(table, table.round_number())
    )
}

/// A game in a list of suggestions.
pub fn game_label(table: &Table) -> String {
    let stage = match table.stage() {
        Stage::Lobby => "taking players".to_owned(),
        Stage::Playing => format!("{} {}", unit(table), table.round_number()),
        Stage::Counting => "being counted".to_owned(),
        Stage::Over => "over".to_owned(),
    };
    let size =
        if table.awaits_board() { String::new() } else { format!(" on {}", table.settings.size) };
    format!("Game {}: {}{size}, {stage}", table.id, table.settings.rules.title())
}
