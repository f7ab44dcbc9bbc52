//! A touch has the rules of a chat message, and its answer comes back to the browser.

use game::time::Period;
use serde_json::{Value, json};

use super::Served;
use crate::discourse::DiscourseStage;
use crate::stage::{Hosted, Stage, THREAD, on_both_fakes, one};

#[track_caller]
fn assert_refused(outcome: &Value, words: &str) {
    assert!(outcome["why"].as_str().is_some_and(|why| why.contains(words)), "{outcome}");
}

async fn a_game_is_played_to_its_count_and_the_thread_gets_its_posts<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let (ann, cy) = (served.signed_in("ann").await, served.signed_in("cy").await);
    let mut watcher = served.spectator().watch().await;
    assert_eq!(watcher.next("game").await["round"], 1);
    for line in ["move D4", "withdraw", "move pass", "move C3"] {
        ann.play(line).await;
    }
    cy.play("move G7").await;
    assert_eq!(ann.me().await["standing"], "C3");
    assert!(served.posts().await.is_empty(), "the answers went to the browsers alone");

    one(&served.next_round().await, THREAD, &["· round 1", "C3", "G7", &served.path]);
    while watcher.next("game").await["round"] != 2 {}
    assert_eq!(ann.me().await["standing"], Value::Null);
    ann.play("move pass").await;
    cy.play("move pass").await;
    served.next_round().await;

    let (before, me) = cy.look().await;
    ann.play("dead G7").await;
    let late = cy.act_on(&before, "accept", Some(&me["votes"][0]["question"])).await;
    assert_eq!(late["outcome"], "refused", "it was for the marks as they were");
    assert_eq!(
        cy.me().await["votes"][0]["line"],
        me["votes"][0]["line"],
        "buttons keep their places"
    );
    ann.play("accept").await;
    assert!(cy.look().await.0["notes"].to_string().contains("1 of 2 (ann)"));
    cy.play("accept").await;
    one(&served.posts().await, THREAD, &["Black wins"]);
}

async fn a_stale_tab_cannot_move_in_a_later_round<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let ann = served.signed_in("ann").await;
    let (stale, _) = ann.look().await;
    ann.play("move C3").await;
    served.next_round().await;
    ann.play("move D4").await;
    for line in ["move E5", "withdraw"] {
        assert_refused(&ann.act_on(&stale, line, None).await, "showed round 1");
    }
    assert_refused(&ann.act("move C3").await, "C3");
    assert_refused(&ann.act("move Z99").await, "");
    assert_eq!(ann.me().await["standing"], "D4");
}

async fn the_later_of_a_touch_and_a_message_stands<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let ann = served.signed_in("ann").await;
    let mut stream = ann.watch().await;
    assert_eq!(stream.next("me").await["standing"], Value::Null);
    ann.play("move C3").await;
    assert_eq!(stream.next("me").await["standing"], "C3");
    served.tell("ann", "E5").await;
    assert_eq!(stream.next("me").await["standing"], "E5");
    ann.play("move F6").await;
    one(&served.next_round().await, THREAD, &["· round 1", "F6"]);
}

async fn a_browser_can_only_play_mark_and_vote<S: Hosted>() {
    let mut served = Served::<S>::with("9x9 black @mod white @cy").await;
    let moderator = served.signed_in("mod").await;
    for line in ["page", "forget me", "leave", "cancel", "resign", "game 2 move D4", "", "\0<@1>"] {
        assert_refused(&moderator.act(line).await, "Send anything else in the chat");
    }
    assert!(served.posts().await.is_empty());
}

async fn a_turn_is_posted_at_once_and_only_its_player_can_take_it<S: Hosted>() {
    let mut served = Served::<S>::with("rules=classic 9x9 black @ann white @cy").await;
    let (ann, cy) = (served.signed_in("ann").await, served.signed_in("cy").await);
    assert_refused(&cy.act("move D4").await, "turn");
    let (first, _) = ann.look().await;
    ann.play("move D4").await;
    cy.play("move E5").await;
    assert_refused(&ann.act_on(&first, "move F6", None).await, "Nothing has changed");
    let posts = served.posts().await;
    one(&posts, THREAD, &["move 1", "D4"]);
    one(&posts, THREAD, &["move 2", "E5"]);
}

async fn a_player_sees_their_other_games_that_need_them<S: Hosted>() {
    let mut served = Served::<S>::open().await;
    let mut ann = served.signed_in("ann").await;
    served.begin_another("9x9 black @ann white @dee").await;
    let others = ann.me().await["others"].clone();
    assert_eq!(others[0]["need"], "Game 2 waits for your move");
    ann.path = format!("/g/{}", others[0]["address"].as_str().unwrap());
    ann.play("move D4").await;
    ann.path = served.path.clone();
    assert_eq!(ann.me().await["others"], json!([]));
}

async fn a_substitute_is_reminded_until_the_cut_off<S: Hosted>() {
    let mut served = Served::<S>::with("9x9 black @ann @bob white @cy @dee").await;
    served.stage.say("bob", "!leave").await;
    served.stage.say("ann", "!join black-green").await;
    let ann = served.signed_in("ann").await;
    assert!(ann.me().await["caution"].as_str().unwrap().contains("!sub black-green"));
    served.stage.wait(Period::hours(30)).await;
    assert!(ann.me().await["caution"].as_str().unwrap().contains("cut-off has passed"));
}

on_both_fakes!(
    a_substitute_is_reminded_until_the_cut_off,
    a_game_is_played_to_its_count_and_the_thread_gets_its_posts,
    a_stale_tab_cannot_move_in_a_later_round,
    the_later_of_a_touch_and_a_message_stands,
    a_browser_can_only_play_mark_and_vote,
    a_turn_is_posted_at_once_and_only_its_player_can_take_it,
    a_player_sees_their_other_games_that_need_them
);

#[tokio::test]
async fn a_move_costs_a_forum_no_request() {
    let mut served = Served::<DiscourseStage>::open().await;
    let ann = served.signed_in("ann").await;
    let before = served.stage.forum().requests.len();
    for line in ["move C3", "move D4", "withdraw", "move pass"] {
        ann.play(line).await;
        served.stage.wait(Period::minutes(1)).await;
    }
    assert_eq!(served.stage.forum().requests.len(), before);
}

#[tokio::test]
async fn a_forum_message_that_is_read_late_does_not_undo_a_later_touch() {
    let mut served = Served::<DiscourseStage>::open().await;
    let ann = served.signed_in("ann").await;
    served.stage.write_privately("ann", "move C3 please, and thank you");
    served.stage.wait(Period::seconds(30)).await;
    ann.play("move D4").await;
    assert!(served.stage.answer().await.raw.contains("the later one counts"));
    assert_eq!(ann.me().await["standing"], "D4");
}

#[tokio::test]
async fn on_a_forum_only_touches_that_are_taken_count_towards_the_limit_on_posts() {
    let mut served = Served::<DiscourseStage>::open().await;
    let ann = served.signed_in("ann").await;
    ann.play("move C3").await;
    served.next_round().await;
    ann.play("move pass").await;
    served.next_round().await;
    for _ in 0..20 {
        assert_refused(&ann.act("dead J9").await, "J9");
    }
    for line in ["dead C3", "alive C3"].repeat(30) {
        ann.play(line).await;
    }
    let (before, _) = ann.look().await;
    assert_refused(&ann.act("dead C3").await, "one more post");
    assert_eq!(ann.look().await.0, before);
}
