//! A deadline's reading gives messages, and leaves them waiting until the poller hands them over.

use arbiter::service::{Platform, Source, Watch};
use game::time::{Period, Time};
use talk::identity::{ChannelId, ServerId, User, UserId};

use super::fake::{CAFE, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

fn id_of(stage: &DiscourseStage, name: &str) -> UserId {
    UserId(stage.forum().sign_up(name).to_string())
}

fn topic(stage: &DiscourseStage) -> Source {
    let (server, channel) = (ServerId("forum".into()), ChannelId(stage.topic().to_string()));
    Source::Thread { server, channel, players: vec![id_of(stage, "ann"), id_of(stage, "bob")] }
}

fn inbox(stage: &DiscourseStage, name: &str) -> Source {
    Source::Inbox {
        user: User { id: id_of(stage, name), name: name.into(), bot: false },
        inbox: None,
    }
}

/// The ids of the posts that a reading gives.
async fn read(stage: &DiscourseStage, source: Source) -> Vec<i64> {
    let watch = Watch { source, cursor: None, since: Time::MIN, until: Time::MAX };
    let backlog = stage.platform().read(&watch).await.unwrap();
    backlog.messages.iter().map(|message| message.id.0.parse().unwrap()).collect()
}

#[tokio::test]
async fn a_reading_gives_messages_in_order_and_hands_over_none() {
    let mut stage = DiscourseStage::with_game().await;
    let posts = [
        stage.write_privately("ann", "D4 thank you"),
        stage.write_publicly("bob", "@arbiter tie thank you"),
        stage.write_privately("mod", "#1 extend 1h"),
        stage.write("ann", Target::Reply(CAFE), "@arbiter games please"),
    ];
    let ids = posts.map(|post| post.id);
    assert_eq!(read(&stage, topic(&stage)).await, ids);
    assert_eq!(read(&stage, inbox(&stage, "ann")).await, [ids[0], ids[3]]);
    stage.pass(Period::minutes(1)).await;
    assert!(stage.news().is_empty());
}

#[tokio::test]
async fn what_a_reading_gave_survives_a_restart_as_it_was_first_seen() {
    let mut stage = DiscourseStage::with_game().await;
    let game = stage.topic();
    stage.forum().topic_mut(game).unlisted = true;
    let post = stage.write_privately("ann", "D4 thank you").id;
    stage.write_publicly("bob", "@arbiter tie thank you");
    assert_eq!(read(&stage, topic(&stage)).await.len(), 2);
    stage.stop().await;
    stage.clock.set(stage.clock.now() + Period::seconds(5));
    stage.forum().edit(post, "E5 thank you");
    stage.start().await;
    assert_eq!(stage.announcements("bob votes to").len(), 1);
    assert_has(&stage.first_round().await.raw, "**D4**");
}

#[tokio::test]
async fn a_post_is_paid_for_once_however_often_it_is_read() {
    let mut stage = DiscourseStage::with_game().await;
    let game = stage.topic();
    stage.forum().topic_mut(game).unlisted = true;
    // Together these cost 57 of a stranger's 60 requests: 3 in private, and 2 in public.
    for number in 0..28 {
        match number {
            0 => stage.write_privately("eve", "games please"),
            _ => stage.write_publicly("eve", &format!("@arbiter games <number-{number}>")),
        };
    }
    assert_eq!(read(&stage, topic(&stage)).await.len(), 28);
    assert_eq!(read(&stage, topic(&stage)).await.len(), 28);
    stage.poll().await;
    assert!(read(&stage, topic(&stage)).await.is_empty());
    stage.pass(Period::minutes(10)).await;
    stage.news();
    stage.write_privately("eve", "reminders off");
    assert!(!stage.answer().await.raw.contains("your share"));
}
