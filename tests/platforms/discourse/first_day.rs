//! What a real forum does that a tidy one doesn't.

use arbiter::platform::Finding;
use game::time::Period;

use super::fake::{BOT, CAFE, Forum, GENERAL_CATEGORY, Mishap, Post, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const SIX: &str = "9x9 black @ann @bob @cy white @dee @eve @fay";

/// The bot's account was made just now, and has been brought to trust level 1.
async fn young() -> DiscourseStage {
    let stage = DiscourseStage::prepare("").await;
    let now = stage.clock.now();
    stage.forum().member_named(BOT).trust_level = 1;
    stage.forum().member_named(BOT).joined = now;
    stage
}

fn refusals(stage: &DiscourseStage) -> usize {
    stage.forum().requests.iter().filter(|request| request.status == 429).count()
}

/// The bot's posts to the forum's staff.
fn reports(stage: &DiscourseStage) -> Vec<Post> {
    let forum = stage.forum();
    forum.posts.iter().filter(|post| !forum.topic(post.topic).groups.is_empty()).cloned().collect()
}

async fn complaints(stage: &DiscourseStage) -> String {
    let words = |finding| match finding {
        Finding::Fine(_) => None,
        Finding::Advice(words) => Some(format!("advice: {words}\n")),
        Finding::Broken(words) => Some(format!("broken: {words}\n")),
    };
    stage.check().await.into_iter().filter_map(words).collect()
}

#[tokio::test]
async fn check_warns_of_the_first_days_limit_until_a_day_after_a_post() {
    let mut stage = young().await;
    assert_has(&complaints(&stage).await, "trust level 2");
    stage.pass(Period::minutes(2)).await;
    stage.start().await;
    stage.tell("ann", "help").await;
    stage.pass(Period::hours(1)).await;
    assert_has(&complaints(&stage).await, "10 replies");
    stage.pass(Period::hours(25)).await;
    assert_eq!(complaints(&stage).await, "");
}

#[tokio::test]
async fn the_first_days_limit_is_reported_once_in_a_new_message_and_lifts_at_level_2() {
    let mut stage = young().await;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    // The usual place for reports now takes only replies, which are limited.
    stage.say("ann", "@arbiter referee is anyone there").await;
    for point in ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9", "B1"] {
        stage.tell("ann", point).await;
    }
    stage.stop().await;
    stage.start().await;
    let before = stage.forum().requests.len();
    stage.run_for(Period::hours(2)).await;
    let told: Vec<_> =
        reports(&stage).into_iter().filter(|it| it.raw.contains("trust level 2")).collect();
    assert_eq!(told.len(), 1, "{:#?}", reports(&stage));
    assert_eq!(stage.forum().posts_in(told[0].topic).next().unwrap().id, told[0].id);
    assert_eq!(refusals(&stage), 1);
    assert!(stage.forum().requests.len() - before < 170, "waiting used up requests");

    stage.news();
    stage.forum().member_named(BOT).trust_level = 2;
    stage.run_for(Period::minutes(31)).await;
    assert!(stage.news().iter().any(|post| post.raw.contains("**B1**")));
}

#[tokio::test]
async fn the_first_days_limit_on_topics_is_reported_too() {
    let mut stage = young().await;
    stage.start().await;
    for _ in 0..4 {
        stage.tell("mod", "new 9x9").await;
    }
    stage.run_for(Period::minutes(10)).await;
    assert_has(&reports(&stage)[0].raw, "no more topics");
    assert!(stage.news().iter().any(|post| post.raw.contains("Game 4 has no topic yet")));
}

#[tokio::test]
async fn a_young_account_keeps_to_its_slower_pace() {
    let mut stage = young().await;
    stage.start().await;
    stage.begin(SIX).await;
    stage.pass(Period::minutes(10)).await;
    assert_eq!((refusals(&stage), stage.forum().threads_with("fay").len()), (0, 1));
}

#[tokio::test]
async fn a_forums_own_slower_pace_is_learnt_once_for_replies_and_once_for_topics() {
    let mut stage = DiscourseStage::open().await;
    stage.forum().post_gap = Some(Period::seconds(40));
    stage.begin(SIX).await;
    stage.pass(Period::minutes(10)).await;
    assert!(
        refusals(&stage) <= 2 && stage.forum().threads_with("fay").len() == 1,
        "{}",
        refusals(&stage)
    );
}

#[tokio::test]
async fn a_refusal_long_after_the_last_post_teaches_no_pace() {
    let mut stage = DiscourseStage::with_game().await;
    stage.pass(Period::seconds(160)).await;
    stage.forum().mishaps.push(("POST /posts.json", Mishap::TooSoon(Period::seconds(4))));
    stage.write_privately("ann", "D4 thank you");
    stage.write_privately("bob", "E5 thank you");
    stage.poll().await;
    stage.pass(Period::minutes(10)).await;
    let [first, second] = &stage.news()[..] else { panic!("not two answers") };
    assert!(second.created - first.created < Period::seconds(70));
}

