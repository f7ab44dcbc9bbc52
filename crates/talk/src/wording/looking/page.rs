//! What is said of the board page.

use crate::wording::phrases::game_title;
use crate::wording::{Enclosure, Kind, Message, Span, Text, text};
use game::{GameId, Table};

/// Whether a link or a file can follow is known only when the message is sent.
pub fn answer(table: &Table) -> Message {
    let text = text!("**{title}**", title = game_title(table));
    Message::new(Kind::Info, text).with(Enclosure::Page { table: Box::new(table.clone()) })
}

pub fn label(game: GameId) -> String {
    format!("Game {game} on the clickable board")
}

pub fn link(game: GameId, address: String) -> Span {
    Span::Link { label: label(game), address }
}

pub fn live_link(game: GameId, address: String) -> Span {
    Span::Link { label: format!("Game {game} on the live board"), address }
}

pub fn linked() -> Text {
    text!("Step through its rounds, and try variations:")
}

pub fn attached() -> Text {
    text!("Save this file and open it in a browser, to step through its rounds and try variations.")
}

pub fn unpublished() -> Text {
    text!(
        "I can't attach the clickable board here, and it has no address yet. My host can write it with `arbiter page board.html`, publish that file, and set `board_url` in my config."
    )
}
