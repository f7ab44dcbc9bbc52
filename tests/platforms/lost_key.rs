//! Starting without the key that sealed the open rounds' moves.

use arbiter::store::{Keying, key_file};
use game::time::Period;

use crate::discord::DiscordStage;
use crate::discourse::DiscourseStage;
use crate::stage::{Hosted, ROUND, Stage, THREAD, none, on_both_fakes, one};

pub async fn start_without_key(stage: &mut impl Hosted) {
    std::fs::remove_file(key_file(&stage.database())).unwrap();
    stage.take();
    stage.start_with(&Keying { given: None, may_give_up: true }).await;
    stage.wait(Period::minutes(5)).await;
}

#[tokio::test]
async fn moves_for_several_games_in_one_message_are_all_found_again() {
    let mut stage = DiscourseStage::open().await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    stage.tell("mod", "new 9x9 black @ann white @dee").await;
    stage.tell("ann", "#1 D4 #2 E5").await;
    stage.stop().await;

    start_without_key(&mut stage).await;
    let posts = stage.take();
    one(&posts, Some("ann"), &["lost the key", "round 1 is **D4**"]);
    one(&posts, Some("ann"), &["lost the key", "round 1 is **E5**"]);
}

async fn each_player_is_told_which_move_stands_and_gets_time<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new 9x9 black @ann @bob white @cy @dee").await;
    stage.tell("dee", "A9").await;
    stage.wait(ROUND).await;
    for (player, text) in
        [("ann", "C3"), ("ann", "D4"), ("ann", "Z99"), ("bob", "E5"), ("bob", "withdraw")]
    {
        stage.tell(player, text).await;
    }
    stage.wait(Period::hours(46)).await;
    stage.stop().await;
    stage.tell("cy", "G7").await;

    start_without_key(&mut stage).await;
    let posts = stage.take();
    one(&posts, THREAD, &["has lost the key"]);
    one(&posts, Some("ann"), &["lost the key", "round 2 is **D4**"]);
    one(&posts, Some("cy"), &["lost the key", "round 2 is **G7**"]);
    for player in ["bob", "dee"] {
        one(&posts, Some(player), &["lost the key", "no move of yours"]);
    }
    let public = Vec::from_iter(posts.into_iter().filter(|post| post.to.is_none()));
    none(&public, "D4");
    none(&public, "G7");

    // The new key serves from now on.
    stage.stop().await;
    stage.start().await;
    stage.wait(Period::hours(47)).await;
    stage.tell("bob", "F6").await;
    stage.wait(Period::hours(2)).await;
    let posts = stage.take();
    one(&posts, THREAD, &["· round 2", "D4", "F6", "G7"]);
    none(&posts, "lost the key");
}

async fn a_move_that_was_confirmed_with_a_yes_is_found_again<S: Hosted>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    for text in ["C3", "maybe D5?", "yes"] {
        stage.tell("ann", text).await;
    }
    one(&stage.take(), Some("ann"), &["Did you mean", "D5"]);
    stage.stop().await;
    start_without_key(&mut stage).await;
    one(&stage.take(), Some("ann"), &["lost the key", "is **D5**"]);
}

on_both_fakes!(
    each_player_is_told_which_move_stands_and_gets_time,
    a_move_that_was_confirmed_with_a_yes_is_found_again
);

/// A slash command is in no channel's history.
#[tokio::test]
async fn a_move_that_a_slash_command_replaced_does_not_come_back() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "C3").await;
    let inbox = stage.fake.world().inbox("ann");
    stage.act(|world| world.slash("ann", inbox, "move", &[("point", "D4")])).await;
    stage.posts().one("in place of C3");
    stage.stop().await;
    start_without_key(&mut stage).await;
    one(&stage.take(), Some("ann"), &["lost the key", "no move of yours"]);
}
