//! Ways of gaining by leaving, being forgotten, or playing against oneself.

use crate::script::{FOUR, play};

const START: &str = "mod: !new 9x9 black @ann white @cy";
const CLASSIC: &str = "mod: !new 9x9 rules=classic black @ann white @cy";

/// Ten stones each, in ordinary Go.
fn ten_stones(black: &str, white: &str) -> String {
    let rows =
        ["A1 A9", "B1 B9", "C1 C9", "D1 D9", "E1 E9", "F1 F9", "G1 G9", "H1 H9", "A2 A8", "B2 B8"];
    rows.map(|pair| format!("{black}> {}\n{white}> {}\n", &pair[..2], &pair[3..])).concat()
}

#[tokio::test]
async fn a_seat_gets_one_allowance_of_vacation_whoever_holds_it() {
    for (comes_back, newcomer) in [("cy> forget me", "cy"), ("cy: !leave", "dee")] {
        play(&format!(
            "{CLASSIC}
            ann> D4
            cy> vacation 30d
            wait 29d
            {comes_back}
            {newcomer}: !join white
            {newcomer}> vacation 30d
            < @{newcomer} refused: yours in game 1 has 24 hours left
            {newcomer}> vacation 24h
            < #table clock: {newcomer} is on vacation
            < @{newcomer} info: 29 days left"
        ))
        .await;
    }
}

#[tokio::test]
async fn a_vacation_taken_before_joining_stops_the_game_only_for_what_the_seat_has_left() {
    play(&format!(
        "{CLASSIC}
        cy> vacation 30d
        wait 28d
        cy> forget me
        cy> vacation 30d
        cy: !join white
        < #table seat: cy's vacation until 2027-01-31 00:00
        < ...
        wait 2d
        < #table clock: no longer waits for cy"
    ))
    .await;
}

#[tokio::test]
async fn being_forgotten_lets_nobody_change_sides() {
    let session = play(&format!(
        "{START}
        ann: !leave
        cy> forget me
        cy: !join black
        < #table refused: played for White
        mod: !seat black-red @cy
        < #table refused: played for White
        cy> forget me
        cy: !join black
        < #table refused: played for White
        cy: !join
        < #table seat: cy takes white-red
        < ...
        cy> forget me
        cy: !join black
        < #table refused: played for White"
    ))
    .await;
    // What knew him again goes when the game does.
    session.and("mod: !declare void\nmod: !undo\ncy: !join black\n< #table seat\n< ...").await;
}

#[tokio::test]
async fn being_forgotten_refunds_no_grace_and_lifts_no_limit_on_lobbies() {
    play(
        "mod: !new 9x9 grace=1 black @ann white @cy
        ann> D4
        wait 48h
        < #table clock: spent a grace
        cy> E5
        wait 24h
        cy> forget me
        cy: !join
        ann> C3
        wait 48h
        < #table round: round 2
        < ...
        eve@side: !new
        eve> forget me
        < #side game_over: cancelled
        < @eve info: erased",
    )
    .await;
}

#[tokio::test]
async fn a_cancelled_lobby_blocks_no_undo() {
    play(&format!(
        "{START}
        mod: !declare tie
        ann: !new
        mod: !undo #1
        < #table refused: Wait until game 2 is over
        ann: !cancel
        mod: !undo #1
        < #table started: takes back the ending
        < ...
        ann: !status
        < #table info: Game 1"
    ))
    .await;
}

#[tokio::test]
async fn leaving_and_coming_back_escapes_no_miss() {
    let before = "wait 47h\ncy: !leave\ncy: !join\nwait 1h";
    let across = "wait 47h\ncy: !leave\nwait 1h\ncy: !join";
    let forgotten = "wait 47h\ncy> forget me\ncy: !join\nwait 1h";
    for (dodge, missed) in [(before, "3 of 3"), (across, "3 of 3"), (forgotten, "2 of 2")] {
        play(&format!(
            "{START}\nann> A1\n{dodge}\nann> A2\n{dodge}\nann> A3
            wait 48h
            < #table round: cy has missed 3 rounds in a row
            < ...
            mod: !declare tie
            cy: !rating
            < #table info: Missed {missed}"
        ))
        .await;
    }
}

#[tokio::test]
async fn the_thread_is_told_of_someone_who_is_away_at_each_deadline() {
    let round = |point| format!("ann> {point}\nwait 47h\ncy: !leave\nwait 1h\ncy: !join");
    let told = "< #table seat: cy has missed 2 rounds in a row\n< ...";
    play(&format!("{START}\n{}\n{}\n{told}", round("A1"), round("A2"))).await;
}

#[tokio::test]
async fn a_substitute_who_comes_back_after_the_cut_off_has_still_missed() {
    let round = |point| {
        format!("ann> {point}\nwait 47h\ncy: !leave white-green\ncy: !join white-green\nwait 1h")
    };
    play(&format!(
        "mod: !new 9x9 {FOUR}\ndee: !leave\ncy: !join white-green\n{}\n{}
        < #table round: `!vacate white-green`
        < ...",
        round("A1"),
        round("A2")
    ))
    .await;
}

#[tokio::test]
async fn each_person_in_line_is_offered_a_seat_once() {
    let line = ["p", "q", "r", "s", "t"].map(|name| format!("{name}: !queue\n")).concat();
    let session = play(&format!("{START}\n{line}{}", "cy> leave\ncy> #1 join\n".repeat(45))).await;
    let offers = session.heard.iter().filter(|said| said.text.contains("While you wait"));
    assert_eq!(offers.map(|said| &said.to).collect::<Vec<_>>(), ["@p", "@q", "@r", "@s", "@t"]);
}

