//! Settings that change during a game.

use crate::wording::phrases::{list, quote, round_name};
use crate::wording::seats::seating::typed;
use crate::wording::{Text, text};
use game::{Changes, Table};

/// "`round=24h` and the name “Cup”".
pub fn listed(changes: &Changes) -> Text {
    let settings = Some(changes.typed()).filter(|it| !it.is_empty()).map(typed);
    let name = changes.name().map(|name| text!("the name {name}", name = quote(name)));
    list(settings.into_iter().chain(name))
}

/// `from` is the first round that they apply to, unless the game has yet to start.
pub fn made(table: &Table, changes: &Changes, from: Option<u32>) -> Text {
    let changes = listed(changes);
    match from {
        Some(from) => {
            text!("From {round}, the game has {changes}.", round = round_name(table, from), changes)
        }
        None => text!("The game now has {changes}.", changes),
    }
}

/// The changes that wait for the next round.
pub fn coming(table: &Table) -> Option<Text> {
    let is_coming = table.is_under_way() && !table.coming.is_empty();
    is_coming.then(|| made(table, &table.coming, Some(table.next_round_number())))
}

/// The changes that begin with the open round.
pub fn just_begun(table: &Table) -> Option<Text> {
    let last = table.changed.last().filter(|it| it.round == table.round_number())?;
    Some(text!("From now on, the game has {changes}.", changes = listed(&last.settings)))
}
