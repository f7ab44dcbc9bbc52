//! Tokens and keys: from the environment, or else from a file beside the config.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use secrecy::{ExposeSecret, SecretString};

use super::{ConfigError, DiscourseKey, LineError, with_lf};
use crate::store::{KEY_VARIABLE, Keying};
use crate::{input_file, private_file};
use game::text::decode;

pub const DISCORD_TOKEN: &str = "DISCORD_TOKEN";
const NAMES: [&str; 4] =
    [DISCORD_TOKEN, DiscourseKey::USER_VARIABLE, DiscourseKey::ADMIN_VARIABLE, KEY_VARIABLE];

const FILE_NAME: &str = "secrets.env";
const HEADING: &str = "# The arbiter's tokens and keys. Show this file to nobody.\n";
const QUOTED: &str = "write it as NAME='value', with the single quotes";

/// Lines of `NAME=value`, with the names of the environment's variables.
#[derive(Debug, Clone)]
pub struct SecretsFile {
    pub path: PathBuf,
}

/// The secrets of one source, or of both.
#[derive(Default)]
pub struct Secrets(BTreeMap<&'static str, SecretString>);

impl Default for SecretsFile {
    fn default() -> SecretsFile {
        SecretsFile { path: FILE_NAME.into() }
    }
}

impl SecretsFile {
    pub(super) fn beside(config: &Path) -> SecretsFile {
        SecretsFile { path: config.with_file_name(FILE_NAME) }
    }

    /// The file's secrets and the environment's, which win.
    pub fn load(&self) -> Result<Secrets, ConfigError> {
        let (mut secrets, environment) = (self.saved()?, Secrets::in_environment());
        if environment.discourse_key().is_some() {
            secrets.0.remove(DiscourseKey::ADMIN_VARIABLE);
        }
        secrets.0.extend(environment.0);
        Ok(secrets)
    }

    pub fn saved(&self) -> Result<Secrets, ConfigError> {
        let mut secrets = Secrets::default();
        for (index, line) in self.text()?.unwrap_or_default().lines().enumerate() {
            let wrong = |cause: String| ConfigError::SecretsWrong {
                path: self.path.clone(),
                fault: LineError { line: index + 1, cause },
            };
            let Some((name, value)) = entry(line).map_err(wrong)? else { continue };
            if let Some(secret) = Secrets::tidy(&value)
                && secrets.0.insert(name, secret).is_some()
            {
                return Err(wrong(format!("{name} is set a second time. Keep only the right one")));
            }
        }
        Ok(secrets)
    }

    /// Saves one secret, which takes the place of those named in `replaces`. Other lines stay.
    pub fn save(&self, name: &str, value: &SecretString, replaces: &[&str]) -> io::Result<()> {
        let old = self.text().map_err(io::Error::other)?.unwrap_or_else(|| HEADING.to_owned());
        let stays = |line: &&str| {
            !entry(line)
                .is_ok_and(|it| it.is_some_and(|it| it.0 == name || replaces.contains(&it.0)))
        };
        let kept = String::from_iter(old.lines().filter(stays).flat_map(|line| [line, "\n"]));
        private_file::write(&self.path, &format!("{kept}{name}='{}'\n", value.expose_secret()))
    }

    fn text(&self) -> Result<Option<String>, ConfigError> {
        match input_file::read(&self.path) {
            Ok(bytes) => Ok(Some(with_lf(&decode(&bytes)))),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(ConfigError::SecretsUnreadable { path: self.path.clone(), cause }),
        }
    }
}

/// `None` for a comment or an empty line. An error never quotes the line, which may be a secret.
fn entry(line: &str) -> Result<Option<(&'static str, String)>, String> {
    let Some(read) = dotenvy::from_read_iter(line.trim().as_bytes()).next() else {
        return Ok(None);
    };
    let (name, value) = read.map_err(|_| QUOTED)?;
    let known = NAMES.into_iter().find(|known| *known == name);
    let name = known.ok_or_else(|| format!("the name must be one of {}", NAMES.join(", ")))?;
    // Anywhere but in single quotes, these are read as a shell would read them.
    let written = line.split_once('=').map_or("", |(_, written)| written.trim_start());
    if written.contains(['$', '\\']) && !written.starts_with('\'') {
        return Err(QUOTED.to_owned());
    }
    Ok(Some((name, value)))
}

impl Secrets {
    pub fn in_environment() -> Secrets {
        let find = |name| Some((name, Secrets::tidy(&std::env::var(name).ok()?)?));
        Secrets(NAMES.into_iter().filter_map(find).collect())
    }

    /// A secret without the space and quotes that pasting leaves, or `None` if that is all it has.
    pub fn tidy(pasted: &str) -> Option<SecretString> {
        let value = pasted.trim().trim_matches(['"', '\'']);
        (!value.is_empty()).then(|| SecretString::from(value))
    }

    pub fn discord_token(&self) -> Option<SecretString> {
        self.0.get(DISCORD_TOKEN).cloned()
    }

    /// If there are both, the admin's key wins, as its limits are higher.
    pub fn discourse_key(&self) -> Option<DiscourseKey> {
        let admin = self.0.get(DiscourseKey::ADMIN_VARIABLE).cloned().map(DiscourseKey::Admin);
        admin.or_else(|| self.0.get(DiscourseKey::USER_VARIABLE).cloned().map(DiscourseKey::User))
    }

    /// `may_give_up` is `--without-key`.
    pub fn keying(&self, may_give_up: bool) -> Keying {
        Keying { given: self.0.get(KEY_VARIABLE).cloned(), may_give_up }
    }
}
