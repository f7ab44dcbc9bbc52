//! What release 0.1 stored can still be read, and anything else is an error that names its row.

use arbiter::internals::platform::discourse::Discourse;
use arbiter::internals::platform::discourse::bookmarks::{Notes, unreadable};
use arbiter::internals::platform::discourse::quota::RequestCount;
use arbiter::internals::platform::discourse::reading::{Cursor, Waiting};
use arbiter::internals::store::{Bookmarks, Store, read_json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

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
    let (root, name) = (env!("CARGO_MANIFEST_DIR"), key.replace(' ', "-"));
    std::fs::read_to_string(format!("{root}/tests/data/stored/1/discourse/{name}.json")).unwrap()
}

async fn holding(key: &str, json: &str) -> Bookmarks {
    let bookmarks = Store::in_memory().await.unwrap().bookmarks(Discourse::NAME);
    bookmarks.save(key, &serde_json::from_str::<Value>(json).unwrap()).await.unwrap();
    bookmarks
}

#[test]
fn each_released_bookmark_reads_strictly_and_is_written_back_the_same() {
    fn round_trip<T: Serialize + DeserializeOwned>(key: &str) {
        let json = released(key);
        let value: T = read_json(&json).unwrap_or_else(|| panic!("{key} can't be read"));
        assert_eq!(serde_json::to_string(&value).unwrap(), json.trim_end());
    }
    round_trip::<Cursor>("private feed");
    round_trip::<Cursor>("public feed");
    round_trip::<Waiting>("waiting posts");
    round_trip::<RequestCount>("ledger");
    round_trip::<Notes>("notes");
}

#[tokio::test]
async fn a_renamed_field_in_any_bookmark_is_found_by_the_check_and_stops_the_start() {
    let stage = DiscourseStage::prepare("").await;
    let config = stage.config.discourse.as_ref().unwrap();
    let connect =
        |bookmarks| Discourse::connect(config, &stage.key, stage.clock.clone(), bookmarks);
    for (key, field) in BOOKMARKS {
        let sound = holding(key, &released(key)).await;
        assert!(unreadable(&sound).await.is_empty());
        assert!(connect(sound).await.is_ok());

        let damaged = holding(key, &released(key).replace(field, "renamed")).await;
        let errors = unreadable(&damaged).await;
        assert_eq!(errors.len(), 1, "{key}");
        assert_has(&errors[0].to_string(), &format!("'platform/{key}'"));
        assert_eq!(connect(damaged).await.err().unwrap().to_string(), errors[0].to_string());
    }
}
