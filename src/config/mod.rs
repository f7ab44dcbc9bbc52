//! The config file and the environment.

mod backups;
mod board;
mod defaults;
mod discord;
mod discourse;
mod public_url;
mod secrets;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input_file;
use crate::store::Backups;
use game::text::decode;

pub use backups::BackupsConfig;
pub use board::BoardUrl;
pub use defaults::{Defaults, ServerDefaults};
pub use discord::{DiscordConfig, ServerConfig, Snowflake};
pub use discourse::{DiscourseConfig, DiscourseKey, ForumUrl, bare_name};
pub use public_url::PublicUrl;
pub use secrets::{DISCORD_TOKEN, Secrets, SecretsFile};

/// Read from the working folder when no other file is named.
pub const USUAL_FILE: &str = "config.toml";
/// Opens the HTTP port if the config doesn't, so that a container's health check works with any
/// config.
const HTTP_PORT: &str = "ARBITER_HTTP_PORT";
/// Goes with that port, so that a proxy in another container can reach it.
const HTTP_ADDRESS: &str = "ARBITER_HTTP_ADDRESS";

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub database: PathBuf,
    pub board_url: Option<BoardUrl>,
    pub public_url: Option<PublicUrl>,
    pub defaults: Defaults,
    pub discord: DiscordConfig,
    pub discourse: Option<DiscourseConfig>,
    pub http: Option<HttpConfig>,
    pub backups: BackupsConfig,
    pub host: HostConfig,
    #[serde(skip)]
    pub secrets: SecretsFile,
}

/// Who runs this arbiter, for the privacy notice.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HostConfig {
    pub name: String,
    pub contact: String,
}

impl HostConfig {
    pub fn is_filled_in(&self) -> bool {
        !self.name.trim().is_empty() && !self.contact.trim().is_empty()
    }
}

/// What the config says to one platform's service.
#[derive(Debug, Clone, Default)]
pub struct ServiceConfig {
    pub defaults: ServerDefaults,
    pub board_url: Option<BoardUrl>,
    pub public_url: Option<PublicUrl>,
}

/// The port for health, metrics, the board page, the live board and the privacy notice.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HttpConfig {
    pub address: std::net::IpAddr,
    pub port: u16,
}

impl Default for HttpConfig {
    fn default() -> HttpConfig {
        HttpConfig { address: std::net::Ipv4Addr::LOCALHOST.into(), port: 9190 }
    }
}

