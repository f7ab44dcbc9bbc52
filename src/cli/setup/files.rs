//! The config file and the secrets file, as `arbiter setup` changes them.

use std::path::{Path, PathBuf};

use secrecy::SecretString;
use toml_edit::{DocumentMut, Item, Value};

use crate::cli::Failure;
use crate::config::{Config, ConfigError, Secrets, with_lf};
use crate::{input_file, private_file};
use game::text::decode;

const HEADING: &str = "\
# `arbiter setup` changes this file, and so can you. config.example.toml explains each key.
";

/// Comments, and whatever isn't changed, are written back as they were.
pub struct Files {
    pub path: PathBuf,
    /// What the file says now.
    pub config: Config,
    /// The file's text with LF line ends, and without [`HEADING`].
    document: DocumentMut,
    has_heading: bool,
    has_crlf: bool,
    is_on_disk: bool,
}

impl Files {
    pub fn open(path: &Path) -> Result<Files, Failure> {
        let (text, is_on_disk) = match input_file::read(path) {
            Ok(bytes) => (decode(&bytes).into_owned(), true),
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                (HEADING.to_owned(), false)
            }
            Err(cause) => return Err(ConfigError::Unreadable { path: path.into(), cause }.into()),
        };
        let (config, has_crlf) = (Config::parse_file(path, &text)?, text.contains("\r\n"));
        let text = with_lf(&text);
        let body = text.strip_prefix(HEADING);
        let document = body.unwrap_or(&text).parse()?;
        let has_heading = body.is_some();
        Ok(Files { path: path.into(), config, document, has_heading, has_crlf, is_on_disk })
    }

    /// Sets keys of one table, or with no table those at the top. `None` removes a key.
    pub fn set<const KEYS: usize>(
        &mut self,
        table: Option<&str>,
        keys: [(&str, Option<Value>); KEYS],
    ) -> Result<(), Failure> {
        let (config, document) = self.changed(table, keys)?;
        if !self.is_on_disk || document.to_string() != self.document.to_string() {
            self.write(&document).map_err(|cause| unwritable(&self.path, &cause))?;
        }
        (self.config, self.document, self.is_on_disk) = (config, document, true);
        Ok(())
    }

    fn changed<const KEYS: usize>(
        &self,
        table: Option<&str>,
        keys: [(&str, Option<Value>); KEYS],
    ) -> Result<(Config, DocumentMut), Failure> {
        let mut document = self.document.clone();
        for (key, value) in keys {
            let parent = match table {
                Some(name) if value.is_none() && !document.contains_key(name) => continue,
                Some(name) => document.entry(name).or_insert_with(toml_edit::table),
                None => document.as_item_mut(),
            };
            let parent = parent.as_table_like_mut().ok_or("the config has a value for a table")?;
            match (parent.get_mut(key).and_then(Item::as_value_mut), value) {
                (Some(old), Some(new)) if is_same(old, &new) => {}
                (Some(old), Some(mut new)) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
                (None, Some(new)) => drop(parent.insert(key, Item::Value(new))),
                (_, None) => drop(parent.remove(key)),
            }
        }
        Ok((Config::parse_file(&self.path, &document.to_string())?, document))
    }

    fn write(&self, document: &DocumentMut) -> std::io::Result<()> {
        let text = match self.has_heading {
            true => format!("{HEADING}\n{}", document.to_string().trim_start()),
            false => document.to_string(),
        };
        let permissions = self.path.metadata().map(|old| old.permissions());
        self.make_folder()?;
        private_file::write(
            &self.path,
            &if self.has_crlf { text.replace('\n', "\r\n") } else { text },
        )?;
        permissions.map_or(Ok(()), |old| std::fs::set_permissions(&self.path, old))
    }

    /// Saves a token or a key, in place of any that are named in `replaces`.
    pub fn save_secret(
        &self,
        name: &str,
        secret: &SecretString,
        replaces: &[&str],
    ) -> Result<(), Failure> {
        let file = &self.config.secrets;
        let saved = self.make_folder().and_then(|()| file.save(name, secret, replaces));
        saved.map_err(|cause| unwritable(&file.path, &cause))?;
        println!("That works. It is saved in {}, which only you can read.", file.path.display());
        Ok(())
    }

    pub fn saved_secrets(&self) -> Result<Secrets, Failure> {
        Ok(self.config.secrets.saved()?)
    }

    fn make_folder(&self) -> std::io::Result<()> {
        std::fs::create_dir_all(self.path.with_file_name(""))
    }
}

/// Whether two values mean the same, however each is written.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => one.value() == other.value(),
        (Value::Integer(one), Value::Integer(other)) => one.value() == other.value(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len()
                && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        _ => false,
    }
}

pub fn unwritable(path: &Path, cause: &std::io::Error) -> Failure {
    let path = path.display();
    format!("can't write {path}: {cause}. Run this in a folder of your own, with free space").into()
}
