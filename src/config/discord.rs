//! The config's `[discord]` table.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use reqwest::Url;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::Defaults;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiscordConfig {
    /// A rate-limit proxy or a test server, which then also supplies the gateway's address.
    #[serde(deserialize_with = "api_url")]
    pub api_url: Option<Url>,
    /// A role belongs to one server, so one list serves them all.
    pub moderator_roles: Vec<Snowflake>,
    pub servers: BTreeMap<Snowflake, ServerConfig>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerConfig {
    /// The text or forum channel in which games get their threads.
    pub games_channel: Option<Snowflake>,
    /// Where trouble is reported.
    pub moderators_channel: Option<Snowflake>,
    pub defaults: Defaults,
}

/// A Discord id, in quotes or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Snowflake(pub NonZeroU64);

impl<'de> Deserialize<'de> for Snowflake {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Snowflake, D::Error> {
        let id = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(digits) => digits.trim().parse().ok(),
            toml::Value::Integer(number) => u64::try_from(number).ok().and_then(NonZeroU64::new),
            _ => None,
        };
        id.map(Snowflake).ok_or_else(|| {
            D::Error::custom(
                "this needs a Discord id, the long number from Copy ID in Developer Mode",
            )
        })
    }
}

fn api_url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Url>, D::Error> {
    let url = Url::parse(String::deserialize(deserializer)?.trim()).ok();
    let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(Some)
        .ok_or_else(|| D::Error::custom("api_url takes an address like http://127.0.0.1:3000"))
}
