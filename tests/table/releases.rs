//! A database from each release, which every later release must open whole.

use crate::program::Folder;
use crate::storage::sql;

/// Each line is an input, then words that what follows from it must have.
const STILL_THERE: &[(&str, &[&str])] = &[
    ("q1> status", &["Game 8 · round 1", "B2 · @q1", "Round 2 is open"]),
    ("zed@lobby: !status", &["white-red    ann", "Take a seat"]),
    ("o1@over: !status", &["Black wins by 24.5"]),
    ("o1@over: !rating", &["1 won"]),
    ("c2@counting: !status", &["Marked dead: E5", "accept the count: 1 of 2 (c1)"]),
    ("zed: !status", &["locked B2 · cy (substitute)", "resign for Black: 1 of 2 (bob)"]),
    ("zed@game-4-white: !board 1", &["after round 1"]),
    ("ann> hello", &["still A5 in game 4, round 2"]),
    ("p1> hello", &["still D4 in game 5"]),
    ("zed@paused: !log", &["of the holidays"]),
    ("k1@classic: !status", &["k2's vacation", "Black has 31 days"]),
    ("k1@classic: !rating", &["12 kyu"]),
    ("k2> vacation", &["27 days left"]),
    ("zed@lobby: !queue", &["already number 1"]),
    ("zed@cancelled: !status", &["a former player closed the lobby"]),
    ("mod: !calls", &["is this a ko"]),
    ("c2@counting: !accept", &["Black wins by 25"]),
    (
        "wait 3d",
        &["spent a grace", "Game 4 · round 2", "A5 · @ann", "the black and red chains at C2"],
    ),
    ("wait 10d", &["The pause is over", "D4 · @p1"]),
];

#[test]
fn the_first_releases_database_opens_whole_and_plays_on() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-1.db"));
    assert!(folder.run("check", "").out.contains("all its games load: 8."));

    let mut reminded = Vec::new();
    for (input, expected) in STILL_THERE {
        let said = folder.table("arbiter.db", input);
        let all: String = said.iter().map(|it| it.text.as_str()).collect();
        for words in *expected {
            assert!(all.contains(words), "after `{input}`, `{words}` is missing from {all}");
        }
        reminded.extend(said.into_iter().filter(|it| it.kind == "reminder").map(|it| it.to));
    }
    assert!(reminded.contains(&"@cy".into()) && !reminded.contains(&"@bob".into()));
}

/// `tests/platforms` goes on from it, on each platform.
#[test]
fn the_first_releases_database_of_both_platforms_is_sound() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-1-platforms.db"));
    let checked = folder.run("check", "").out;
    assert!(checked.contains("is sound, and all its games load: 4."), "{checked}");
}

/// Its games are under way, so they get the rules of today.
#[test]
fn the_second_releases_database_opens_whole_and_plays_on() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-9.db"));
    assert!(folder.run("check", "").out.contains("all its games load: 8."));
    let still_there: &[(&str, &[&str])] = &[
        ("ann> hello", &["still Q16 in game 4"]),
        ("cy> yes", &["S13"]),
        ("k1@referee: !status", &["Marked dead: A1", "With no ruling"]),
        ("a2@amending: !agree", &["G7"]),
        ("e1: !standings 1", &["e1", "e2"]),
        ("s1> games", &["Game 5"]),
        ("p1> board", &["ractice"]),
        ("wait 48h", &["Game 2 is about to be decided", "Q16 · @ann", "S13 · @cy"]),
        ("wait 48h", &["Black wins by 25"]),
        ("wait 4d", &["no ruling, so every stone counts"]),
    ];
    for (input, expected) in still_there {
        let all =
            String::from_iter(folder.table("arbiter.db", input).into_iter().map(|it| it.text));
        for words in *expected {
            assert!(all.contains(words), "after `{input}`, `{words}` is missing from {all}");
        }
    }
}

/// That release kept a mention as the account's id, and trimmed the `>` from a name's end.
#[tokio::test]
async fn a_mention_in_an_old_name_becomes_plain_text() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-9.db"));
    let rename = "UPDATE games SET state =
        json_set(state, '$.table.settings.name', '<@cy> and <@gone> v <@ann')";
    sql(&folder, "arbiter.db", rename).await;
    let said = folder.table("arbiter.db", "ann> #4 status");
    assert!(said.iter().any(|it| it.text.contains("@cy and … v @ann")), "{said:#?}");
}

/// Git on Windows checks files out that way, and a database records each migration's checksum.
#[tokio::test]
async fn a_database_from_a_build_with_crlf_migrations_opens() {
    let folder = Folder::new();
    folder.write("arbiter.db", include_bytes!("../data/database-9.db"));
    for migration in sqlx::migrate!().iter() {
        let text = migration.sql.as_str().replace('\r', "").replace('\n', "\r\n");
        let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA384, text.as_bytes());
        let hex = String::from_iter(digest.as_ref().iter().map(|byte| format!("{byte:02x}")));
        let version = migration.version;
        let update =
            format!("UPDATE _sqlx_migrations SET checksum = x'{hex}' WHERE version = {version}");
        sql(&folder, "arbiter.db", &update).await;
    }
    for _ in 0..2 {
        let said = folder.table("arbiter.db", "ann> hello");
        assert!(said.last().unwrap().text.contains("still Q16 in game 4"), "{said:?}");
    }
    sql(&folder, "arbiter.db", "UPDATE _sqlx_migrations SET checksum = x'00' WHERE version = 2")
        .await;
    assert!(folder.error("local --db arbiter.db").contains("migration 2"));
}
