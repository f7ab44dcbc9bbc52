//! Each seat's stone as an emoji: the bot's own picture of it, or else two of Unicode's discs.

use std::collections::BTreeMap;

use serenity::model::id::EmojiId;

use crate::platform::discord::Discord;
use crate::platform::discord::http::failure::Failure;
use crate::platform::discord::http::retry::retry;
use rules::{Colour, Seat, Team};

/// The seats that have an emoji of the application's.
#[derive(Clone, Default)]
pub struct Stones(BTreeMap<Seat, EmojiId>);

impl Stones {
    pub fn id(&self, seat: Seat) -> Option<EmojiId> {
        self.0.get(&seat).copied()
    }

    /// A seat's emoji, as it is written in a message.
    pub fn of(&self, seat: Seat) -> String {
        match self.id(seat) {
            Some(id) => format!("<:{}:{id}>", name(seat)),
            None => seat.colours().iter().map(disc).collect(),
        }
    }
}

pub fn name(seat: Seat) -> String {
    seat.to_string().replace('-', "_")
}

impl Discord {
    /// Uploads the emoji that the application lacks. Posts don't wait for this.
    pub(in crate::platform::discord) async fn provide_stones(&self) {
        if let Err(failure) = self.upload_stones().await {
            tracing::warn!(
                "can't set up the stones' emoji: {failure}. Coloured discs stand in for them"
            );
        }
    }

    async fn upload_stones(&self) -> Result<(), Failure> {
        let listed = retry("list the bot's emoji", || self.rest.emoji(self.application)).await?;
        let of = |team: Team| Colour::seconds().filter_map(move |colour| Seat::new(team, colour));
        let mut missing = Vec::new();
        for seat in Team::BOTH.into_iter().flat_map(of) {
            match listed.iter().find(|emoji| emoji.name == name(seat)) {
                Some(emoji) => drop(self.stones.lock().0.insert(seat, emoji.id)),
                None => missing.push(seat),
            }
        }
        for seat in missing {
            let (name, Ok(png)) = (name(seat), draw::stone_png(seat)) else { continue };
            let upload = || self.rest.create_emoji(self.application, &name, &png);
            let emoji = retry("upload an emoji", upload).await?;
            self.stones.lock().0.insert(seat, emoji.id);
        }
        Ok(())
    }
}

/// There are only nine coloured discs, so the last three colours get the nearest shapes.
pub fn disc(colour: Colour) -> char {
    match colour {
        Colour::Black => '⚫',
        Colour::White => '⚪',
        Colour::Red => '🔴',
        Colour::Green => '🟢',
        Colour::Blue => '🔵',
        Colour::Yellow => '🟡',
        Colour::Purple => '🟣',
        Colour::Orange => '🟠',
        Colour::Brown => '🟤',
        Colour::Cyan => '💠',
        Colour::Pink => '🌸',
        Colour::Magenta => '🌺',
    }
}
