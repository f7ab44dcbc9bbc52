//! Nothing that was posted is missed, however late the arbiter reads it.

use arbiter::platform::discourse::DiscourseError;
use game::time::Period;

use super::fake::{BOT, CAFE, Mishap, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

#[tokio::test]
async fn a_move_sent_after_the_last_poll_is_read_at_the_deadline() {
    let stage = DiscourseStage::with_game().await;
    stage.pass_until(stage.first_deadline() - Period::from_millis(1)).await;
    stage.write_privately("ann", "D4 thank you");
    stage.pass(Period::from_millis(1)).await;
    stage.write_privately("bob", "E5 thank you");
    stage.pass(Period::minutes(5)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "| **D4** · @ann | missed · @bob |");
}

#[tokio::test]
async fn a_backlog_of_many_pages_is_read_whole() {
    let mut stage = DiscourseStage::with_game().await;
    stage.stop().await;
    stage.write_privately("ann", "D4 thank you");
    stage.write_publicly("bob", "@arbiter tie thank you");
    for remark in 0..160 {
        stage.write("cy", Target::Reply(CAFE), &format!("This is remark number {remark}."));
        stage.write_privately("dee", &format!("This is remark number {remark}."));
    }
    stage.start().await;
    assert_eq!(stage.announcements("bob votes to").len(), 1);
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn a_post_that_appears_after_a_later_one_is_still_read() {
    let mut stage = DiscourseStage::with_game().await;
    let slow = stage.write_privately("ann", "D4 thank you").topic;
    stage.forum().topic_mut(slow).deleted = true;
    stage.write_privately("bob", "E5 thank you");
    assert_has(&stage.answer().await.raw, "**E5**");
    stage.forum().topic_mut(slow).deleted = false;
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn an_unlisted_topic_is_read_at_its_deadline() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    let topic = stage.topic();
    stage.forum().topic_mut(topic).unlisted = true;
    for remark in 0..70 {
        let vote = (remark == 25).then(|| "@arbiter tie thank you".to_owned());
        stage.write_publicly("bob", &vote.unwrap_or(format!("This is remark number {remark}.")));
    }
    stage.first_round().await;
    assert_eq!(stage.announcements("bob votes to").len(), 1);
}

#[tokio::test]
async fn a_forum_that_is_down_across_a_deadline_costs_no_time() {
    let stage = DiscourseStage::with_game().await;
    stage.pass_until(stage.first_deadline() - Period::minutes(30)).await;
    stage.forum().down = true;
    stage.run_for(Period::hours(1)).await;
    stage.forum().down = false;
    stage.write_privately("ann", "D4 thank you");

    stage.run_for(Period::minutes(10)).await;
    assert_eq!(stage.announcements("I was out of reach").len(), 1);
    assert!(stage.announcements("· round 1").is_empty());
    stage.pass(Period::hours(1)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**D4**");
}

#[tokio::test]
async fn an_overloaded_forums_answer_is_not_believed() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_privately("ann", "D4 thank you");
    stage.forum().mishaps.push(("GET /t/", Mishap::Overload));
    stage.poll().await;
    assert!(stage.news().is_empty());
    stage.pass(Period::minutes(1)).await;
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn a_revoked_key_ends_polling_with_the_cause() {
    let stage = DiscourseStage::with_game().await;
    stage.forum().keys_revoked = true;
    assert!(matches!(stage.poll_without_answering().await, Err(DiscourseError::KeyRefused { .. })));
}

#[tokio::test]
async fn a_thread_that_cannot_be_read_holds_up_only_its_authors_game_and_loses_nothing() {
    let mut stage = DiscourseStage::with_game().await;
    let anns_topic = stage.topic();
    stage.begin("9x9 black @cy white @dee").await;
    stage.pass(Period::hours(47)).await;
    let post = stage.write_privately("ann", "D4 thank you");
    stage.forum().broken.push(format!("GET /t/{}.json", post.topic));
    stage.tell("cy", "E5").await;
    stage.forum().edit(post.id, "G7 thank you");
    stage.run_for(Period::hours(2)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**E5**");
    let anns_round = |stage: &DiscourseStage| {
        stage.forum().posts_in(anns_topic).find(|post| post.raw.contains("· round 1")).cloned()
    };
    assert!(anns_round(&stage).is_none());

    stage.stop().await;
    stage.forum().broken.clear();
    stage.start().await;
    stage.run_for(Period::hours(50)).await;
    assert_has(&anns_round(&stage).unwrap().raw, "**D4**");
}

#[tokio::test]
async fn counting_does_not_run_out_while_its_notice_cannot_be_posted() {
    let mut stage = DiscourseStage::with_game().await;
    let topic = stage.topic();
    stage.forum().topic_mut(topic).slow_mode = Period::hours(50);
    stage.tell("ann", "pass").await;
    stage.tell("bob", "pass").await;
    stage.pass(Period::hours(97)).await;
    assert!(stage.announcements("· round 1").is_empty());
    stage.forum().topic_mut(topic).slow_mode = Period::ZERO;
    stage.pass(Period::hours(2)).await;
    stage.news();
    stage.say("ann", "!accept").await;
    assert_has(&stage.news()[0].raw, "ann votes to accept");
}

#[tokio::test]
async fn talk_in_a_thread_that_cannot_be_read_holds_up_nothing() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.pass(Period::hours(47)).await;
    let thread = stage.write("bob", Target::message_to(&[BOT, "mod"]), "Nice weather today").topic;
    stage.forum().broken.push(format!("GET /t/{thread}.json"));
    stage.run_for(Period::minutes(65)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**D4**");
}

#[tokio::test]
async fn a_move_in_a_thread_that_never_loads_is_given_up_and_its_author_told() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.pass(Period::hours(47)).await;
    let thread = stage.write_privately("bob", "E5 thank you").topic;
    stage.forum().broken.push(format!("GET /t/{thread}.json"));
    stage.poll().await;
    stage.pass(Period::hours(15)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "| **D4** · @ann | missed · @bob |");
    // The poller apologises, and that post waits an hour for the thread before it opens another.
    stage.poll().await;
    stage.pass(Period::hours(2)).await;
    let news = stage.news();
    assert!(news.iter().any(|post| post.raw.contains(&format!("personal message {thread}"))));
    assert!(news.iter().any(|post| post.raw.contains("counts for nothing. I'm sorry")));
}

#[tokio::test]
async fn being_forgotten_drops_what_was_still_waiting() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write_privately("eve", "reminders off please").topic;
    stage.forum().broken.push(format!("GET /t/{thread}.json"));
    stage.write("eve", Target::message_to(&[BOT]), "forget me please");
    assert_has(&stage.answer().await.raw, "erased");
    stage.forum().broken.clear();
    stage.run_for(Period::minutes(10)).await;
    assert!(stage.news().is_empty());
}
