//! The config's `[discourse]` table, and the forum's key.

use std::num::{NonZeroU32, NonZeroU64};

use reqwest::Url;
use secrecy::SecretString;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::Defaults;
use game::time::Period;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiscourseConfig {
    pub url: ForumUrl,
    /// The arbiter's own account.
    #[serde(deserialize_with = "username")]
    pub username: String,
    /// The longest time between polls for new posts, if the key's limits allow it.
    #[serde(default, deserialize_with = "poll")]
    pub poll: Option<Period>,
    /// Where games get their topics. By default, the category of the topic that asked for the game.
    pub category: Option<NonZeroU64>,
    /// Put on every topic that the arbiter opens, for a category that requires some.
    #[serde(default, deserialize_with = "tags")]
    pub tags: Vec<String>,
    /// Who may run games, besides the forum's staff.
    #[serde(default, deserialize_with = "usernames")]
    pub moderators: Vec<String>,
    /// The key's limits, on a forum that has changed them.
    pub requests_per_minute: Option<NonZeroU32>,
    pub requests_per_day: Option<NonZeroU32>,
    #[serde(default)]
    pub defaults: Defaults,
}

impl DiscourseConfig {
    /// The forum's server id in the database. It isn't the address, so that games outlive a change
    /// of domain.
    pub const SERVER: &str = "forum";
}

/// A forum's front page, which may be in a folder of its site.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct ForumUrl(Url);

#[derive(Debug, thiserror::Error)]
#[error("a forum's address is written like https://forums.example.com")]
pub struct BadForumUrl;

impl ForumUrl {
    /// The page at that path. No segment can lead anywhere else, whatever it holds.
    pub fn page<'a>(&self, path: impl IntoIterator<Item = &'a str>) -> Url {
        let mut url = self.0.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        url
    }

    pub fn is_loopback(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback())
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }
}

impl std::str::FromStr for ForumUrl {
    type Err = BadForumUrl;

    fn from_str(text: &str) -> Result<ForumUrl, BadForumUrl> {
        let url = Url::parse(text.trim()).map_err(|_| BadForumUrl)?;
        let bare = url.query().is_none() && url.fragment().is_none() && url.password().is_none();
        let web = matches!(url.scheme(), "http" | "https");
        (bare && web).then_some(ForumUrl(url)).ok_or(BadForumUrl)
    }
}

impl TryFrom<String> for ForumUrl {
    type Error = BadForumUrl;

    fn try_from(text: String) -> Result<ForumUrl, BadForumUrl> {
        text.parse()
    }
}

impl std::fmt::Display for ForumUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

#[derive(Debug, Clone)]
pub enum DiscourseKey {
    /// Issued by one of the forum's admins.
    Admin(SecretString),
    /// Any member can get this kind, but it has a daily limit.
    User(SecretString),
}

impl DiscourseKey {
    pub const ADMIN_VARIABLE: &str = "DISCOURSE_API_KEY";
    pub const USER_VARIABLE: &str = "DISCOURSE_USER_API_KEY";

    pub fn variable(&self) -> &'static str {
        match self {
            DiscourseKey::Admin(_) => DiscourseKey::ADMIN_VARIABLE,
            DiscourseKey::User(_) => DiscourseKey::USER_VARIABLE,
        }
    }

    pub fn secret(&self) -> &SecretString {
        let (DiscourseKey::Admin(secret) | DiscourseKey::User(secret)) = self;
        secret
    }
}

fn poll<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Period>, D::Error> {
    let period = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text.parse().ok(),
        toml::Value::Integer(seconds) => Some(Period::seconds(1) * seconds),
        _ => None,
    };
    let period = period.filter(|&period| Period::ZERO < period && period <= Period::minutes(10));
    period.map(Some).ok_or_else(|| D::Error::custom("poll takes a time like \"90s\", up to 10m"))
}

fn username<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    bare_name(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}

fn usernames<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Vec::<String>::deserialize(deserializer)?
        .iter()
        .map(|name| bare_name(name).map_err(D::Error::custom))
        .collect()
}

fn tags<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let bare = |written: &String| {
        let tag = written.trim().trim_start_matches('#');
        if tag.is_empty() || tag.contains(|c: char| c.is_whitespace() || c == ',') {
            return Err(D::Error::custom(
                "each tag is one word, as in tags = [\"go\", \"forum-game\"]",
            ));
        }
        Ok(tag.to_owned())
    };
    Vec::<String>::deserialize(deserializer)?.iter().map(bare).collect()
}

/// A username without its `@`.
pub fn bare_name(written: &str) -> Result<String, &'static str> {
    let name = written.trim().trim_start_matches('@');
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || matches!(c, ',' | '@')) {
        return Err("this needs one username, as it is written after @ on the forum");
    }
    Ok(name.to_owned())
}
