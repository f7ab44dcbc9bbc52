//! `forget me` leaves none of Discord's ids for a person in the arbiter's files.

use game::time::Period;

use super::DiscordStage;
use crate::stage::{Hosted, Stage};

/// The database, its write-ahead log, and whatever else is beside them.
fn files_hold(stage: &DiscordStage, words: &str) -> bool {
    let files = stage.database().parent().unwrap().read_dir().unwrap();
    let mut contents = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
    contents.any(|bytes| bytes.windows(words.len()).any(|it| it == words.as_bytes()))
}

async fn forget(stage: &mut DiscordStage, user: &str) {
    stage.tell(user, "forget me").await;
    stage.posts().one("I have erased");
    stage.wait(Period::minutes(1)).await;
}

#[tokio::test]
async fn neither_the_account_nor_its_dm_channel_is_left() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.wait(Period::hours(49)).await;
    stage.tell("ann", "E5").await;
    let account = stage.fake.world().user("ann").to_string();
    let inbox = stage.fake.world().inbox("ann").to_string();
    assert!(files_hold(&stage, &account) && files_hold(&stage, &inbox));

    forget(&mut stage, "ann").await;
    assert_eq!((files_hold(&stage, &account), files_hold(&stage, &inbox)), (false, false));
}

#[tokio::test]
async fn a_mention_in_a_games_name_is_kept_as_text_until_they_are_forgotten() {
    let mut stage = DiscordStage::open().await;
    let bob = stage.fake.world().user("bobbin").to_string();
    stage.say("ann", &format!("!new 9x9 name=\"Rematch with <@{bob}>\"")).await;
    let lobby = stage.posts().one("has opened a lobby").text();
    assert!(lobby.contains("bobbin") && !lobby.contains(&bob), "{lobby}");
    let thread = stage.thread();
    let title = stage.fake.world().channel(thread).name.clone();
    assert!(title.contains("Rematch with @bobbin"), "{title}");

    forget(&mut stage, "bobbin").await;
    assert_eq!((files_hold(&stage, &bob), files_hold(&stage, "bobbin")), (false, false));
    stage.say("ann", "!games").await;
    let posts = stage.posts();
    posts.one("Rematch with");
    posts.none("bobbin");
}
