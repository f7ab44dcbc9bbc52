//! Passers-by who take the computer's seats, and people who take over a seat.

use crate::script::{Session, game, play};

async fn filled(script: &str) -> Session {
    play("ann: !new 5x5 players=2 level=1\nann: !join black-red\nann: !fill")
        .await
        .and(script)
        .await
}

#[tokio::test]
async fn the_computer_gets_its_seat_back_from_one_who_leaves_or_never_moves() {
    filled(
        "zed: !join white-red\nzed: !leave\n< ...\n< #table seat: computer plays white-red again",
    )
    .await;
    let session = filled("zed: !join white-red\nann> A1\nwait 48h\nann> A2\nwait 48h").await;
    assert!(session.heard.iter().any(|it| it.text.contains("computer plays white-red again")));
}

#[tokio::test]
async fn someone_who_has_never_moved_cant_end_the_game() {
    filled(
        "
        zed: !join white-red
        zed: !resign
        < #table refused: Play a move first
        zed: !tie
        < #table refused: Play a move first
        zed> C3
        wait 48h
        zed: !resign
        < ...
        < #table game_over: Black wins
    ",
    )
    .await;
}

#[tokio::test]
async fn a_newcomer_to_a_locked_seat_is_told_that_it_is_locked() {
    game(
        "size=9",
        "
        cy: !leave
        dee: !join white-red
        dee: !sub white-red F6
        eve: !join white-red
        eve> games
        < @eve info: F6 | locked | -waits for your move
    ",
    )
    .await;
}
