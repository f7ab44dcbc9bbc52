use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::game::{Options, SettingError, Settings};
use crate::identity::ServerId;

/// A table of game settings, with the same keys and values as `new`.
#[derive(Debug, Clone, Default)]
pub struct Defaults(Vec<(String, String)>);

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
        let layered = |(id, own): (String, Defaults)| (ServerId(id), options([everywhere, &own]));
        ServerDefaults {
            everywhere: options([everywhere]),
            servers: servers.into_iter().map(layered).collect(),
        }
    }

    pub fn on(&self, server: Option<&ServerId>) -> &Options {
        server.and_then(|server| self.servers.get(server)).unwrap_or(&self.everywhere)
    }
}

fn options<'a>(layers: impl IntoIterator<Item = &'a Defaults>) -> Options {
    let mut options = Options::default();
    for (key, value) in layers.into_iter().flat_map(|layer| &layer.0) {
        // Each was checked as the file was read.
        options.set(key, value).ok();
    }
    options
}

impl<'de> Deserialize<'de> for Defaults {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Defaults, D::Error> {
        deserializer.deserialize_map(Table)
    }
}

struct Table;

impl<'de> Visitor<'de> for Table {
    type Value = Defaults;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of game settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Defaults, A::Error> {
        let mut defaults = Defaults::default();
        while let Some(key) = table.next_key::<String>()? {
            let value = table.next_value_seed(Setting(&key))?;
            defaults.0.push((key, value));
        }
        Settings::check_defaults(&options([&defaults])).map_err(Error::custom)?;
        Ok(defaults)
    }
}

/// Checks a value while it is being read, so that an error carries that value's line.
struct Setting<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Setting<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        let value = as_typed(toml::Value::deserialize(deserializer)?);
        match Options::default().set(self.0, &value) {
            Ok(()) => Ok(value),
            Err(error @ SettingError::UnknownKey) => {
                Err(Error::custom(format!("unknown key `{}`: {error}", self.0)))
            }
            Err(error) => Err(Error::custom(error)),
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