#[tokio::test]
async fn small_boards_and_unrated_games_change_no_rating() {
    for settings in ["2x2", "8x19", "9x9 rated=no"] {
        play(&format!(
            "mod: !new {settings} black @ann white @cy
            cy: !resign
            ann: !ratings
            < #table info: Nobody has a rating"
        ))
        .await;
    }
}

#[tokio::test]
async fn passes_are_not_moves_that_earn_the_winner_anything() {
    let passes = "ann> pass\ncy> pass\nwait 48h\n".repeat(10);
    play(&format!(
        "mod: !new 9x9 repeats=100 black @ann white @cy\n{passes}cy: !resign
        ann: !rating
        < #table info: no rank yet (0): 1 won"
    ))
    .await;
}

#[tokio::test]
async fn a_win_lowers_no_rating_and_a_loss_raises_none() {
    let rounds = (1..=10)
        .map(|row| format!("ann> A{row}\nbob> C{row}\ncy> R{row}\ndee> T{row}\nwait 48h\n"));
    let session = play(&format!(
        "mod: !rank 1d @ann\nmod: !rank 20k @bob\nmod: !rank 10k @cy\nmod: !rank 10k @dee
        mod: !new {FOUR}\n{}mod: !declare resign white
        mod: !ratings fractional
        < #table info: ann, 1 dan (2100): 1 won | bob, 18 kyu (370): 1 won",
        rounds.collect::<String>()
    ))
    .await;
    let lost =
        "mod: !undo\nmod: !declare resign black\nbob: !rating\n< #table info: (100): 0 won, 1 lost";
    session.and(lost).await;
}

#[tokio::test]
async fn unrate_strikes_a_game_and_puts_right_the_ratings_that_followed() {
    let game = |black, white| {
        let stones = ten_stones(black, white);
        format!(
            "mod: !new 9x9 rules=classic black @{black} white @{white}\n{stones}{white}: !resign\n"
        )
    };
    play(&format!(
        "{}{}{}mod: !ratings
        < #table info: dee, no rank yet (87): 1 won | bob, no rank yet (41): 1 won, 1 lost | ann, no rank yet (28)
        ann: !unrate #1
        < #table refused: moderator
        mod: !unrate #1 because it was staged
        < #table moderator: Moderator mod made game 1 unrated | it was staged
        < ...
        mod: !ratings
        < #table info: dee, no rank yet (84): 1 won | bob, no rank yet (28): 1 won, 1 lost | ann, no rank yet (0): 0 won, 1 lost | -cy
        mod: !unrate #1
        < #table refused: already unrated
        mod: !undo #1
        cy: !resign
        cy: !rating
        < #table info: No rating here yet",
        game("ann", "cy"),
        game("bob", "ann"),
        game("dee", "bob"),
    ))
    .await;
}

#[tokio::test]
async fn an_extension_goes_on_the_clock_of_the_side_to_move() {
    play(
        "mod: !new 9x9 rules=classic clock=3d black @ann white @cy
        wait 2d
        mod: !extend 5d
        ann: !status
        < #table info: 2027-01-09 00:00 | Black has 6 days and White has 3 days
        wait 1d
        ann: !move D4
        < #table round: Black has 6 days and White has 3 days",
    )
    .await;
}

#[tokio::test]
async fn being_forgotten_earns_no_more_calls_and_keeps_no_seat_through_an_undo() {
    play(&format!(
        "{START}
        {}cy> forget me
        cy: !referee and again
        < #table refused: Several calls
        mod: !declare tie
        ann> forget me
        mod: !undo
        < #table started
        < #table seat: black-red is empty
        < ...",
        "cy: !referee look\n".repeat(3)
    ))
    .await;
}

#[test]
fn stones_from_an_imported_record_earn_the_winner_nothing() {
    let folder = crate::program::Folder::new();
    let moves: String = ('a'..='k').map(|column| format!(";B[{column}c];W[{column}q]")).collect();
    folder.write("begun.sgf", format!("(;SZ[19]{moves})"));
    let script = "mod: !new black @ann white @cy attach:begun.sgf\ncy: !resign\nann: !rating";
    let rating = folder.table("a.db", script).pop().unwrap();
    assert!(rating.text.contains("(0): 1 won"), "{rating:?}");
}

#[tokio::test]
async fn a_forgotten_bystanders_calls_leave_the_players_theirs() {
    play(&format!(
        "{START}
        {}zed> forget me
        zed: !referee and again
        < #table refused: Several calls
        ann: !referee my opponent is cheating",
        "zed: !referee look here\n".repeat(3)
    ))
    .await;
}

#[tokio::test]
async fn a_forgotten_players_calls_still_count_when_they_take_a_seat_again() {
    for opening in [START, "bob: !new\nann: !join"] {
        play(&format!(
            "{opening}
            {}ann: !referee and again
            < #table refused: Several calls",
            "ann: !referee look here\nann> forget me\nann: !join\n".repeat(3)
        ))
        .await;
    }
}

#[tokio::test]
async fn only_a_game_that_could_be_rated_can_be_unrated() {
    play(
        "mod: !new 5x5 black @ann white @cy
        mod: !unrate
        < #table refused
        ann@side: !new
        ann@side: !cancel
        mod@side: !unrate
        < #side refused",
    )
    .await;
}

#[tokio::test]
async fn status_names_the_limit_on_a_move_only_while_it_holds() {
    play(
        "mod: !new 9x9 classic clock=3d maxclock=3d maxmove=1d black @ann white @cy
        ann: !status
        < #table info: at most 24 hours
        mod: !extend 5d
        ann: !status
        < #table info: -at most",
    )
    .await;
}
