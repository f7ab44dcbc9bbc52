//! Default game settings, for all servers and for each one.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use game::{Options, SettingError, Settings};
use talk::identity::ServerId;

/// A table of game settings, with the same keys and values as `new`.
#[derive(Debug, Clone, Default)]
pub struct Defaults(Options);

/// The settings that a new game starts from, on each server.
#[derive(Debug, Clone, Default)]
pub struct ServerDefaults {
    everywhere: Options,
    servers: BTreeMap<ServerId, Options>,
}

impl ServerDefaults {
    pub fn new(
        everywhere: &Defaults,
        servers: impl IntoIterator<Item = (String, Defaults)>,
    ) -> ServerDefaults {
        let layered = |(id, own): (String, Defaults)| (ServerId(id), own.0.or(&everywhere.0));
        ServerDefaults {
            everywhere: everywhere.0.clone(),
            servers: servers.into_iter().map(layered).collect(),
        }
    }

    pub fn on(&self, server: Option<&ServerId>) -> &Options {
        server.and_then(|server| self.servers.get(server)).unwrap_or(&self.everywhere)
    }
}

impl<'de> Deserialize<'de> for Defaults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Defaults, D::Error> {
        deserializer.deserialize_map(Defaults::default())
    }
}

impl<'de> Visitor<'de> for Defaults {
    type Value = Defaults;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of game settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Defaults, A::Error> {
        while let Some(key) = table.next_key::<String>()? {
            table.next_value_seed(Value { key: &key, options: &mut self.0 })?;
        }
        Settings::check_defaults(&self.0).map_err(Error::custom)?;
        Ok(self)
    }
}

/// Sets one option while its value is being read, so that an error carries that value's line.
struct Value<'a> {
    key: &'a str,
    options: &'a mut Options,
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.options.set(self.key, &as_typed(toml::Value::deserialize(deserializer)?)) {
            Err(error @ SettingError::UnknownKey) => {
                Err(Error::custom(format!("unknown key `{}`: {error}", self.key)))
            }
            outcome => outcome.map_err(Error::custom),
        }
    }
}

fn as_typed(value: toml::Value) -> String {
    match value {
        toml::Value::String(text) => text,
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        toml::Value::Boolean(on) => if on { "on" } else { "off" }.to_owned(),
        toml::Value::Datetime(time) => time.to_string().chars().take("20:00".len()).collect(),
        toml::Value::Array(list) => list.into_iter().map(as_typed).collect::<Vec<_>>().join(","),
        toml::Value::Table(_) => String::new(),
    }
}
