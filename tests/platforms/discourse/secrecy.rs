//! A move stays between its player and the arbiter.

use super::fake::{BOT, Forum, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

fn said_in(stage: &DiscourseStage, topic: i64) -> String {
    let forum = stage.forum();
    let own = forum.posts_in(topic).filter(|post| post.author == Forum::BOT_ID);
    own.map(|post| post.raw.as_str()).collect()
}

#[tokio::test]
async fn a_move_is_neither_taken_nor_repeated_where_others_can_read() {
    for others in ["cy", "moderators"] {
        let mut stage = DiscourseStage::with_game().await;
        stage.forum().sign_up("cy");
        stage.tell("ann", "C3").await;
        let group = stage.write("ann", Target::message_to(&[BOT, others]), "G7 thank you").topic;
        stage.write("ann", Target::Reply(group), "status please");
        stage.poll().await;

        let said = said_in(&stage, group);
        assert_has(&said, "I take no move here");
        assert!(!said.contains("G7") && !said.contains("C3"), "{said}");
        assert_has(&stage.first_round().await.raw, "**C3**");
    }
}

#[tokio::test]
async fn a_move_is_not_taken_if_its_reader_has_left_since() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.forum().threads_with("ann")[0];
    stage.forum().invite(thread, "bob");
    stage.write("ann", Target::Reply(thread), "G7 thank you");
    stage.forum().leave(thread, "bob");
    assert_has(&stage.answer().await.raw, "I take no move here");
}

#[tokio::test]
async fn a_confirmation_goes_to_a_new_thread_if_someone_has_been_invited() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write_privately("ann", "G7 thank you").topic;
    stage.poll_without_answering().await.unwrap();
    stage.forum().invite(thread, "bob");

    let confirmation = stage.answer().await;
    assert_has(&confirmation.raw, "**G7**");
    assert_eq!(stage.forum().threads_with("ann"), [confirmation.topic]);
    assert!(!said_in(&stage, thread).contains("G7"));
}

#[tokio::test]
async fn a_new_thread_goes_to_the_player_and_not_to_whoever_took_their_name() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write_privately("ann", "G7 thank you").topic;
    stage.poll_without_answering().await.unwrap();
    stage.forum().topic_mut(thread).deleted = true;
    stage.forum().member_named("ann").name = "anna".into();
    stage.forum().sign_up("ann");

    let confirmation = stage.answer().await;
    assert!(stage.forum().threads_with("anna").contains(&confirmation.topic));
    assert!(stage.forum().threads_with("ann").is_empty());
}

#[tokio::test]
async fn an_admins_account_acts_only_on_its_own_messages() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.forum().member_named(BOT).admin = true;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    stage.tell("bob", "E5").await;
    stage.news();
    let theirs = stage.write("ann", Target::message_to(&["bob"]), "G7 thank you").topic;
    stage.poll().await;
    stage.write("ann", Target::Reply(theirs), "@arbiter help please");
    stage.poll().await;

    assert!(stage.news().is_empty());
    let look = format!("GET /t/{theirs}.json");
    assert_eq!(stage.forum().requests.iter().filter(|request| request.line == look).count(), 1);
    assert_has(&stage.first_round().await.raw, "missed · @ann");
}

#[tokio::test]
async fn nothing_is_uploaded_for_a_move_or_a_private_question() {
    let mut stage = DiscourseStage::with_game().await;
    let uploads = stage.forum().uploads.len();
    for message in ["G7", "board", "try black-red G7 white-red C3", "score", "status"] {
        stage.tell("ann", message).await;
    }
    let answers = stage.take();
    assert_eq!(answers.len(), 5);
    assert!(answers.iter().all(|post| post.to.as_deref() == Some("ann") && post.pictures == 0));
    assert_has(&answers[1].text, "```text\n");
    assert_eq!(stage.forum().uploads.len(), uploads);
}

#[tokio::test]
async fn a_move_counts_if_its_author_leaves_the_thread_and_is_confirmed_in_a_new_one() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write_privately("ann", "G7 thank you").topic;
    stage.forum().leave(thread, "ann");
    let confirmation = stage.answer().await;
    assert_has(&confirmation.raw, "**G7**");
    assert_eq!(stage.forum().threads_with("ann"), [confirmation.topic]);
}
