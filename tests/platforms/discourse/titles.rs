//! Whatever a game is called, it gets its topic.

use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

async fn title_after(command: &str) -> String {
    let mut stage = DiscourseStage::open().await;
    stage.forum().blocked_word = Some("Darn");
    stage.say("mod", command).await;
    stage.wait(game::time::Period::minutes(5)).await;
    let forum = stage.forum();
    let topic = forum.topics.iter().skip(1).find(|topic| topic.category.is_some());
    topic.unwrap_or_else(|| panic!("no topic for {command}")).title.clone()
}

#[tokio::test]
async fn a_name_is_fitted_to_the_forums_rules_for_titles() {
    for (name, fitted) in [
        ("⚫ Spring Cup ⚪", " · Spring Cup"),
        ("Kraftfahrzeughaftpflichtversicherung", " · Kraftfahrzeughaftpflichtversic herung"),
        ("Café 2027: 囲碁 #1", " · Café 2027: 囲碁 #1"),
        ("🏆🏆", ""),
    ] {
        let title = title_after(&format!("@arbiter new 9x9 name=\"{name}\"")).await;
        assert_eq!(title, format!("Game 1 · Fractional Go 9x9{fitted}"));
    }
    let title = title_after("@arbiter tournament new match name=\"⚫ Cup ⚪\"").await;
    assert!(title.starts_with("Tournament 1") && title.ends_with(" · Cup"), "{title}");
}

#[tokio::test]
async fn a_name_that_the_forum_refuses_all_the_same_is_left_out() {
    let title = title_after("@arbiter new 9x9 name=\"Darn Cup\"").await;
    assert_has(&title, "Game 1 · Fractional Go 9x9 (opened 2027-01-01");
}
