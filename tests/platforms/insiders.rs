//! Whoever can read the arbiter's messages may play, and the others are told that they can.

use crate::discord::DiscordStage;
use crate::stage::{Hosted, ROUND, THREAD, none, on_both_fakes, one};

const NOTICE: &str = "has access to my messages";

async fn with_insiders<S: Hosted>(users: &[&str]) -> S {
    let mut stage = S::open().await;
    stage.stop().await;
    for user in users {
        stage.let_read_messages(user);
    }
    stage.start().await;
    stage
}

async fn the_thread_is_told_once_when_one_takes_a_seat<S: Hosted>() {
    let mut stage: S = with_insiders(&["ann"]).await;
    stage.say("ann", "!new 9x9 players=2").await;
    stage.say("bob", "!join").await;
    none(&stage.take(), NOTICE);
    stage.say("ann", "!join").await;
    one(&stage.take(), THREAD, &[NOTICE, "ann"]);

    stage.stop().await;
    stage.start().await;
    stage.tell("ann", "D4").await;
    stage.wait(ROUND).await;
    let posts = stage.take();
    one(&posts, THREAD, &["· round 1"]);
    none(&posts, NOTICE);
}

async fn it_is_told_as_the_game_begins_if_someone_else_seats_them<S: Hosted>() {
    let mut stage: S = with_insiders(&["ann"]).await;
    stage.say("mod", "!new 9x9 black @ann white @bob").await;
    one(&stage.take(), THREAD, &[NOTICE, "ann"]);
}

async fn a_game_with_no_secrets_needs_no_notice<S: Hosted>() {
    let mut stage: S = with_insiders(&["ann"]).await;
    stage.say("mod", "!new 9x9 rules=classic black @ann white @bob").await;
    let posts = stage.take();
    one(&posts, THREAD, &["has begun"]);
    none(&posts, NOTICE);
}

on_both_fakes!(
    the_thread_is_told_once_when_one_takes_a_seat,
    it_is_told_as_the_game_begins_if_someone_else_seats_them,
    a_game_with_no_secrets_needs_no_notice
);

#[tokio::test]
async fn each_member_of_a_team_that_owns_the_bot_is_one() {
    let mut stage: DiscordStage = with_insiders(&["ann", "bob"]).await;
    stage.slash("mod", "new", &[("black", "@ann @cy"), ("white", "@bob @dee")]).await;
    let post = stage.posts().one(NOTICE).text();
    assert_eq!(post.matches(NOTICE).count(), 2);
    assert!(["ann", "bob"].iter().all(|it| post.contains(&format!("{it} {NOTICE}"))), "{post}");
}
