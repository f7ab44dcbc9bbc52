//! Nothing that can't be read is dropped, or replaced by a default.

use std::io::{BufRead, BufReader, Write};

use crate::program::Folder;
use crate::script::START;
use crate::storage::sql;

/// A club with a result, a vacation and a pending move.
fn club() -> Folder {
    let folder = Folder::new();
    folder.table(
        "arbiter.db",
        "mod: !new 9x9 black @ann white @cy\ncy: !resign\nann> vacation 2d
        mod: !new 9x9 black @ann white @cy\nann> D4",
    );
    folder
}

#[tokio::test]
async fn check_names_each_row_that_has_a_key_renamed() {
    for (damage, row) in [
        (
            "UPDATE ledger SET entry = replace(entry, 'winner', 'victor')",
            "row 1 of the table ledger",
        ),
        (
            "UPDATE people SET vacations = json_object('taken', json(vacations)) WHERE id = 2",
            "row 2 of the table people",
        ),
        (
            "UPDATE log SET text = replace(text, 'plain', 'words') WHERE id = 1",
            "row 1 of the table log",
        ),
        ("UPDATE seen SET move = replace(move, 'round', 'turn')", "of the table seen"),
        (
            "INSERT INTO held (id, game, person, inbound) VALUES (7, 2, 2, '{}')",
            "row 7 of the table held",
        ),
        (
            "UPDATE bookmarks SET value = 'soon' WHERE key = 'alive'",
            "row 'alive' of the table bookmarks",
        ),
        (
            "UPDATE secrets SET sealed = zeroblob(length(sealed)) WHERE game = 2",
            "row 2 of the table secrets",
        ),
        (
            "UPDATE games SET state = json_set(state, '$.table.newer', 1) WHERE id = 1",
            "row 1 of the table games",
        ),
    ] {
        let folder = club();
        sql(&folder, "arbiter.db", damage).await;
        let said = folder.run("check", "").out;
        assert!(said.contains(row) && !said.contains("is sound"), "after {damage}: {said}");
    }
}

#[tokio::test]
async fn unreadable_vacations_are_not_refunded() {
    let folder = club();
    sql(&folder, "arbiter.db", "UPDATE people SET vacations = '{}' WHERE user = 'ann'").await;
    let said = folder.table("arbiter.db", "ann> vacation 30d\nann> E5");
    assert!(
        said[0].kind == "refused" && said[0].text.contains("row 2 of the table people"),
        "{said:?}"
    );
    assert_eq!(said[1].kind, "accepted");
}

#[tokio::test]
async fn a_result_that_cannot_be_read_is_named_in_place_of_wrong_ratings() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-1.db"));
    sql(&folder, "arbiter.db", "UPDATE ledger SET entry = replace(entry, 'winner', 'victor')")
        .await;
    let said = folder.table("arbiter.db", "o1@over: !rating\nk1@classic: !ratings classic");
    let [rating, other_list] = &said[said.len() - 2..] else { unreachable!() };
    assert!(rating.text.contains("row 1 of the table ledger"), "{rating:?}");
    assert!(other_list.text.contains("12 kyu"), "{other_list:?}");
}

#[tokio::test]
async fn a_game_is_set_aside_for_a_held_move_or_secrets_that_cannot_be_read() {
    for damage in [
        "INSERT INTO held (id, game, person, inbound) VALUES (7, 2, 2, '{}')",
        "UPDATE secrets SET sealed = zeroblob(length(sealed))",
    ] {
        let folder = club();
        sql(&folder, "arbiter.db", damage).await;
        let said = folder.table("arbiter.db", "wait 50h");
        assert!(
            matches!(&said[..], [it] if it.to == "@mod" && it.text.contains("set aside")),
            "{said:?}"
        );
    }
}

