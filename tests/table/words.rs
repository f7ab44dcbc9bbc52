//! Values that were misread, and replies that said what wasn't so.

use crate::program::Folder;
use crate::script::{game, play};

const START: &str = "mod: !new 9x9 black @ann white @cy\n";
const CLASSIC: &str = "mod: !new 9x9 rules=classic black @ann white @cy\n";

#[tokio::test]
async fn half_a_day_is_twelve_hours_however_it_is_written() {
    for order in ["ann> vacation", "mod: !extend", "mod: !pause", "ann: !propose pause"] {
        let expected = play(&format!("{CLASSIC}{order} 12h")).await.heard;
        for length in [".5d", "0.5d", ".5 days"] {
            assert_eq!(play(&format!("{CLASSIC}{order} {length}")).await.heard, expected);
        }
    }
}

#[tokio::test]
async fn a_move_that_stands_in_one_game_isnt_denied() {
    let games = ["a", "b", "c"].map(|it| START.replace("mod:", &format!("mod@{it}:"))).concat();
    let said = play(&(games + "ann> #1 D4")).await.enter("ann> D4 in all my games").await;
    assert!(
        said[0].text.contains("D4") && !said[0].text.contains("no move yet in any"),
        "{said:?}"
    );
}

#[tokio::test]
async fn a_described_point_isnt_taken_for_small_talk() {
    for words in ["3-3 point in the top right", "the star point on the right"] {
        let said = play(START).await.enter(&format!("ann> {words}")).await;
        assert!(said[0].text.contains("I found no move"), "{said:?}");
    }
}

#[tokio::test]
async fn a_collision_that_dies_is_lost_by_those_who_played_it() {
    let mut session = game("", "ann> A2\nbob> B1\nwait 48h\nann> A1\ndee> A1").await;
    let said = session.enter("wait 48h").await;
    let round = &said.iter().find(|it| it.kind == "round").unwrap().text;
    let loss = round.lines().find(|line| line.contains(" lost ")).unwrap();
    let named = ["ann", "bob", "cy", "dee"].map(|name| loss.contains(name));
    assert_eq!(named, [true, false, false, true], "{loss}");
}

#[tokio::test]
async fn the_pages_line_in_the_thread_gets_what_a_bare_move_gets() {
    let bare = play(START).await.enter("ann: D4").await;
    assert!(!bare.is_empty());
    assert_eq!(play(START).await.enter("ann: game 1 round 1 move D4").await, bare);
}

#[tokio::test]
async fn a_link_from_before_an_undo_plays_nothing() {
    let script = "
        ann> C3\ncy> G7\nmod: !undo\ncy> C4
        ann> game 1 round 3 move D4
        < @ann refused: may not be on the board that you saw
        ann> round 3 D4
        < @ann refused
        ann> D4";
    play(&format!("{CLASSIC}{script}")).await;
}

#[test]
fn a_direction_override_is_stripped_from_a_name_everywhere() {
    let folder = Folder::new();
    let said = folder
        .table("a.db", "mod: !new 9x9 rules=classic name=\"a\u{202e}b\" black @ann white @cy");
    assert!(said.iter().all(|it| !it.text.contains('\u{202e}')));
    for (format, name) in [("", "\"ab\""), ("--sgf", "GN[")] {
        let run = folder.run(&format!("export --db a.db 1 {format}"), "");
        assert!(run.out.contains(name) && !run.out.contains('\u{202e}'), "{run:?}");
    }
}

#[test]
fn a_direction_override_is_stripped_from_a_records_players() {
    let record = crate::sgf::imported("(;SZ[9]PB[x\u{202e}y];B[cc])").to_string();
    assert!(record.contains("xy"), "{record}");
}
