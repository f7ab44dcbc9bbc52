//! The key that seals (encrypts) secrets. It is kept outside the database, so no backup has it.

use std::io;
use std::path::{Path, PathBuf};

use aws_lc_rs::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use aws_lc_rs::hkdf;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::paths::beside;
use crate::private_file;
use crate::store::error::{SHORTEST_KEY, read_json, to_json};
use crate::store::{StoreError, StoreResult};

pub const KEY_VARIABLE: &str = "ARBITER_KEY";
/// The block size that a sealed message is padded to. It fits a move's confirmation in the largest
/// game.
pub(in crate::store) const MESSAGE_BYTES: usize = 8192;

/// How a database gets its key.
#[derive(Default)]
pub struct Keying {
    /// From the environment. It wins over the key file.
    pub given: Option<SecretString>,
    /// If the key is missing or wrong, give up what was sealed and go on with a new one.
    pub may_give_up: bool,
}

pub(in crate::store) struct Key(LessSafeKey);

pub fn key_file(database: &Path) -> PathBuf {
    // A link to the database must find the same key.
    let is_link = database.is_symlink();
    let target = database.canonicalize().ok().filter(|_| is_link);
    beside(target.as_deref().unwrap_or(database), ".key")
}

impl Keying {
    /// Where the key comes from, for an error message.
    pub(in crate::store) fn source(&self, database: &Path) -> String {
        match self.given {
            Some(_) => KEY_VARIABLE.to_owned(),
            None => key_file(database).display().to_string(),
        }
    }

    /// `None` if there is no key yet.
    pub(in crate::store) fn find(&self, database: &Path) -> StoreResult<Option<Key>> {
        let path = key_file(database);
        let text = match &self.given {
            Some(given) => given.expose_secret().to_owned(),
            None => match std::fs::read(&path) {
                Ok(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
                Err(cause) => return Err(StoreError::KeyUnreadable { path, cause }),
            },
        };
        if text.trim().len() < SHORTEST_KEY {
            return Err(StoreError::KeyTooShort(self.source(database)));
        }
        Ok(Some(Key::from_text(text.trim())))
    }
}

impl Key {
    fn from_text(text: &str) -> Key {
        let secret = hkdf::Salt::new(hkdf::HKDF_SHA256, b"arbiter").extract(text.as_bytes());
        let key = secret.expand(&[b"seal"], &CHACHA20_POLY1305).expect("a key is short enough");
        Key(LessSafeKey::new(UnboundKey::from(key)))
    }

    /// A key that is never stored.
    pub fn random() -> Key {
        Key::from_text(&random_text())
    }

    /// Makes a key, and has it safely on disk before anything is sealed with it.
    pub fn create(database: &Path) -> StoreResult<Key> {
        let (path, text) = (key_file(database), random_text());
        let written = private_file::write(&path, &format!("{text}\n"));
        written.map_err(|cause| StoreError::File { path, cause })?;
        Ok(Key::from_text(&text))
    }

    /// Encrypts a value's JSON, padded to a multiple of `block` so that its length reveals no move.
    /// It opens only with the same `label`, so that no row can pass for another.
    pub fn seal(&self, value: &impl Serialize, label: &str, block: usize) -> Vec<u8> {
        self.seal_json(to_json(value), label, block)
    }

    pub fn seal_json(&self, json: String, label: &str, block: usize) -> Vec<u8> {
        let (mut bytes, nonce) = (json.into_bytes(), random::<NONCE_LEN>());
        bytes.resize(bytes.len().next_multiple_of(block), b' ');
        self.0
            .seal_in_place_append_tag(
                Nonce::assume_unique_for_key(nonce),
                Aad::from(label),
                &mut bytes,
            )
            .expect("nothing stored is too long to seal");
        bytes.extend(nonce);
        bytes
    }

    /// `None` if the value was sealed under another key or label, or has been damaged.
    pub fn open<T: DeserializeOwned>(&self, sealed: &[u8], label: &str) -> Option<T> {
        let (bytes, &nonce) = sealed.split_last_chunk()?;
        let (mut bytes, nonce) = (bytes.to_vec(), Nonce::assume_unique_for_key(nonce));
        let json = self.0.open_in_place(nonce, Aad::from(label), &mut bytes).ok()?;
        read_json(str::from_utf8(json).ok()?)
    }
}

pub(in crate::store) fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

fn random_text() -> String {
    random::<32>().iter().map(|byte| format!("{byte:02x}")).collect()
}
