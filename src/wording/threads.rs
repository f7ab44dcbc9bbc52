//! Naming a game's threads, and pointing to them.

use super::news::because;
use super::phrases::{by, game_name, picture, roster, scene, team};
use super::seating::{lobby_buttons, summary};
use super::{Kind, Message, Span, Text, text};
use crate::game::{PersonId, Room, Stage, Table};
use crate::render::Overlay;
use crate::rules::Team;
use crate::time::Time;

/// A thread's name. `moved` is when the game was relocated, as no two may be alike.
pub fn title(table: &Table, room: Room, moved: Option<Time>) -> String {
    let about = match room {
        Room::Main => format!("{} {}", game_name(table), table.settings.size),
        Room::Team(side) => format!("{} team discussion", team(side)),
    };
    let moved = moved.map(|at| format!(" · from {}", at.rfc3339()[..19].replace('T', " ")));
    format!("Game {} · {about}{}", table.id, moved.unwrap_or_default())
}

/// The first post of a team's thread.
pub fn team_room(table: &Table, side: Team) -> Message {
    let main = Span::Thread(table.id, Room::Main);
    let mut text =
        text!("**Game {}: {}'s discussion.** Everyone can read it.", table.id, team(side));
    text.add(text!("Commands work here too, and the rounds are posted in {}.", main));
    Message::new(Kind::Info, text)
}

/// Tells the channel where `new` was called where the game went.
pub fn pointer(table: &Table) -> Message {
    let text =
        text!("Game {} is in {}: {}", table.id, Span::Thread(table.id, Room::Main), summary(table));
    let buttons = (table.stage() == Stage::Lobby).then(|| lobby_buttons(table));
    Message::new(Kind::Info, text).with_buttons(buttons.unwrap_or_default())
}

pub fn relocated(moderator: PersonId) -> Text {
    text!("Moderator {} moved the game to another thread.", moderator)
}

/// Follows [`relocated`], in the new thread.
pub fn arrival(table: &Table, moderator: PersonId, reason: Option<&str>) -> Message {
    let mut text = text!("**Game {} goes on here.** {}", table.id, relocated(moderator));
    text.add(because(reason));
    text.line(roster(table, true, |_| Text::default()));
    let deadline = table.deadline().map(|deadline| text!("The deadline is {}.", by(deadline)));
    text.paragraph(deadline);
    let picture = picture(table, "board", scene(table, "the board", Overlay::None));
    Message::new(Kind::Moderator, text).with(picture)
}
