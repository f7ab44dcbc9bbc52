//! Naming a game's threads, and pointing to them.

use super::seating::{lobby_buttons, summary, unusual};
use crate::wording::hosting::form::round_button;
use crate::wording::phrases::{because, by, own, picture, roster, scene, team, thread};
use crate::wording::{Kind, Message, Text, text};
use draw::Overlay;
use game::time::Time;
use game::{GameId, PersonId, Room, Stage, Table};
use rules::Team;

/// A thread's name. A relocated game's name includes the time when it `moved`, as a forum refuses a
/// duplicate name.
pub fn title(table: &Table, room: Room, moved: Option<Time>) -> String {
    let settings = &table.settings;
    let about = match room {
        Room::Main => {
            let name =
                settings.tournament.map(|id| format!("tournament {id}")).or(settings.name.clone());
            let name = name.map(|name| format!(" · {name}")).unwrap_or_default();
            let size =
                if table.awaits_board() { String::new() } else { format!(" {}", settings.size) };
            format!("{}{size}{name}", settings.rules.title())
        }
        Room::Team(side) => format!("{} team discussion", team(side)),
    };
    let moved = moved.map(|at| format!(" · from {}", at.rfc3339()[..19].replace('T', " ")));
    format!("Game {} · {about}{}", table.id, moved.unwrap_or_default())
}

/// The part of a game's or a tournament's title that the arbiter wrote: its number and its kind.
pub fn without_name(title: &str) -> &str {
    title.match_indices(" · ").nth(1).map_or(title, |(end, _)| &title[..end])
}

/// The first post of a team's thread.
pub fn team_room(table: &Table, side: Team) -> Message {
    let (game, main) = (table.id, thread(table.id));
    let mut text = text!("**Game {game}: {side}'s discussion.** Everyone can read it.", game, side);
    let mut alone = text.clone();
    alone.add("Commands work here too.");
    text.add(text!("Commands work here too, and the rounds are posted in {main}.", main));
    Message { without_link: Some(alone), ..Message::new(Kind::Info, text) }
}

/// Points from the channel in which `new` was said to the game's own thread.
pub fn pointer(table: &Table) -> Message {
    let (game, place, about) = (table.id, thread(table.id), summary(table));
    let text = text!("Game {game} is in {place}: {about}.", game, place, about);
    let without_link = text!("Game {game} has no thread yet. I'll tell you when it does.", game);
    let mut pointer =
        Message { without_link: Some(without_link), ..Message::new(Kind::Info, text) };
    if table.stage() == Stage::Lobby {
        pointer.text.line(unusual(&table.settings));
        pointer.buttons = lobby_buttons(table);
    }
    pointer
}

/// Says why a thread isn't open, when the failure is temporary. `cause` is the platform's
/// description of it.
pub fn still_trying(cause: &str) -> Text {
    text!("I am still trying to open it: {cause}.", cause = own(cause))
}

/// Says why a thread isn't open, when someone has to fix the failure. `cause` is whole sentences.
pub fn cannot_open(cause: &str) -> Text {
    own(cause)
}

pub fn opened_at_last(game: GameId) -> Message {
    Message::new(Kind::Info, text!("Game {game} is now in {place}.", game, place = thread(game)))
}

pub fn relocated(moderator: PersonId) -> Text {
    text!("Moderator {moderator} moved the game to another thread.", moderator)
}

/// Follows [`relocated`], in the new thread.
pub fn arrival(table: &Table, moderator: PersonId, reason: Option<&str>) -> Message {
    let mut text = text!("**Game {game} goes on here.**", game = table.id);
    text.add(relocated(moderator));
    text.add(because(reason));
    text.line(roster(table, true, |_| None));
    text.paragraph(table.deadline().map(by).map(|time| text!("The deadline is {time}.", time)));
    let picture = picture(table, "board", scene(table, "the board", Overlay::None));
    Message::new(Kind::Moderator, text).with(picture).with_buttons(round_button(table))
}
