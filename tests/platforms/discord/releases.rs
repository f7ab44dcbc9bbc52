//! Going on from the database that release 0.1 left.

use game::time::Period;

use super::DiscordStage;
use super::fake::Trouble;
use crate::released;
use crate::stage::{Hosted, Stage};

/// Starts ten minutes after release 0.1 stopped, on a server that has its people and threads.
async fn resumed() -> DiscordStage {
    let mut stage = DiscordStage::open().await;
    stage.stop().await;
    let database = stage.database();
    released::copy_to(&database);
    stage.clock.set("2027-01-01T18:10:00Z".parse().unwrap());

    let people = "SELECT name, CAST(user AS INTEGER), CAST(inbox AS INTEGER) FROM people
                  WHERE platform = 'discord'";
    let people: Vec<(String, u64, Option<u64>)> = released::rows(&database, people).await;
    let threads = "SELECT CAST(channel AS INTEGER), title FROM rooms WHERE platform = 'discord'";
    let threads: Vec<(u64, String)> = released::rows(&database, threads).await;
    {
        let mut world = stage.fake.world();
        for (name, id, inbox) in people {
            let made = world.user(&name);
            let user = world.users.remove(&made).unwrap();
            world.users.insert(id, user);
            let made = world.inbox(&name);
            let channel = world.channels.remove(&made).unwrap();
            world.channels.insert(inbox.unwrap_or(made), channel);
        }
        for (id, title) in threads {
            let made = world.add_thread(stage.general);
            let thread = world.channels.remove(&made).unwrap();
            world.channels.insert(id, thread);
            world.channel(id).name = title;
        }
        // Discord no longer honours the tokens of the two slash commands.
        for _ in 0..2 {
            world.faults.once("PATCH /webhooks/*/*/messages/@original", Trouble::Error(401, 50027));
        }
    }
    stage.start().await;
    stage
}

#[tokio::test]
async fn the_outbox_is_delivered_once() {
    let mut stage = resumed().await;
    let posts = stage.posts();
    let round = posts.one("Game 3 · round 1");
    assert_eq!((round.channel, round.pictures()), (stage.thread(), 1));
    assert_eq!(posts.one("Ratings in Fractional Go").channel, stage.general);
    assert_eq!(posts.one("calls a referee to game 2").channel, stage.general);
    assert_eq!(posts.one("I have called the moderators").channel, stage.fake.world().inbox("eve"));
    let score = posts.one("As the board stands").channel;
    assert!(stage.fake.world().channel(score).name.contains("team discussion"));
    assert_eq!(posts.one("Game 3**: Fractional Go").channel, stage.thread());
    assert_eq!(posts.one("Moves are secret").channel, stage.fake.world().inbox("cy"));

    stage.stop().await;
    stage.start().await;
    assert_eq!(stage.posts().texts(), [""; 0]);
    stage.stop().await;
    assert_eq!(released::with_unsent_posts(&stage.database()).await, ["discourse"]);
}

#[tokio::test]
async fn a_move_held_from_before_the_rounds_post_is_refused_and_play_goes_on() {
    let mut stage = resumed().await;
    let posts = stage.take();
    let answers: Vec<_> = posts.iter().filter(|it| it.to.as_deref() == Some("ann")).collect();
    assert!(matches!(answers[..], [it] if it.text.contains("before round 2 opened")), "{posts:#?}");
    stage.tell("ann", "B2").await;
    stage.tell("cy", "H8").await;
    stage.wait(Period::hours(7)).await;
    let round = stage.posts().one("Game 3 · round 2").text();
    assert!(round.contains("B2") && round.contains("H8"), "{round}");
}

#[tokio::test]
async fn ratings_keep_their_values_though_a_win_lowered_one() {
    let mut stage = resumed().await;
    stage.posts();
    stage.say("bob", "!ratings").await;
    let list = stage.posts().one("Ratings in Fractional Go").text();
    let (fractional, _) = list.split_once("Ratings in ordinary Go").unwrap();
    let ratings = [("ann", 1970), ("bob", 370), ("cy", 1065), ("dee", 1065), ("eve", 600)];
    for (name, rating) in ratings {
        let is_theirs = |line: &str| {
            line.starts_with(&format!("- {name},")) && line.contains(&format!("({rating})"))
        };
        assert!(fractional.lines().any(is_theirs), "{name} should have {rating} in {list}");
    }
}

#[tokio::test]
async fn a_vacation_runs_to_its_end() {
    let mut stage = resumed().await;
    stage.tell("fay", "vacation").await;
    stage.posts().one("27 days left");
    stage.wait(Period::days(3)).await;
    stage.tell("fay", "C3").await;
    stage.posts().one("Game 2 · move 2");
}
