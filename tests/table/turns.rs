//! Turn-based Fractional Go.

use serde_json::{Value, json};

use crate::practice::pass_to_the_end;
use crate::script::{FOUR, play};
use crate::sgf::thread;

#[tokio::test]
async fn it_is_the_communitys_first_game_unless_told_otherwise() {
    play(&format!(
        "
        mod: !new rules=turns pace=early
        < #table refused: rules=fractional or rules=community only
        mod: !new rules=turns {FOUR}
        < #table started: Turn-based Fractional Go on 9x9 | black-blue | black-red to play | -Other settings
        < ...
        ann: !rules
        < #table info: black-red, white-red, black-blue and white-blue | 6 komi
        bob> C3
        < @bob refused: black-red is to play
        ann> A1
        cy: !move A2
        < #table round: white-red (cy) plays A2 | black-blue to play (@bob)
        bob> E5
        dee> B1
        < @dee accepted
        < #table round: Captured: the black chain at A1 | black-red to play
        ann> A1
        < @ann accepted
        < #table round: plays A1 | Captured
        cy> pass
        bob> pass
        < @bob accepted
        < #table round
        < #table counting: both sides passed | 6 komi
        "
    ))
    .await;
}

#[test]
fn a_position_is_banned_only_with_the_same_seat_to_move() {
    let list = "5x5 rules=turns: black-red white-red black-blue white-blue\nsetup white-red A2 B1 black-red E5\n";
    // A black stone at A1 is taken off at once, and so leaves the board as it was.
    let script = format!(
        "mod: !new {FOUR} attach:game\nann: !move A1\ncy: !pass\nbob: !move A1\ndee: !pass\nann: !move A1\nann: !move C3"
    );
    let (said, _) = thread(list, &script);
    assert_eq!(said.matches("plays A1").count(), 2, "{said}");
    assert!(
        said.contains("A1 would repeat the position after move 1 with the same seat to move"),
        "{said}"
    );
}

#[test]
fn its_record_goes_on_as_a_game_of_turns() {
    let (_, folder) = thread("", &format!("mod: !new rules=turns {FOUR}\nann> C3\ncy> G7"));
    let export = folder.run("export 1 --db db", "").out;
    assert_eq!(serde_json::from_str::<Value>(&export).unwrap()["version"], json!(1));
    let (said, folder) = thread(&export, &format!("mod: !new {FOUR} attach:game"));
    assert!(said.contains("black-blue to play"), "{said}");
    assert!(folder.run("replay game", "").out.contains("Move 2: white-red G7."));
    let moves = folder.run("suggest game --level 1", "").out;
    assert!(moves.starts_with("black-blue: ") && moves.lines().count() == 2, "{moves}");
}

#[tokio::test]
async fn the_computer_plays_it_to_the_end() {
    let mut session = play("ann> practice turns 5x5 level=1").await;
    pass_to_the_end(&mut session, &["ann> pass"]).await;
}
