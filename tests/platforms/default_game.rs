//! A game with every setting at its default, played as untidily as people do.

use game::time::Period;

use crate::stage::{Post, ROUND, Stage, THREAD, none, on_both_fakes, one};

const BLACK: [&str; 3] = ["ann", "bob", "cy"];
const WHITE: [&str; 3] = ["dee", "eve", "fay"];

/// Prints them too, so that `--nocapture` shows the game as its players saw it.
fn read(stage: &mut impl Stage) -> Vec<Post> {
    let posts = stage.take();
    for post in &posts {
        println!("[{}] {}\n", post.to.as_deref().unwrap_or("thread"), post.text);
    }
    posts
}

async fn play_round(stage: &mut impl Stage, moves: &[(&str, &str)]) -> Vec<Post> {
    for (player, play) in moves {
        stage.tell(player, play).await;
    }
    stage.wait(ROUND).await;
    read(stage)
}

async fn six_play_from_lobby_to_count_and_the_losers_say_nothing<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("ann", "!new").await;
    for (team, players) in [("black", BLACK), ("white", WHITE)] {
        for player in players {
            stage.say(player, &format!("!join {team}")).await;
        }
    }
    stage.wait(Period::minutes(5)).await;
    one(&read(&mut stage), THREAD, &["has begun", "19x19"]);

    // Black walls off a corner, with a stone of White's in it.
    let opening =
        [("ann", "A3"), ("bob", "B2"), ("cy", "C1"), ("dee", "A1"), ("eve", "Q16"), ("fay", "Q4")];
    one(&play_round(&mut stage, &opening).await, THREAD, &["· round 1", "A3", "Q4"]);

    stage.say("fay", "!leave").await;
    stage.say("eve", "!join").await;
    stage.say("eve", "!sub K10").await;
    let moves = [("ann", "D4"), ("bob", "D16"), ("cy", "pass"), ("dee", "R10"), ("eve", "K16")];
    one(&play_round(&mut stage, &moves).await, THREAD, &["· round 2", "K10", "substitute"]);

    let posts = play_round(&mut stage, &[]).await;
    one(&posts, THREAD, &["Nobody moved in round 3", "extended"]);
    none(&posts, "· round 3");
    none(&posts, "Play has stopped");

    let passes = ["ann", "bob", "cy", "dee", "eve"].map(|player| (player, "pass"));
    let posts = play_round(&mut stage, &passes).await;
    one(&posts, Some("ann"), &["unless they are agreed dead", "White would win by 1 point"]);
    one(&posts, THREAD, &["· round 3"]);
    one(&posts, THREAD, &["Play has stopped"]);

    stage.say("ann", "!dead A1").await;
    for player in BLACK {
        stage.say(player, "!accept").await;
    }
    let posts = play_round(&mut stage, &[]).await;
    one(&posts, THREAD, &["no answer from White", "one more round"]);
    for player in ["dee", "eve"] {
        one(&posts, Some(player), &["about to be decided", "Black would win by 3 points"]);
    }
    none(&posts, "is over");

    stage.wait(Period::hours(47)).await;
    none(&read(&mut stage), "is over");
    stage.wait(Period::hours(1)).await;
    let posts = read(&mut stage);
    one(&posts, THREAD, &["so they stand"]);
    assert_eq!(one(&posts, THREAD, &["Game 1 is over", "Black wins", "3 points"]).pictures, 1);
}

on_both_fakes!(six_play_from_lobby_to_count_and_the_losers_say_nothing);
