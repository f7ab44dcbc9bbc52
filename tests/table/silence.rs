//! Saying nothing wins no count, and a round that everyone forgot isn't played.

use crate::script::{Session, game, play};

/// Black has column C and White column D. White has played A3 too, and both have passed.
async fn at_the_count(settings: &str) -> Session {
    let walls = (1..=5).map(|row| format!("ann> C{row}\ncy> D{row}\nwait 48h\n"));
    let start = format!("mod: !new 5x5 {settings} black @ann white @cy\n");
    let end =
        "ann> pass\ncy> A3\nwait 48h\nann> pass\ncy> pass\nwait 48h\n< ...\n< #table repetition";
    play(&(start + &String::from_iter(walls) + end)).await
}

async fn marked(script: &str) -> Session {
    at_the_count("").await.and("ann: !dead A3\nann: !accept").await.and(script).await
}

#[tokio::test]
async fn a_silent_loser_is_told_and_has_one_more_round_and_then_the_marks_stand() {
    marked(
        "
        wait 48h
        < ...
        < #table clock: no answer from White | one more round
        < @cy reminder: about to be decided | Black would win by 5 | White would win by 6
        wait 47h
        < none but reminders
        wait 1h
        < #table game_over: Black wins by 5 | Black: 15 | White: 10
        < #table record
    ",
    )
    .await;
}

#[tokio::test]
async fn opposed_marks_wait_a_week_for_a_ruling_and_then_every_stone_counts() {
    let opposed = "
        cy: !alive A3
        wait 48h
        < ...
        < #table clock: called a referee
        wait 167h
        < none but reminders";
    marked(opposed).await.and("wait 1h\n< ...\n< #table game_over: White wins by 6").await;
    let ruled = "mod: !dead A3\nmod: !declare marks\n< ...\n< #table game_over: Black wins by 5";
    marked(opposed).await.and(ruled).await;
}

#[tokio::test]
async fn a_warned_team_can_still_oppose() {
    marked("wait 48h\ncy: !continue\nwait 48h\n< ...\n< #table clock: called a referee").await;
}

/// White has A1 behind Black's wall, which doesn't change who wins.
const BLACK_IS_FAR_AHEAD: &str = "
    ann> D1\nbob> D2\ncy> A1\nwait 48h
    ann> D3\nbob> D4\ncy> pass\ndee> pass\nwait 48h
    ann> D5\nbob> pass\ncy> pass\ndee> pass\nwait 48h
    ann> pass\nbob> pass\ncy> pass\ndee> pass\nwait 48h
    ann: !dead A1\nann: !accept";

#[tokio::test]
async fn marks_that_both_teams_accept_stand_though_some_are_silent() {
    let end = "cy: !accept\nwait 48h\n< ...\n< #table game_over: Black wins by 25";
    game("", BLACK_IS_FAR_AHEAD).await.and(end).await;
}

#[tokio::test]
async fn only_the_team_that_marks_count_against_can_oppose_them() {
    let end = "bob: !continue\nwait 48h\n< ...\n< #table game_over: Black wins by 25";
    game("", BLACK_IS_FAR_AHEAD).await.and(end).await;
}

#[tokio::test]
async fn a_pass_says_who_would_win_with_every_stone_counted() {
    game(
        "",
        "
        ann> C3
        wait 48h
        cy> pass
        < @cy accepted: Stones left on the board count unless they are agreed dead | Black would win by 25
    ",
    )
    .await;
}

#[tokio::test]
async fn a_swiss_of_ordinary_go_goes_on_though_a_loser_never_answers() {
    let names = ["ann", "bob", "cy", "dee"];
    let joins = names.map(|it| format!("{it}: !tournament join\n")).concat();
    let mut session = play(&format!("mod: !tournament new swiss 5x5 entrants=4\n{joins}")).await;
    for _ in 0..2 {
        // It isn't everyone's turn at first, so each tries twice.
        for name in [names, names].concat() {
            session.enter(&format!("{name}> pass")).await;
        }
        session = session.and("ann@game-1: !accept\nbob@game-2: !accept\nwait 48h").await;
    }
    assert!(session.heard.iter().any(|it| it.to == "#game-3"), "{:#?}", session.heard);
}

#[tokio::test]
async fn a_round_that_everyone_missed_is_extended_then_paused_and_a_move_restarts_it() {
    game(
        "",
        "
        ann> C3
        wait 48h
        wait 48h
        < ...
        < #table clock: Nobody moved in round 2 | extended it, once
        wait 48h
        < ...
        < #table clock: Still nobody has moved | paused
        wait 59d
        < none but reminders
        cy> D4
        < ...
        < #table clock: The game goes on, with a full round
        wait 47h
        < none but reminders
        wait 1h
        < ...
        < #table round: round 2 | D4
    ",
    )
    .await;
}

