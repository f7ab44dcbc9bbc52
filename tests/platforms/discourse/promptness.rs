//! How soon people are answered, by the fake forum's clock, and what that costs.

use game::time::{Period, Time};

use super::DiscourseStage;
use super::fake::{Forum, Post, Target};
use super::stage::admin_key;
use crate::stage::Stage;

/// The times until their first and their second messages were answered.
#[derive(Default)]
struct Waits([Vec<Period>; 2]);

impl Waits {
    fn median(&mut self, which: usize) -> Period {
        self.0[which].sort();
        self.0[which][self.0[which].len() / 2]
    }
}

/// Writes, and runs the arbiter until it has answered there.
async fn ask(stage: &DiscourseStage, name: &str, target: Target, raw: &str) -> Period {
    let asked = stage.write(name, target, raw);
    let is_answer = |post: &&Post| post.id > asked.id && post.author == Forum::BOT_ID;
    loop {
        if let Some(answer) = stage.forum().posts_in(asked.topic).find(is_answer) {
            return answer.created - asked.created;
        }
        assert!(stage.clock.now() - asked.created < Period::minutes(15), "{raw} got no answer");
        stage.run_for(Period::seconds(1)).await;
    }
}

/// They write, read the answer for 5 to 120 seconds, and write again.
async fn converse(
    stage: &DiscourseStage,
    name: &str,
    in_public: bool,
    waits: &mut Waits,
    dice: &mut fastrand::Rng,
) {
    for (which, point) in ["D4", "E5"].into_iter().enumerate() {
        let (target, raw) = match in_public {
            true => (Target::Reply(stage.topic()), "@arbiter status please".to_owned()),
            false => (stage.thread_of(name), format!("{point} thank you")),
        };
        waits.0[which].push(ask(stage, name, target, &raw).await);
        stage.run_for(Period::seconds(dice.i64(5..=120))).await;
    }
}

async fn second_answer(mut stage: DiscourseStage, key: &str) -> Period {
    stage.start().await;
    stage.begin("9x9 black @ann white @bob").await;
    let (mut waits, mut dice) = (Waits::default(), fastrand::Rng::with_seed(1));
    for turn in 0..15 {
        stage.run_for(Period::seconds(dice.i64(700..1000))).await;
        converse(&stage, ["ann", "bob"][turn % 2], turn % 3 == 0, &mut waits, &mut dice).await;
    }
    assert!(stage.forum().requests.iter().all(|request| request.status == 200));
    println!("{key}: a first message waits {}, a second {}", waits.median(0), waits.median(1));
    waits.median(1)
}

#[tokio::test]
async fn a_second_message_is_answered_in_20_seconds_with_a_members_key() {
    let stage = DiscourseStage::prepare("").await;
    assert!(second_answer(stage, "a member's key").await <= Period::seconds(20));
}

#[tokio::test]
async fn a_second_message_is_answered_in_5_seconds_with_an_admins_key() {
    let mut stage = DiscourseStage::prepare("").await;
    stage.key = admin_key();
    assert!(second_answer(stage, "an admin's key").await <= Period::seconds(5));
}

fn longest_gap(stage: &DiscourseStage, line: &str, since: Time) -> Period {
    let forum = stage.forum();
    let polls = forum.requests.iter().filter(|request| request.line == line && request.at >= since);
    let times: Vec<Time> = polls.map(|request| request.at).collect();
    times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

#[tokio::test]
async fn a_configured_poll_is_the_longest_gap_even_when_bursts_have_used_what_is_spare() {
    let mut stage = DiscourseStage::prepare("poll = '100s'").await;
    stage.start().await;
    let start = stage.clock.now();
    for turn in 0..40 {
        stage.write_privately(&format!("player{}", turn % 4), "games please");
        stage.run_for(Period::minutes(4)).await;
    }
    for line in ["GET /posts.json", "GET /private-posts.json"] {
        assert!(longest_gap(&stage, line, start) <= Period::seconds(100));
    }
}

/// A whole round of twenty games in one day. Everyone moves at a time of their own, and one player
/// in each game changes their move.
#[tokio::test]
async fn a_day_of_twenty_games_fits_with_its_bursts() {
    let mut stage = DiscourseStage::open().await;
    let (mut waits, mut dice) = (Waits::default(), fastrand::Rng::with_seed(2));
    let deadline = stage.begin_twenty_games().await;
    let start = deadline - Period::hours(23);
    stage.pass_until(start).await;

    let mut movers: Vec<_> =
        (0..120).map(|index| (dice.i64(0..22 * 3600), index / 6, index % 6)).collect();
    movers.sort_unstable();
    for (second, game, seat) in movers {
        stage.run_for(start + Period::seconds(second) - stage.clock.now()).await;
        let name = format!("player{game}x{seat}");
        if seat == 0 {
            converse(&stage, &name, false, &mut waits, &mut dice).await;
        } else {
            stage.write_privately(&name, "K10 thank you");
        }
    }
    stage.run_for(start + Period::days(1) - stage.clock.now()).await;

    let news = stage.news();
    assert_eq!(
        news.iter()
            .filter(|post| post.raw.contains("· round 1") && !post.raw.contains("missed"))
            .count(),
        20
    );
    let requests = stage.forum().requests.iter().filter(|request| request.at >= start).count();
    println!(
        "{requests} requests. A first message waits {}, a second {}",
        waits.median(0),
        waits.median(1)
    );
    assert!(requests <= 2880 * 4 / 5 && waits.median(1) <= Period::seconds(20));
}
