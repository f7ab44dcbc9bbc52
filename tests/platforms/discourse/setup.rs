//! What `arbiter check` finds, and what the config file takes.

use arbiter::config::{Config, DiscourseKey};
use arbiter::platform::Finding;

use super::fake::{BOT, NEWS_CATEGORY};
use super::{DiscourseStage, assert_has};

async fn broken(stage: &DiscourseStage) -> String {
    let words = |finding| if let Finding::Broken(words) = finding { Some(words) } else { None };
    stage.check().await.into_iter().filter_map(words).collect()
}

#[tokio::test]
async fn a_sound_set_up_is_fine_and_the_check_posts_nothing() {
    let stage = DiscourseStage::prepare("").await;
    let findings = stage.check().await;
    assert!(findings.iter().all(|finding| matches!(finding, Finding::Fine(_))), "{findings:#?}");
    assert_has(&format!("{findings:?}"), "room for 30 games");
    let forum = stage.forum();
    let lines = forum.requests.iter().map(|request| request.line.as_str());
    assert_eq!(Vec::from_iter(lines.filter(|it| !it.starts_with("GET"))), ["PUT /u/arbiter.json"]);
}

#[tokio::test]
async fn trust_level_0_is_reported() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().member_named(BOT).trust_level = 0;
    assert_has(&broken(&stage).await, "trust level 0");
}

#[tokio::test]
async fn a_wrong_key_is_reported_but_not_shown() {
    let mut stage = DiscourseStage::prepare("").await;
    for (key, finding) in [("mistyped-key", "refused the key"), ("mistyped\nkey", "Copy it again")]
    {
        stage.key = DiscourseKey::User(key.to_owned().into());
        let words = broken(&stage).await;
        assert_has(&words, finding);
        assert!(!words.contains(key));
    }
}

#[tokio::test]
async fn someone_elses_key_is_reported() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().member_named(BOT).name = "martin".into();
    assert_has(&broken(&stage).await, "is @martin's, but the bot's `username` is arbiter");
}

#[tokio::test]
async fn a_category_that_is_missing_or_read_only_is_reported() {
    let mut stage = DiscourseStage::prepare("").await;
    for (id, finding) in
        [(99, "can't see category 99"), (NEWS_CATEGORY, "can't open topics in News")]
    {
        stage.config.discourse.as_mut().unwrap().category = id.try_into().ok();
        assert_has(&broken(&stage).await, finding);
    }
}

#[tokio::test]
async fn a_forum_that_is_down_is_reported() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().down = true;
    assert_has(&broken(&stage).await, "502 Bad Gateway");
}

#[tokio::test]
async fn what_works_but_could_be_better_gets_advice() {
    let stage = DiscourseStage::prepare("poll = '10s'\nmoderators = ['nobody']").await;
    stage.forum().member_named(BOT).admin = true;
    let words = |finding| if let Finding::Advice(words) = finding { Some(words) } else { None };
    let advice: String = stage.check().await.into_iter().filter_map(words).collect();
    for part in ["is an admin", "it will be every 1m 30s", "nobody is called @nobody"] {
        assert_has(&advice, part);
    }
}

#[test]
fn a_wrong_line_in_the_config_is_named() {
    for (lines, line, cause) in [
        ("url = 'forum.invalid'\nusername = 'a'", 2, "written like https://"),
        ("url = 'http://127.0.0.1'\nusername = 'a b'", 3, "one username"),
        ("url = 'http://127.0.0.1'\nusername = 'a'\npoll = '1h'", 4, "up to 10m"),
        ("url = 'http://127.0.0.1'\nusername = 'a'\napi_key = 'k'", 4, "in the environment"),
        ("url = 'http://127.0.0.1'", 1, "`username`"),
    ] {
        let fault = Config::parse(&format!("[discourse]\n{lines}")).unwrap_err();
        assert_eq!(fault.line, line);
        assert_has(&fault.cause, cause);
    }
}

#[test]
fn a_forum_in_a_folder_keeps_its_folder() {
    let config = Config::parse("[discourse]\nurl = 'http://127.0.0.1/forum/'\nusername = 'a'");
    let page = config.unwrap().discourse.unwrap().url.page(["u", "../x?.json"]);
    assert_eq!(page.as_str(), "http://127.0.0.1/forum/u/..%2Fx%3F.json");
}

#[tokio::test]
async fn a_limit_on_requests_is_not_taken_for_a_hidden_page() {
    let stage = DiscourseStage::prepare("").await;
    let limit = super::fake::Mishap::KeyLimit(game::time::Period::seconds(30));
    stage.forum().mishaps.push(("GET /site.json", limit));
    assert_has(&format!("{:?}", stage.check().await), "takes no more requests");
}
