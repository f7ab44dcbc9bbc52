//! Each way in which the gateway's connection can end.

use std::time::Duration;

use arbiter::platform::discord::DiscordError;

use super::DiscordStage;
use super::bench::Bench;
use super::fake::World;
use crate::stage::Stage;

/// Half of the time to the next heartbeat, by which any client finds out.
const AT_ONCE: Duration = Duration::from_secs(20);

/// Breaks the connection, and gives how often the bot has identified and resumed once it is back.
async fn after(stage: &mut DiscordStage, trouble: impl FnOnce(&mut World)) -> (usize, usize) {
    trouble(&mut stage.fake.world());
    tokio::time::timeout(AT_ONCE, stage.reconnect()).await.expect("the bot stayed deaf");
    stage.tell("ann", "help").await;
    assert_eq!(stage.take().len(), 1);
    let world = stage.fake.world();
    (world.gateway.identified.len(), world.gateway.resumed)
}

#[tokio::test]
async fn a_resumed_session_replays_what_was_missed() {
    let mut stage = DiscordStage::with_game().await;
    {
        let mut world = stage.fake.world();
        world.gateway.hang_up();
        world.tell("stranger", "help");
    }
    stage.reconnect().await;
    assert_eq!(stage.take()[0].to.as_deref(), Some("stranger"));
    let world = stage.fake.world();
    assert_eq!((world.gateway.identified.len(), world.gateway.resumed), (1, 1));
}

#[tokio::test]
async fn switching_message_content_off_does_not_stop_the_bot() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().message_content = false;
    stage.fake.world().gateway.end_session();
    stage.reconnect().await;
    stage.tell("ann", "help leaving").await;
    stage.posts().one("`/leave");
}

#[tokio::test]
async fn a_token_that_is_reset_ends_the_run() {
    let stage = DiscordStage::open().await;
    stage.fake.world().gateway.refuses_token = true;
    stage.fake.world().gateway.hang_up();
    assert_eq!(stage.fatal_error().await, DiscordError::BadToken);
}

#[tokio::test]
async fn a_close_with_no_code_is_resumed_at_the_address_that_ready_gave() {
    let mut stage = DiscordStage::open().await;
    assert_eq!(after(&mut stage, |world| world.gateway.close_with(None)).await, (1, 1));
    assert_eq!(stage.fake.world().gateway.paths, ["/socket", "/resume"]);
}

#[tokio::test]
async fn a_request_to_reconnect_is_resumed_each_time() {
    let mut stage = DiscordStage::open().await;
    for resumed in 1..=5 {
        assert_eq!(after(&mut stage, |world| world.gateway.ask_to_reconnect()).await, (1, resumed));
    }
}

#[tokio::test]
async fn a_missed_ack_is_resumed() {
    let bench = Bench::new().await;
    bench.fake.world().gateway.heartbeat_millis = Some(1500);
    let mut stage = DiscordStage::on(bench).await;
    let (identified, resumed) = after(&mut stage, |world| world.gateway.go_silent()).await;
    assert!(identified == 1 && resumed >= 1, "identified {identified} times, resumed {resumed}");
}

#[tokio::test]
async fn a_session_that_discord_has_ended_is_begun_afresh() {
    for code in [4003, 4007, 4009] {
        let mut stage = DiscordStage::open().await;
        stage.fake.world().gateway.refuses_resumes = Some(code);
        assert_eq!(after(&mut stage, |world| world.gateway.close_with(Some(code))).await, (2, 0));
        assert_eq!(stage.fake.world().gateway.paths, ["/socket"; 2]);
    }
}

#[tokio::test]
async fn a_session_that_will_not_resume_is_begun_afresh() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().gateway.refuses_resumes = Some(4000);
    assert_eq!(after(&mut stage, |world| world.gateway.hang_up()).await, (2, 0));
}

#[tokio::test]
async fn a_close_that_forbids_coming_back_ends_the_run_with_its_code() {
    for code in [4010, 4011, 4012] {
        let stage = DiscordStage::open().await;
        stage.fake.world().gateway.close_with(Some(code));
        let error = tokio::time::timeout(AT_ONCE, stage.fatal_error()).await.expect("it runs on");
        assert!(error.to_string().contains(&code.to_string()), "{error}");
    }
}

#[tokio::test]
async fn the_bot_is_not_healthy_while_it_is_deaf() {
    let stage = DiscordStage::open().await;
    assert!(stage.is_healthy().await);
    stage.fake.world().gateway.down = true;
    stage.fake.world().gateway.close_with(None);
    let tries_again = stage.fake.until("it tries again", |world| world.gateway.paths.len() > 1);
    tokio::time::timeout(AT_ONCE, tries_again).await.expect("the bot stayed deaf");
    assert!(!stage.is_healthy().await);
}

#[tokio::test]
async fn a_game_is_played_over_tls_on_both_connections() {
    let mut bench = Bench::new().await;
    bench.over_tls = Some(bench.fake.client_over_tls().await);
    let mut stage = DiscordStage::on(bench).await;
    stage.begin().await;
    assert_eq!(after(&mut stage, |world| world.gateway.hang_up()).await, (1, 1));
    stage.tell("ann", "D4").await;
    assert_eq!(stage.posts().one("is **D4**").pictures(), 1);
}

#[tokio::test]
async fn a_resume_that_is_never_answered_is_tried_again() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().gateway.ignores_a_resume = true;
    stage.fake.world().gateway.hang_up();
    tokio::time::timeout(2 * AT_ONCE, stage.reconnect()).await.expect("it waits for ever");
    assert_eq!(stage.fake.world().gateway.paths.len(), 3);
}

#[tokio::test]
async fn a_connection_that_keeps_breaking_is_tried_less_and_less_often() {
    let stage = DiscordStage::open().await;
    stage.fake.world().gateway.flaps = Some(4008);
    stage.fake.world().gateway.hang_up();
    tokio::time::sleep(AT_ONCE).await;
    assert!((2..=10).contains(&stage.fake.world().gateway.resumed));
}
