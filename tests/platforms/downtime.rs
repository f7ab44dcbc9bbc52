//! However short an outage is, it costs nobody a move, and all that was said in it is read.

use game::time::Period;

use crate::stage::{Stage, THREAD, none, on_both_fakes, one};

async fn a_short_outage_across_a_deadline_leaves_time_to_move<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    stage.tell("cy", "E5").await;
    stage.wait(Period::hours(48) - Period::minutes(13)).await;
    stage.stop().await;
    stage.wait(Period::minutes(14)).await;
    stage.take();

    stage.start().await;
    stage.wait(Period::minutes(50)).await;
    let posts = stage.take();
    one(&posts, THREAD, &["out of reach", "Round 1 is open"]);
    one(&posts, Some("ann"), &["haven't moved"]);
    none(&posts, "· round 1");
    stage.tell("ann", "D4").await;
    stage.wait(Period::minutes(15)).await;
    one(&stage.take(), THREAD, &["· round 1", "D4", "E5"]);
}

async fn entering_and_leaving_a_tournament_are_read_at_the_restart<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("mod", "!tournament new round-robin 9x9").await;
    stage.say("ann", "!join").await;
    stage.stop().await;
    stage.wait(Period::minutes(10)).await;
    stage.say("bob", "!join").await;
    stage.tell("ann", "tournament leave 1").await;
    stage.wait(Period::minutes(10)).await;
    stage.take();

    stage.start().await;
    stage.wait(Period::minutes(5)).await;
    let posts = stage.take();
    one(&posts, THREAD, &["bob has entered"]);
    one(&posts, THREAD, &["ann has withdrawn"]);

    stage.stop().await;
    stage.start().await;
    let posts = stage.take();
    assert!(posts.is_empty(), "{posts:#?}");
}

async fn someone_with_no_seat_is_answered_once<S: Stage>() {
    let mut stage = S::open().await;
    stage.tell("eve", "help").await;
    stage.stop().await;
    stage.wait(Period::seconds(5)).await;
    stage.tell("eve", "reminders off").await;
    stage.take();
    for _ in 0..2 {
        stage.start().await;
        stage.wait(Period::seconds(70)).await;
        stage.stop().await;
    }
    let posts = stage.take();
    one(&posts, Some("eve"), &["Reminders are off"]);
    assert_eq!(posts.len(), 1, "{posts:#?}");
}

on_both_fakes!(
    someone_with_no_seat_is_answered_once,
    a_short_outage_across_a_deadline_leaves_time_to_move,
    entering_and_leaving_a_tournament_are_read_at_the_restart
);
