//! The board page on Discord: a link that fits its post, or the page as a file.

use game::time::Period;
use serde_json::json;

use super::bench::{Bench, CREATE_MESSAGE};
use super::fake::Trouble;
use super::stage::DiscordStage;
use crate::stage::Stage;

const LINK: &str = "[Game 1 on the clickable board](<https://example.com/board(1).html#1.";

async fn published() -> DiscordStage {
    let board_url = Some("https://example.com/board(1).html");
    DiscordStage::on(Bench { board_url, ..Bench::new().await }).await
}

/// A game on 25x25 whose first seats fill it from both ends.
fn long_record(seats: &[String], rounds: usize) -> String {
    let point =
        |at: usize| format!("{}{}", &"ABCDEFGHJKLMNOPQRSTUVWXYZ"[at / 25..][..1], at % 25 + 1);
    let last = &seats[seats.len() - 1];
    let round = |at: usize| json!({&seats[0]: point(at), last: point(624 - at)});
    let rounds = Vec::from_iter((0..rounds).map(round));
    json!({"version": 1, "board": {"width": 25, "height": 25}, "seats": seats, "rounds": rounds})
        .to_string()
}

async fn go_on_from_a_long_game(stage: &mut DiscordStage, colours: &[&str]) {
    let of_team = |team: &str| Vec::from_iter(colours.iter().map(|it| format!("{team}-{it}")));
    let players = |team: &str| {
        Vec::from_iter(colours.iter().map(|it| format!("@{team}{it}player"))).join(" ")
    };
    let record = long_record(&[of_team("black"), of_team("white")].concat(), 280);
    let fields = [("black", &*players("black")), ("white", &players("white")), ("record", &record)];
    stage.slash("mod", "new", &fields).await;
    stage.posts().one("has begun");
    stage.tell("blackredplayer", "N13").await;
    stage.wait(Period::hours(48)).await;
}

#[tokio::test]
async fn a_long_games_link_fills_what_its_post_leaves_free() {
    let mut stage = published().await;
    go_on_from_a_long_game(&mut stage, &["red", "green", "blue"]).await;
    let post = stage.posts().one("· round 281");
    assert!(post.content.contains(LINK) && post.embeds.is_empty(), "{}", post.content);
    assert!((1980..=2000).contains(&post.content.encode_utf16().count()));
}

#[tokio::test]
async fn after_a_long_post_the_link_goes_whole_into_an_embed() {
    let mut stage = published().await;
    let colours =
        ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink", "brown", "magenta"];
    go_on_from_a_long_game(&mut stage, &colours).await;
    let post = stage.posts().one("· round 281");
    assert!(
        post.embeds.iter().any(|it| it.contains(LINK) && it.ends_with(">)")),
        "{}",
        post.text()
    );
    assert_eq!(post.files.len(), 1);
}

#[tokio::test]
async fn a_server_that_blocks_links_still_gets_its_round() {
    let mut stage = published().await;
    assert!(stage.begin().await.content.contains(LINK));
    stage.tell("ann", "C3").await;
    stage.tell("cy", "D4").await;
    stage.wait(Period::hours(47)).await;
    stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::Error(400, 200_000));
    stage.wait(Period::hours(1)).await;
    assert!(!stage.posts().one("· round 1").text().contains("https://"));
}

#[tokio::test]
async fn with_no_address_the_page_is_attached_with_the_bots_own() {
    let mut stage = DiscordStage::with_game().await;
    stage.slash("eve", "page", &[]).await;
    let post = stage.posts().one("open it in a browser");
    let html = String::from_utf8(post.files[0].bytes.clone()).unwrap();
    assert_eq!(post.files[0].name, "game-1.html");
    assert!(html.contains(&format!("https://discord.com/users/{}", post.author)));
    assert!(html.contains(r#""game":"1."#));

    stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::Error(403, 400_001));
    stage.say("eve", "!page").await;
    assert!(stage.posts().one("`board_url`").files.is_empty());
}
