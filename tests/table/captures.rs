//! Seeing what a round did, and why.

use crate::script::{FOUR, game, play};

/// White-red stones at A1 and B1 have one liberty left, C1, after round 2.
const SURROUNDED: &str = "
    ann> A2
    cy> A1
    dee> E5
    wait 48h
    bob> B2
    cy> B1
    dee> E4
    wait 48h
    < #table round: Now in atari: white A1 (2 stones)";

#[tokio::test]
async fn a_plain_capture_takes_one_line_that_names_who_lost_and_who_took() {
    let mut session =
        game("", "bob> A2\ncy> A1\ndee> E5\nwait 48h\nbob> B1\ncy> C4\ndee> D3").await;
    let post = session.enter("wait 48h").await.pop().unwrap().text;
    let story = post.split("\n\n").nth(1).unwrap();
    assert_eq!(
        story,
        "Captured: the white and red chains at A1. White (cy) lost 1 stone to Black (bob)."
    );
}

#[tokio::test]
async fn why_tells_of_the_last_capture_at_a_point_or_of_a_named_round() {
    game("", &format!("{SURROUNDED}
        zed: !why
        < #table info: Nothing has been captured
        bob> C1
        cy> D4
        dee> D5
        wait 48h
        < #table round: the white chain at A1 and B1. White (cy) lost 2 stones to Black (bob)
        ann> C3
        cy> D3
        dee> C5
        wait 48h
        zed: !why A1
        < #table info: Why A1 was captured in game 1, round 3 | white-red, and belonged to White (cy) | Black (bob) played C1, which left its white chain, at A1 and B1, with no liberty | old chains are captured first | still had a liberty as red | before round 3 | after round 3
        zed: !why 2 A1
        < #table info: Why A1 survived | round 2 | white had 1 (C1)
        zed: !why
        < #table info: Why A1 was captured
        ann> why did B1 die?
        < @ann info: Why B1 was captured
        zed: !why 1 B1
        < #table info: no stone at B1 in round 1
        zed: !why B4
        < #table info: No stone at B4
        zed: !why 9 A1
        < #table refused: hasn't been played
        zed: !why T19
        < #table refused: off the board
    ")).await;
}

#[tokio::test]
async fn why_tells_how_the_two_steps_saved_a_stone() {
    play(&format!("
        mod: !new 5x5 attach:{}/tests/data/ko.json {FOUR}
        ann> C2
        bob> E5
        cy> E4
        wait 48h
        zed: !why C2
        < #table info: Why C2 survived | Black (ann) played C2 | with no liberty | old chains are captured first | 1 stone next to it, at B2 | before its captures
    ", env!("CARGO_MANIFEST_DIR"))).await;
}

#[tokio::test]
async fn a_post_names_only_what_is_newly_in_atari() {
    game(
        "",
        &format!(
            "{SURROUNDED}
        ann> C4
        bob> B4
        cy> D3
        wait 48h
        < #table round: -atari
        zed: !status
        < #table info: In atari: white
        zed: !board atari
        < #table info: in atari | The white chain at A1 and B1 has 1 liberty: C1
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn a_repetition_warning_that_hasnt_changed_takes_one_line() {
    let mut session = game(
        "repeats=9",
        "ann> A1\nwait 48h\n< ...\n< #table repetition_warning: If everyone passes",
    )
    .await;
    session.enter("ann> C3").await;
    let warning = session.enter("wait 48h").await.pop().unwrap();
    assert_eq!(
        (&*warning.kind, &*warning.text),
        (
            "repetition_warning",
            "Repetition warning for round 3, as before: everyone passing could repeat a position. Play would go on."
        )
    );
}

#[tokio::test]
async fn the_board_can_be_seen_close_up_and_says_who_plays() {
    game(
        "size=19x19",
        "
        ann> C16
        cy> Q4
        wait 48h
        zed: !board zoom C16
        < #table info: from A11 to J19 | black-red ann | white-green dee | >Xr | ->Or
        zed: !board zoom bottom right
        < #table info: from L1 to T9 | >Or | ->Xr
        zed: !board 0 zoom K10 text
        < #table info: from F6 to O14
        zed: !board zoom
        < #table refused: Say where
        zed: !score
        < #table info: black-green bob
    ",
    )
    .await;
}

#[tokio::test]
async fn try_takes_ones_own_seat_or_players() {
    game("", "
        ann> try C3 D4
        < @ann info: In round 1: black-red C3 | In round 2: black-red D4
        zed: !try @ann C3 @cy C3 then @bob A1
        < #table info: In round 1: black-red C3 and white-red C3 | Collision | In round 2: black-green A1
        ann: !try @zed C3
        < #table refused: zed has no seat
        ann: !try @ann C3 black-red D4
        < #table refused: moves twice
        ann> status
        < @ann info: no move yet
        mod@side: !new 9x9 classic black @eve white @fay
        zed@side: !try C3 G7 C7
        < #side info: In move 1: black C3 | In move 2: white G7 | In move 3: black C7
    ").await;
}
