//! `practice`, and `arbiter play`. The computer's moves can't be known here, so these pass or play first.

use crate::program::Folder;
use crate::script::{Session, game, play};

/// Passes until play stops, and gives how many rounds that took.
pub async fn pass_to_the_end(session: &mut Session, lines: &[&str]) -> usize {
    for round in 1..200 {
        let mut said = Vec::new();
        for line in lines {
            said.extend(session.enter(line).await);
        }
        assert!(said.iter().all(|it| it.kind != "refused"), "{said:#?}");
        if said.iter().any(|it| it.text.contains("Play has stopped")) {
            return round;
        }
    }
    panic!("the computer never stopped");
}

#[tokio::test]
async fn each_round_resolves_as_soon_as_the_player_has_moved_and_can_be_undone() {
    play(
        "
        ann> practice level=1
        < @ann started: Practice game 1 | 9x9, 4 players | level 1 | black-red | -UTC
        ann> undo
        < @ann refused
        ann> E5
        < @ann round: round 1 | E5 · ann | the computer | -UTC | -missed
        ann> E5
        < @ann refused: occupied
        ann> undo
        < @ann started: Taken back | before round 1
        ann> I think E5 maybe
        < @ann refused: Did you mean E5
        down 1h
        ann> yes
        < @ann round: round 1
        ann> practice
        < @ann info: still going | before round 2
        ann> resign
        < @ann game_over: White wins
        ann> rating
        < @ann refused
        ann> D4
        < @ann refused: practice game is over
        ann> undo
        < @ann started: before round 2
        ann> practice stop
        < @ann game_over: stopped
    ",
    )
    .await;
}

#[tokio::test]
async fn a_game_is_played_to_its_count_and_nothing_of_it_is_public() {
    let mut session = play("ann: !practice 5x5 players=2 level=1").await;
    pass_to_the_end(&mut session, &["ann> pass"]).await;
    let session = session
        .and(
            "
        ann> dead suggest
        < @ann counting: no dead stones | `accept`
        ann> accept
        < @ann game_over: White wins by 25 points
        mod: !games
        < #table info: No game is going
        mod: !board #1
        < #table refused: no game 1
        mod> #1 undo
        < @mod refused: aren't in a game 1
        bob> #1 export
        < @bob refused: aren't in a game 1
    ",
        )
        .await;
    let to_others = session.heard.iter().filter(|it| it.to != "@ann");
    assert_eq!(to_others.count(), 1 + 4);
    assert!(session.heard.iter().filter(|it| it.to == "@ann").all(|it| !it.text.contains("`!")));
}

#[tokio::test]
async fn ordinary_go_is_undone_to_the_players_own_move() {
    play(
        "
        ann> practice classic players=2 level=1
        < @ann started: weak at ordinary Go
        ann> E5
        < @ann round: move 1 | thinking
        < @ann round: move 2 | White (the computer) | Your move | -days
        ann> undo
        < @ann started: before move 1 | Your move
        wait 6d
        < nothing
        wait 1d
        < @ann game_over: 7 days with no move
    ",
    )
    .await;
}

#[tokio::test]
async fn it_ends_by_itself_with_no_reminders_and_a_new_one_replaces_it() {
    play(
        "
        ann> practice 5x5 level=1
        ann> practice 7x7 level=1
        < @ann started: Practice game 2
        ann> #1 undo
        < @ann refused: aren't in a game 1
        wait 6d 23h
        < nothing
        wait 1h
        < @ann game_over: 7 days with no move
        wait 60d
        < nothing
        ann> practice 5x5 level=1
        ann> forget me
        wait 8d
        < nothing
        ann> practice C3
        < @ann refused: no practice game
    ",
    )
    .await;
}

#[tokio::test]
async fn with_a_real_seat_only_a_prefix_or_its_number_reaches_practice() {
    game(
        "",
        "
        ann> practice 7x7 level=1
        < @ann started: `practice undo` | `practice pass` | real game
        ann> C3
        < @ann accepted: Game 1, round 1 | C3 | `withdraw`
        ann> practice D4
        < @ann round: Practice game 2 · round 1 | real game
        ann> practice D4
        < @ann refused: occupied | real game
        ann> practice hmm, maybe B2 or so
        < @ann refused: -Did you mean
        ann> yes
        < @ann refused
        ann> #2 undo
        < @ann started: Taken back
        ann> practice resign
        < @ann game_over: Practice game 2
        ann> status
        < @ann info: Game 1 | Your move is C3 | -Votes
        bob: !practice D4
        < #table refused: in private
        ann> fill the ko at B2
        < @ann refused: Did you mean B2
    ",
    )
    .await;
}

#[tokio::test]
async fn what_has_no_meaning_alone_is_refused_by_name() {
    play(
        "
        ann> practice round=1h
        < @ann refused: round has no meaning in practice | level
        ann> practice level=4
        < @ann refused: 1, 2 or 3
        ann> practice makes perfect
        < @ann refused: makes
        ann> practice practice
        < @ann refused
        mod> practice 5x5 level=1 rated=no
        mod> declare tie
        < @mod refused: no part in a practice game
        mod> seat white-red @bob
        < @mod refused: no part in a practice game
        mod> referee help
        < @mod refused: no part in a practice game
        mod> relocate 1
        < @mod refused
    ",
    )
    .await;
}

#[test]
fn the_terminal_plays_a_game_and_names_a_bad_setting() {
    let folder = Folder::new();
    let run = folder.run("play 5x5 level=1", "C3\nhelp\nZ9\nundo\nlearn\nquit\nD4\n");
    assert!(run.ok && run.err.is_empty() && !run.out.contains('\x1b'), "{run:?}");
    let mut rest = run.out.as_str();
    for words in
        ["5x5, 4 players", "round 1", "take it back", "off the board", "Taken back", "Lesson 1"]
    {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words} in {}", run.out)).1;
    }
    assert!(!rest.contains("D4"), "{rest}");
    assert!(folder.error("play 30x30").contains("plays on boards up to 25x25"));
    assert!(folder.error("play pace=early").contains("no meaning in practice"));
}

#[tokio::test]
async fn a_sentence_about_practice_is_never_offered_as_the_real_move() {
    game(
        "",
        "
        ann> C2
        < @ann accepted
        ann> practice 5x5 level=1
        < @ann started: `practice D4`
        ann> I'll play D2 in my practice game
        < @ann refused: put `practice` first | C2 | -Did you mean
        ann> practice 7x7 level=1
        < @ann started: ends practice game 2
        ",
    )
    .await;
}
