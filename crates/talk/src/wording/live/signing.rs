//! Signing a browser in to the live board, and out.

use crate::wording::phrases::{button, game_title};
use crate::wording::{Button, Kind, Message, Private, Span, Text, Tone, page, text};
use game::{PersonId, Serial, Table};

/// Only its presser sees the answer, which is that of `page` in private.
pub fn sign_in_button(table: &Table) -> Button {
    button(table, Serial::default(), "page", "Sign in to the board", Tone::Neutral)
}

/// `page`, where others can read the answer. `address` is the game's live board.
pub fn for_anyone(table: &Table, address: String, has_buttons: bool) -> Message {
    let mut text = text!("**{title}**", title = game_title(table));
    text.line(page::live_link(table.id, address));
    text.line(text!("To move there by touch, send me `>page` in private."));
    Message::new(Kind::Info, text).with_buttons(has_buttons.then(|| sign_in_button(table)))
}

/// `page`, in private.
pub fn link(reader: PersonId, table: &Table, address: &str, secret: &str) -> Private {
    let label = format!("Sign in to game {}'s live board", table.id);
    let mut text = Text::from(Span::Link { label, address: format!("{address}#sign-in={secret}") });
    text.line(text!(
        "It signs one browser in for 90 days, for all your games. It works once, within a day. **Don't share it:** whoever uses it can see and change your moves."
    ));
    Private::new(reader, Message::new(Kind::Info, text))
}

pub fn signed_in() -> Message {
    let text = text!(
        "A browser has signed in to the live board as you. If that wasn't you, say `>signout`, and then check your moves with `>games`."
    );
    Message::new(Kind::SignIn, text)
}

pub fn signed_out() -> Message {
    let text = text!(
        "Done: no browser is signed in as you, and your unused links no longer work. Your moves still stand."
    );
    Message::new(Kind::SignIn, text)
}

/// A touch is in no chat's history, so it can't be read again as a message can.
pub fn lost_in_restore() -> Text {
    text!("What you did on the live board since then is lost. To sign in again, say `>page`.")
}