#[tokio::test]
async fn a_game_that_nobody_returns_to_is_void_after_sixty_days() {
    let session = game("", "ann> C3\nwait 6d\nwait 60d\n< ...\n< #table game_over: void").await;
    assert!(session.heard.iter().any(|it| it.text.contains("nobody is moving in game 1")));
    assert!(session.heard.iter().all(|it| !it.text.contains("wins")));
}

/// Dee misses two rounds.
const DEE_IS_GONE: &str = "ann> A1\nbob> A2\ncy> E1\nwait 48h\nann> B1\nbob> B2\ncy> E2\nwait 48h";

#[tokio::test]
async fn someone_who_missed_two_rounds_has_no_veto_on_playing_on_extending_or_pausing() {
    for respite in ["extend 1d", "pause 3d"] {
        let votes =
            format!("ann: !propose {respite}\nbob: !agree\ncy: !agree\n< #table vote: agreed to");
        game("", DEE_IS_GONE).await.and(&votes).await;
    }
    let votes = "
        ann> pass\nbob> pass\ncy> pass\nwait 48h
        ann: !continue\nbob: !continue\ncy: !continue
        < ...
        < #table started: Round 4";
    game("", DEE_IS_GONE).await.and(votes).await;
}

#[tokio::test]
async fn resigning_and_a_tie_still_need_someone_who_missed_two_rounds() {
    let votes = "cy: !resign\nann: !tie\nbob: !tie\ncy: !tie";
    let session = game("", DEE_IS_GONE).await.and(votes).await;
    assert!(session.heard.iter().all(|it| it.kind != "game_over"));
}

#[tokio::test]
async fn a_passer_bys_accept_doesnt_rob_a_silent_team_of_its_warning() {
    let script = "
        ann> A1\ncy> C3\ndee> D3\nwait 48h\ndee: !leave\nann> pass\nwait 48h
        ann: !dead C3 D3
        eve: !join white-green
        eve: !accept
        wait 48h
        < ...
        < @cy reminder: about to be decided";
    game("", script).await;
}

#[tokio::test]
async fn a_game_in_which_nobody_moves_exports_as_paused() {
    game("", "wait 96h\nann: !export\n< #table record: \"state\": \"paused\" | \"deadline\": null")
        .await;
}

#[tokio::test]
async fn a_plain_no_a_disagree_or_a_call_for_a_referee_opposes_the_marks() {
    for objection in ["cy> no", "cy: !disagree", "cy: !referee A3 is not dead"] {
        let disputed = "wait 48h\n< ...\n< #table clock: called a referee";
        marked(&format!("wait 48h\n{objection}\n{disputed}")).await;
    }
}

#[tokio::test]
async fn a_mark_that_comes_back_at_the_last_minute_needs_a_new_warning() {
    marked(
        "
        wait 48h
        ann: !alive A3
        wait 47h59m
        ann: !dead A3
        wait 2m
        < ...
        < @cy reminder: about to be decided
    ",
    )
    .await;
}

#[tokio::test]
async fn a_passer_by_cant_undo_marks_that_both_teams_accept() {
    let passing = "
        dee: !leave
        zed: !join white-green
        zed: !alive A1
        < #table refused: your teammates mark the stones
        zed: !continue
        zed: !leave
        ann: !accept
        cy: !accept
        wait 48h
        < ...
        < #table game_over: with A1 dead";
    game("", BLACK_IS_FAR_AHEAD).await.and(passing).await;
}

#[tokio::test]
async fn a_dispute_about_other_stones_drops_no_mark_that_nobody_opposed() {
    let session = marked(
        "
        cy: !dead C1
        ann: !alive C1
        ann: !accept
        wait 48h
        < ...
        < #table clock: called a referee | With only A3 dead, Black would win by 5
        wait 7d
        < ...
        < @cy reminder: about to be decided
        wait 48h
        < ...
        < #table game_over: Black wins by 5
    ",
    );
    session.await;
}

#[tokio::test]
async fn a_late_change_of_winner_needs_a_new_warning() {
    let walls =
        String::from_iter((1..=5).map(|row| format!("ann> C{row}\ncy> D{row}\nwait 48h\n")));
    let script = "
        ann> pass\ncy> pass\nwait 48h
        cy: !dead C1 D1
        wait 95h59m
        cy: !alive D1
        wait 2m
        < ...
        < @ann reminder: about to be decided | White would win";
    play(&format!("mod: !new 5x5 black @ann white @cy\n{walls}{script}")).await;
}

#[tokio::test]
async fn the_resumption_says_that_the_marks_are_cleared() {
    let script = "
        mod: !new 5x5 rules=classic black @ann white @cy
        ann> C3\ncy> A1\nann> pass\ncy> pass
        ann: !dead A1
        wait 48h
        < ...
        < #table started: play resumes | marks are cleared";
    play(script).await;
}
