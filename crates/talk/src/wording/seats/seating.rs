//! Lobbies, and seats that are on offer.

use super::{crowd, friends, starting};
use crate::wording::phrases::{button, counted, cut_off, few, game_title, how_to_sub, own};
use crate::wording::{Button, Kind, Message, Text, Tone, text};
use game::{Occupant, Serial, Settings, Table, TimeControl};
use rules::Seat;

/// "Fractional Go on 9x9, 6 players, 48 hours a round".
pub fn summary(table: &Table) -> Text {
    let (name, length) = (table.settings.rules.title(), table.settings.round);
    match table.awaits_board() {
        true => text!("{name} on a board to suit the number, {length} a round", name, length),
        false => summary_of(&table.settings),
    }
}

pub fn summary_of(settings: &Settings) -> Text {
    let (name, size, players) = (settings.rules.title(), settings.size, settings.seats.len());
    let pace = match settings.time_control {
        _ if settings.practice => {
            text!("against the computer at level {level}", level = settings.level.number())
        }
        Some(TimeControl { start, increment, .. }) => {
            text!("{start} each plus {increment} a move", start, increment)
        }
        None => text!("{length} a round", length = settings.round),
    };
    if settings.rules.is_for_a_crowd() {
        return text!("{name} on {size}, {pace}", name, size, pace);
    }
    text!("{name} on {size}, {players} players, {pace}", name, size, players, pace)
}

/// The settings that aren't the default, and that the [`summary`] doesn't show.
pub fn unusual(settings: &Settings) -> Option<Text> {
    let others = settings.unusual();
    (!others.is_empty()).then(|| text!("Other settings: {others}", others = typed(others)))
}

/// Settings as they are typed after `new`.
pub fn typed(settings: Vec<(&str, String)>) -> Text {
    let pairs: Vec<String> = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    text!("`{pairs}`", pairs = own(pairs.join(" ")))
}

pub fn lobby(table: &Table) -> Message {
    let (title, who, about) = (game_title(table), table.opener, summary(table));
    let is_kept = !table.awaited().is_empty();
    let mut text = match is_kept {
        true => text!("**{title}**: {who} asks for a game of {about}.", title, who, about),
        false => text!("**{title}**: {who} has opened a lobby for {about}.", title, who, about),
    };
    text.line(unusual(&table.settings));
    text.line(starting::how_it_starts(table));
    text.line(table.own_seat(who).map(|seat| text!("{who} plays {seat}.", who, seat)));
    text.line(if is_kept { friends::how_to_answer(table) } else { how_to_join(table) });
    Message::new(Kind::Lobby, text).with_buttons(lobby_buttons(table))
}

pub fn how_to_join(table: &Table) -> Text {
    if !table.awaited().is_empty() {
        return friends::how_to_answer(table).hushed();
    } else if table.is_crowd() {
        return crowd::how_to_join(table);
    }
    let seat = table.seats_where(Occupant::is_on_offer).pop();
    let mut text =
        text!("Take a seat with `!join`, or choose one: `!join black`, `!join {seat}`.", seat);
    text.add("Joining lets me write to you in private.");
    text.add(text!("Play starts when the last seat is taken, or sooner with `!start`."));
    text
}

pub fn seats_left(table: &Table) -> Text {
    let free = table.seats_where(Occupant::is_on_offer);
    let mut text =
        text!("{count} left: {seats}.", count = counted(free.len(), "seat"), seats = few(free));
    text.add((!table.awaited().is_empty()).then(|| friends::kept_for(table)));
    text
}

pub fn lobby_buttons(table: &Table) -> Vec<Button> {
    if let Some(join) = crowd::join_button(table) {
        let leave = button(table, Serial::LOBBY, "leave", "Leave", Tone::Neutral);
        return vec![Button { tone: Tone::Inviting, ..join }, leave];
    }
    let buttons = [
        ("join", "Join", Tone::Inviting),
        ("join black", "Join Black", Tone::Neutral),
        ("join white", "Join White", Tone::Neutral),
        (
            "leave",
            if table.awaited().is_empty() { "Leave" } else { "Decline or leave" },
            Tone::Neutral,
        ),
    ];
    let press =
        |line: &str, label: &str, tone: Tone| button(table, Serial::LOBBY, line, label, tone);
    let mut buttons = Vec::from(buttons.map(|(line, label, tone)| press(line, label, tone)));
    // With one seat to a team, the teams' buttons are the whole choice.
    if table.roster.len() > 2 {
        buttons.extend(table.seats_where(Occupant::is_on_offer).into_iter().map(|seat| Button {
            seat: Some(seat),
            ..press(&format!("join {seat}"), &seat.to_string(), Tone::Neutral)
        }));
    }
    buttons
}

pub fn on_offer(table: &Table, seat: Seat) -> Text {
    let mut text = text!("**{seat} is empty.** To take it, say `!join {seat}`.", seat);
    let rivals = seat.team().other();
    text.add(text!("It is open to anyone who hasn't played for {rivals} in this game.", rivals));
    if table.settings.rules.has_secret_moves() {
        text.add("A teammate who joins is its substitute, and plays it in public.");
    }
    text.line(cut_off(table));
    text
}

pub fn offer_button(table: &Table, seat: Seat) -> Vec<Button> {
    let (line, label) = (format!("join {seat}"), format!("Take {seat}"));
    let roster = table.roster.iter().filter(|entry| entry.seat == seat);
    roster.map(|entry| button(table, entry.offer, &line, &label, Tone::Inviting)).collect()
}

pub fn substituted(table: &Table, seat: Seat) -> Text {
    let mut text = text!("The seat stays on offer to newcomers.");
    if table.settings.rules.has_secret_moves() && table.lock(seat).is_none() {
        text.line(how_to_sub(table, seat));
    }
    text
}
