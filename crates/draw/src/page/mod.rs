//! The board page: one HTML file made from `web/src`, and the links that open a game in it.

mod bits;
mod earlier;
mod html;
mod link;

use serde::Serialize;

pub use html::policy_hash;
pub use link::LinkedGame;

/// All that is written into a copy of the page. No link or record can change it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Page {
    pub bots: Vec<Bot>,
    /// Where the host has published the page, for the links that players copy from it.
    pub address: Option<String>,
    /// A link's fragment, which is shown unless the page is opened with another.
    pub game: Option<String>,
    /// The page gets its game from the arbiter that serves it. No other copy can reach the network.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub live: bool,
}

/// How players reach the arbiter on one platform.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Bot {
    pub platform: BotPlatform,
    /// What starts a public command when it is pasted.
    pub mention: String,
    /// On Discord, the bot's profile. On a forum, the reader's own list of messages.
    pub address: String,
}

/// A link stores the platform as this number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BotPlatform {
    Discord = 1,
    Discourse = 2,
}
