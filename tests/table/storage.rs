//! What a host's disk and a host's mistakes can do.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};

use arbiter::store::{Keying, Store, StoreError};
use sqlx::Connection;

use crate::program::Folder;
use crate::script::{FOUR, START, Said, Session};

pub async fn sql(folder: &Folder, database: &str, statement: &str) {
    let options = sqlx::sqlite::SqliteConnectOptions::new()
        .filename(folder.path(database))
        .create_if_missing(true);
    let mut connection = sqlx::SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql(sqlx::AssertSqlSafe(statement)).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

/// Each player's moves go up the board, so a later move is one with a higher row.
#[test]
fn every_confirmed_move_outlasts_a_kill() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(4));
    let players = ["ann", "bob", "cy", "dee"];
    folder.table("a.db", &format!("mod: !new 25x25 {FOUR}"));
    let point_in = |text: &str, after: &str| {
        text.split_once(after).map(|it| it.1.split([',', '.', ' ']).next().unwrap().to_owned())
    };

    for column in "ABCDEFGHJKLM".chars() {
        let mut child = folder.spawn(&format!("local --json --db a.db --clock {START}"));
        let moves =
            (1..=25).flat_map(|row| players.map(|player| format!("{player}> {column}{row}\n")));
        let mut input = child.stdin.take().unwrap();
        input.write_all(moves.collect::<String>().as_bytes()).unwrap();
        let (mut output, mut seen) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        (0..random.usize(5..40)).for_each(|_| assert!(output.read_line(&mut seen).unwrap() > 0));
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..5000)));
        child.kill().unwrap();
        child.wait().unwrap();
        output.read_to_string(&mut seen).unwrap();

        let said = seen.lines().filter_map(|line| serde_json::from_str::<Said>(line).ok());
        let confirmed: HashMap<_, _> =
            said.map(|it| (it.to, point_in(&it.text, " is ").unwrap())).collect();
        assert_eq!(confirmed.len(), players.len());
        let asked =
            folder.table("a.db", &players.map(|player| format!("{player}> hello\n")).concat());
        for (player, confirmed) in confirmed {
            let answer = asked.iter().find(|it| it.to == player && it.kind == "info").unwrap();
            let standing = point_in(&answer.text, "is still ").unwrap();
            let row = |point: &str| point.strip_prefix(column).unwrap().parse::<u32>().unwrap();
            // One more may have been saved and not yet confirmed.
            assert!(
                (0..=1).contains(&(row(&standing) - row(&confirmed))),
                "{standing} after {confirmed}"
            );
        }
    }
}

