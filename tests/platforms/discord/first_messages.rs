//! Discord quarantines a bot that writes first to many people at once.

use game::time::Period;

use super::DiscordStage;
use crate::stage::Stage;

async fn swiss(terms: &str, entrants: usize) -> DiscordStage {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", &format!("!tournament new swiss 9x9 {terms}")).await;
    for player in 0..entrants {
        stage.slash(&format!("player{player}"), "join", &[]).await;
    }
    stage
}

#[tokio::test]
async fn a_large_tournaments_first_dms_are_spaced_out_and_that_is_no_outage() {
    let mut stage = swiss("entrants=64", 64).await;
    let posts = stage.posts();
    assert_eq!(posts.all("Your game is open").len(), 10);
    assert!(posts.0.iter().all(|post| post.pinged.is_empty()), "there is no hurry");

    stage.tell("player63", "games").await;
    stage.posts().one("Your game is open");
    stage.wait(Period::minutes(5)).await;
    assert!(stage.is_healthy().await);
    stage.wait(Period::minutes(5)).await;
    let posts = stage.posts();
    assert_eq!((posts.all("Your game is open").len(), posts.0.len()), (53, 53));
}

#[tokio::test]
async fn on_a_quick_clock_whoever_must_wait_for_their_dm_is_notified_in_the_thread() {
    let mut stage = swiss("entrants=32 clock=10m increment=10s", 32).await;
    stage.wait(Period::minutes(5)).await;
    let posts = stage.posts();
    let notices = posts.all("your game has begun");
    assert!(notices.iter().all(|post| post.pinged.len() == 1));
    // Ten have their DMs at once, and three more within a twentieth of the clock.
    assert_eq!((notices.len(), posts.all("Your game is open").len()), (32 - 10 - 3, 32));
}

#[tokio::test]
async fn catching_up_opens_entrants_dms_at_the_same_pace() {
    let mut stage = swiss("entrants=64", 40).await;
    stage.stop().await;
    stage.skip(Period::hours(1));
    stage.tell("player0", "tournament leave 1").await;
    stage.posts();
    stage.start().await;
    stage.wait(Period::minutes(10)).await;
    stage.posts().one("player0");
    assert_eq!(stage.fake.world().requests_like("POST /users/@me/channels"), 40);
}

#[tokio::test]
async fn a_quarantine_is_explained_to_the_host_and_no_player_is_blamed() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().quarantined = true;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    let posts = stage.posts();
    assert!(posts.one("quarantined").text().contains("appeal"));
    assert_eq!(posts.all("That is a fault on my side").len(), 2);
    posts.none("Privacy Settings");

    stage.move_by_form("ann", &posts.one("has begun"), "D4").await;
    stage.wait(Period::hours(48)).await;
    let posts = stage.posts();
    posts.one("**black-red** **D4**");
    posts.none("Privacy Settings");
    posts.none("quarantined");
}
