//! Games whose results come from a separate implementation of the rules.

use std::collections::BTreeSet;

use fractional_go_game::record::Record;
use rules::{Point, Size, Step};
use serde_json::{Value, json};

use crate::board::turned;

/// Rewrites every point in some JSON, key or value.
fn turn_points(value: &Value, turn: &impl Fn(Point) -> Point) -> Value {
    let text = |text: &str| text.parse().map_or(text.to_owned(), |point| turn(point).to_string());
    match value {
        Value::String(it) => text(it).into(),
        Value::Array(items) => items.iter().map(|it| turn_points(it, turn)).collect(),
        Value::Object(keys) => {
            keys.iter().map(|(key, it)| (text(key), turn_points(it, turn))).collect()
        }
        other => other.clone(),
    }
}

fn set<T: ToString>(items: impl Iterator<Item = T>) -> BTreeSet<String> {
    items.map(|item| item.to_string()).collect()
}

fn listed(list: &Value) -> BTreeSet<String> {
    set(list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()))
}

#[test]
fn every_case_passes_in_all_eight_symmetries() {
    let cases: Vec<&str> = include_str!("../data/rounds.jsonl").lines().collect();
    assert_eq!(cases.len(), 57);
    for (line, symmetry) in cases.into_iter().flat_map(|line| (0..8).map(move |it| (line, it))) {
        let case: Value = serde_json::from_str(line).unwrap();
        let side = |key: &str| case["record"]["board"][key].as_u64().unwrap() as u8;
        let (size, turn) = turned(Size::new(side("width"), side("height")).unwrap(), symmetry);
        let mut case = turn_points(&case, &turn);
        case["record"]["board"] = json!({"width": size.width(), "height": size.height()});
        let (name, expected) =
            (format!("{}, symmetry {symmetry}", case["name"]), &case["expected"]);

        let replay = Record::read(case["record"].to_string().as_bytes()).unwrap().replay().unwrap();
        assert_eq!(replay.rounds().len(), expected["rounds"].as_array().unwrap().len(), "{name}");
        for (round, wanted) in replay.rounds().iter().zip(expected["rounds"].as_array().unwrap()) {
            assert_eq!(
                set(round.outcome.removed_in(Step::Old)),
                listed(&wanted["removed_old"]),
                "{name}"
            );
            assert_eq!(
                set(round.outcome.removed_in(Step::New)),
                listed(&wanted["removed_new"]),
                "{name}"
            );
            assert_eq!(json!(round.repeat.map(|it| it.round)), wanted["repeats"], "{name}");
        }
        assert_eq!(
            replay.position().stones().count(),
            expected["stones"].as_object().unwrap().len(),
            "{name}"
        );
        for (point, colours) in replay.position().stones() {
            assert_eq!(
                set(colours.iter()),
                listed(&expected["stones"][point.to_string()]),
                "{name}"
            );
        }
        let teams = replay.position().count().teams;
        assert_eq!(
            json!({"black": teams.black.points(), "white": teams.white.points()}),
            expected["score"],
            "{name}"
        );
    }
}

const CLEAN: &str = r#"{"version": 1, "board": {"width": 9, "height": 9},
 "seats": ["black-red", "white-red"], "setup": {"A1": ["black", "red"]},
 "rounds": [{"black-red": "D4"}, {"black-red": "pass", "white-red": "E5"}]}"#;

#[test]
fn a_record_saved_by_hand_reads_like_a_clean_one() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 6] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.to_lowercase().into(),
        CLEAN.replace("\"black-red\"", "\"Red | Black\"").replace("D4", " d04 ").into(),
        CLEAN.replace("\"version\"", "\"notes\": [1], \"version\"").into(),
        utf16(CLEAN),
    ];
    for variant in variants {
        assert_eq!(Record::read(&variant), Record::read(CLEAN.as_bytes()));
    }
    assert!(Record::read(CLEAN.as_bytes()).is_ok());
}

#[test]
fn a_malformed_record_is_an_error_that_says_where() {
    let faults = [
        ("\"E5\"", "\"I5\"", "round 2, seat white-red: \"I5\" can't be read: there is no column I"),
        ("\"E5\"", "\"D4\"", "round 2, seat white-red: D4 already has a stone"),
        ("\"E5\"", "\"T5\"", "round 2, seat white-red: T5 is off the 9x9 board"),
        ("\"E5\"", "5", "round 2, seat white-red: 5 can't be read"),
        (
            "\"white-red\": \"E5\"",
            "\"white-blue\": \"E5\"",
            "round 2, seat white-blue: it is not in",
        ),
        (
            "\"white-red\": \"E5\"",
            "\"black-red\": \"E5\"",
            "round 2, seat black-red: it has two moves",
        ),
        ("{\"black-red\": \"D4\"}", "\"D4\"", "round 1: a round is written like"),
        ("\"version\": 1", "\"version\": 4", "version 4"),
        ("\"width\": 9", "\"width\": 51", "from 2 to 50"),
        ("[\"black\", \"red\"]", "[\"red\"]", "A1 needs a team's colour"),
        ("\"white-red\"]", "\"black-red\"]", "black-red is listed twice"),
        ("\"E5\"}]}", "\"E5\"", "at line 3"),
    ];
    for (right, wrong, message) in faults {
        let record = Record::read(CLEAN.replacen(right, wrong, 1).as_bytes());
        let error = record.and_then(|record| record.replay()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_oversized_record_is_refused() {
    let long = CLEAN
        .replace("\"rounds\": [", &format!("\"rounds\": [{}", "{},".repeat(Record::MAX_ROUNDS)));
    assert!(Record::read(long.as_bytes()).unwrap_err().to_string().contains("over 5000 rounds"));
    assert!(Record::read(&vec![b' '; 5 << 20]).unwrap_err().to_string().contains("4 MiB"));
}

#[test]
fn a_flood_of_small_values_is_refused_unless_its_key_is_ignored() {
    let flood = format!("[{}0]", r#"{"":0},"#.repeat(340_000));
    let with = |key: &str| format!(r#"{{"{key}": {flood}, {}"#, &CLEAN[1..]);
    for key in ["version", "board", "seats", "setup", "rounds", "settings", "result"] {
        let error = Record::read(with(key).as_bytes()).unwrap_err().to_string();
        assert!(error.contains("more than any game of 5000 rounds needs"), "{key}: {error}");
    }
    assert_eq!(Record::read(with("notes").as_bytes()), Record::read(CLEAN.as_bytes()));
}

#[test]
fn a_stray_byte_in_a_players_name_does_no_harm() {
    let named = [&b"{\"players\": {\"black-red\": \"Andr\xe9\"},"[..], &CLEAN.as_bytes()[1..]];
    assert_eq!(Record::read(&named.concat()), Record::read(CLEAN.as_bytes()));
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused_with_the_mend() {
    let bytes: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Record::read(&bytes).unwrap_err().to_string().contains("save it as UTF-8"));
}
