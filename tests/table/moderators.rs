use crate::script::{FOUR, game, play};

#[tokio::test]
async fn no_order_is_taken_from_anyone_else() {
    let mut session = game("", "").await;
    let orders = [
        "declare void",
        "declare resign white",
        "vacate white-red",
        "seat white-red @eve",
        "extend 1h",
        "pause",
        "resume",
        "undo",
        "relocate 1",
        "calls",
        "answer no",
    ];
    for order in orders {
        session = session.and(&format!("ann: !{order}\n< #table refused: Only a moderator")).await;
    }
}

#[tokio::test]
async fn a_declaration_ends_the_game_with_who_and_why() {
    for (order, result) in [
        ("resign white", "Black wins by resignation"),
        ("tie", "a tie"),
        ("count", "as it stands"),
        ("void", "void"),
    ] {
        game("", &format!("
            ann> B2
            mod: !declare {order} gone for **weeks** @everyone
            < #table game_over: Moderator mod declared | “gone for **weeks** @everyone” | {result} | -B2
            < #table record: \"state\": \"over\" | \"deadline\": null | -B2
            zed: !log
            < #table info: Moderator mod declared | gone for
            mod: !declare tie
            < #table refused: is over | `!undo`
        ")).await;
    }
}

#[tokio::test]
async fn an_order_given_in_private_is_still_announced() {
    game("", "
        mod> #1 extend 12h: storm warning
        < #table moderator: Moderator mod extended the deadline by 12 hours | “storm warning” | 2027-01-03 12:00 UTC
        < @mod info: announced
    ").await;
}

#[tokio::test]
async fn a_sentence_that_starts_with_an_order_is_no_order() {
    game(
        "",
        "
        mod: !pause would be unfair
        < #table refused: “would” | because
        mod: !extend soon
        < #table refused: `!extend 12h
        mod: !extend -12h
        < #table refused: “-12h”
        mod: !pause -1d
        < #table refused
        mod: !pause - 1d
        < #table refused
        mod: !extend 0s
        < #table refused: 60 days
        mod: !extend 999999999999 years
        < #table refused
    ",
    )
    .await;
}

#[tokio::test]
async fn a_pause_takes_moves_and_gives_back_the_time_left() {
    game(
        "",
        "
        mod: !resume
        < #table refused: No moderator has paused
        wait 40h
        mod: !pause 3d because of the tournament
        < #table moderator: “of the tournament” | With 8 hours left | until 2027-01-05 16:00 UTC
        wait 1d
        < nothing
        ann> B2
        < @ann accepted: pause
        bob: !tie
        zed: !export
        < #table record: \"state\": \"paused\" | -B2
        mod: !resume
        < #table moderator: 2027-01-04 00:00 UTC
        wait 8h
        < #table round: B2 | Votes to agree a tie: 1 of 4
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn undo_takes_back_the_last_round_and_discards_moves_unseen() {
    game("", "
        mod: !undo
        < #table refused: nothing to undo
        ann> A1
        wait 48h
        dee: !leave
        cy: !sub D4
        ann> B2
        bob: !tie
        wait 10h
        mod: !undo because of a misread
        < #table started: takes back round 1 | cy (substitute) | Round 1 is open until 2027-01-05 10:00 UTC | -B2
        < @ann withdrawn: discarded
        < @cy withdrawn: white-green
        zed: !status
        < #table info: -moved · | -locked | -Votes
        ann> A1
        wait 48h
        < #table round: round 1 | -in a row
        < #table repetition_warning
    ").await;
}

#[tokio::test]
async fn undo_refunds_grace() {
    game(
        "grace=1",
        "
        ann> A1
        wait 72h
        mod: !undo
        ann> A1
        wait 48h
        < #table clock: @bob, @cy and @dee
    ",
    )
    .await;
}

#[tokio::test]
async fn undo_takes_back_an_ending_unless_the_thread_has_a_newer_game() {
    game(
        "",
        &format!(
            "
        ann> A1
        wait 48h
        mod: !declare void
        mod: !undo
        < #table started: takes back the ending | Round 2 is open
        mod: !declare void
        mod: !new {FOUR}
        mod: !undo #1
        < #table refused: now holds game 2
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn seating_someone_discards_the_last_holders_move() {
    game(
        "",
        "
        dee> E5
        mod: !seat white-green @eve
        < #table moderator: gave white-green to eve | in place of @dee | -E5
        < @dee seat: no longer play
        < @dee withdrawn
        < @eve started: -E5
        eve> withdraw
        < @eve refused: no move
        mod: !seat white-green @eve
        < #table refused: already plays
        mod: !vacate white-green
        mod: !vacate white-green
        < #table refused: already empty
    ",
    )
    .await;
}

#[tokio::test]
async fn a_game_can_be_relocated() {
    game(
        "",
        "
        mod: !relocate 1
        < #table refused: already here
        mod@side: !relocate 1
        < #side moderator: Game 1 goes on here
        ann> A1
        wait 48h
        < #side round
        < ...
        ann: !status
        < #table refused: no game here
    ",
    )
    .await;
}

#[tokio::test]
async fn a_command_out_of_place_says_what_can_be_done() {
    play(
        "
        ann: !new players=2
        ann: !resign
        < #table refused: hasn't started
        mod: !pause
        < #table refused: hasn't started
        mod: !declare tie
        < #table refused: `!cancel`
        ann: !join
        bob: !join
        ann: !cancel
        < #table refused: `!leave` | `!resign`
        ann: !dead A1
        < #table refused: `!score`
        cy: !join
        < #table refused: `!new`
        mod: !declare void
        cy: !join
        < #table refused: is over
        cy: !tie
        < #table refused: is over
    ",
    )
    .await;
}

#[tokio::test]
async fn a_reason_never_sends_an_order_to_another_game() {
    game(
        "",
        "
        mod@other: !new 5x5 black @eve white @fay
        mod@other: !declare void game 1 replaces this one
        < #other refused: because
        mod@other: !declare void duplicate #1
        < #other refused: names a game
        mod@other: !undo: game 1
        < #other refused: names a game
        mod@other: !#2 pause: game 1 - same players, please wait
        < #other moderator: game 1 - same players, please wait
        mod@other: !resume: the server is back
        < #other moderator: the server is back
        ",
    )
    .await;
}

#[tokio::test]
async fn forgetting_someone_leaves_longer_names_in_reasons_alone() {
    game(
        "",
        "
        mod: !extend 1h because @ann, and @anna asked
        ann> forget me
        mod: !log
        < #table info: …, and @anna asked
        ",
    )
    .await;
}

#[tokio::test]
async fn talk_is_no_order_and_a_colon_ends_a_period() {
    game(
        "",
        "
        mod: @arbiter thanks for the pause!
        < #table info: welcome
        mod: @arbiter good pause
        < #table info: More time
        mod: !pause - would be unfair
        < #table refused: because
        mod: !pause: for 3d
        < #table refused: Write it like
        mod: !extend 1d: 2 days were lost
        < #table moderator: by 24 hours | 2 days were lost
        mod: !pause:3d
        < #table moderator: for 3 days
        mod: !Resume:the undo:key works
        < #table moderator: “the undo:key works”
        ",
    )
    .await;
}
