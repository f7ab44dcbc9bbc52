//! A member's key may make 2880 requests a day.

use std::collections::BTreeMap;

use game::time::{Period, Time};

use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const DAY: Period = Period::days(1);

fn requests_since(stage: &DiscourseStage, start: Time) -> usize {
    stage.forum().requests.iter().filter(|request| request.at >= start).count()
}

/// The worst day that twenty usual games can have: all their moves, reminders and deadlines.
#[tokio::test]
async fn twenty_games_fit_in_a_days_requests_with_the_reserve_untouched() {
    let mut stage = DiscourseStage::open().await;
    let players = |game: usize| (0..6).map(move |seat| format!("player{game}x{seat}"));
    let deadline = stage.begin_twenty_games().await;
    let start = deadline - Period::hours(23);
    stage.pass_until(start).await;
    stage.news();

    // One player in each game moves early and then changes it, and the last waits for two reminders.
    for (seats, point, hours) in
        [(0..3, "D4", 6), (0..1, "Q16", 6), (3..5, "K10", 10), (5..6, "C3", 2)]
    {
        for game in 0..20 {
            for player in players(game).skip(seats.start).take(seats.len()) {
                stage.write_privately(&player, &format!("{point} thank you"));
            }
        }
        stage.run_for(Period::hours(hours)).await;
    }

    let news = stage.news();
    let rounds: Vec<_> = news.iter().filter(|post| post.raw.contains("· round 1")).collect();
    assert_eq!(rounds.len(), 20);
    assert!(rounds.iter().all(|post| !post.raw.contains("missed")));
    let latest = rounds.iter().map(|post| post.created - deadline).max().unwrap();
    assert!(latest < Period::minutes(15), "a round opened {latest} late, so its deadline drifts");

    let mut by_route = BTreeMap::<String, usize>::new();
    for request in stage.forum().requests.iter().filter(|request| request.at >= start) {
        assert_eq!(request.status, 200, "{request:?}");
        *by_route.entry(request.line.replace(|c: char| c.is_ascii_digit(), "")).or_default() += 1;
    }
    let total: usize = by_route.values().sum();
    println!(
        "{total} requests in the day, the last round {latest} after its deadline: {by_route:#?}"
    );
    assert!(total <= 2880 * 4 / 5);
}

#[tokio::test]
async fn a_game_that_would_not_fit_is_refused_with_the_reason() {
    let mut stage = DiscourseStage::open().await;
    stage.write_privately("ann", "new round=1h");
    let refusal = stage.answer().await.raw;
    assert_has(&refusal, "would need about 1344 a day, and I have 864 to spare");
    assert_has(&refusal, "It would fit with rounds of 2h");

    stage.tell("ann", "new round=2h").await;
    stage.news();
    stage.write_privately("bob", "new round=2h");
    assert_has(&stage.answer().await.raw, "I have 192 to spare");
}

/// Uses up all but the reserve of a key with 600 requests a day, which polls every 9m 36s.
async fn on_reserve() -> DiscourseStage {
    let mut stage = DiscourseStage::prepare("requests_per_day = 600").await;
    stage.start().await;
    stage.begin("9x9 round=12h black @ann white @bob").await;
    while stage.forum().requests.len() < 480 {
        stage.poll().await;
    }
    stage
}

#[tokio::test]
async fn the_reserve_goes_to_confirmations_and_deadlines_even_after_a_restart() {
    let mut stage = on_reserve().await;
    stage.stop().await;
    stage.start().await;
    stage.write_publicly("cy", "@arbiter board please");
    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
    stage.pass(Period::hours(12)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**D4**");
}

#[tokio::test]
async fn a_key_is_never_used_past_its_limit_and_polling_goes_on_the_next_day() {
    let mut stage = on_reserve().await;
    for _ in 0..100 {
        stage.poll().await;
    }
    assert_eq!(requests_since(&stage, Time::MIN), 600);

    stage.write_privately("ann", "D4 thank you");
    stage.run_for(DAY + Period::hours(1)).await;
    assert!(stage.news().iter().any(|post| post.raw.contains("round 1: your move")));
}

#[tokio::test]
async fn a_closed_topic_is_asked_about_only_now_and_then() {
    let mut stage = DiscourseStage::with_game().await;
    let topic = stage.write_publicly("ann", "@arbiter tie thank you").topic;
    stage.forum().topic_mut(topic).closed = true;
    stage.poll().await;
    let start = stage.clock.now();
    stage.pass(DAY).await;
    let requests = requests_since(&stage, start);
    println!("{requests} requests in a day for a closed topic");
    assert!(requests < 400, "{requests} requests");

    stage.forum().topic_mut(topic).closed = false;
    stage.say("mod", "Sorry, it is open again.").await;
    stage.pass(Period::minutes(15)).await;
    assert_eq!(stage.announcements("ann votes to").len(), 1);
}

#[tokio::test]
async fn polling_slows_down_on_the_reserve() {
    let mut stage = DiscourseStage::prepare("requests_per_day = 1440").await;
    stage.start().await;
    let gap = async || {
        stage.pass(Period::minutes(2)).await;
        let now = stage.clock.now();
        stage.poll().await - now
    };
    assert_eq!(gap().await, Period::minutes(4));
    while stage.forum().requests.len() < 1152 {
        stage.poll().await;
    }
    assert_eq!(gap().await, Period::minutes(10));
}

#[tokio::test]
async fn the_reserve_is_not_spent_on_strangers() {
    let stage = on_reserve().await;
    stage.write_privately("eve", "some junk for you");
    stage.write_publicly("eve", "@arbiter nonsense please");
    let before = stage.forum().requests.len();
    stage.poll().await;
    assert_eq!(stage.forum().requests.len() - before, 2);
}

#[tokio::test]
async fn practice_is_played_in_one_post_a_round_and_keeps_no_room_from_a_real_game() {
    let mut stage = DiscourseStage::open().await;
    stage.write_privately("eve", "practice 5x5 level=1");
    assert_has(&stage.answer().await.raw, "Practice game 1");
    stage.write_privately("eve", "C3 thank you");
    assert_has(&stage.answer().await.raw, "round 1");

    stage.write_privately("ann", "new round=1h");
    assert_has(&stage.answer().await.raw, "I have 864 to spare");
    stage.tell("ann", "new round=2h").await;
    stage.tell("bob", "new round=8h").await;
    stage.news();
    stage.write_privately("dee", "practice please");
    assert_has(&stage.answer().await.raw, "real games need those that are left");
}

#[tokio::test]
async fn practice_stops_before_the_reserve_is_reached_and_real_moves_go_on() {
    let mut stage = DiscourseStage::prepare("requests_per_day = 1000").await;
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    stage.write_privately("ann", "practice 5x5 level=1");
    assert_has(&stage.answer().await.raw, "Practice game 2");
    while stage.forum().requests.len() < 750 {
        stage.poll().await;
    }
    stage.write_privately("ann", "practice C3 thank you");
    assert_has(&stage.answer().await.raw, "real games need those that are left");
    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn the_reserve_also_goes_to_the_word_that_browsers_are_signed_out() {
    let mut stage = on_reserve().await;
    stage.write_privately("ann", "signout please");
    assert_has(&stage.answer().await.raw, "no browser is signed in");
}
