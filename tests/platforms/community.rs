//! Community Go at its largest, through the real clients. Each fake refuses what its platform would.

use game::time::Period;
use rules::Size;

use crate::discord::DiscordStage;
use crate::discourse::DiscourseStage;
use crate::stage::{Post, ROUND, Stage, THREAD, none, on_both_fakes, one};

fn players() -> impl Iterator<Item = String> {
    (0..100).map(|number| format!("a_long_player_name{number:02}"))
}

async fn a_hundred_players_fit_within_the_platforms_limits<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("mod", "!new rules=community").await;
    for name in players() {
        stage.say(&name, "!join").await;
    }
    stage.say("late", "!join").await;
    stage.say("mod", "!start").await;
    stage.wait(Period::hours(12)).await;
    let posts = stage.take();
    one(&posts, THREAD, &["100 players, which is the most"]);
    assert_eq!(one(&posts, THREAD, &["has begun", "50x50"]).pictures, 1);
    // A forum lets the arbiter write first to only 20 people a day. The rest are told so, once.
    for name in players() {
        let is_welcome =
            |post: &&Post| post.to.as_ref() == Some(&name) && post.text.contains("Welcome");
        let is_asked = |post: &&Post| post.text.contains(&format!("{name}, I can't write"));
        assert_eq!(posts.iter().filter(|it| is_welcome(it) || is_asked(it)).count(), 1, "{name}");
    }

    // Each pair of opponents collides.
    let points = Vec::from_iter(Size::new(50, 50).unwrap().points().step_by(51));
    for (number, name) in players().enumerate() {
        stage.tell(&name, &points[number / 2].to_string()).await;
    }
    stage.wait(ROUND - Period::hours(12)).await;
    let posts = Vec::from_iter(stage.take().into_iter().filter(|post| post.to.is_none()));
    let round = one(&posts, THREAD, &["round 1", "100 of 100 moved"]);
    assert!(round.pictures == 1 && round.text.len() < 1000, "{round:#?}");
    none(&posts, "<@");
    none(&posts, "@a_long");

    for (command, words) in [("!status", "Black has 50 players"), ("!log 1", "AZ50")] {
        stage.say("mod", command).await;
        stage.wait(Period::minutes(5)).await;
        one(&stage.take(), THREAD, &[words]);
    }
}

on_both_fakes!(a_hundred_players_fit_within_the_platforms_limits);

#[tokio::test]
async fn a_forum_says_how_many_it_can_carry_and_seats_no_more() {
    let mut stage = DiscourseStage::open().await;
    stage.say("mod", "!new rules=community round=1h").await;
    one(&stage.take(), THREAD, &["opened a lobby", "can carry 3 players"]);
    for name in ["ann", "bob", "cy"] {
        stage.say(name, "!join").await;
        one(&stage.take(), THREAD, &["joins", "can carry 3 players"]);
    }
    stage.say("dee", "!join").await;
    one(&stage.take(), THREAD, &["can carry 3 players", "can't seat you yet"]);

    stage.say("mod", "!set round=2h").await;
    stage.say("dee", "!join").await;
    one(&stage.take(), THREAD, &["dee", "joins", "can carry"]);
    stage.say("mod", "!set round=1h").await;
    one(&stage.take(), THREAD, &["to spare"]);
}

#[tokio::test]
async fn discord_has_no_such_limit_to_tell_of() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new rules=community round=1h").await;
    stage.say("ann", "!join").await;
    let posts = stage.take();
    one(&posts, THREAD, &["joins"]);
    none(&posts, "can carry");
}
