//! After a restore, what was done since the backup is done again, or those it concerns are told.

use std::path::PathBuf;

use arbiter::store::Store;
use game::time::Period;

use crate::stage::{Hosted, Post, ROUND, THREAD, none, on_both_fakes, one};

async fn back_up(stage: &mut impl Hosted) -> PathBuf {
    stage.wait(Period::minutes(5)).await;
    let backup = stage.database().with_extension("backup");
    Store::back_up(&stage.database(), &backup).await.unwrap();
    stage.wait(Period::minutes(5)).await;
    backup
}

/// Gives what the arbiter then says.
async fn restore(stage: &mut impl Hosted, backup: PathBuf) -> Vec<Post> {
    stage.wait(Period::minutes(5)).await;
    stage.stop().await;
    stage.take();
    std::fs::rename(backup, stage.database()).unwrap();
    stage.start().await;
    stage.wait(Period::minutes(5)).await;
    stage.take()
}

async fn a_match_that_filled_since_the_backup_starts_afresh_and_both_are_told<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("mod", "!tournament new match 9x9").await;
    let backup = back_up(&mut stage).await;
    for player in ["ann", "bob"] {
        stage.say(player, "!join").await;
    }
    stage.wait(Period::minutes(5)).await;
    stage.tell("ann", "#1 D4").await;
    stage.tell("bob", "#1 E5").await;
    one(&stage.take(), Some("bob"), &["move 2", "E5"]);

    let posts = restore(&mut stage, backup).await;
    one(&posts, THREAD, &["put tournament 1 back", "lost, with their moves"]);
    one(&posts, THREAD, &["Tournament 1 has begun"]);
    for player in ["ann", "bob"] {
        one(&posts, Some(player), &["put tournament 1 back", "lost, with their moves"]);
        one(&posts, Some(player), &["Your games are open"]);
    }
    stage.tell("ann", "#1 C3").await;
    one(&stage.take(), Some("ann"), &["move 1", "C3"]);
}

async fn a_question_and_its_typed_yes_are_read_again<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    stage.tell("ann", "C3").await;
    let backup = back_up(&mut stage).await;
    stage.tell("ann", "maybe D5?").await;
    stage.tell("ann", "yes").await;
    one(&stage.take(), Some("ann"), &["Did you mean", "D5"]);

    restore(&mut stage, backup).await;
    stage.wait(ROUND + Period::hours(1)).await;
    let posts = stage.take();
    one(&posts, THREAD, &["· round 1", "D5"]);
    none(&posts, "C3");
}

/// The points that a round's post names.
fn points(post: &Post) -> Vec<&str> {
    let is_point = |word: &&str| word.get(1..).is_some_and(|row| row.parse::<u8>().is_ok());
    post.text.split("**").filter(is_point).collect()
}

async fn the_computer_does_not_repeat_moves_that_were_published<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("ann", "!new players=6 level=1").await;
    stage.say("ann", "!join").await;
    stage.say("ann", "!fill").await;
    let backup = back_up(&mut stage).await;
    stage.tell("ann", "A1").await;
    stage.wait(ROUND).await;
    let first = one(&stage.take(), THREAD, &["· round 1"]).clone();
    assert!(points(&first).len() >= 6, "{first:?}");

    let mut posts = restore(&mut stage, backup).await;
    stage.tell("ann", "A1").await;
    stage.wait(ROUND).await;
    posts.extend(stage.take());
    let second = one(&posts, THREAD, &["· round 1"]);
    assert!(points(second).len() >= 6, "{second:?}");
    assert_ne!(points(&first), points(second));
}

async fn turns_against_the_computer_come_back_or_the_player_is_told_why_not<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new 9x9 rules=classic level=1 black @ann white @cy").await;
    stage.say("mod", "!seat white computer").await;
    let backup = back_up(&mut stage).await;
    for corner in ["A1", "J9", "A9"] {
        stage.tell("ann", corner).await;
        stage.wait(Period::minutes(5)).await;
    }
    one(&stage.take(), THREAD, &["move 6"]);

    let posts = restore(&mut stage, backup).await;
    none(&posts, "isn't your turn");
    one(&posts, Some("ann"), &["you played **A1**"]);
    for corner in ["J9", "A9"] {
        one(&posts, Some("ann"), &[&format!("can't put your **{corner}** back")]);
    }
    stage.tell("ann", "J1").await;
    one(&stage.take(), THREAD, &["move 3", "J1"]);
}

on_both_fakes!(
    a_match_that_filled_since_the_backup_starts_afresh_and_both_are_told,
    a_question_and_its_typed_yes_are_read_again,
    the_computer_does_not_repeat_moves_that_were_published,
    turns_against_the_computer_come_back_or_the_player_is_told_why_not
);
