//! Version 3 of the record, through the real binary.

use serde_json::{Value, json};

use crate::program::Folder;
use crate::script::{START, play};

const RECORD: &str = r#"{"version": 3, "board": {"width": 37, "height": 37},
 "seats": ["black", "white", "black-2", "white-2", "black-3"],
 "settings": {"rules": "community", "collision": "merge"},
 "rounds": [{"black": "D4", "white": "D4", "black-2": "AB30", "black-3": "D4"}, {"black-3": "pass", "white-2": "Q16"}]}"#;

fn replayed(folder: &Folder, name: &str) -> Value {
    let run = folder.run(&format!("replay {name} --json"), "");
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"))
}

fn exported(script: &str) -> (Folder, Value) {
    let folder = Folder::new();
    let run =
        folder.run(&format!("local --out . --clock {START}"), format!("{script}\nmod: !export"));
    assert!(run.ok, "{run:?}");
    let record = serde_json::from_slice(&folder.read("game-1.json")).unwrap();
    (folder, record)
}

#[test]
fn a_record_is_replayed_by_its_rule_for_collisions() {
    let folder = Folder::new();
    for (rule, stone) in [
        ("merge", json!(["black", "white"])),
        ("cancel", Value::Null),
        ("majority", json!(["black"])),
    ] {
        folder.write("a.json", RECORD.replace("merge", rule));
        let stones = &replayed(&folder, "a.json")["stones"];
        assert_eq!(
            (&stones["D4"], &stones["AB30"], &stones["Q16"]),
            (&stone, &json!(["black"]), &json!(["white"]))
        );
    }
    for (right, wrong, words) in [
        ("merge", "both", "merge, cancel or majority"),
        (
            r#""community", "collision": "merge""#,
            r#""comunity", "collision": "cancel""#,
            "needs rules=community",
        ),
        (r#""white-2", "black-3"]"#, r#""white-2", "black-3", "white-red"]"#, "no second colour"),
    ] {
        folder.write("a.json", RECORD.replace(right, wrong));
        assert!(folder.error("replay a.json").contains(words), "{wrong}");
    }
}

#[test]
fn an_export_has_everyone_who_ever_joined_and_each_change_of_settings() {
    let (folder, record) = exported(
        "mod: !new community 30x30 collision=cancel black @ann white @bob
        cy: !join\ncy> AB30\nann> D4\nbob> D4\nmod: !set round=24h\nwait 48h
        cy: !leave\ndee: !join\ndee> A1\nwait 24h",
    );
    assert_eq!(
        (&record["version"], &record["seats"]),
        (&json!(3), &json!(["black", "white", "black-2", "black-3"]))
    );
    assert_eq!(
        record["changes"],
        json!([{"round": 2, "settings": {"round": "24h"}, "before": {"round": "48h"}}])
    );
    assert_eq!(
        replayed(&folder, "game-1.json")["stones"],
        json!({"A1": ["black"], "AB30": ["black"]})
    );
    assert!(
        folder.run("replay game-1.json", "").out.contains("From here the game had `round=24h`")
    );
}

#[test]
fn a_large_board_is_version_3_in_any_rule_set_and_goes_into_sgf() {
    let (folder, record) =
        exported("mod: !new classic 50x50 black @ann white @bob\nann> AZ1\nbob> U31");
    assert_eq!(record["version"], 3);
    assert!(String::from_utf8(folder.read("game-1.sgf")).unwrap().contains(";B[XX]"));
    assert_eq!(replayed(&folder, "game-1.sgf"), replayed(&folder, "game-1.json"));
    assert_eq!(exported("mod: !new 25x25 black @ann white @bob").1["version"], 1);
}

#[tokio::test]
async fn play_goes_on_from_a_crowds_record_and_no_seat_is_given_again() {
    let record = RECORD.replace('\n', " ");
    play(&format!(
        "mod: !new black @ann white @bob {record}
        < #table started: Community Go on 37x37 | a record of 2 rounds
        < ...
        cy: !join
        < #table seat: as black-4
        < @cy started
        cy> AB30
        < @cy refused: occupied
        cy: !log 2
        < #table info: black-3 pass | white-2 Q16 | -missed"
    ))
    .await;
}
