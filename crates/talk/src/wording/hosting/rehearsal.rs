//! What `arbiter check --live` posts.

use crate::wording::{Text, text};

/// Both posts start with this.
pub const HEADING: &str = "This is a rehearsal";

pub fn public() -> Text {
    text!(
        "{heading}: my host is checking that I can run games here. It is no game, and needs no answer.",
        heading = HEADING
    )
}

pub fn private() -> Text {
    text!(
        "{heading}: my host is checking that I can write to players and hear back. Please answer here with `>hello there`.",
        heading = HEADING
    )
}
