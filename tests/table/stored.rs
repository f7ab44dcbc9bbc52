//! What each release wrote to its database must still be read whole, and mean the same.
//!
//! `tests/data/stored/N/` has a file for each stored type as it was after migration N, with one
//! value a line. A change of form needs a new migration, if only an empty one, and a new folder.

use std::fs;
use std::path::{Path, PathBuf};

use arbiter::service::Inbound;
use arbiter::store::{SeenMove, read_json};
use game::club::tournament::Tournament;
use game::club::{LedgerLine, Standing};
use game::{Game, Resolved, Vacations};
use rules::Position;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use talk::wording::{Lane, Letter, Text};

/// Reads a value and writes it again.
type Rewrite = fn(&str) -> Option<Value>;

const TYPES: &[(&str, Rewrite)] = &[
    ("game.jsonl", rewrite::<Game>),
    ("inbound.jsonl", rewrite::<Inbound>),
    ("lane.jsonl", rewrite::<Lane>),
    ("ledger-line.jsonl", rewrite::<LedgerLine>),
    ("letter.jsonl", rewrite::<Letter>),
    ("position.jsonl", rewrite::<Position>),
    ("resolved.jsonl", rewrite::<Resolved>),
    ("seen-move.jsonl", rewrite::<SeenMove>),
    ("standing.jsonl", rewrite::<Standing>),
    ("text.jsonl", rewrite::<Text>),
    ("tournament.jsonl", rewrite::<Tournament>),
    ("vacations.jsonl", rewrite::<Vacations>),
];

fn rewrite<T: Serialize + DeserializeOwned>(json: &str) -> Option<Value> {
    read_json::<T>(json).map(|value| serde_json::to_value(&value).unwrap())
}

/// Up to database 9, a game's settings didn't name their rule set, and could name the default `marks`.
fn upgraded(mut value: Value) -> Value {
    if value.get("classic").is_some_and(Value::is_object) {
        let is_plain = value["seats"][0] == "black";
        value["rules"] = if is_plain { "classic" } else { "turns" }.into();
    }
    match value {
        Value::Array(items) => items.into_iter().map(upgraded).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(key, it)| key != "marks" || it != "unopposed");
            kept.map(|(key, it)| (key, upgraded(it))).collect()
        }
        other => other,
    }
}

/// The files or folders whose names start with a number, in the order of those numbers.
fn numbered(folder: &str) -> Vec<(u32, PathBuf)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let with_number = |path: PathBuf| {
        let digits = path.file_name()?.to_str()?.split('_').next()?;
        Some((digits.parse().ok()?, path))
    };
    let mut found: Vec<_> = entries.filter_map(|it| with_number(it.unwrap().path())).collect();
    found.sort();
    found
}

#[test]
fn every_stored_value_is_read_whole_and_written_the_same() {
    for (migration, folder) in numbered("tests/data/stored") {
        for file in fs::read_dir(folder).unwrap() {
            let path = file.unwrap().path();
            // A platform's own bookmarks are read by that platform's tests.
            if path.is_dir() {
                continue;
            }
            let known = TYPES.iter().find(|(name, _)| path.ends_with(name));
            let (_, rewrite) = known.unwrap_or_else(|| panic!("no type reads {path:?}"));
            let values = fs::read_to_string(&path).unwrap();
            assert!(!values.is_empty(), "{path:?} is empty");
            for (line, json) in (1..).zip(values.lines()) {
                let stored: Value = serde_json::from_str(json).unwrap();
                let expected = if migration <= 9 { upgraded(stored) } else { stored };
                assert_eq!(rewrite(json), Some(expected), "line {line} of {path:?}");
            }
        }
    }
}

#[test]
fn every_stored_type_has_a_file() {
    let folders = numbered("tests/data/stored");
    for (name, _) in TYPES {
        assert!(folders.iter().any(|(_, folder)| folder.join(name).exists()), "no {name}");
    }
}

#[test]
fn the_newest_folder_is_the_newest_migrations() {
    let [folder, migration] =
        ["tests/data/stored", "migrations"].map(|folder| numbered(folder).pop().unwrap().0);
    assert_eq!(folder, migration, "each migration needs a folder in tests/data/stored");
}
