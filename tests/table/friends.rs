//! `challenge`, `rematch` and `history`.

use crate::script::{game, play};

#[tokio::test]
async fn a_challenge_keeps_its_seat_and_seats_nobody_unasked() {
    play(
        "
        ann: !challenge
        < #table refused: !challenge @bob
        ann: !challenge @ann
        < #table refused: only the others
        ann: !challenge @bob @bob
        < #table refused: named twice
        ann: !challenge @bob @cy players=2
        < #table refused: 3 people
        ann: !challenge @arbiter
        < #table refused: not a bot
        ann: !challenge @bob to a game of classic 9x9 as white
        < #table lobby: ann asks for a game of Go on 9x9 | ann plays white | @bob
        cy: !join
        < #table refused: waiting for bob
        bob> D4
        < @bob refused
        down 1h
        bob: !accept
        < #table started: Black to play (bob)
        < ...
        ",
    )
    .await;
}

#[tokio::test]
async fn declining_frees_the_seat_or_closes_the_lobby() {
    play(
        "
        ann: !challenge @bob
        bob: !leave
        < #table game_over: bob declines | cancelled
        ann: !challenge @bob
        ann: !leave
        < #table game_over: cancelled
        ann: !challenge @bob @cy 9x9
        < #table lobby: 4 players | Anyone can take the rest
        dee: !join
        < #table lobby: dee takes white-green | waiting for bob and cy
        < ...
        eve: !join black
        < #table refused: waiting for bob and cy
        cy: !leave
        < #table lobby: cy declines
        eve: !join
        bob: !join
        < #table started: bob takes white-red | black-green  @eve
        < ...
        ",
    )
    .await;
}

#[tokio::test]
async fn a_rematch_changes_the_colours_over_and_keeps_the_settings() {
    game(
        "round=24h",
        "
        ann: !rematch
        < #table refused
        ann@side: !rematch
        < #side refused: no finished game
        mod: !seat white-green computer
        mod: !declare tie
        eve: !rematch
        < #table refused: Only a player
        bob> forget me
        cy: !rematch
        < #table lobby: cy plays black-red | 24 hours | @ann | Anyone can take the rest
        ann: !rematch
        < #table lobby: ann takes white-red
        < ...
        eve: !join
        < #table started: white-green  @eve | black-green  the computer | unrated
        < ...
        ",
    )
    .await;
}

#[tokio::test]
async fn history_lists_results_and_leaves_out_closed_lobbies() {
    let mut script = "ann: !history\n< #table info: haven't finished\n".to_owned();
    for ending in ["tie", "void"].into_iter().chain(["resign white"; 8]) {
        script += &format!("mod: !new classic 9x9 black @ann white @cy\nmod: !declare {ending}\n");
    }
    play(&format!(
        "{script}
        ann: !challenge @cy
        ann: !cancel
        mod: !new black @ann white @cy
        bob: !history @cy
        < #table info: The results of cy | Game 10: lost by resignation, as White against ann | Game 2: void | Game 1: tied | -Game 11 | -Game 12
        mod: !declare count
        ann> history
        < @ann info: latest results | Game 12: tied | Game 10: won | -Game 1:
        bob: !history @eve
        < #table info: They haven't
        "
    ))
    .await;
}
