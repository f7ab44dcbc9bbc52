//! Tournaments within a forum's limits.

use game::time::Period;

use super::{DiscourseStage, assert_has};
use crate::stage::{Post, Stage};

/// With its own, they are two topics more than a member may open in a day.
#[tokio::test]
async fn twenty_one_games_start_as_fast_as_the_forum_allows() {
    let mut stage = DiscourseStage::open().await;
    stage.tell("mod", "tournament new round-robin 9x9").await;
    assert!(stage.take().iter().any(|it| it.text.contains("It needs 22 topics")));
    let (venue, names) = (stage.topic(), ["ann", "bob", "cy", "dee", "eve", "fay", "gus"]);
    for name in names {
        stage.say(name, "!tournament join").await;
    }
    stage.run_for(Period::minutes(30)).await;
    let posts = stage.take();
    let begun = |posts: &[Post]| posts.iter().filter(|it| it.text.contains("It counts in")).count();
    assert_eq!(begun(&posts), 19);
    for name in names {
        let theirs = Vec::from_iter(posts.iter().filter(|it| it.to.as_deref() == Some(name)));
        assert_eq!(theirs.len(), 1, "{theirs:#?}");
        assert_eq!(theirs[0].text.matches("- Game ").count(), 6);
        assert!(posts.iter().all(|it| !it.text.contains(&format!("@{name}"))));
    }

    stage.pass(Period::days(1)).await;
    let posts = stage.take();
    assert_eq!((begun(&posts), posts.len()), (2, 2 * 4), "{posts:#?}");
    assert_eq!(
        posts.iter().filter(|it| it.to.is_some() && it.text.contains("is now in")).count(),
        4
    );
    assert_has(&stage.announcements("the deadline has moved")[0].raw, "date=2027-02-01");
    // Only a refusal shows what a forum has made its limit.
    assert_eq!(stage.forum().requests.iter().filter(|it| it.status == 429).count(), 2);

    stage.say("bob", "!#1 resign").await;
    stage.run_for(Period::minutes(5)).await;
    assert_has(&stage.forum().posts_in(venue).last().unwrap().raw, "Game 1: ann beat bob.");
    stage.news();
    stage.write_privately("cy", "standings please");
    assert_has(
        &stage.answer().await.raw,
        "```text\n# 1 2 3 4 5 6 7 Pts\n1 x 1 ? ? ? ? ?   1  ann\n",
    );
}

#[tokio::test]
async fn one_that_would_not_fit_is_refused_and_one_that_does_keeps_its_room() {
    let mut stage = DiscourseStage::open().await;
    stage.write_privately("mod", "tournament new round-robin entrants=13");
    let refusal = stage.answer().await.raw;
    assert_has(&refusal, "78 games going at once");
    let (_, mend) = refusal.split_once("It would fit with `").unwrap();
    let line = format!("tournament new round-robin {}", mend.split('`').next().unwrap());

    stage.tell("mod", &line).await;
    assert_eq!(stage.announcements("has opened a round-robin").len(), 1);
    stage.news();
    stage.write_privately("mod", &line);
    assert_has(&stage.answer().await.raw, "I can't open that tournament");
    stage.write_privately("mod", "tournament new swiss clock=1m increment=1s");
    assert_has(&stage.answer().await.raw, "I read this forum only every");
}

#[tokio::test]
async fn a_first_post_that_waits_for_approval_is_kept() {
    let mut stage = DiscourseStage::open().await;
    stage.forum().bot_needs_approval = true;
    stage.tell("mod", "tournament new match").await;
    stage.forum().bot_needs_approval = false;
    stage.forum().approve_queue();
    stage.run_for(Period::hours(1)).await;
    stage.say("ann", "!join").await;
    assert_eq!(stage.announcements("has opened a match").len(), 1);
    assert_eq!(stage.announcements("ann has entered").len(), 1);
}
