//! The daily backups.

use arbiter::store::{Backups, Store};
use chrono::{TimeDelta, Utc};

use super::Host;
use crate::discourse::assert_has;

async fn with_database() -> Host {
    let host = Host::on_discord().await;
    host.run("local --db arbiter.db", "mod: !new 9x9 black @ann white @cy").await.passed();
    host
}

/// Names a backup of the host's database that was made so many hours ago.
async fn namer(host: &Host) -> impl Fn(i64) -> String + use<> {
    let identity = Store::identity(&host.path("arbiter.db")).await.unwrap();
    move |hours| {
        let made = (Utc::now() - TimeDelta::hours(hours)).format("%Y-%m-%dT%H%M%SZ");
        format!("arbiter-{made}-{identity}.db")
    }
}

fn backups(host: &Host) -> Vec<String> {
    host.files_in("backups").into_keys().collect()
}

fn leave(host: &Host, names: &[String]) {
    std::fs::create_dir_all(host.path("backups")).unwrap();
    names.iter().for_each(|name| host.write(&format!("backups/{name}"), "old"));
}

#[tokio::test]
async fn a_start_makes_one_a_day_that_can_be_restored() {
    let host = Host::on_discord().await;
    let mut program = host.start().await;
    host.until_logged("backed up").await;
    host.begin_game().await;
    host.discord.fake.world().tell("ann", "D4");
    host.until_posted("**D4**").await;
    program.kill().await.unwrap();

    let name_from = namer(&host).await;
    let [first] = &backups(&host)[..] else { panic!("{:?}", backups(&host)) };
    let (first, aged) =
        (host.path("backups").join(first), host.path("backups").join(name_from(23)));
    std::fs::rename(first, &aged).unwrap();
    let mut program = host.start().await;
    host.until_logged("connected to Discord").await;
    assert_has(&host.get("/metrics").await.1, "\narbiter_backup_timestamp_seconds 1");
    let checked = host.run("check", "").await.passed();
    assert_has(&checked, "The newest backup is 23h old");
    assert_has(&checked, "Keep a copy of arbiter.db.key too");
    assert_eq!(backups(&host).len(), 1);
    program.kill().await.unwrap();

    std::fs::rename(aged, host.path("backups").join(name_from(24))).unwrap();
    let mut program = host.start().await;
    host.until_logged("backed up").await;
    program.kill().await.unwrap();
    for suffix in ["-wal", "-shm"] {
        std::fs::remove_file(host.path(&format!("arbiter.db{suffix}"))).ok();
    }
    std::fs::copy(host.path("backups").join(&backups(&host)[1]), host.path("arbiter.db")).unwrap();
    let _program = host.start().await;
    host.until_posted("restored").await;
    host.until_logged("connected to Discord").await;
    host.discord.fake.world().tell("ann", "hello");
    host.until_posted("still **D4**").await;
}

#[tokio::test]
async fn the_newest_seven_are_kept_and_no_other_file_is_touched() {
    let host = with_database().await;
    let name_from = namer(&host).await;
    let daily = Vec::from_iter((1..=9).rev().map(|days| name_from(24 * days)));
    let others = [
        "arbiter-2020-01-01.db",
        "arbiter-2020-01-01T000000Z-mine.db",
        "other-2020-01-01T000000Z.db",
    ];
    let others = others.map(str::to_owned);
    let (from_a_wrong_clock, unfinished) = (name_from(-9000), format!("{}.77.part", daily[8]));
    leave(&host, &[&daily[..], &others, &[from_a_wrong_clock, unfinished]].concat());
    let _program = host.start().await;
    host.until_logged("backed up").await;
    host.get("/health").await;

    let mut left = backups(&host);
    left.retain(|name| host.read(&format!("backups/{name}")) == "old");
    assert_eq!(left, [&others[..2], &daily[3..], &others[2..]].concat());
    assert_eq!(backups(&host).len(), 7 + others.len());
}

#[tokio::test]
async fn with_keep_at_zero_none_is_made_or_deleted() {
    let host = with_database().await;
    let name_from = namer(&host).await;
    host.add_to_config("[backups]\nkeep = 0\n");
    leave(&host, &[name_from(48)]);
    let (before, _program) = (backups(&host), host.start().await);
    host.begin_game().await;
    assert_eq!(backups(&host), before);
    assert_has(&host.get("/privacy").await.1, "makes no backups by itself");
    assert_has(&host.run("check", "").await.passed(), "Backups are off");
}

#[tokio::test]
async fn a_failing_backup_is_reported_and_stops_no_game() {
    let host = Host::on_discord().await;
    host.add_to_config("[backups]\nfolder = 'safe'\n");
    host.write("safe", "a file where the folder should be");
    let _program = host.start().await;
    host.until_logged("the backup failed: can't keep backups in safe").await;
    host.begin_game().await;
    let (status, health) = host.get("/health").await;
    assert!(status == 200 && health.starts_with("ok\nnote: the last backup failed"), "{health}");
    host.run("check", "").await.failed_with("change `folder` under [backups]");
    host.until_posted("I can't back up my database").await;

    std::fs::remove_file(host.path("safe")).unwrap();
    host.until_logged("backed up").await;
    assert_eq!(host.get("/health").await, (200, "ok\n".to_owned()));
}

#[tokio::test]
async fn a_damaged_database_pushes_out_no_backup() {
    let host = with_database().await;
    let name_from = namer(&host).await;
    let store = Store::open(&host.path("arbiter.db"), &Default::default()).await.unwrap();
    // The index no longer fits its table, which copying doesn't notice.
    store.execute("CREATE INDEX damaged ON games (stage)").await.unwrap();
    store.execute("PRAGMA writable_schema = on").await.unwrap();
    let damage =
        "UPDATE sqlite_schema SET sql = replace(sql, 'stage', 'origin') WHERE name = 'damaged'";
    store.execute(damage).await.unwrap();
    store.close().await;
    host.add_to_config("[backups]\nkeep = 1\n");
    leave(&host, &[name_from(48)]);
    let (before, _program) = (backups(&host), host.start().await);
    host.until_logged("the backup failed: the database is damaged").await;
    assert_eq!(backups(&host), before);
}

#[tokio::test]
async fn a_new_database_in_a_lost_ones_place_leaves_its_backups_alone() {
    let host = with_database().await;
    host.add_to_config("[backups]\nkeep = 1\n");
    let lost = namer(&host).await(1);
    leave(&host, std::slice::from_ref(&lost));
    host.run("check", "").await.failed_with("can't be read. Delete it");

    std::fs::remove_file(host.path("arbiter.db")).unwrap();
    let _program = host.start().await;
    host.until_logged("backed up").await;
    assert_has(&host.run("check", "").await.passed(), &format!("missing, restore backups/{lost}"));
    assert_eq!(backups(&host).len(), 2);
}

/// The file is sparse, so it takes no real space.
#[cfg(target_os = "linux")]
#[test]
fn none_is_made_unless_it_leaves_room_for_the_database_to_be_rewritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, free) = (folder.path().join("a.db"), fs4::available_space(&folder).unwrap());
    let (database, backups) = (std::fs::File::create(&path).unwrap(), Backups::usual(&path));
    database.set_len(free / 4).unwrap();
    backups.check_room().unwrap();
    database.set_len(free / 4 * 3).unwrap();
    assert_has(&backups.check_room().unwrap_err().to_string(), "Free some space");
}
