//! One set of conversations, which every platform must hold alike.

use game::time::Period;

use crate::discord::DiscordStage;
use crate::discourse::DiscourseStage;
use crate::stage::{ROUND, Stage, THREAD, on_stages, one};

async fn four_players<S: Stage>() -> S {
    let mut stage = S::open().await;
    stage.say("mod", "!new 5x5 black @ann @bob white @cy @dee").await;
    let posts = stage.take();
    assert_eq!(one(&posts, THREAD, &["has begun"]).pictures, 1);
    one(&posts, Some("dee"), &["Welcome", "white-green"]);
    stage
}

async fn a_lobby_fills_and_starts<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("ann", "!new 9x9 players=2").await;
    stage.say("bob", "!seat black-red @bob").await;
    stage.say("ann", "!join white").await;
    stage.say("bob", "!join").await;
    let posts = stage.take();
    one(&posts, THREAD, &["Only a moderator"]);
    one(&posts, THREAD, &["has begun"]);
    one(&posts, Some("ann"), &["Welcome", "white-red", "White for your team"]);
}

async fn a_move_is_secret_and_changeable<S: Stage>() {
    let mut stage: S = four_players().await;
    stage.tell("ann", "I'll play B2 this time").await;
    stage.tell("ann", "change to E5").await;
    stage.tell("ann", "F9").await;
    stage.say("bob", "!C3").await;
    stage.say("bob", "I think that C3 is a big point").await;
    stage.say("cy", "!status").await;
    let posts = stage.take();
    one(&posts, Some("ann"), &["E5", "in place of B2"]);
    one(&posts, Some("ann"), &["off the board", "still", "E5"]);
    one(&posts, THREAD, &["counts for nothing"]);
    let public: Vec<_> = posts.iter().filter(|post| post.to.is_none()).collect();
    assert!(
        public.len() == 2 && public.iter().all(|post| !post.text.contains("E5")),
        "{public:#?}"
    );

    stage.wait(ROUND).await;
    let posts = stage.take();
    let round = one(&posts, THREAD, &["round 1", "E5", "missed"]);
    assert!(round.pictures == 1 && !round.text.contains("B2") && !round.text.contains("C3"));
    assert!(posts.iter().all(|post| post.to.as_deref() != Some("ann")));
    assert_eq!(posts.iter().filter(|post| post.to.as_deref() == Some("bob")).count(), 2);
}

async fn a_whole_game_with_a_substitute<S: Stage>() {
    let mut stage: S = four_players().await;
    for (user, play) in [("ann", "A2"), ("bob", "C3"), ("cy", "C3"), ("dee", "A1")] {
        stage.tell(user, play).await;
    }
    stage.wait(ROUND).await;
    one(&stage.take(), THREAD, &["Collision", "C3"]);

    stage.say("dee", "!leave").await;
    stage.say("cy", "!join").await;
    stage.say("cy", "!sub E5").await;
    stage.say("cy", "!sub E4").await;
    stage.tell("ann", "B1").await;
    stage.wait(ROUND).await;
    let posts = stage.take();
    one(&posts, THREAD, &["E5 is locked"]);
    one(&posts, THREAD, &["round 2", "substitute", "Captured", "chains at A1"]);

    stage.tell("ann", "pass").await;
    stage.wait(ROUND).await;
    one(&stage.take(), THREAD, &["Play has stopped"]);
    stage.say("ann", "!dead E5").await;
    for user in ["ann", "bob", "cy"] {
        stage.say(user, "!accept").await;
    }
    let posts = stage.take();
    assert_eq!(one(&posts, THREAD, &["Game 1 is over", "Black wins", "24 points"]).pictures, 1);
    one(&posts, THREAD, &["The record of game 1"]);
}

async fn an_outage_across_a_deadline_costs_nothing<S: Stage>() {
    let mut stage: S = four_players().await;
    stage.tell("ann", "A1").await;
    stage.wait(Period::hours(47)).await;
    stage.stop().await;
    stage.wait(Period::hours(3)).await;
    stage.tell("bob", "B2").await;
    stage.wait(Period::hours(100)).await;
    stage.take();

    stage.start().await;
    let posts = stage.take();
    one(&posts, THREAD, &["out of reach", "Round 1 is open"]);
    one(&posts, Some("bob"), &["round 1", "B2"]);
    stage.tell("cy", "C3").await;
    stage.wait(ROUND).await;
    one(&stage.take(), THREAD, &["round 1", "A1", "B2", "C3"]);
}

