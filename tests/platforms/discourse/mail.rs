//! The forum must mail no move to whoever owns the arbiter's account.

use arbiter::platform::Finding;
use arbiter::platform::discourse::{Discourse, DiscourseError};
use arbiter::store::Store;

use super::fake::Mishap;
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const NEVER: u64 = 2;

fn levels(stage: &DiscourseStage) -> (u64, u64) {
    let forum = stage.forum();
    (forum.mail_for_messages, forum.mail_for_mentions)
}

#[tokio::test]
async fn the_first_start_turns_mail_off_and_the_next_changes_nothing() {
    let mut stage = DiscourseStage::open().await;
    assert_eq!(levels(&stage), (NEVER, NEVER));
    stage.stop().await;
    stage.start().await;
    assert_eq!(stage.forum().requests.iter().filter(|it| it.line.starts_with("PUT")).count(), 1);
}

#[tokio::test]
async fn the_check_turns_it_off_too() {
    let stage = DiscourseStage::prepare("").await;
    assert_has(&format!("{:?}", stage.check().await), "mails none of the account's messages");
    assert_eq!(levels(&stage), (NEVER, NEVER));
}

#[tokio::test]
async fn mail_for_mentions_alone_gets_advice_and_stops_nothing() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.forum().key_may_change_preferences = false;
    stage.forum().mail_for_messages = NEVER;
    let mut findings = stage.check().await;
    findings.retain(|finding| !matches!(finding, Finding::Fine(_)));
    let [Finding::Advice(advice)] = &findings[..] else { panic!("{findings:#?}") };
    assert_has(advice, "/u/arbiter/preferences/emails");
    stage.start().await;
}

#[tokio::test]
async fn a_forum_that_fails_just_then_is_tried_again_and_the_key_is_not_blamed() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().mishaps.push(("PUT /u/", Mishap::BadGateway));
    let config = stage.config.discourse.as_ref().unwrap();
    let bookmarks = Store::in_memory().await.unwrap().bookmarks(Discourse::NAME);
    let connect = || Discourse::connect(config, &stage.key, stage.clock.clone(), bookmarks.clone());
    assert!(matches!(connect().await, Err(DiscourseError::Unreachable { .. })));
    assert!(connect().await.is_ok());
    assert_eq!(levels(&stage), (NEVER, NEVER));
}

#[tokio::test]
async fn chat_is_turned_off_or_the_host_is_told_to() {
    for may_change in [true, false] {
        let stage = DiscourseStage::prepare("").await;
        {
            let mut forum = stage.forum();
            (forum.mail_for_messages, forum.mail_for_mentions) = (NEVER, NEVER);
            (forum.takes_chat, forum.key_may_change_preferences) = (Some(true), may_change);
        }
        let is_told = format!("{:?}", stage.check().await).contains("turn off Chat");
        assert_eq!((stage.forum().takes_chat, is_told), (Some(!may_change), !may_change));
    }
}
