//! Lessons, practice and the computer, by buttons and slash commands.

use game::time::Period;

use super::DiscordStage;
use crate::stage::Stage;

#[tokio::test]
async fn a_greeting_has_buttons_that_lead_to_the_lessons_and_to_practice() {
    let mut stage = DiscordStage::open().await;
    stage.tell("eve", "hi").await;
    let hello = stage.posts().one("Hello");
    stage.press("eve", &hello, "learn").await;
    let lesson = stage.posts().one("Lesson 1 of 6");
    assert_eq!(lesson.pictures(), 1);
    stage.press("eve", &lesson, "skip").await;
    stage.posts().one("Lesson 2 of 6");
    stage.press("eve", &hello, "practise").await;
    assert_eq!(stage.posts().one("Practice game 1").pictures(), 1);
}

#[tokio::test]
async fn the_move_button_of_a_practice_game_leaves_a_real_move_alone() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.slash("ann", "practice", &[("what", "5x5 level=1")]).await;
    let start = stage.posts().one("Practice game 2");
    stage.move_by_form("ann", &start, "C3").await;
    stage.wait(Period::ZERO).await;
    stage.posts().one("Practice game 2 · round 1");
    stage.tell("ann", "status").await;
    stage.posts().one("Your move is **D4**");
}

#[tokio::test]
async fn a_moderator_seats_the_computer_by_slash_command() {
    let mut stage = DiscordStage::with_game().await;
    stage.slash("mod", "seat", &[("seat", "white-red"), ("instead", "computer")]).await;
    stage.posts().one("gave white-red to the computer");
}

#[tokio::test]
async fn a_challenge_and_a_list_of_moves_come_by_slash_command() {
    let mut stage = DiscordStage::open().await;
    stage.slash("mod", "new", &[("moves", "9x9 black-red white-red 1. C3 G7 2. D4 pass")]).await;
    stage.posts().one("record of 2 rounds");
    let mut stage = DiscordStage::open().await;
    stage.slash("ann", "challenge", &[("players", "@bob"), ("as", "white")]).await;
    let lobby = stage.posts().one("plays white-red");
    stage.press("bob", &lobby, "decline").await;
    stage.posts().one("declines");
}
