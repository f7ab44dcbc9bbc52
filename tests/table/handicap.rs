//! Ordinary Go with a handicap.

use crate::script::play;
use crate::sgf::imported;

#[test]
fn the_stones_go_on_the_usual_points() {
    for (size, stones, points) in [
        ("19", 2, "D4 Q16"),
        ("19", 3, "D4 Q16 Q4"),
        ("19", 5, "D16 D4 K10 Q16 Q4"),
        ("19", 6, "D10 D16 D4 Q10 Q16 Q4"),
        ("19", 7, "D10 D16 D4 K10 Q10 Q16 Q4"),
        ("19", 8, "D10 D16 D4 K16 K4 Q10 Q16 Q4"),
        ("13", 5, "D10 D4 G7 K10 K4"),
        ("9", 9, "C3 C5 C7 E3 E5 E7 G3 G5 G7"),
        ("8:13", 4, "C10 C4 F10 F4"),
    ] {
        let record = imported(format!("(;SZ[{size}]HA[{stones}])"));
        let mut found = Vec::from_iter(record["setup"].as_object().unwrap().keys().cloned());
        found.sort();
        assert_eq!(found.join(" "), points, "{stones} on {size}");
    }
}

#[tokio::test]
async fn white_moves_first_and_is_compensated_and_nobody_is_rated() {
    play(
        "
        mod: !new handicap=2
        < #table refused: rules=classic
        mod: !new classic handicap=10
        < #table refused: 2 to 9
        mod: !new classic 10x10 handicap=5
        < #table refused: up to 4
        mod: !new classic 5x5 handicap=2
        < #table refused: 7x7
        mod: !new classic handicap=2 rated=yes
        < #table refused: never rated
        mod: !new classic 9x9 handicap=3 black @ann white @cy
        < #table started: handicap of 3 stones | komi of 0.5 | unrated | White to play
        < ...
        ann> E5
        < @ann refused: isn't your turn
        cy> C3
        < @cy refused: occupied
        cy> E5
        mod: !undo
        cy> A1
        ann: !score
        < #table info: White: 4.5 | 0.5 komi and 3 for the handicap
        cy: !resign
        ann: !rating
        < #table info: No rating
        ann: !rematch
        < #table lobby: ann plays black | handicap of 3
        bob> practice classic handicap=2 level=1
        < @bob started: handicap of 2 | thinking
        < @bob round: White (the computer)
        ",
    )
    .await;
}
