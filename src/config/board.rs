//! The `board_url` key.

use reqwest::Url;
use serde::Deserialize;

/// The longest address, as a whole game has to fit in the same link.
const MOST_CHARS: usize = 200;

/// Where the host has published the board page.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct BoardUrl(Url);

impl BoardUrl {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl TryFrom<String> for BoardUrl {
    type Error = String;

    fn try_from(text: String) -> Result<BoardUrl, String> {
        let url = Url::parse(text.trim()).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        let url = url.ok_or("board_url is written like https://example.com/go/")?;
        if url.fragment().is_some() {
            Err("board_url can't have a #, as the game goes there. Take it off".to_owned())
        } else if !url.username().is_empty() || url.password().is_some() {
            Err("board_url is posted in public, so it can't hold a user or a password".to_owned())
        } else if url.as_str().len() > MOST_CHARS {
            Err(format!("board_url can have up to {MOST_CHARS} characters. Use a shorter address"))
        } else {
            Ok(BoardUrl(url))
        }
    }
}