#[tokio::test]
async fn a_letter_that_cannot_be_read_is_kept_and_holds_up_no_other() {
    let folder = club();
    let letter = r#"INSERT INTO outbox (id, platform, lane, created, letter) VALUES (900, 'local', '{"person":2}', 0, '{}')"#;
    sql(&folder, "arbiter.db", letter).await;
    let run = folder.run(&format!("local --db arbiter.db --clock {START}"), "ann> E5");
    assert!(
        run.out.contains("is E5") && run.err.contains("row 900 of the table outbox"),
        "{run:?}"
    );
    assert!(folder.run("check", "").out.contains("row 900 of the table outbox"));
}

#[test]
fn a_database_that_has_been_emptied_is_not_started_afresh() {
    let folder = club();
    folder.write("arbiter.db", "");
    assert!(folder.run("check", "").out.contains("its games are gone"));
    assert!(folder.error("local --db arbiter.db").contains("its games are gone"));
    folder.write("touched.db", "");
    assert_eq!(folder.table("touched.db", "ann: !new").len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn deleting_the_lock_file_lets_no_second_copy_in() {
    let folder = Folder::new();
    let mut first = folder.spawn(&format!("local --json --db a.db --clock {START}"));
    writeln!(first.stdin.as_mut().unwrap(), "ann: !new").unwrap();
    assert!(BufReader::new(first.stdout.take().unwrap()).lines().next().is_some());
    std::fs::remove_file(folder.path("a.db.lock")).unwrap();
    let second = folder.run("local --db a.db", "");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.err.contains("another arbiter is running"), "{second:?}");
}

#[tokio::test]
async fn a_disk_that_fills_after_a_confirmation_ends_the_table_with_one_line() {
    let folder = club();
    let full = "CREATE TRIGGER full BEFORE DELETE ON outbox BEGIN SELECT RAISE(FAIL, 'full'); END";
    sql(&folder, "arbiter.db", full).await;
    let run = folder.run(&format!("local --db arbiter.db --clock {START}"), "ann> E5\nwait 40h");
    assert_eq!((run.out.matches("is E5").count(), run.err.lines().count()), (1, 1), "{run:?}");
    assert!(!run.ok);
}

#[test]
fn a_restore_within_the_round_tells_each_player_their_move() {
    let folder = club();
    assert!(folder.run("backup copy.db", "").ok);
    folder.write("copy.db.key", folder.read("arbiter.db.key"));
    folder.table("arbiter.db", "ann> E5");
    let said = folder.table("copy.db", "");
    let to = |who: &str| said.iter().find(|it| it.to == who).map_or("", |it| &it.text);
    assert!(to("@ann").contains("is now D4") && to("@cy").contains("no move"), "{said:?}");
    assert!(to("#table").contains("restored a backup") && !to("#table").contains("D4"));
    assert_eq!(folder.table("copy.db", ""), []);
}

#[tokio::test]
async fn a_post_that_cannot_be_read_stops_no_deadline() {
    let folder = club();
    let post = r#"INSERT INTO outbox (platform, lane, created, letter) VALUES ('local', '{"room":[2,"main"]}', 0, '{}')"#;
    sql(&folder, "arbiter.db", post).await;
    let said = folder.table("arbiter.db", "wait 48h");
    assert!(said.iter().any(|it| it.kind == "round" && it.text.contains("D4")), "{said:?}");
}

#[test]
fn a_game_that_begins_months_after_a_restore_is_not_told_of_it() {
    let folder = club();
    assert!(folder.run("backup copy.db", "").ok);
    folder.write("copy.db.key", folder.read("arbiter.db.key"));
    folder.table("copy.db", "mod: !declare void\nwait 70d\nmod: !new black @bo white @di");
    assert_eq!(folder.table("copy.db", ""), []);
}

#[tokio::test]
async fn someone_who_is_forgotten_while_their_game_is_damaged_has_left_it_when_it_is_mended() {
    let folder = club();
    sql(&folder, "arbiter.db", "UPDATE games SET state = '?' || state WHERE id = 2").await;
    folder.table("arbiter.db", "ann> forget me");
    sql(&folder, "arbiter.db", "UPDATE games SET state = substr(state, 2) WHERE id = 2").await;
    let said = folder.table("arbiter.db", "wait 48h");
    assert!(
        said[0].text.contains("black-red is empty")
            && said.iter().all(|it| !it.text.contains("D4")),
        "{said:?}"
    );
}

#[tokio::test]
async fn check_finds_a_game_that_nothing_would_ever_wake_and_a_database_that_has_gone() {
    let folder = club();
    sql(&folder, "arbiter.db", "DELETE FROM timers").await;
    assert!(folder.run("check", "").out.contains("game 2 is damaged"));
    std::fs::remove_file(folder.path("arbiter.db")).unwrap();
    assert!(folder.run("check", "").out.contains("is gone, though"));
}

#[tokio::test]
async fn one_players_unreadable_vacations_cost_the_other_no_time() {
    for (before, after) in [
        ("wait 1d", "ann> D4\nann> status\nwait 4d"),
        ("", "wait 25h\nann> D4\nann> games\nwait 4d"),
    ] {
        let folder = Folder::new();
        let start = format!(
            "mod: !new 9x9 classic clock=3d black @ann white @cy\ncy> vacation 1d\n{before}"
        );
        folder.table("arbiter.db", &start);
        sql(&folder, "arbiter.db", "UPDATE people SET vacations = '[[1]]' WHERE user = 'cy'").await;
        let said = folder.table("arbiter.db", after);
        assert!(said.iter().any(|it| it.to == "@mod" && it.text.contains("set aside")), "{said:?}");
        assert!(said.iter().all(|it| it.kind != "game_over"), "{said:?}");

        sql(&folder, "arbiter.db", "UPDATE people SET vacations = NULL").await;
        assert!(folder.table("arbiter.db", "ann> D4").iter().any(|it| it.kind == "round"));
    }
}

#[tokio::test]
async fn someone_whose_vacations_are_unreadable_stops_no_game_by_joining_it() {
    let folder = Folder::new();
    folder.table("arbiter.db", "mod: !new 9x9 classic black @ann white @cy\ncy: !leave\ndee> help");
    sql(&folder, "arbiter.db", "UPDATE people SET vacations = '[[1]]' WHERE user = 'dee'").await;
    let said = folder.table("arbiter.db", "dee: !join");
    assert!(matches!(&said[..], [only] if only.text.contains("of the table people")), "{said:?}");
}

#[tokio::test]
async fn a_game_that_is_set_aside_keeps_its_thread_and_its_place_in_the_list() {
    let folder = club();
    sql(&folder, "arbiter.db", "UPDATE games SET state = '{}' WHERE id = 2").await;
    let said = folder.table("arbiter.db", "zed: !new\nann> games");
    assert!(said.iter().any(|it| it.text.contains("Game 2 is still going here")), "{said:?}");
    assert!(said.last().unwrap().text.contains("Game 2 can't be read"), "{said:?}");
}

#[tokio::test]
async fn check_finds_rows_that_are_missing_or_misfiled() {
    for (damage, table) in [
        ("DELETE FROM leaders", "leaders"),
        ("DELETE FROM members WHERE game = 2", "members"),
        ("UPDATE waiting SET rules = 'fractionel'", "waiting"),
        ("UPDATE ledger SET rules = 'fractionel'", "ledger"),
        ("UPDATE rating_lists SET rules = 'fractionel' WHERE id = 1", "rating_lists"),
        ("UPDATE tournaments SET rules = 'fractionel'", "tournaments"),
    ] {
        let folder = club();
        folder.table("arbiter.db", "zed: !queue\nzed: !rank 15k\nmod: !tournament new swiss");
        assert!(folder.run("check", "").out.contains("is sound"));
        sql(&folder, "arbiter.db", damage).await;
        let said = folder.run("check", "").out;
        assert!(said.contains(table) && !said.contains("is sound"), "after {damage}: {said}");
    }
}

#[test]
fn a_database_that_is_cut_to_one_byte_is_not_begun_afresh() {
    let folder = club();
    folder.write("arbiter.db", b"S");
    assert!(folder.run("check", "").out.contains("its games are gone"));
}
