//! What could grow for ever is pruned or stopped.

use sqlx::Connection;

use crate::program::Folder;

async fn count(folder: &Folder, query: &'static str) -> i64 {
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(folder.path("a.db"));
    let mut connection = sqlx::SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::query_scalar(query).fetch_one(&mut connection).await.unwrap()
}

#[tokio::test]
async fn old_message_ids_and_outages_are_cleared_away() {
    let folder = Folder::new();
    folder.table(
        "a.db",
        "mod: !new rules=classic clock=300d maxmove=300d black @ann white @cy\nann> D4\neve> help",
    );
    for month in ["02", "03", "04"] {
        assert!(folder.run(&format!("local --db a.db --clock 2027-{month}-01T00:00:00Z"), "").ok);
    }
    let said = folder.table("a.db", "wait 70d\ncy> E5");
    assert!(said.iter().any(|it| it.text.contains("move 2")), "{said:?}");
    assert_eq!(count(&folder, "SELECT count(*) FROM seen").await, 1);
    assert_eq!(count(&folder, "SELECT count(*) FROM outages").await, 1);
}

/// A record in which each side passes, so many times over.
fn passes(seats: [&str; 2], rounds: usize, in_turn: bool) -> String {
    let round = |number: usize| match in_turn {
        true => format!(r#"{{"{}": "pass"}}"#, seats[number % 2]),
        false => "{}".to_owned(),
    };
    let rounds = (0..rounds).map(round).collect::<Vec<_>>().join(",");
    format!(
        r#"{{"version": 1, "board": {{"width": 9, "height": 9}}, "seats": {seats:?}, "state": "playing", "rounds": [{rounds}]}}"#
    )
}

#[test]
fn a_game_is_counted_when_its_record_is_full_and_that_record_replays() {
    for (record, last_move) in [
        (passes(["black-red", "white-red"], 4999, false), "ann> D4\nwait 48h"),
        (passes(["black", "white"], 4999, true), "cy> D4"),
    ] {
        let folder = Folder::new();
        folder.write("long.json", record);
        let start = "mod: !new black @ann white @cy attach:long.json";
        let said = folder.table("a.db", &format!("{start}\n{last_move}\nann: !continue"));
        let [stopped, refused] = &said[said.len() - 2..] else { unreachable!() };
        assert!(stopped.text.contains("is the most that a game can have"), "{stopped:?}");
        assert!(refused.text.contains("can only be counted"), "{refused:?}");

        folder.table("a.db", "mod: !declare tie\nmod: !undo\nann> E5\ncy> E5\nwait 100h");
        folder.write("full.json", folder.run("export 1 --db a.db", "").out);
        assert!(folder.run("replay --json full.json", "").ok);
        let again = folder.table("a.db", "mod@side: !new black @dee white @eve attach:full.json");
        assert!(again[0].text.contains("can't be played on"), "{again:?}");
    }
}
