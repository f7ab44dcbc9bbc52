//! No one person can use up the requests that games need.

use game::time::Period;

use super::fake::{BOT, CAFE, Target};
use super::{DiscourseStage, assert_has};
use crate::lost_key::start_without_key;
use crate::stage::Stage;

fn lookups(stage: &DiscourseStage) -> usize {
    stage.forum().requests.iter().filter(|request| request.line.starts_with("GET /u/")).count()
}

/// Gives how many requests went on that, besides polling.
async fn flood(stage: &DiscourseStage, user: &str, messages: usize) -> usize {
    let before = stage.forum().requests.len();
    for number in 0..messages {
        stage.write_privately(user, &format!("some junk, number {number}"));
        stage.poll().await;
    }
    stage.forum().requests[before..].iter().filter(|it| !it.line.ends_with("posts.json")).count()
}

#[tokio::test]
async fn a_stranger_gets_a_daily_allowance_that_a_restart_does_not_renew() {
    let mut stage = DiscourseStage::with_game().await;
    flood(&stage, "eve", 40).await;
    let answers = stage.news();
    assert_eq!(answers.len(), 21);
    assert_has(&answers[20].raw, "you have used your share until [date=2027-01-02");
    stage.stop().await;
    stage.start().await;
    assert_eq!(flood(&stage, "eve", 5).await, 0);

    stage.write_publicly("eve", "@arbiter nonsense please");
    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn a_player_past_their_share_can_still_move_and_is_read_at_the_deadline_after_twice_that() {
    let mut stage = DiscourseStage::with_game().await;
    stage.pass(Period::hours(30)).await;
    flood(&stage, "ann", 70).await;
    stage.news();
    stage.tell("ann", "C3").await;
    assert_has(&stage.news()[0].raw, "**C3**");
    for turn in 0..70 {
        stage.write_privately("ann", &format!("C3 thank you <number-{turn}>"));
        stage.poll().await;
    }
    stage.news();
    stage.tell("ann", "D4").await;
    flood(&stage, "ann", 25).await;
    assert!(stage.news().is_empty());
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn talk_in_a_shared_thread_costs_only_the_requests_that_it_takes() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write("ann", Target::message_to(&[BOT, "mod"]), "Nice weather today").topic;
    for remark in 0..120 {
        stage.write("ann", Target::Reply(thread), &format!("Such weather, {remark} degrees of it"));
    }
    stage.poll().await;
    stage.write_privately("ann", "status please");
    assert_has(&stage.answer().await.raw, "Round 1");
}

#[tokio::test]
async fn only_the_names_that_a_command_needs_are_looked_up() {
    let mut stage = DiscourseStage::with_game().await;
    let before = lookups(&stage);
    stage.forum().post("eve", Target::Reply(CAFE), "A new rank for @n1, @n2 and @n3").unwrap();
    stage.poll().await;
    assert_eq!(lookups(&stage), before);

    stage.forum().post("eve", Target::Reply(CAFE), "cc @n4 @n5\n\n!rating @nobody").unwrap();
    assert_has(&stage.answer().await.raw, "I can't find someone whom you named");
    assert_eq!(lookups(&stage) - before, 1);
}

#[tokio::test]
async fn talk_never_changes_the_order_of_commands() {
    let mut stage = DiscourseStage::open().await;
    stage.begin("9x9 players=2").await;
    stage.say("ann", "!join").await;
    stage.write("cy", Target::Reply(CAFE), "Nice, a new game! @zed are you in too?");
    stage.write_publicly("cy", "@arbiter join please");
    stage.write_publicly("dee", "@arbiter join please");
    stage.poll().await;
    assert_has(&stage.announcements("has begun")[0].raw, "@cy");
}

/// Ann has a seat in game 1, and has used twice her share.
async fn with_spent_player() -> DiscourseStage {
    let mut stage = DiscourseStage::with_game().await;
    stage.pass(Period::hours(30)).await;
    for turn in 0..140 {
        stage.write_privately("ann", &format!("C3 thank you <number-{turn}>"));
        stage.poll().await;
    }
    stage.news();
    stage
}

#[tokio::test]
async fn a_waiting_move_outlasts_any_number_of_later_commands_and_the_rest_are_told_of() {
    let mut stage = with_spent_player().await;
    stage.tell("ann", "D4").await;
    for turn in 0..30 {
        stage.write_privately("ann", &format!("reminders on <number-{turn}>"));
        stage.poll().await;
    }
    assert!(stage.news().is_empty());
    assert_has(&stage.first_round().await.raw, "**D4**");
    stage.run_for(Period::minutes(10)).await;
    assert_eq!(stage.news().iter().filter(|it| it.raw.contains("never read")).count(), 1);
}

#[tokio::test]
async fn waiting_posts_are_fetched_again_after_the_key_is_lost() {
    let mut stage = with_spent_player().await;
    stage.write("ann", Target::Reply(CAFE), "@arbiter new 9x9 name=Teatime");
    stage.poll().await;
    assert!(stage.news().is_empty());
    stage.stop().await;
    start_without_key(&mut stage).await;
    stage.run_for(Period::hours(25)).await;
    assert!(stage.news().iter().any(|it| it.raw.contains("Teatime")));
}
