//! Starting and running games, and how they look.

use game::time::Period;

use super::fake::{CAFE, Forum, GAMES_CATEGORY, GENERAL_CATEGORY, OpenApi, Target};
use super::stage::admin_key;
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const RECORD: &str = r#"{"version": 1, "board": {"width": 9, "height": 9},
    "seats": ["black-red", "white-red"], "rounds": [{"black-red": "D4", "white-red": "E5"}]}"#;

fn categories_of_game_topics(forum: &Forum) -> Vec<u64> {
    let own = forum.topics.iter().filter(|topic| topic.opener == Forum::BOT_ID);
    own.filter_map(|topic| topic.category).collect()
}

#[tokio::test]
async fn a_mention_opens_a_lobby_in_a_topic_of_its_own() {
    let mut stage = DiscourseStage::open().await;
    stage.write("ann", Target::Reply(CAFE), "@Arbiter new 9x9 players=2");
    stage.poll().await;
    assert_eq!(categories_of_game_topics(&stage.forum()), [GAMES_CATEGORY]);
    let pointer = stage.news().into_iter().find(|post| post.topic == CAFE).unwrap();
    assert_has(&pointer.raw, &format!("({}/t/{})", stage.fake.url, stage.topic()));

    stage.write_publicly("ann", "!join thank you very much");
    stage.write_publicly("bob", "@arbiter join please");
    stage.poll().await;
    assert_eq!(stage.announcements("Game 1 has begun").len(), 1);
}

#[tokio::test]
async fn a_message_starts_a_game_and_its_teams_topics() {
    let mut stage = DiscourseStage::open().await;
    stage.begin("9x9 threads=teams black @ann white @bob").await;
    assert_eq!(categories_of_game_topics(&stage.forum()), [GAMES_CATEGORY; 3]);
}

#[tokio::test]
async fn with_no_category_set_the_topic_goes_beside_the_request() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.config.discourse.as_mut().unwrap().category = None;
    stage.start().await;
    stage.say("ann", "!new").await;
    assert_eq!(categories_of_game_topics(&stage.forum()), [GENERAL_CATEGORY]);
}

#[tokio::test]
async fn the_forum_can_have_defaults_of_its_own() {
    let mut stage = DiscourseStage::prepare("[discourse.defaults]\nsize = '13x13'").await;
    stage.start().await;
    stage.say("ann", "!new").await;
    assert_eq!(stage.announcements("on 13x13").len(), 1);
}

#[tokio::test]
async fn what_was_posted_before_the_first_start_is_left_alone() {
    let mut stage = DiscourseStage::open().await;
    assert_has(&stage.forum().posts[0].raw, "!help");
    assert!(stage.news().is_empty());
}

#[tokio::test]
async fn a_rounds_post_has_a_table_the_board_a_local_date_and_mentions() {
    let mut stage = DiscourseStage::open().await;
    stage.begin("9x9 black @ann @bob white @cy @李建澔2").await;
    for (player, play) in [("ann", "D4"), ("bob", "pass"), ("李建澔2", "E5")] {
        stage.tell(player, play).await;
    }
    let post = stage.first_round().await;
    assert_has(
        &post.raw,
        "\n\n| | Black | White |\n|---|---|---|\n\
         | **Red** | **D4** · @ann | missed · @cy |\n\
         | **Green** | **pass** · @bob | **E5** · @李建澔2 |\n\n",
    );
    assert_has(&post.raw, "[date=2027-01-05 time=");
    let forum = stage.forum();
    assert_has(&post.raw, &format!("|690x500](upload://{})", forum.uploads.len() - 1));
    assert!(forum.uploads.last().unwrap().1.starts_with(b"\x89PNG"));
}

#[tokio::test]
async fn players_beyond_the_forums_cap_are_named_but_not_mentioned() {
    let mut stage = DiscourseStage::open().await;
    let team = |side: &str| (1..=6).map(|n| format!(" @{side}{n}")).collect::<String>();
    stage.begin(&format!("black{} white{}", team("bee"), team("wasp"))).await;
    stage.tell("bee1", "D4").await;
    let post = stage.first_round().await;
    assert_eq!(post.mentions().len(), 10);
    assert_has(&post.raw, "| missed · bee6 | missed · wasp6 |");
}