async fn friends_start_a_game_of_turns<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("ann", "!challenge @bob @cy @dee turns").await;
    one(&stage.take(), THREAD, &["asks for a game of Turn-based"]);
    for friend in ["dee", "bob", "cy"] {
        stage.say(friend, "!join").await;
    }
    one(&stage.take(), THREAD, &["has begun", "black-red to play"]);
    stage.tell("ann", "C3").await;
    one(&stage.take(), THREAD, &["move 1", "white-red to play"]);
}

/// The local table takes one line at a time.
async fn a_list_is_pasted_under_the_command<S: Stage>() {
    let list = "5x5: black-red white-red\nsetup black-red A1\n\n7. C3 C4\n8. - D4";
    for pasted in [list.to_owned(), format!("```text\n{list}\n```\nHave fun!")] {
        let mut stage = S::open().await;
        stage.say("mod", &format!("!new black @ann white @cy \n{pasted}")).await;
        one(&stage.take(), THREAD, &["has begun", "Round 9 is open"]);
    }
    let mut stage = S::open().await;
    stage.say("mod", "!new black @ann white @cy \n9x9 is too small, and D4 too dull.").await;
    one(&stage.take(), THREAD, &["has begun", "19x19"]);
}

#[tokio::test]
async fn a_list_is_pasted_on_discord_and_on_a_forum() {
    a_list_is_pasted_under_the_command::<crate::discord::DiscordStage>().await;
    a_list_is_pasted_under_the_command::<crate::discourse::DiscourseStage>().await;
}

async fn ordinary_go_and_the_club<S: Stage>() {
    let mut stage = S::open().await;
    stage.say("ann", "!queue classic").await;
    stage.say("bob", "!queue classic").await;
    stage.say("ann", "!move D4").await;
    stage.tell("bob", "move Q16").await;
    stage.tell("ann", "vacation 2d").await;
    stage.tell("bob", "try black C3").await;
    stage.tell("bob", "referee I meant Q17").await;
    stage.say("ann", "!resign").await;
    stage.say("ann", "!rating @bob").await;
    let posts = stage.take();
    assert_eq!(one(&posts, THREAD, &["move 2", "Q16"]).pictures, 1);
    one(&posts, THREAD, &["is on vacation"]);
    one(&posts, Some("bob"), &["What if"]);
    one(&posts, Some("bob"), &["called the moderators"]);
    one(&posts, THREAD, &["ordinary Go", "1 won"]);
    assert!(posts.iter().any(|post| post.text.contains("calls a referee")));
    assert!(posts.iter().all(|post| !post.text.contains("Q17")));
}

on_stages!(
    [local::LocalStage, discord::DiscordStage, discourse::DiscourseStage]:
    a_lobby_fills_and_starts,
    a_move_is_secret_and_changeable,
    a_whole_game_with_a_substitute,
    an_outage_across_a_deadline_costs_nothing,
    ordinary_go_and_the_club,
    friends_start_a_game_of_turns
);

/// Each platform has its own markup for a date, and 18:00 UTC is meant.
async fn a_picked_date_is_said_back<S: Stage>(picked: &str, said: &str) {
    let mut stage: S = four_players().await;
    stage.say("ann", &format!("!away until {picked}")).await;
    one(&stage.take(), THREAD, &["is away until", said]);
}

#[tokio::test]
async fn a_date_from_each_platforms_picker_is_read() {
    a_picked_date_is_said_back::<DiscordStage>("<t:1799172000:F>", "<t:1799172000").await;
    let picked = r#"[date=2027-01-05 time=19:00:00 timezone="Europe/Berlin"]"#;
    a_picked_date_is_said_back::<DiscourseStage>(picked, "[date=2027-01-05 time=18:00:00").await;
}
