//! The board page on a forum, which takes a link to it and not the file.

use super::stage::DiscourseStage;
use crate::stage::Stage;

#[tokio::test]
async fn a_rounds_post_links_to_a_published_page() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.config.board_url = Some("https://example.com/b".to_owned().try_into().unwrap());
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    stage.write_privately("ann", "game 1 round 1 move C3");
    assert!(stage.answer().await.raw.contains("**C3**"));
    let post = stage.first_round().await.raw;
    assert!(post.contains("\n[Game 1 on the clickable board](<https://example.com/b#1."), "{post}");

    stage.news();
    stage.write_privately("bob", "page please");
    assert!(stage.answer().await.raw.contains("(<https://example.com/b#1."));
}

#[tokio::test]
async fn with_no_address_it_says_what_the_host_must_do() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_publicly("ann", "@arbiter page thank you");
    let answer = stage.answer().await.raw;
    assert!(answer.contains("`board_url`") && !answer.contains("doctype"), "{answer}");
}
