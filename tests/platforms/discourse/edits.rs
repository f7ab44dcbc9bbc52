//! A post can be edited without a trace, so the text first seen is the one that counts.

use game::time::Period;

use super::fake::{BOT, CAFE, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const MINUTE: Period = Period::minutes(1);

/// bob has left black-green, and ann is its substitute.
async fn with_substitute() -> DiscourseStage {
    let mut stage = DiscourseStage::open().await;
    stage.begin("9x9 black @ann @bob white @cy @dee").await;
    stage.say("bob", "!leave").await;
    stage.say("ann", "!join black-green").await;
    stage.news();
    stage
}

#[tokio::test]
async fn an_edit_or_a_deletion_changes_nothing_and_the_player_is_told_once() {
    let mut stage = DiscourseStage::with_game().await;
    let post = stage.write_privately("ann", "D4 thank you").id;
    stage.answer().await;

    stage.pass(MINUTE).await;
    stage.forum().edit(post, "E5 thank you");
    assert_has(&stage.answer().await.raw, "changes nothing");
    stage.stop().await;
    stage.start().await;
    assert!(stage.news().is_empty());

    stage.pass(MINUTE * 20).await;
    stage.forum().delete(post);
    assert_has(&stage.answer().await.raw, "changes nothing");
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn an_edit_made_before_the_first_sighting_is_the_move() {
    let mut stage = DiscourseStage::with_game().await;
    let post = stage.write_privately("ann", "D4 thank you").id;
    stage.pass(MINUTE).await;
    stage.forum().edit(post, "E5 thank you");
    assert_has(&stage.answer().await.raw, "**E5**");
}

#[tokio::test]
async fn a_move_first_seen_after_the_deadline_counts_unless_edited_after_it() {
    let stage = DiscourseStage::with_game().await;
    let deadline = stage.first_deadline();
    stage.pass_until(deadline - MINUTE).await;
    let anns = stage.write_privately("ann", "C3 thank you").id;
    let bobs = stage.write_privately("bob", "F6 thank you").id;
    stage.clock.set(deadline - Period::seconds(1));
    stage.forum().edit(anns, "D4 thank you");
    stage.clock.set(deadline + Period::seconds(1));
    stage.forum().edit(bobs, "G7 thank you");

    stage.pass(MINUTE * 5).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "| **D4** · @ann | missed · @bob |");
}

#[tokio::test]
async fn a_substitutes_locked_move_survives_any_edit() {
    let mut stage = with_substitute().await;
    let post = stage.write_publicly("ann", "@arbiter sub D4 please").id;
    assert_has(&stage.answer().await.raw, "locked **D4**");
    stage.pass(MINUTE).await;
    stage.forum().edit(post, "@arbiter sub E5 please");
    assert_has(&stage.answer().await.raw, "Still locked");
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn talk_edited_into_a_substitutes_move_after_the_cut_off_locks_nothing() {
    let mut stage = with_substitute().await;
    stage.tell("cy", "E5").await;
    let cut_off = stage.first_deadline() - Period::hours(24);
    stage.pass_until(cut_off - Period::seconds(20)).await;
    let post = stage.write_publicly("ann", "My move for bob will follow.").id;
    stage.pass_until(cut_off + Period::seconds(20)).await;
    stage.forum().edit(post, "@arbiter sub D4 please");
    stage.poll().await;

    assert!(stage.news().iter().all(|post| !post.raw.contains("locked **D4**")));
    assert!(!stage.first_round().await.raw.contains("D4"));
}

#[tokio::test]
async fn a_substitutes_move_first_seen_after_the_cut_off_counts_if_it_is_unedited() {
    let mut stage = with_substitute().await;
    let cut_off = stage.first_deadline() - Period::hours(24);
    stage.pass_until(cut_off - Period::seconds(20)).await;
    stage.write_publicly("ann", "@arbiter sub D4 please");
    stage.pass_until(cut_off + MINUTE).await;
    stage.news();
    assert_has(&stage.answer().await.raw, "locked **D4**");
}

#[tokio::test]
async fn talk_outside_a_game_cannot_be_edited_into_a_command() {
    let mut stage = DiscourseStage::with_game().await;
    for target in [Target::Reply(CAFE), Target::message_to(&[BOT, "bob"])] {
        let post = stage.write("ann", target, "What lovely weather we have").id;
        stage.poll().await;
        stage.pass(MINUTE).await;
        stage.forum().edit(post, "@arbiter games please");
        stage.poll().await;
        assert!(stage.news().is_empty());
    }
}

#[tokio::test]
async fn an_edit_just_after_a_deadline_has_read_the_post_is_still_noticed() {
    let mut stage = DiscourseStage::with_game().await;
    let deadline = stage.first_deadline();
    stage.pass(MINUTE * 30).await;
    stage.begin("9x9 black @cy white @dee").await;
    stage.pass_until(deadline - MINUTE).await;
    let post = stage.write_privately("cy", "D4 thank you").id;
    stage.pass(MINUTE * 3).await;
    assert!(stage.news().iter().any(|post| post.raw.contains("black-red is **D4**")));
    stage.forum().edit(post, "E5 thank you");
    assert_has(&stage.answer().await.raw, "changes nothing");
}
