//! No one person can use up the requests that games need.

use arbiter::internals::time::Period;

use super::fake::{CAFE, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

fn lookups(stage: &DiscourseStage) -> usize {
    stage.forum().requests.iter().filter(|request| request.line.starts_with("GET /u/")).count()
}

/// Mentions names that are nobody's.
fn mention_nobody(stage: &DiscourseStage, command: &str, batch: usize) {
    let names: String = (0..9).map(|n| format!(" @n{batch}x{n}")).collect();
    stage.forum().post("eve", Target::Reply(CAFE), &format!("{command}{names}")).unwrap();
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
    assert_eq!(stage.news().len(), 30);
    stage.stop().await;
    stage.start().await;
    assert_eq!(flood(&stage, "eve", 5).await, 0);

    stage.write_publicly("eve", "@arbiter nonsense please");
    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn a_player_past_their_allowance_is_still_read_at_the_deadline() {
    let mut stage = DiscourseStage::with_game().await;
    stage.pass(Period::hours(30)).await;
    flood(&stage, "ann", 100).await;
    stage.news();
    stage.tell("ann", "D4").await;
    assert!(stage.news().is_empty());
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn names_are_looked_up_only_for_a_command_that_takes_them() {
    let stage = DiscourseStage::with_game().await;
    let before = lookups(&stage);
    mention_nobody(&stage, "!hello", 0);
    stage.poll().await;
    assert_eq!(lookups(&stage), before);

    for command in ["!new black", "!new white"] {
        mention_nobody(&stage, command, 0);
        stage.poll().await;
    }
    assert_eq!(lookups(&stage) - before, 3, "a miss is remembered");

    for batch in 1..20 {
        mention_nobody(&stage, "!new black", batch);
    }
    stage.poll_without_answering().await.unwrap();
    assert_eq!(lookups(&stage) - before, 30);
}

#[tokio::test]
async fn a_move_does_not_wait_for_names_to_be_looked_up() {
    let stage = DiscourseStage::with_game().await;
    mention_nobody(&stage, "!new black", 0);
    let thread = stage.write_privately("ann", "D4 thank you").topic;
    let before = stage.forum().requests.len();
    stage.poll().await;
    assert_eq!(stage.forum().requests[before + 2].line, format!("GET /t/{thread}.json"));
}
