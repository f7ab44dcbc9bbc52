//! Faults that other game servers have shipped. Those about captures and counts are among the rule
//! cases, and those about a platform's own errors are with that platform's tests.

use crate::script::{game, play};

#[tokio::test]
async fn two_games_that_differ_in_a_pending_move_look_the_same_to_everyone_else() {
    let mut views = Vec::new();
    for secret in ["B2", "E5", "pass"] {
        let mut session = game("", &format!("ann> {secret}")).await;
        for line in [
            "cy> B2",
            "cy> E5",
            "cy> status",
            "cy> try black-red B2",
            "mod: !status",
            "mod: !board",
            "mod: !board text",
            "mod: !score",
            "mod: !log",
            "mod: !export",
            "mod: !games",
            "mod> #1 status",
            "ann: !status",
            "ann: D4",
            "ann: !sub B2",
            "wait 47h",
            "mod: !pause",
            "mod: !vacate black-red",
            "mod: !declare count",
        ] {
            session.enter(line).await;
        }
        session.heard.retain(|said| said.to != "@ann");
        views.push(session.heard);
    }
    assert!(views[0].len() > 20);
    assert_eq!(views[0], views[1]);
    assert_eq!(views[0], views[2]);
}

#[tokio::test]
async fn pass_places_nothing_and_p1_does() {
    play(
        "
        mod: !new black @ann white @bob
        ann> pass
        bob> P1
        wait 48h
        ann: !score
        < #table info: Black: 0, from 0 stones | White: 361, from 1 stone
    ",
    )
    .await;
}

#[tokio::test]
async fn two_silent_seats_do_not_freeze_a_round() {
    play(
        "
        mod: !new black @ann @bob @cy white @dee @eve @fay
        ann> A1
        bob> C1
        dee> E1
        eve> G1
        wait 48h
        < #table round: Round 2 is open until 2027-01-05 00:00 UTC
        ann: !score
        < #table info: Black: 2, from 2 stones | White: 2, from 2 stones
    ",
    )
    .await;
}

#[tokio::test]
async fn a_pass_is_not_an_absence() {
    let session = play(
        "
        mod: !new grace=1 black @ann white @bob
        ann> pass
        bob> A1
        wait 48h
        < #table round: pass · @ann | -missed
        < #table repetition_warning
    ",
    )
    .await;
    assert!(session.heard.iter().all(|said| said.kind != "reminder"));
}

#[tokio::test]
async fn a_vote_outlasts_the_round() {
    play(
        "
        mod: !new black @ann @bob @cy white @dee @eve @fay
        ann: !resign
        bob: !resign
        dee> A1
        wait 48h
        < #table round: Votes to resign for Black: 2 of 3 (ann and bob)
        < ...
        cy: !resign
        < #table game_over: White wins
        < #table record
    ",
    )
    .await;
}

#[tokio::test]
async fn a_lobby_left_for_a_week_resolves_nothing() {
    for pace in ["fixed", "early"] {
        play(&format!("ann: !new pace={pace}\nann: !join\nwait 7d\n< nothing")).await;
    }
}

#[tokio::test]
async fn every_pause_has_an_end_and_says_who_ordered_it() {
    play(
        "
        mod: !new black @mod white @bob
        mod: !pause
        < #table moderator: Moderator mod paused the game for 7 days
        wait 7d
        < #table clock: The pause is over | 2027-01-10 00:00 UTC
        mod: !pause 61d
        < #table refused: 60 days
    ",
    )
    .await;
}

#[tokio::test]
async fn the_clock_lives_through_a_restart() {
    let session = game(
        "",
        "
        ann> B2
        wait 47h
        down 103h
        < #table clock: Round 1 is open until 2027-01-07 07:00 UTC
        bob> C3
        < @bob accepted: round 1
        wait 47h
        < #table round: round 1 | B2 | C3
        < ...
    ",
    )
    .await;
    assert_eq!(session.heard.iter().filter(|said| said.kind == "round").count(), 1);
}
