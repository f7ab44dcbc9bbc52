//! A moderator who plays is a player.

use crate::script::{Session, play};

/// The moderator is Black with Bob, and round 1 has been played.
async fn playing(script: &str) -> Session {
    let start = "
        mod: !new 9x9 black @mod @bob white @cy @dee
        mod> C3\nbob> C4\ncy> G7\ndee> G6\nwait 48h";
    play(start).await.and(script).await
}

#[tokio::test]
async fn no_order_that_could_help_takes_effect_on_his_word_alone() {
    let orders = [
        ("vacate white-red", "white-red"),
        ("undo", "round 1"),
        ("amend black-red D4", "round 1"),
        ("seat white-red computer", "white-red"),
        ("declare resign white", "Black wins"),
        ("declare tie", "tie"),
        ("declare void", "void"),
        ("unrate", "rated"),
    ];
    for (order, effect) in orders {
        let mut session = playing("").await;
        let before = session.enter("zed: !board text").await;
        let said = session.enter(&format!("mod: !{order}")).await;
        assert!(said[0].text.contains("Moderator mod proposes to"), "{order}: {said:#?}");
        assert_eq!(session.enter("zed: !board text").await, before, "{order}");

        let mut session = session.and("bob: !agree\n< #table refused\ncy: !agree").await;
        assert!(session.heard.iter().all(|it| it.kind != "game_over"), "{order}");
        let said = session.enter("dee: !agree").await;
        let is_done = said.iter().any(|it| it.kind != "refused" && it.text.contains(effect));
        assert!(is_done, "{order}: {said:#?}");
    }
}

#[tokio::test]
async fn leaving_his_seat_doesnt_make_him_impartial() {
    playing("mod: !leave\nmod: !undo\n< #table vote: Moderator mod proposes to undo").await;
}

#[tokio::test]
async fn alone_he_can_give_a_week_in_a_round_and_no_more() {
    playing(
        "
        mod: !extend 4d
        < #table moderator: -proposes
        mod: !pause 3d
        < #table moderator: -proposes
        mod: !extend 4d
        < #table vote: proposes
    ",
    )
    .await;
}

#[tokio::test]
async fn alone_he_can_vacate_a_seat_that_missed_two_rounds_running() {
    playing(
        "
        mod> D3\ncy> F7\nwait 48h
        mod: !vacate white-green
        < #table vote: proposes
        mod> E3\ncy> E7\nwait 48h
        mod: !vacate white-green
        < ...
        < #table moderator: vacated white-green | -proposes
    ",
    )
    .await;
}

#[tokio::test]
async fn a_declaration_stands_if_nobody_opposes_it_within_a_rounds_time() {
    let declared = "mod: !declare resign white\nmod> D3\nwait 47h\n< none but reminders\n";
    playing(declared).await.and("wait 1h\n< ...\n< #table game_over: Black wins").await;
    let opposed = playing(declared).await.and("cy: !disagree\nwait 1h\nwait 48h").await;
    assert!(opposed.heard.iter().all(|it| it.kind != "game_over"));
}

#[tokio::test]
async fn he_cant_declare_marks_that_the_other_team_opposes() {
    let session = playing(
        "
        mod> pass\nbob> pass\ncy> pass\ndee> pass\nwait 48h
        mod: !dead G7 G6
        cy: !continue
        mod: !declare marks
        wait 49h
    ",
    )
    .await;
    assert!(session.heard.iter().all(|it| it.kind != "game_over"), "{:#?}", session.heard);
}

#[tokio::test]
async fn an_entrant_needs_consent_to_remove_a_rival_or_to_rule_on_rivals_games() {
    play(
        "
        mod: !tournament new round-robin 9x9 entrants=3
        ann: !tournament join\nbob: !tournament join\nmod: !tournament join
        mod@game-1: !declare resign black
        < ...
        < #game-1 vote: has entered this tournament
        mod: !tournament remove 1 @ann
        < ...
        < #tournament-1 tournament: proposes to remove ann
        ann: !tournament disagree 1
        < ...
        < #tournament-1 tournament: turns down
    ",
    )
    .await;
}

