//! Going on from the database that release 0.1 left.

use game::time::{Period, Time};
use serde::Deserialize;

use super::{DiscourseStage, assert_has};
use crate::released;
use crate::stage::{Hosted, Stage};

/// Something that the forum held when release 0.1 stopped, beyond what every fake forum has.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Member { name: String },
    Topic { title: String, opener: i64, category: Option<u64>, members: Vec<i64> },
    Post { topic: i64, author: i64, created: Time, raw: String },
}

/// Starts ten minutes after release 0.1 stopped.
async fn resumed() -> DiscourseStage {
    let mut stage = DiscourseStage::prepare("").await;
    released::copy_to(&stage.database());
    for line in include_str!("../../data/database-1-platforms.forum.jsonl").lines() {
        let mut forum = stage.forum();
        match serde_json::from_str(line).unwrap() {
            Content::Member { name } => drop(forum.sign_up(&name)),
            Content::Topic { title, opener, category, members } => {
                forum.topics.push(Default::default());
                let topic = forum.topics.last_mut().unwrap();
                (topic.title, topic.opener) = (title, opener);
                (topic.category, topic.members) = (category, members);
            }
            Content::Post { topic, author, created, raw } => {
                let mut post = forum.posts[0].clone();
                (post.id, post.topic) = (forum.posts.len() as i64 + 1, topic);
                (post.author, post.raw) = (author, raw);
                (post.created, post.updated) = (created, created);
                forum.posts.push(post);
            }
        }
    }
    stage.news();
    stage.clock.set("2027-01-02T02:10:00Z".parse().unwrap());
    stage.start().await;
    stage.run_for(Period::minutes(5)).await;
    stage
}

#[tokio::test]
async fn the_outbox_is_delivered_once_and_no_old_post_is_answered_again() {
    let mut stage = resumed().await;
    assert_eq!(stage.announcements("Game 4 · round 1").len(), 1);
    let posts = stage.take();
    let expected = ["your move for", "I have called the moderators", "calls a referee"];
    for words in expected {
        assert_eq!(posts.iter().filter(|it| it.text.contains(words)).count(), 1, "{posts:#?}");
    }
    assert_eq!(posts.len(), expected.len(), "{posts:#?}");
    stage.stop().await;
    assert_eq!(released::with_unsent_posts(&stage.database()).await, ["discord"]);
}

#[tokio::test]
async fn a_move_held_from_after_the_rounds_post_is_played() {
    let stage = resumed().await;
    stage.pass(Period::hours(25)).await;
    assert_has(&stage.announcements("Game 4 · round 2")[0].raw, "D4");
}

#[tokio::test]
async fn a_rank_keeps_its_value() {
    let mut stage = resumed().await;
    stage.news();
    stage.write_publicly("ann", "@arbiter rating thank you");
    assert_has(&stage.answer().await.raw, "(1600)");
}
