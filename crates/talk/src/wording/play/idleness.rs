//! What is said when nobody moves.

use crate::wording::phrases::{call, thread, timing};
use crate::wording::{Kind, Message, Text, text};
use game::{LONGEST_STANDSTILL, Table};

pub fn nobody_moved(table: &Table) -> Text {
    let round = table.round_number();
    text!("Nobody moved in round {round}, so it isn't played yet. I have extended it, once.", round)
}

pub fn paused(table: &Table) -> Text {
    text!("Still nobody has moved in round {round}.", round = table.round_number())
}

/// Calls the players back.
pub fn summons(table: &Table) -> Option<Text> {
    let who = call(table, table.people());
    who.map(|who| text!("{who}, send me a point or `>pass` in private.", who))
}

pub fn abandoned() -> Text {
    text!("The game has stood still for {LONGEST_STANDSTILL}.", LONGEST_STANDSTILL)
}

pub fn for_moderators(table: &Table) -> Message {
    let (game, place) = (table.id, thread(table.id));
    let mut text =
        text!("**Moderators:** nobody is moving in game {game}, in {place}.", game, place);
    text.add(timing(table));
    text.add(text!("You needn't do anything, but `!declare void #{game}` ends it now.", game));
    Message::new(Kind::Trouble, text)
}
