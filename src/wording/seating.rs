//! Lobbies, and seats that are on offer.

use super::phrases::{button, counted, cut_off, game_name, how_to_sub, list, period, team};
use super::{Button, Kind, Message, Text, Tone, text};
use crate::game::{Holder, Question, Table};
use crate::rules::Seat;

pub(super) fn summary(table: &Table) -> Text {
    let settings = &table.settings;
    let pace = match settings.time_control {
        Some(time) => text!("{} each plus {} a move", period(time.start), period(time.increment)),
        None => text!("{} a round", period(settings.round)),
    };
    text!("{} on {}, {} players, {}.", game_name(table), settings.size, settings.seats.len(), pace)
}

pub(super) fn lobby(table: &Table) -> Message {
    let mut text =
        text!("**Game {}**: {} has opened a lobby for {}", table.id, table.opener, summary(table));
    text.line(how_to_join(table));
    Message::new(Kind::Lobby, text).with_buttons(lobby_buttons(table))
}

pub(super) fn how_to_join(table: &Table) -> Text {
    let seat = table.seats_where(Holder::is_on_offer).pop().map(Text::from);
    let mut text =
        text!("Take a seat with `!join`, or choose one: `!join black`, `!join {}`.", seat);
    text.add(text!(
        "Joining lets me write to you in private. Play starts when the last seat is taken."
    ));
    text
}

pub(super) fn seats_left(table: &Table) -> Text {
    let free = table.seats_where(Holder::is_on_offer);
    text!("{} left: {}.", counted(free.len(), "seat"), list(free))
}

pub(super) fn lobby_buttons(table: &Table) -> Vec<Button> {
    let buttons = [
        ("join", "Join", Tone::Inviting),
        ("join black", "Join Black", Tone::Neutral),
        ("join white", "Join White", Tone::Neutral),
        ("leave", "Leave", Tone::Neutral),
    ];
    buttons.map(|(line, label, tone)| button(table, Question::LOBBY, line, label, tone)).into()
}

pub(super) fn on_offer(table: &Table, seat: Seat) -> Text {
    let mut text = text!("**{} is empty.** To take it, say `!join {}`.", seat, seat);
    text.add(text!(
        "It is open to anyone who hasn't played for {} in this game.",
        team(seat.team().other())
    ));
    if !table.is_classic() {
        text.add(text!("A teammate who joins is its substitute, and plays it in public."));
    }
    text.line(cut_off(table));
    text
}

pub(super) fn offer_button(table: &Table, seat: Seat) -> Vec<Button> {
    let (line, label) = (format!("join {seat}"), format!("Take {seat}"));
    let chairs = table.chairs.iter().filter(|chair| chair.seat == seat);
    chairs.map(|chair| button(table, chair.offer, &line, &label, Tone::Inviting)).collect()
}

pub(super) fn substituted(table: &Table, seat: Seat) -> Text {
    let mut text = text!("The seat stays on offer to newcomers.");
    text.line((!table.is_classic() && table.lock(seat).is_none()).then(|| how_to_sub(table, seat)));
    text
}
