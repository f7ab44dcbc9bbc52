use crate::script::{FOUR, game, play};

const AND_THEIR_LIKE: &str = "
Let's go with Q16!\tQ16
Hi arbiter, I choose k 10\tK10
Thanks for running this. D4 for me.\tD4
D4, because it guards the corner\tD4
@arbiter move d4\tD4
(D4)\tD4
Red | Black D4\tD4
D4 :smile: 🙂\tD4
#1 round 1: D4\tD4
A 2\tA2
I’m passing\tpass
Q16 instead\tQ16
F4 (20 characters)\tF4
E7 aaaaaaaaa (padding for the minimum length)\tE7
black D4 lol\tD4
white D4\trefused
E5, scrap that\trefused
E5. On second thought, after dinner\trefused
C3, one point to the left\trefused
thanks for the pass\trefused
maybe D4\trefused
D4, or maybe not\trefused
D4. Just kidding\trefused
Last round I played D4\trefused
is D4 ok\trefused
~~D4~~\trefused
D4/E5\trefused
D4,5\trefused
D4. Then E5/F6\trefused
D4 next round\trefused
sub D4\trefused
resign D4\trefused
D400\trefused
";

#[tokio::test]
async fn moves_are_read_as_people_type_them() {
    let mut session = play(&format!("mod: !new {FOUR}")).await;
    let cases = include_str!("../data/typed-moves.tsv")
        .lines()
        .skip(1)
        .chain(AND_THEIR_LIKE.trim().lines());
    for (typed, result) in cases.map(|line| line.rsplit_once('\t').unwrap()) {
        session.enter("ann> S18").await;
        let said = session.enter(&format!("ann> {typed}")).await;
        let (kind, words) = match result {
            "refused" => ("refused", "Your move is still S18".to_owned()),
            "answered" => ("info", "S18".to_owned()),
            play => ("accepted", format!("your move for black-red is {play},")),
        };
        assert!(
            said.len() == 1 && said[0].kind == kind && said[0].text.contains(&words),
            "{typed}: {said:?}"
        );
    }
}

#[tokio::test]
async fn a_move_can_be_changed_and_withdrawn_and_the_last_counts() {
    game("", "
        ann> B2
        < @ann accepted: Game 1, round 1 | black-red | B2 | 2027-01-03 00:00 UTC
        ann> C3
        < @ann accepted: C3, in place of B2
        bob> D4
        bob> withdraw my move please
        < @bob withdrawn: D4 is withdrawn
        bob> withdraw
        < @bob refused: no move to withdraw
        cy> pass
        < @cy accepted: play stops | agreed dead
        dee> C3
        wait 48h
        < #table round: black-red    C3 · @ann | missed · @bob | pass · @cy | Collision at C3 | black-white-red-green | Round 2 is open until 2027-01-05 00:00 UTC | -B2 | -D4
        < #table repetition_warning: everyone passes
    ").await;
}

#[tokio::test]
async fn a_refusal_names_its_cause_and_the_standing_move() {
    game(
        "",
        &format!(
            "
        ann> C3
        wait 48h
        ann> B2
        ann> C3
        < @ann refused: C3 is occupied | still B2
        ann> F1
        < @ann refused: off the board | E5 | still B2
        ann> I4
        < @ann refused: no column I | still B2
        ann> round 1: D4
        < @ann refused: You wrote round 1 | in round 2
        ann> white-red D4
        < @ann refused: your seat in game 1 is black-red
        ann> attach:photo.png
        < @ann refused: no text to read | still B2
        ann> statsu
        < @ann info: Your move is B2
        ann> D4 {}
        < @ann refused: over 4000 characters | still B2
        zed> D4
        < @zed refused: aren't a player
    ",
            "please ".repeat(600)
        ),
    )
    .await;
}

#[tokio::test]
async fn a_move_in_public_counts_for_nothing_and_talk_gets_no_reply() {
    game(
        "",
        "
        ann: !D4
        < #table refused: private message | -D4
        ann: @arbiter D4
        < #table refused: private message
        ann: !move D4
        < #table refused: private message
        ann: !pass
        < #table refused: private message
        ann: d4
        < #table refused: private message
        ann@side: D4
        < #side refused: private message
        zed: D4
        < nothing
        ann: I think D4 is big
        < nothing
        ann: D4?
        < nothing
        ann: !!! what a move
        < nothing
        ann: !important: leave the corner
        < nothing
        ann: I said !resign to him
        < nothing
        ann: I like how @arbiter draws
        < nothing
        ann: !leave it as it is
        < #table refused: “it”
        ann: Should we just tell @arbiter resign
        < nothing
        ann: I love @arbiter. Leave me
        < nothing
        ann: !leave?
        < #table refused: question
        mod: !pause: is that a thing?
        < #table refused: question
        ann> I'd like to withdraw my move
        < @ann info: no move yet
        ann: I'm lost. OK then, @arbiter tie
        < #table vote
        ann: what does @arbiter STATUS please
        < #table info: waiting · ann
        ann: hey @arbiter STATUS please
        < #table info: waiting · ann
    ",
    )
    .await;
}

#[tokio::test]
async fn editing_or_deleting_changes_nothing_and_the_player_is_told() {
    game(
        "",
        "
        ann> B2
        edit ann C3
        < @ann info: changes nothing | still B2
        delete ann
        < @ann info: changes nothing | still B2
        bob: nice weather
        edit bob !leave
        < #table info: changes nothing
        wait 48h
        < #table round: B2 · @ann | missed · @bob
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_move_just_after_a_missed_round_is_stored_with_a_warning() {
    game(
        "",
        "
        ann> B2
        wait 48h 14m
        bob> C3
        < @bob accepted: That was too late for round 1, so it is stored for round 2.
        ann> D4
        < @ann accepted: -too late
        wait 1m
        cy> D4
        < @cy accepted: -too late
    ",
    )
    .await;
}

#[tokio::test]
async fn a_round_post_explains_its_captures() {
    play(&format!("
        mod: !new {FOUR} attach:tests/data/ko.json
        ann> C2
        bob> E5
        cy> A1
        wait 48h
        < #table round: the white and green chains at B2. White (dee) lost 1 stone to Black (ann). Old chains go first, which saved the black and red chains at C2 | the black chain at B1. Black (ann) lost 1 stone to White (cy) | Now in atari:
    ")).await;
}

#[tokio::test]
async fn a_remark_about_a_move_changes_none() {
    let mut session = game("", "ann> D4").await;
    for remark in [
        "thanks for passing",
        "Thanks for playing D5",
        "Sorry for my pass",
        "good pass!",
        "Everyone is passing",
        "不 C3",
    ] {
        session = session.and(&format!("ann> {remark}\n< @ann refused: still D4")).await;
    }
}

#[tokio::test]
async fn a_greeting_or_thanks_may_come_before_a_move() {
    let mut session = game("", "").await;
    for (message, play) in [
        ("Good morning referee. My move is D5", "D5"),
        ("Dear referee, I play C3", "C3"),
        ("Sorry for the late reply, B2", "B2"),
        ("I will go for pass", "pass"),
        ("thank you A1", "A1"),
    ] {
        session = session.and(&format!("ann> {message}\n< @ann accepted: is {play}")).await;
    }
}
