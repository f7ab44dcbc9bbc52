//! The backup that is made before a database is upgraded.

use crate::program::Folder;
use crate::sealing::shown;
use crate::storage::sql;

fn backups(folder: &Folder) -> Vec<String> {
    let entries = folder.path("backups").read_dir().into_iter().flatten();
    entries.map(|it| format!("backups/{}", it.unwrap().file_name().display())).collect()
}

fn with_release_9() -> Folder {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-9.db"));
    folder
}

fn answer(folder: &Folder, line: &str) -> String {
    folder.table("arbiter.db", line).pop().unwrap().text
}

/// Every row that can hold a secret.
async fn secret_rows(folder: &Folder, database: &str) -> Vec<String> {
    use sqlx::{Connection, SqliteConnection, sqlite::SqliteConnectOptions};
    let options = SqliteConnectOptions::new().filename(folder.path(database));
    let mut sqlite = SqliteConnection::connect_with(&options).await.unwrap();
    let rows = sqlx::query_scalar(
        "SELECT 'version ' || max(version) FROM _sqlx_migrations
         UNION ALL SELECT 'letter ' || id FROM outbox
         UNION ALL SELECT 'held ' || id FROM held",
    );
    let rows = rows.fetch_all(&mut sqlite).await.unwrap();
    sqlite.close().await.unwrap();
    rows
}

#[tokio::test]
async fn it_has_the_old_version_and_shows_no_move_but_restores_them_all() {
    let folder = with_release_9();
    let waiting = r#"
        INSERT INTO outbox (id, platform, lane, created, letter) VALUES (900, 'other', '{"person":9}', 1, 'it''s "T14"');
        INSERT INTO bookmarks VALUES ('other', 'platform/waiting posts', '["T15"]');
        INSERT INTO held VALUES (901, 1, 9, '"R17"');
        UPDATE games SET platform = 'other' WHERE id = 1"#;
    sql(&folder, "arbiter.db", waiting).await;
    assert_eq!(shown(&folder, "arbiter.db").len(), 5);
    answer(&folder, "ann> hello");
    let [backup] = &backups(&folder)[..] else { panic!("{:?}", backups(&folder)) };
    assert!(backup.ends_with("-before-upgrade-9.db"));
    assert_eq!(secret_rows(&folder, backup).await, ["version 9"]);
    assert_eq!(shown(&folder, backup), [""; 0]);
    let upgraded = secret_rows(&folder, "arbiter.db").await;
    assert_eq!(upgraded[1..], ["letter 900", "held 901"]);

    std::fs::rename(folder.path(backup), folder.path("arbiter.db")).unwrap();
    assert!(answer(&folder, "ann> hello").contains("still Q16"));
    assert_eq!(secret_rows(&folder, "arbiter.db").await, upgraded);
    assert_eq!(shown(&folder, "arbiter.db"), [""; 0]);
}

#[test]
fn restoring_it_needs_the_key() {
    let folder = with_release_9();
    answer(&folder, "ann> hello");
    std::fs::rename(folder.path(&backups(&folder)[0]), folder.path("arbiter.db")).unwrap();
    assert!(folder.run("check", "").out.contains("all its games load: 8."));

    std::fs::remove_file(folder.path("arbiter.db.key")).unwrap();
    assert!(folder.error("local --db arbiter.db").contains("their key is missing"));
    let clock = "--clock 2027-01-01T00:00:00Z";
    let run = folder.run(&format!("local --db arbiter.db --without-key {clock}"), "ann> #4 status");
    assert!(run.ok && run.out.contains("Game 4") && !run.out.contains("Q16"), "{run:?}");
}

#[test]
fn the_first_releases_database_gets_one_too_and_a_current_one_does_not() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-1.db"));
    answer(&folder, "ann> hello");
    std::fs::rename(folder.path(&backups(&folder)[0]), folder.path("arbiter.db")).unwrap();
    assert!(answer(&folder, "ann> hello").contains("still A5 in game 4"));

    std::fs::remove_dir_all(folder.path("backups")).unwrap();
    answer(&folder, "ann> hello");
    assert_eq!(backups(&folder), [""; 0]);
}

#[tokio::test]
async fn an_upgrade_that_keeps_failing_pushes_out_no_other_backup() {
    let folder = with_release_9();
    sql(&folder, "arbiter.db", "CREATE TABLE seal (in_the_way)").await;
    std::fs::create_dir(folder.path("backups")).unwrap();
    let id = arbiter::store::Store::identity(&folder.path("arbiter.db")).await.unwrap();
    for (day, occasion) in [(1, ""), (2, "-before-upgrade-9"), (3, "-before-upgrade-1")] {
        folder.write(&format!("backups/arbiter-2020-01-0{day}T000000Z-{id}{occasion}.db"), "");
    }
    for _ in 0..3 {
        let error = folder.error("local --db arbiter.db");
        assert!(error.contains("can't be brought up to date") && !error.contains("no backup"));
    }
    let old = backups(&folder).iter().filter(|name| name.contains("2020-")).count();
    assert_eq!((backups(&folder).len(), old), (3, 2));
}

#[test]
fn a_backup_that_fails_is_reported_and_the_games_go_on() {
    let folder = with_release_9();
    folder.write("backups", "a file where the folder should be");
    let run = folder.run("local --db arbiter.db --clock 2027-01-01T00:00:00Z", "ann> hello");
    assert!(
        run.ok && run.out.contains("still Q16") && run.err.contains("with no backup"),
        "{run:?}"
    );
}