#[tokio::test]
async fn a_call_waits_for_the_days_limit_on_new_messages() {
    let stage = DiscourseStage::with_game().await;
    stage.write_publicly("ann", "@arbiter referee someone is rude");
    stage.forum().threads_allowed_from = stage.clock.now() + Period::hours(5);
    stage.poll().await;
    assert!(reports(&stage).is_empty());
    stage.pass(Period::hours(6)).await;
    assert_has(&reports(&stage).pop().expect("nobody was told").raw, "someone is rude");
}

#[tokio::test]
async fn a_link_that_comes_late_goes_to_whoever_asked_in_private() {
    let mut stage = DiscourseStage::open().await;
    stage.forum().required_tags = vec!["go"];
    let names = ["ann", "bob", "cy", "dee"];
    for name in names {
        stage.write(name, Target::Reply(CAFE), "@arbiter new 9x9 please");
    }
    stage.run_for(Period::minutes(10)).await;
    stage.forum().required_tags.clear();
    stage.pass(Period::hours(1)).await;
    let posts = stage.take();
    for name in names {
        assert!(
            posts.iter().any(|it| it.to.as_deref() == Some(name) && it.text.contains("is now in")),
            "{name}"
        );
    }
}

#[tokio::test]
async fn a_merged_post_is_not_obeyed_at_the_deadline_either() {
    let mut stage = DiscourseStage::with_game().await;
    let (game, topic) = (
        stage.topic(),
        Target::Topic { title: "More time for game one".into(), category: GENERAL_CATEGORY },
    );
    let asked = stage.write("mod", topic, "@arbiter extend #1 10m please");
    stage.poll().await;
    stage.forum().merge(asked.topic, game);
    stage.poll().await;
    for _ in 0..120 {
        stage.write("cy", Target::Reply(CAFE), "Something else entirely");
    }
    stage.poll().await;
    stage.stop().await;
    stage.start().await;
    stage.pass(Period::hours(50)).await;
    assert_eq!(stage.announcements("extended the deadline").len(), 1);
}

#[tokio::test]
async fn a_wrong_setting_is_named_as_it_is_typed_even_beside_mentions() {
    let mut stage = DiscourseStage::open().await;
    for (typed, named) in
        [("new threads=x", "threads takes"), ("new black @ann white @cy rond=2h", "rond=2h")]
    {
        stage.write_privately("mod", typed);
        assert_has(&stage.answer().await.raw, named);
    }
}

#[tokio::test]
async fn a_call_reaches_the_staff_of_a_forum_in_another_language() {
    let mut stage = DiscourseStage::with_game().await;
    stage.forum().staff_group = "Moderatoren";
    stage.say("ann", "@arbiter referee someone is rude").await;
    assert_has(&reports(&stage).pop().expect("nobody was told").raw, "someone is rude");
}

#[tokio::test]
async fn check_asks_for_moderators_if_it_can_not_find_the_staff() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().broken.push("GET /site.json".into());
    assert_has(&complaints(&stage).await, "`moderators`");
}

#[tokio::test]
async fn one_polls_answers_in_a_members_topic_are_one_post_that_names_each_asker() {
    let mut stage = DiscourseStage::open().await;
    let asked =
        [("ann", "help"), ("bob", "games"), ("cy", "new 9x9"), ("dee", "help"), ("eve", "status")];
    for (name, command) in asked {
        stage.write(name, Target::Reply(CAFE), &format!("@arbiter {command} thank you"));
    }
    stage.poll().await;
    let answers: Vec<_> = stage.news().into_iter().filter(|post| post.topic == CAFE).collect();
    let [answer] = &answers[..] else { panic!("{answers:#?}") };
    assert!(asked.iter().all(|(name, _)| answer.mentions().contains(*name)), "{}", answer.raw);
    assert_has(&answer.raw, "@ann and @dee");
    assert_has(
        &answer.raw,
        &format!("@cy: Game 1 is in [the game's topic]({}/t/{})", stage.fake.url, stage.topic()),
    );
    assert_eq!(answer.raw.matches("I referee").count(), 1);

    stage.write("ann", Target::Reply(CAFE), "@arbiter games thank you");
    assert!(stage.answer().await.mentions().is_empty());
}

#[tokio::test]
async fn a_category_that_requires_a_tag_fails_the_check_until_tags_are_set() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().required_tags = vec!["go", "chess"];
    let found = complaints(&stage).await;
    assert!(
        found.starts_with("broken") && found.contains("Kind of game") && found.contains("`tags`"),
        "{found}"
    );

    let mut stage = DiscourseStage::prepare("tags = ['go']").await;
    stage.forum().required_tags = vec!["go", "chess"];
    assert_eq!(complaints(&stage).await, "");
    stage.pass(Period::minutes(2)).await;
    stage.start().await;
    stage.begin("9x9 players=4").await;
    let topic = stage.topic();
    assert_eq!(stage.forum().topic(topic).tags, ["go"]);
}