#[test]
fn a_second_copy_refuses_while_export_and_backup_work_beside_the_first() {
    let folder = Folder::new();
    let mut first = folder.spawn(&format!("local --json --db a.db --clock {START}"));
    writeln!(first.stdin.as_mut().unwrap(), "mod: !new {FOUR}\nann> D4").unwrap();
    let mut output = BufReader::new(first.stdout.take().unwrap()).lines();
    assert!(output.any(|line| line.unwrap().contains("accepted")));

    assert!(folder.error("local --db a.db").contains("another arbiter is running"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.db", folder.path("alias.db")).unwrap();
        assert!(folder.error("local --db alias.db").contains("another arbiter is running"));
    }
    assert!(folder.run("export 1 --db a.db", "").out.contains("playing"));
    assert!(folder.run("backup copy.db --db a.db", "").ok);
    #[cfg(unix)]
    for name in ["a.db", "a.db-wal", "copy.db"] {
        let mode = std::os::unix::fs::MetadataExt::mode(&folder.path(name).metadata().unwrap());
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
    first.kill().unwrap();
    first.wait().unwrap();

    folder.write("copy.db.key", folder.read("a.db.key"));
    let restored = folder.table("copy.db", "wait 48h");
    assert!(restored.iter().any(|it| it.kind == "round" && it.text.contains("D4")));
}

#[tokio::test]
async fn a_newer_or_foreign_database_is_refused_untouched() {
    let folder = Folder::new();
    folder.table("newer.db", "ann: !new");
    sql(&folder, "newer.db", "INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, 1, x'00', 0)")
        .await;
    sql(&folder, "other.db", "CREATE TABLE recipes (name)").await;
    for (name, words) in [("newer.db", "newer release"), ("other.db", "other program's")] {
        let before = folder.read(name);
        for command in ["local --db", "export 1 --db"] {
            assert!(folder.error(&format!("{command} {name}")).contains(words));
        }
        assert!(before == folder.read(name), "{name} was changed");
    }
}

#[tokio::test]
async fn a_game_that_cannot_be_loaded_is_set_aside_and_the_others_go_on() {
    let folder = Folder::new();
    folder.table(
        "a.db",
        "mod: !new black @ann white @bob\nmod@side: !new black @cy white @dee\nann> D4\ncy> C3",
    );
    sql(&folder, "a.db", "UPDATE games SET state = '?' || state WHERE id = 1").await;

    let said = folder.table("a.db", "ann> E5\nwait 100h");
    let to = |who: &str| said.iter().filter(|it| it.to == who).collect::<Vec<_>>();
    assert!(
        matches!(&to("@mod")[..], [report] if report.text.contains("game 1") && report.text.contains("set aside"))
    );
    assert!(matches!(&to("@ann")[..], [refusal] if refusal.kind == "refused"));
    assert!(to("#table").is_empty() && to("#side")[0].text.contains("C3"));
    folder.write("config.toml", "database = 'a.db'");
    assert!(folder.run("check", "").out.contains("can't be read: 1."));

    sql(&folder, "a.db", "UPDATE games SET state = substr(state, 2) WHERE id = 1").await;
    let mended = folder.table("a.db", "wait 48h");
    let table: Vec<_> = mended.iter().filter(|it| it.to == "#table").collect();
    assert!(table[0].kind == "clock" && table[1].text.contains("D4"), "{table:?}");
}

#[tokio::test]
async fn on_a_full_disk_nothing_is_confirmed_and_nothing_is_lost() {
    let folder = Folder::new();
    let store = Store::open(&folder.path("a.db"), &Keying::default()).await.unwrap();
    let mut session = Session::on(store, "").await.and(&format!("mod: !new {FOUR}\nann> D4")).await;
    let store = session.store.clone();
    // SQLite then fails as it does when the disk has no room: a file can't shrink to one page.
    store.execute("VACUUM; PRAGMA max_page_count = 1").await.unwrap();

    let mut confirmed = 0;
    let error = loop {
        match session.table.enter(&format!("ann> {}", ["E5", "D4"][confirmed % 2])).await {
            Ok(()) => confirmed += 1,
            Err(error) => break error.to_string(),
        }
    };
    assert_eq!(error, StoreError::Full.to_string());
    store.execute("PRAGMA max_page_count = 100000").await.unwrap();
    let said = session.enter("ann> hello").await;
    assert_eq!(said.iter().filter(|it| it.kind == "accepted").count(), confirmed);
    assert!(said[confirmed].text.contains(["still D4", "still E5"][confirmed % 2]));
}

#[tokio::test]
async fn a_locked_database_confirms_nothing_until_it_is_free() {
    let folder = Folder::new();
    let store = Store::open(&folder.path("a.db"), &Keying::default()).await.unwrap();
    let mut session = Session::on(store, "").await.and(&format!("mod: !new {FOUR}\nann> D4")).await;
    session.store.execute("PRAGMA busy_timeout = 0").await.unwrap();
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(folder.path("a.db"));
    let mut other = sqlx::SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();

    assert!(session.table.enter("ann> E5").await.unwrap_err().to_string().contains("locked"));
    other.close().await.unwrap();
    session.and("ann> hello\n< @ann info: still D4").await;
}

#[test]
fn a_forgotten_person_leaves_no_trace_in_the_files() {
    let folder = Folder::new();
    let script = "mod: !new black @zebedee white @bob\nzebedee> D4\nwait 48h\nzebedee: !queue
        mod: !extend 1h because @zebedee asked\nzebedee> referee xylophones\nzebedee: !rank 15k";
    let traces = || {
        let bytes = String::from_utf8_lossy(&folder.read("a.db")).into_owned();
        ["zebedee", "xylophones"].map(|word| bytes.contains(word))
    };
    folder.table("a.db", script);
    assert_eq!(traces(), [true, true]);
    folder.table("a.db", "zebedee> forget me");
    assert_eq!(traces(), [false, false]);
    folder.write("game.json", folder.run("export 1 --db a.db", "").out);
    assert!(folder.run("replay --json game.json", "").out.contains("D4"));
}
