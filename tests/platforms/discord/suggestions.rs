//! Autocomplete.

use game::{Options, SETTINGS};

use super::DiscordStage;
use super::fake::Kind;
use crate::stage::Stage;

#[tokio::test]
async fn games_are_suggested_only_to_those_who_may_see_them_and_their_own_first() {
    let mut stage = DiscordStage::with_game().await;
    let (general, other) = (stage.general, stage.fake.world().add_server("neighbour"));
    let elsewhere = stage.fake.world().add_channel(other, Kind::Text);
    stage.act(|world| world.say("bob", general, "!new")).await;
    stage.act(|world| world.say("bob", elsewhere, "!new")).await;
    stage.posts();
    let [anns, bobs] = ["ann", "bob"].map(|name| stage.fake.world().inbox(name));

    assert_eq!(stage.suggested("ann", general, "status", &[("game", "")]).await, ["1", "2"]);
    assert_eq!(
        stage.fake.world().suggestions().unwrap()[0].0,
        "Game 1: Fractional Go on 9x9, round 1"
    );
    assert_eq!(stage.suggested("bob", general, "status", &[("game", "")]).await, ["2", "1"]);
    assert_eq!(stage.suggested("bob", general, "status", &[("game", "#1")]).await, ["1"]);
    assert_eq!(stage.suggested("ann", elsewhere, "status", &[("game", "")]).await, ["3"]);
    assert_eq!(stage.suggested("ann", anns, "move", &[("point", "D4"), ("game", "")]).await, ["1"]);
    assert_eq!(stage.suggested("bob", bobs, "status", &[("game", "")]).await, [""; 0]);
    assert_eq!(
        stage.suggested("ann", elsewhere, "vacate", &[("game", "1"), ("seat", "")]).await,
        [""; 0]
    );
}

#[tokio::test]
async fn a_finished_games_number_is_not_completed_to_anothers() {
    let mut stage = DiscordStage::with_game().await;
    stage.say("mod", "!declare tie").await;
    let general = stage.general;
    for _ in 2..=10 {
        stage.act(|world| world.say("mod", general, "!new")).await;
    }
    stage.posts();
    assert_eq!(stage.suggested("mod", general, "undo", &[("game", "1")]).await, ["1", "10"]);
}

#[tokio::test]
async fn each_command_is_offered_the_seats_that_it_can_take() {
    let mut stage = DiscordStage::open().await;
    stage.say("ann", "!new 9x9 players=4").await;
    stage.say("ann", "!join black-red").await;
    stage.posts();
    let (thread, general) = (stage.thread(), stage.general);
    let free = ["black", "white", "black-green", "white-red", "white-green"];
    assert_eq!(stage.suggested("bob", thread, "join", &[("seat", "")]).await, free);
    assert_eq!(
        stage.suggested("bob", general, "join", &[("game", "1"), ("seat", "GREEN")]).await,
        ["black-green", "white-green"]
    );
    assert_eq!(stage.suggested("ann", thread, "leave", &[("seat", "")]).await, ["black-red"]);
    assert_eq!(stage.suggested("mod", thread, "vacate", &[("seat", "")]).await, ["black-red"]);
    assert_eq!(stage.suggested("mod", thread, "seat", &[("seat", "")]).await.len(), 4);
}

#[tokio::test]
async fn views_and_settings_are_completed_word_by_word() {
    let mut stage = DiscordStage::with_game().await;
    let thread = stage.thread();
    let mut suggested = async |command, field, typed| {
        stage.suggested("ann", thread, command, &[(field, typed)]).await
    };
    assert_eq!(
        suggested("board", "view", "").await,
        ["atari", "teams", "text", "zoom", "black", "white", "red"]
    );
    assert_eq!(suggested("board", "view", "red te").await, ["red teams", "red text"]);
    assert_eq!(suggested("new", "settings", "9x9 pac").await, ["9x9 pace=early", "9x9 pace=fixed"]);
    assert_eq!(suggested("new", "settings", "round=36h").await, ["round=36h"]);
    let next = suggested("new", "settings", "players=4 ").await;
    assert!(
        next[0] == "players=4" && next[1..].iter().all(|it| it.matches("players").count() == 1),
        "{next:?}"
    );
    assert!(
        suggested("new", "settings", "19x19 classic ")
            .await
            .iter()
            .all(|it| !it.contains("size") && !it.contains("rules"))
    );
    assert_eq!(suggested("help", "command", "vac").await, ["vacate", "vacation", "privacy"]);
    assert_eq!(suggested("new", "settings", &"é ".repeat(3000)).await, [""; 0]);
}

#[test]
fn every_suggested_value_is_one_that_its_setting_takes() {
    for setting in SETTINGS.iter().filter(|it| it.key != "name") {
        assert!(!setting.usual.is_empty(), "{} has no suggestion", setting.key);
        for value in setting.usual {
            assert_eq!(
                Options::default().set(setting.key, value),
                Ok(()),
                "{}={value}",
                setting.key
            );
        }
    }
}