#[tokio::test]
async fn a_merged_topics_first_post_is_not_obeyed_again() {
    for (minutes, restart) in [(0, false), (3, false), (600, true)] {
        let mut stage = DiscourseStage::open().await;
        let topic =
            Target::Topic { title: "Who would like a game?".into(), category: GENERAL_CATEGORY };
        let asked = stage.write("ann", topic, "@arbiter new 9x9 please");
        stage.poll().await;
        stage.pass(Period::minutes(minutes)).await;
        stage.write("bob", Target::Reply(CAFE), "Shall we merge that into here?");
        stage.poll().await;
        stage.news();
        if restart {
            stage.stop().await;
        }
        stage.forum().merge(asked.topic, CAFE);
        if restart {
            stage.start().await;
        }
        stage.write("cy", Target::Reply(CAFE), "@arbiter games please");
        let answer = stage.answer().await.raw;
        assert!(answer.contains("Game 1") && !answer.contains("Game 2"), "{answer}");
    }
}

#[tokio::test]
async fn a_post_with_a_wrong_date_or_in_a_topic_that_is_listed_again_is_no_copy() {
    let mut stage = DiscourseStage::with_game().await;
    let (topic, next_year) = (stage.topic(), stage.clock.now() + Period::days(365));
    stage.write("cy", Target::Reply(CAFE), "Greetings from the future");
    stage.forum().posts.last_mut().unwrap().created = next_year;
    stage.poll().await;
    stage.forum().topic_mut(topic).unlisted = true;
    stage.write_publicly("ann", "@arbiter tie thank you");
    stage.run_for(Period::hours(1)).await;
    stage.forum().topic_mut(topic).unlisted = false;
    assert_has(&stage.answer().await.raw, "ann votes to");
}

#[tokio::test]
async fn the_forums_own_edit_is_not_the_players() {
    let quoting = "[quote=\"arbiter, post:1, topic:3\"]\nWelcome\n[/quote]\n\nD4 thank you";
    let mut stage = DiscourseStage::with_game().await;
    let post = stage.write_privately("ann", quoting);
    assert_has(&stage.answer().await.raw, "**D4**");
    stage.pass(Period::seconds(3)).await;
    stage.forum().remove_full_quote(post.id);
    stage.poll().await;
    assert!(stage.news().is_empty());

    stage.pass_until(stage.first_deadline() - Period::seconds(1)).await;
    let post = stage.write_privately("bob", &quoting.replace("D4", "E5"));
    stage.pass(Period::seconds(3)).await;
    stage.forum().remove_full_quote(post.id);
    assert_has(&stage.first_round().await.raw, "**E5**");
}

#[tokio::test]
async fn a_challenge_from_cloudflare_is_named_as_one() {
    let stage = DiscourseStage::prepare("").await;
    stage.forum().challenged = true;
    let found = complaints(&stage).await;
    assert!(found.contains("Cloudflare") && !found.contains("`url`"), "{found}");
}

#[tokio::test]
async fn a_player_at_level_0_is_written_to_and_never_told_to_write_first() {
    let mut stage = DiscourseStage::open().await;
    for name in ["ann", "bob"] {
        stage.forum().member_named(name).refuses_messages = true;
    }
    stage.forum().member_named("ann").trust_level = 0;
    stage.begin("9x9 black @ann white @bob").await;
    assert_has(&stage.announcements("@bob, I can't")[0].raw, "Send me a personal message");
    assert!(!stage.announcements("@ann, I can't")[0].raw.contains("Send me a personal message"));

    stage.say("ann", "@arbiter D4").await;
    stage.forum().member_named("ann").refuses_messages = false;
    stage.say("ann", "@arbiter status").await;
    let first = stage.forum().threads_with("ann")[0];
    stage.forum().invite(first, "eve");
    stage.pass(Period::hours(2)).await;
    stage.write("ann", Target::Reply(first), "D4 thank you");
    stage.poll().await;
    assert_eq!(stage.forum().threads_with("ann").len(), 1);
    let refusal = "I take no move here. Send it in a private message with nobody else in it.";
    assert!(stage.news().iter().any(|post| post.raw.contains(refusal)));
    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn messages_are_in_the_forums_own_words() {
    let mut stage = DiscourseStage::with_game().await;
    for command in
        ["status", "help games", "help relocate", "help ratings", "help sub", "help answer"]
    {
        stage.write("mod", Target::Reply(CAFE), &format!("@arbiter {command} thank you"));
        stage.answer().await;
    }
    stage.say("mod", "@arbiter relocate 1").await;
    stage.tell("mod", "rank 5k @ann").await;
    stage.tell("eve", "D4").await;
    assert_eq!(stage.news().len(), 3);
}

#[tokio::test]
async fn answers_are_asked_for_in_gzip() {
    let stage = DiscourseStage::with_game().await;
    assert!(stage.forum().requests.iter().all(|request| request.was_gzipped));
    assert_eq!(stage.forum().posts.last().unwrap().author, Forum::BOT_ID);
}

#[tokio::test]
async fn check_names_a_discourse_that_is_too_old() {
    let stage = DiscourseStage::prepare("").await;
    for (version, is_too_old) in
        [("3.2.5", true), ("3.3.0", false), ("3.10.0.beta1", false), ("2026.1.0", false)]
    {
        stage.forum().version = version;
        assert_eq!(complaints(&stage).await.contains("3.3"), is_too_old, "{version}");
    }
}