#[tokio::test]
async fn in_a_game_of_turns_he_cant_save_his_own_clock_or_cut_the_others_short() {
    let start = "mod: !new 9x9 rules=classic black @mod white @cy\n";
    for order in ["pause 1d", "extend 1d"] {
        play(&format!("{start}mod: !{order}\n< #table vote: proposes")).await;
    }
    let session = play(&format!("{start}mod> C3\nmod: !declare resign white\nwait 29d")).await;
    assert!(session.heard.iter().all(|it| it.kind != "game_over"));
}

#[tokio::test]
async fn alone_he_cant_cut_a_pause_short() {
    for order in ["pause 1m", "resume"] {
        playing(&format!("mod: !pause 3d\nmod: !{order}\n< #table vote: proposes")).await;
    }
}

#[tokio::test]
async fn being_forgotten_after_the_end_doesnt_make_him_impartial() {
    let lost = "mod: !resign\nbob: !resign\nmod> forget me\n";
    playing(&format!("{lost}mod: !undo\n< #table vote: proposes")).await;
}

#[tokio::test]
async fn a_plain_no_or_a_call_for_a_referee_opposes_a_declaration() {
    for objection in ["cy> no", "cy: !referee I do not resign"] {
        let script = format!("mod: !declare resign white\n{objection}\nmod> D3\nwait 49h");
        let session = playing(&script).await;
        assert!(session.heard.iter().all(|it| it.kind != "game_over"), "{objection}");
    }
}

#[tokio::test]
async fn stepping_out_of_a_tournament_doesnt_let_him_remove_a_rival() {
    play(
        "
        mod: !tournament new swiss
        ann: !tournament join\nmod: !tournament join\nmod: !tournament leave
        mod: !tournament remove 1 @ann
        < ...
        < #tournament-1 tournament: proposes to remove ann
    ",
    )
    .await;
}

#[tokio::test]
async fn playing_on_or_voting_on_the_count_opposes_a_declaration() {
    let passes = "mod> pass\nbob> pass\ncy> pass\ndee> pass\nwait 48h\nwait 1h";
    for script in [
        "mod: !declare resign white\ncy> F6\nwait 49h",
        "mod> D3\nwait 47h\nmod: !declare resign white\nwait 2h\ncy> F6\nwait 46h30m",
        &format!("{passes}\nmod: !extend 1d\ncy: !accept\nmod: !declare resign white\nwait 49h"),
    ] {
        let heard = playing(script).await.heard;
        assert!(heard.iter().all(|it| it.kind != "game_over"), "{script}");
        assert!(heard.iter().any(|it| it.text.contains("declaration lapses")), "{script}");
    }
    let turns = "mod: !new 9x9 rules=classic black @mod white @cy\nmod> C3";
    let moved = "mod: !declare resign white\ncy> D4\n< ...\n< #table vote: declaration lapses";
    play(turns).await.and(moved).await;
}

#[tokio::test]
async fn alone_he_cant_vacate_someone_who_has_come_back() {
    let missed = "mod> D3\ncy> F7\nwait 48h\nmod> E3\ncy> E7\nwait 48h";
    let back = "dee> A1\nmod: !vacate white-green\n< #table vote: proposes";
    playing(missed).await.and(back).await;
}

#[tokio::test]
async fn alone_he_cant_pause_a_quick_game_until_an_hour_that_suits_him() {
    let start = "mod: !new 9x9 rules=classic clock=10m increment=5s black @mod white @cy\nmod> C3";
    play(start).await.and("mod: !pause 3d\n< #table vote: proposes").await;
}

#[tokio::test]
async fn a_declaration_in_a_pause_names_no_time() {
    let declared =
        "mod: !pause 7d\nmod: !declare resign white\n< #table vote: clock | -2027\n< ...";
    playing(declared).await;
}

#[tokio::test]
async fn an_entrant_cant_set_the_ranks_that_his_tournament_goes_by() {
    for terms in ["championship", "swiss min=21k"] {
        let start = format!("mod: !tournament new {terms}\nmod: !tournament join");
        play(&start).await.and("mod: !rank 9d @mod\n< #table refused: tournament 1").await;
    }
}