impl Default for Config {
    fn default() -> Config {
        Config {
            database: PathBuf::from("arbiter.db"),
            board_url: None,
            public_url: None,
            defaults: Defaults::default(),
            discord: DiscordConfig::default(),
            discourse: None,
            http: None,
            backups: BackupsConfig::default(),
            host: HostConfig::default(),
            secrets: SecretsFile::default(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("can't read the config file {}: {cause}. Check the path after --config", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{}, {fault}. config.example.toml explains each key", path.display())]
    Wrong { path: PathBuf, fault: LineError },
    #[error("{HTTP_PORT} must be a port's number, such as 9190")]
    BadPort,
    #[error("{HTTP_ADDRESS} must be an IP address, such as 0.0.0.0")]
    BadAddress,
    #[error("can't read {}: {cause}. Run this as the user who owns that file", path.display())]
    SecretsUnreadable { path: PathBuf, cause: std::io::Error },
    #[error("{}, {fault}", path.display())]
    SecretsWrong { path: PathBuf, fault: LineError },
}

/// What is wrong, without the line's own text, which might hold a token.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

impl LineError {
    fn at(text: &str, offset: usize, message: &str) -> LineError {
        let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let written = text.lines().nth(index).unwrap_or_default();
        let mut cause = message.trim().replace('\n', ", ").replace("field", "key");
        if ["key `token`", "key `api_key`"].iter().any(|secret| cause.contains(secret)) {
            cause = "tokens and keys go in the environment or in secrets.env, not in this file"
                .to_owned();
        } else if written.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            cause.push_str(" (the line is not UTF-8: save the file as UTF-8)");
        } else if written.contains(['\u{a0}', '“', '”']) {
            cause.push_str(" (it has a no-break space or a curly quote: type the line again)");
        }
        LineError { line: index + 1, cause }
    }
}

impl Config {
    /// The file that was named, or else `config.toml` if there is one, or else the defaults.
    pub fn load(named: Option<&Path>) -> Result<Config, ConfigError> {
        let usual = Path::new(USUAL_FILE);
        let mut config = named
            .or(usual.exists().then_some(usual))
            .map_or(Ok(Config::default()), Config::read)?;
        if let (None, Ok(port)) = (&config.http, std::env::var(HTTP_PORT)) {
            let port = port.trim().parse().map_err(|_| ConfigError::BadPort)?;
            let mut http = HttpConfig { port, ..HttpConfig::default() };
            if let Ok(address) = std::env::var(HTTP_ADDRESS) {
                http.address = address.trim().parse().map_err(|_| ConfigError::BadAddress)?;
            }
            config.http = Some(http);
        }
        if config.public_url.is_some() {
            config.http.get_or_insert_default();
        }
        Ok(config)
    }

    fn read(path: &Path) -> Result<Config, ConfigError> {
        let bytes = input_file::read(path)
            .map_err(|cause| ConfigError::Unreadable { path: path.into(), cause })?;
        Config::parse_file(path, &decode(&bytes))
    }

    pub fn parse_file(path: &Path, text: &str) -> Result<Config, ConfigError> {
        let config = Config::parse(text);
        let config = config.map_err(|fault| ConfigError::Wrong { path: path.into(), fault })?;
        Ok(Config { secrets: SecretsFile::beside(path), ..config })
    }

    pub fn parse(text: &str) -> Result<Config, LineError> {
        let text = with_lf(text);
        let wrong = |error: toml::de::Error| {
            LineError::at(&text, error.span().map_or(0, |span| span.start), error.message())
        };
        let table = DeTable::parse(&text).map_err(wrong)?;
        if let Some(start) = table.get_ref().values().find_map(garbled_value) {
            return Err(LineError::at(&text, start, "a value can't be read"));
        }
        Config::deserialize(toml::Deserializer::from(table)).map_err(wrong)
    }

    /// The backups of a database, which needn't be the config's own.
    pub fn backups_of(&self, database: &Path) -> Backups {
        Backups::new(database, &self.backups.folder, self.backups.keep)
    }

    pub fn for_discord(&self) -> ServiceConfig {
        let servers = self.discord.servers.iter();
        self.for_servers(servers.map(|(id, server)| (id.0.to_string(), server.defaults.clone())))
    }

    pub fn for_discourse(&self) -> ServiceConfig {
        let forum = self.discourse.iter();
        self.for_servers(forum.map(|it| (DiscourseConfig::SERVER.to_owned(), it.defaults.clone())))
    }

    /// Where the board page is published, for the links that players copy from it.
    pub fn page_address(&self) -> Option<String> {
        match &self.board_url {
            Some(url) => Some(url.as_str().to_owned()),
            None => self.public_url.as_ref().map(|url| format!("{}/board", url.origin())),
        }
    }

    /// A local table's games aren't at the `public_url` unless it is told to serve them.
    pub fn for_local_table(&self) -> ServiceConfig {
        ServiceConfig { public_url: None, ..self.for_servers([]) }
    }

    fn for_servers(&self, own: impl IntoIterator<Item = (String, Defaults)>) -> ServiceConfig {
        let defaults = ServerDefaults::new(&self.defaults, own);
        ServiceConfig {
            defaults,
            board_url: self.board_url.clone(),
            public_url: self.public_url.clone(),
        }
    }
}

/// The text with LF for each line end, however it was saved.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The offset of a value that had bytes which aren't UTF-8. A path garbled in that way would name
/// another file.
fn garbled_value(value: &Spanned<DeValue>) -> Option<usize> {
    match value.get_ref() {
        DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            Some(value.span().start)
        }
        DeValue::Array(list) => list.iter().find_map(garbled_value),
        DeValue::Table(table) => table.values().find_map(garbled_value),
        _ => None,
    }
}
