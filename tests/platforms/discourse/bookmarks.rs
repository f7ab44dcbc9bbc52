//! What release 0.1 stored can still be read, and anything else is an error that names its row.

use arbiter::platform::discourse::notes::Notes;
use arbiter::platform::discourse::quota::RequestCount;
use arbiter::platform::discourse::reading::{Cursor, Waiting};
use arbiter::platform::discourse::{Discourse, unreadable_bookmarks};
use arbiter::service::{Platform, Source, Watch};
use arbiter::store::{Bookmarks, Store, read_json};
use game::time::{Period, Time};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use talk::identity::{User, UserId};

use super::{DiscourseStage, assert_has};

/// Each bookmark's key, and one of its fields.
const BOOKMARKS: [(&str, &str); 5] = [
    ("private feed", "floor"),
    ("public feed", "seen"),
    ("waiting posts", "action_code"),
    ("ledger", "held_until"),
    ("notes", "trouble_thread"),
];

fn released(key: &str) -> String {
    stored(1, key)
}

/// As it was after that migration.
fn stored(migration: u32, key: &str) -> String {
    let (root, name) = (env!("CARGO_MANIFEST_DIR"), key.replace(' ', "-"));
    std::fs::read_to_string(format!("{root}/tests/data/stored/{migration}/discourse/{name}.json"))
        .unwrap()
}

async fn holding(key: &str, json: &str) -> Bookmarks {
    let bookmarks = Store::in_memory().await.unwrap().bookmarks(Discourse::NAME);
    let value: Value = serde_json::from_str(json).unwrap();
    match key {
        Waiting::BOOKMARK => bookmarks.save_secret(key, &value).await.unwrap(),
        _ => bookmarks.save(key, &value).await.unwrap(),
    }
    bookmarks
}

#[test]
fn each_released_bookmark_reads_strictly_and_is_written_back_the_same() {
    fn round_trip<T: Serialize + DeserializeOwned>(migration: u32, key: &str) {
        let json = stored(migration, key);
        let value: T = read_json(&json).unwrap_or_else(|| panic!("{key} can't be read"));
        assert_eq!(serde_json::to_string(&value).unwrap(), json.trim_end());
    }
    round_trip::<Cursor>(1, "private feed");
    round_trip::<Cursor>(1, "public feed");
    round_trip::<Waiting>(1, "waiting posts");
    round_trip::<RequestCount>(1, "ledger");
    round_trip::<Notes>(1, "notes");
    round_trip::<Waiting>(3, "waiting posts");
    round_trip::<Notes>(3, "notes");
}

#[tokio::test]
async fn a_renamed_field_in_any_bookmark_is_found_by_the_check_and_stops_the_start() {
    let stage = DiscourseStage::prepare("").await;
    let config = stage.config.discourse.as_ref().unwrap();
    let connect =
        |bookmarks| Discourse::connect(config, &stage.key, stage.clock.clone(), bookmarks);
    for (key, field) in BOOKMARKS {
        // A start makes requests, so it waits out the silence that the stored ledger asks for.
        stage.pass(Period::hours(1)).await;
        let sound = holding(key, &released(key)).await;
        assert!(unreadable_bookmarks(&sound).await.is_empty());
        assert!(connect(sound).await.is_ok());

        let damaged = holding(key, &released(key).replace(field, "renamed")).await;
        let errors = unreadable_bookmarks(&damaged).await;
        assert_eq!(errors.len(), 1, "{key}");
        assert_has(&errors[0].to_string(), &format!("'platform/{key}'"));
        assert_eq!(connect(damaged).await.err().unwrap().to_string(), errors[0].to_string());
    }
}

#[tokio::test]
async fn old_notes_are_dropped_even_if_no_new_ones_come() {
    let stage = DiscourseStage::prepare("").await;
    stage.pass(Period::days(100)).await;
    let (config, bookmarks) =
        (stage.config.discourse.as_ref().unwrap(), holding("notes", &released("notes")).await);
    let forum =
        Discourse::connect(config, &stage.key, stage.clock.clone(), bookmarks.clone()).await;
    let user = User { id: UserId("4".into()), name: "ann".into(), bot: false };
    let source = Source::Inbox { user, inbox: None };
    let watch = Watch { source, cursor: None, since: Time::MIN, until: Time::MAX };
    forum.unwrap().read(&watch).await.unwrap();

    let notes: Value = bookmarks.load("notes").await.unwrap().unwrap();
    for field in ["queued", "allowances", "game_topics"] {
        assert_eq!(notes[field], json!({}), "{field}");
    }
    assert_eq!(
        (&notes["moderators"], &notes["trouble_thread"]),
        (&json!({ "martin": 3 }), &json!(["martin", 6]))
    );
}
