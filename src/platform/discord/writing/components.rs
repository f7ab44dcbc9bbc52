//! A post's buttons, in rows, and its menu of seats.

use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, ReactionType,
};

use super::stones::{self, Stones};
use talk::wording::form::SEAT_MENU;
use talk::wording::{Button, Tone};

const LABEL_CHARS: usize = 80;
const BUTTONS_PER_ROW: usize = 5;
/// Discord allows five rows, and one may be the menu.
const MOST_ROWS: usize = 4;
const MOST_OPTIONS: usize = 25;

pub fn rows(buttons: &[Button], stones: &Stones) -> Vec<CreateActionRow> {
    let plain: Vec<_> = buttons.iter().filter(|it| it.seat.is_none()).map(button).collect();
    let rows = plain.chunks(BUTTONS_PER_ROW).take(MOST_ROWS);
    rows.map(|row| CreateActionRow::Buttons(row.to_vec())).chain(menu(buttons, stones)).collect()
}

fn button(button: &Button) -> CreateButton {
    let style = match button.tone {
        Tone::Inviting => ButtonStyle::Primary,
        Tone::Neutral => ButtonStyle::Secondary,
        Tone::Grave => ButtonStyle::Danger,
    };
    let label: String = button.label.chars().take(LABEL_CHARS).collect();
    CreateButton::new(&button.id).label(label).style(style)
}

/// Each option's value is a button's id, so choosing the option acts as pressing that button.
fn menu(buttons: &[Button], stones: &Stones) -> Option<CreateActionRow> {
    let option = |button: &Button| {
        let seat = button.seat?;
        let emoji = match stones.id(seat) {
            Some(id) => {
                ReactionType::Custom { animated: false, id, name: Some(stones::name(seat)) }
            }
            None => stones::disc(seat.second().unwrap_or(seat.team().colour())).into(),
        };
        Some(CreateSelectMenuOption::new(&button.label, &button.id).emoji(emoji))
    };
    let options: Vec<_> = buttons.iter().filter_map(option).take(MOST_OPTIONS).collect();
    if options.is_empty() {
        return None;
    }
    let menu = CreateSelectMenu::new("seats", CreateSelectMenuKind::String { options });
    Some(CreateActionRow::SelectMenu(menu.placeholder(SEAT_MENU)))
}
