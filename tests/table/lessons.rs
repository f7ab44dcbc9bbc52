//! `learn`.

use game::lessons::Lesson;
use rules::Move;

use crate::script::{game, play};

#[test]
fn each_lesson_has_exactly_one_right_move() {
    let answers = Lesson::ALL.map(|lesson| {
        let moves = lesson.history().present().size().points().map(Move::Play).chain([Move::Pass]);
        let right = moves.filter(|&play| lesson.attempt(play).is_ok_and(|it| it.is_right));
        right.map(|play| play.to_string()).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(answers, ["C3", "C2", "C4", "A1", "D3", "C3"]);
}

#[tokio::test]
async fn a_newcomer_is_led_from_hello_through_the_lessons_to_practice() {
    let session = play(
        "
        ann> hi
        < @ann info: `learn` | `practice`
        ann> learn
        ann> A1
        ann> B3
        < @ann refused: B3 is occupied
        ann> is it c3?
        ann> E5
        ann> C2
        ann> C4
        ann> A1
        ann> pass
        ann> D3
        ann> B3
        ann> C3
        ann> C3
        < @ann refused: aren't a player
    ",
    )
    .await;
    let said: Vec<&str> = session.heard.iter().map(|it| it.text.as_str()).collect();
    insta::assert_snapshot!("lessons", said.join("\n\n---\n"));
}

#[tokio::test]
async fn lessons_can_be_skipped_left_and_taken_up_again_after_a_restart() {
    play(
        "
        ann> learn C3
        < @ann refused: no lesson open
        ann: !learn
        < #table info: writing to you in private
        < @ann info: Lesson 1 of 6
        ann: !learn C3
        < #table refused: private
        ann> learn skip
        < @ann info: Lesson 2 of 6
        ann> learn 7
        < @ann refused: learn 3
        ann> learn 4
        ann> learn stop
        ann> A1
        < @ann refused: aren't a player
        down 3d
        ann> learn
        < @ann info: Lesson 4 of 6
        ann> board
        < @ann info: Lesson 4 of 6
        ann> practice 5x5 level=1
        ann> A1
        < @ann round
        ann> learn A1
        < @ann info: A1 is right
        < @ann info: Lesson 5 of 6
        ann> forget me
        ann> learn
        < @ann info: Lesson 1 of 6
    ",
    )
    .await;
}

#[tokio::test]
async fn a_bare_move_goes_to_a_real_game_and_never_to_a_lesson() {
    game(
        "",
        "
        ann> learn
        < @ann info: Lesson 1 | `learn A5` | real game
        ann> C3
        < @ann accepted: Game 1, round 1 | C3
        ann> learn A1
        < @ann info: Not quite | real game
        ann> learn C3
        < @ann info: C3 is right
        < @ann info: Lesson 2 | real game
        ann> maybe C2 then
        < @ann refused: Did you mean C2, in place of C3
        eve> learn
        mod: !seat white-red @eve
        eve> pass
        < @eve accepted: Game 1, round 1
    ",
    )
    .await;
}

#[tokio::test]
async fn in_a_lesson_other_words_lead_back_to_it() {
    play(
        "
        ann> teach me
        < @ann info: learn | practice
        ann> can I play against the computer?
        < @ann info: practice | fill
        ann> how do I play?
        < @ann info: learn
        ann> learn 2
        < @ann info: Lesson 2
        ann> why
        < @ann info: You are in lesson 2
        ann> C3 C4
        < @ann info: You are in lesson 2
        ann> I don't know
        < @ann info: You are in lesson 2
        ann> what is a liberty?
        < @ann info: Captures
        ann> skip
        < @ann info: Lesson 3 | -Not quite
        ann> Stop.
        < @ann info: goes on from where you are
        ",
    )
    .await;
}
