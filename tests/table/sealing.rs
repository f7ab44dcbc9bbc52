//! Secret moves are sealed in the database, its log and its backups.

use std::io::{BufRead, BufReader, Write};

use crate::program::Folder;

const SECRETS: &str = "
    mod: !new 19x19 black @ann @bob white @cy @dee
    ann> Q16
    bob> R17
    bob> withdraw
    cy> maybe S13
    dee> T14
    dee> T15
";
const POINTS: [&str; 5] = ["Q16", "R17", "S13", "T14", "T15"];

/// The points that a file shows. Three letters turn up by chance, so a quote or star must follow.
pub fn shown(folder: &Folder, name: &str) -> Vec<&'static str> {
    let bytes = std::fs::read(folder.path(name)).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let is_shown = |point: &&str| {
        [format!("\"{point}\""), format!("*{point}*"), format!("e {point}")]
            .iter()
            .any(|it| text.contains(it))
    };
    POINTS.into_iter().filter(is_shown).collect()
}

fn with_secrets() -> Folder {
    let folder = Folder::new();
    folder.table("arbiter.db", SECRETS);
    folder
}

#[test]
fn no_file_shows_a_move_while_it_runs_nor_does_a_backup() {
    let folder = Folder::new();
    let mut child = folder.spawn("local --db arbiter.db");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(SECRETS.as_bytes()).unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("T15")));
    assert!(folder.run("backup --db arbiter.db copy.db", "").ok);
    for file in ["arbiter.db", "arbiter.db-wal", "copy.db"] {
        assert!(folder.path(file).exists());
        assert_eq!(shown(&folder, file), [""; 0], "{file}");
    }
    assert!(!folder.path("copy.db.key").exists());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_released_databases_plain_text_is_wiped() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-9.db"));
    assert!(shown(&folder, "arbiter.db").contains(&"Q16"));
    assert!(folder.table("arbiter.db", "ann> hello").last().unwrap().text.contains("Q16"));
    assert_eq!([shown(&folder, "arbiter.db"), shown(&folder, "arbiter.db-wal")].concat(), [""; 0]);
}

#[tokio::test]
async fn a_games_secrets_have_one_length_whatever_they_are() {
    let folder = Folder::new();
    let start = |name| format!("mod@{name}: !new black @{name}1 white @{name}2\n");
    folder.table(
        "arbiter.db",
        &(["a", "b", "c"].map(start).concat() + "b1> pass\nc1> T19\nc2> maybe A1"),
    );
    let url = format!("sqlite:{}", folder.path("arbiter.db").display());
    let database = sqlx::SqlitePool::connect(&url).await.unwrap();
    let query = sqlx::query_scalar::<_, i64>("SELECT length(sealed) FROM secrets");
    let lengths = query.fetch_all(&database).await.unwrap();
    assert_eq!(lengths, [lengths[0]; 3]);
}

#[test]
fn a_missing_wrong_or_short_key_stops_the_start_and_changes_nothing() {
    let folder = with_secrets();
    let (database, key) = (folder.read("arbiter.db"), folder.read("arbiter.db.key"));
    std::fs::remove_file(folder.path("arbiter.db.key")).unwrap();
    assert!(folder.error("local --db arbiter.db").contains("their key is missing"));
    assert!(!folder.path("arbiter.db.key").exists());
    for (content, why) in [("x".repeat(64), "isn't the one"), ("x".into(), "too short")] {
        folder.write("arbiter.db.key", content);
        assert!(folder.error("local --db arbiter.db").contains(why));
        assert!(folder.error("check").contains(why));
    }
    assert!(folder.read("arbiter.db") == database);

    let key = String::from_utf8(key).unwrap();
    for saved in [key.clone(), format!("\u{feff}{}\r\n", key.trim()), format!(" {key}\n\n")] {
        folder.write("arbiter.db.key", saved);
        assert!(folder.table("arbiter.db", "ann> hello")[0].text.contains("Q16"));
    }
}

#[test]
fn without_the_key_each_player_is_told_and_the_game_goes_on() {
    let folder = with_secrets();
    std::fs::remove_file(folder.path("arbiter.db.key")).unwrap();
    let run = folder.run("local --db arbiter.db --without-key --clock 2027-01-02T23:00:00Z", "");
    assert!(run.ok, "{run:?}");
    assert_eq!(run.out.matches("I found no move of yours").count(), 4, "{run:?}");
    let said = folder.table("arbiter.db", "wait 6h\nann> D4");
    assert!(said.last().unwrap().text.contains("round 1"), "{said:#?}");
}

#[tokio::test]
async fn a_call_leaves_out_the_callers_move_in_another_game() {
    let session = crate::script::play(
        "
        mod@two: !new 9x9 black @ann white @cy
        ann> D4
        wait 48h
        mod@one: !new 9x9 black @ann white @mod
        ann> #2 D4
        ann> #1 referee I sent D4 for game 2
    ",
    )
    .await;
    let call = session.heard.iter().find(|it| it.to != "@ann" && it.text.contains("I sent"));
    assert!(!call.unwrap().text.contains("D4"), "{call:?}");
}

#[tokio::test]
async fn a_reason_that_is_sent_in_private_shows_no_move() {
    let script = "ann> B2\nann> propose extend 12h because I doubt B2\ncy: !log";
    let heard = crate::script::game("", script).await.heard;
    assert!(heard.iter().any(|it| it.to == "#table" && it.text.contains("I doubt")));
    assert!(heard.iter().all(|it| it.to == "@ann" || !it.text.contains("B2")), "{heard:#?}");
}

#[test]
fn a_practice_games_name_is_forgotten_with_its_player() {
    let folder = Folder::new();
    folder.table("arbiter.db", "ann> practice 5x5 level=1 name=Teatime\nann> forget me");
    assert!(!String::from_utf8_lossy(&folder.read("arbiter.db")).contains("Teatime"));
}