#[tokio::test]
async fn staff_and_listed_members_moderate_and_nobody_else_does() {
    let mut stage = DiscourseStage::prepare("moderators = ['@Martin']").await;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    for user in ["ann", "martin", "mod"] {
        stage.say(user, "!extend 1h").await;
    }
    let orders = stage.announcements("extended the deadline");
    assert_eq!(orders.len(), 2);
    assert_has(&orders[0].raw, "Moderator martin");
    assert_has(&orders[1].raw, "Moderator mod");
}

#[tokio::test]
async fn a_listed_moderators_old_name_gives_its_next_owner_nothing() {
    let mut stage = DiscourseStage::prepare("moderators = ['martin']").await;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    stage.say("martin", "Good luck, both of you!").await;
    stage.forum().member_named("martin").name = "martin2".into();
    stage.stop().await;
    stage.pass(Period::minutes(2)).await;
    stage.start().await;

    stage.say("martin", "!extend 1h").await;
    assert!(stage.announcements("extended the deadline").is_empty());
    stage.say("martin2", "!extend 1h").await;
    assert_eq!(stage.announcements("extended the deadline").len(), 1);
}

#[tokio::test]
async fn one_thread_serves_all_of_a_players_games() {
    let mut stage = DiscourseStage::with_game().await;
    stage.begin("9x9 black @ann white @cy").await;
    stage.tell("ann", "#1 D4").await;
    stage.tell("ann", "#2 E5").await;
    stage.pass(Period::hours(96)).await;
    assert_eq!(stage.forum().threads_with("ann").len(), 1);
    assert_has(&stage.announcements("· round 1")[0].raw, "**E5**");
}

#[tokio::test]
async fn a_record_comes_inside_the_post_as_the_forum_takes_only_pictures() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_publicly("ann", "@arbiter export please");
    let post = stage.answer().await;
    assert_has(&post.raw, ".json\"]\n```text\n{");
    assert_has(&post.raw, "\"black-red\"");
}

#[tokio::test]
async fn a_game_goes_on_from_a_pasted_record() {
    let mut stage = DiscourseStage::open().await;
    stage.begin(&format!("black @ann white @bob\n```json\n{RECORD}\n```")).await;
    assert_eq!(stage.announcements("Round 2").len(), 1);
}

#[tokio::test]
async fn an_attached_record_is_fetched_without_taking_the_key_elsewhere() {
    let mut stage = DiscourseStage::open().await;
    stage.forum().uploads.push(("old.json".into(), RECORD.into()));
    stage.begin("black @ann white @bob\n[old.json|attachment](upload://0) (1 KB)").await;
    assert_eq!(stage.announcements("Round 2").len(), 1);
    let forum = stage.forum();
    let fetch = forum.requests.iter().find(|request| request.line == "GET /storage/0").unwrap();
    assert!(!fetch.had_key);
}

#[tokio::test]
async fn an_admin_issued_key_runs_a_quick_game() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.key = admin_key();
    stage.start().await;
    stage.begin("9x9 round=10m black @ann white @bob").await;
    stage.write_privately("ann", "D4 thank you");
    stage.run_for(Period::minutes(11)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**D4**");
    assert!(stage.forum().requests.iter().all(|request| request.status == 200));
}

#[tokio::test]
#[ignore = "needs Discourse's openapi.json, which is not this project's: set DISCOURSE_OPENAPI"]
async fn the_fake_and_the_client_keep_to_the_official_openapi_file() {
    let path = std::env::var_os("DISCOURSE_OPENAPI").expect("DISCOURSE_OPENAPI names the file");
    let openapi = OpenApi::read(path.as_ref());
    let mut stage = DiscourseStage::prepare("").await;
    stage.forum().openapi = Some(openapi);
    assert!(!stage.check().await.is_empty());
    // The check has used half of this minute's requests.
    stage.pass(Period::minutes(2)).await;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    stage.tell("ann", "D4").await;
    for remark in 0..25 {
        stage.write_publicly("cy", &format!("This is remark number {remark}."));
    }
    assert_has(&stage.first_round().await.raw, "**D4**");

    let openapi = stage.forum().openapi.take().unwrap();
    assert_eq!(Vec::from_iter(openapi.faults), [""; 0]);
    assert_eq!(
        Vec::from_iter(openapi.covered),
        [
            "get /c/{id}/show.json",
            "get /posts.json",
            "get /site.json",
            "get /t/{id}.json",
            "get /t/{id}/posts.json",
            "get /u/{username}.json",
            "post /posts.json",
            "post /uploads.json"
        ]
    );
}
