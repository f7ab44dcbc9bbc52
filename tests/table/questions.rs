//! Asking a player what they meant.

use crate::script::{FOUR, game, play};

#[tokio::test]
async fn a_doubtful_move_is_asked_about_and_only_yes_takes_it() {
    game(
        "",
        "
        ann> C3
        ann> sorry, I meant D5
        < @ann refused: Did you mean D5, in place of C3? | `yes` | Your move is still C3
        ann> ok
        < @ann info: still C3 | did you mean D5
        ann> thanks
        < @ann info: still C3 | did you mean D5
        ann> 👍
        < @ann info: still C3 | did you mean D5
        ann> yes?
        < @ann info: I did nothing | still C3
        ann: !yes
        < #table refused: only there | -D5
        ann: yes
        < nothing
        bob> yes
        < @bob refused: no question open | -D5
        ann> Yes please
        < @ann accepted: D5, in place of C3
        ann> yes
        < @ann refused: no question open | still D5
        wait 48h
        < #table round: black-red    D5
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_question_ends_with_no_or_the_next_move_or_the_next_serial() {
    game(
        "",
        "
        ann> C3
        ann> maybe D5
        < @ann refused: Did you mean D5
        ann> no
        < @ann info: nothing has changed | still C3 | -D5
        ann> yes
        < @ann refused: no question open
        ann> maybe D5
        < @ann refused: Did you mean D5
        ann> never mind
        < @ann info: still C3 | -D5 | -withdraw
        ann> maybe D5
        < @ann refused: Did you mean D5
        ann> yes D4
        < @ann accepted: D4, in place of C3
        ann> yes
        < @ann refused: no question open | still D4
        ann> maybe D5
        < @ann refused: Did you mean D5
        ann> no, E5
        < @ann refused: Did you mean E5, in place of D4?
        ann> yeah
        < @ann accepted: E5, in place of D4
    ",
    )
    .await;
}

#[tokio::test]
async fn a_question_survives_a_restart_and_ends_with_its_round_or_its_seat() {
    game(
        "",
        "
        ann> D4?
        < @ann refused: Did you mean D4?
        bob> E5?
        < @bob refused: Did you mean E5?
        cy> A1?
        < @cy refused: Did you mean A1?
        cy: !leave
        cy: !join
        cy> yes
        < @cy refused: no question open
        down 1m
        ann> yes
        < @ann accepted: D4
        wait 48h
        < #table round: black-red    D4 | missed · @bob | -E5
        < ...
        bob> yes
        < @bob refused: no question open | no move yet
    ",
    )
    .await;
}

#[tokio::test]
async fn an_unanswered_question_brings_one_reminder_that_says_what_stands() {
    let session = game(
        "",
        "
        ann> C3
        bob> A1
        cy> A5
        ann> hmm D5
        < @ann refused: Did you mean
        dee> hmm E5
        < @dee refused: Did you mean
        wait 36h
        < @ann reminder: did you mean D5, in place of C3 | Your move is still C3 | 2027-01-03 00:00
        < @dee reminder: did you mean E5 | no move yet
        ann> no
        dee> yes
        wait 11h
        < nothing
        bob> or rather B1
        < @bob refused: Did you mean B1
        wait 29m
        < nothing
        wait 1m
        < @bob reminder: did you mean B1, in place of A1 | still A1
    ",
    )
    .await;
    let others = session.heard.iter().filter(|it| it.to != "@ann");
    assert_eq!(others.filter(|it| it.text.contains("D5")).count(), 0);
}

#[tokio::test]
async fn a_move_is_withdrawn_in_ones_own_words_after_a_yes() {
    let mut session = game("", "").await;
    for words in ["cancel my move", "undo", "cancel", "take back C3", "scrap that", "not C3"] {
        session = session
            .and(&format!(
                "
            ann> C3
            ann> {words}
            < @ann refused: Did you mean to withdraw C3?
            ann> yes
            < @ann withdrawn: C3 is withdrawn
        "
            ))
            .await;
    }
}

#[tokio::test]
async fn a_replacement_is_taken_at_once_only_if_it_names_the_move_that_stands() {
    game(
        "",
        "
        bob> E5
        wait 48h
        ann> C3
        ann> D5 instead of C3
        < @ann accepted: D5, in place of C3
        ann> change A1 to B2
        < @ann refused: Did you mean B2, in place of D5?
        ann> D4 to attack E5
        < @ann accepted: D4, in place of D5
        ann> B4 to attack B5
        < @ann refused: Did you mean B4, in place of D4?
    ",
    )
    .await;
}

#[tokio::test]
async fn with_several_games_it_asks_which() {
    play(&format!(
        "
        mod: !new 5x5 {FOUR}
        mod@side: !new 9x9 {FOUR}
        ann> C3
        < @ann refused: Which game is C3 for? | `#1` or `#2`
        ann> yes
        < @ann refused: Which game is C3 for?
        ann> 2
        < @ann accepted: Game 2 | C3
        ann> #1
        < @ann info: Game 1 | no move yet
        ann> G7
        < @ann refused: Did you mean G7, in place of C3, in game 2?
        ann> yes
        < @ann accepted: Game 2 | G7
        ann> I think B2
        < @ann refused: Which game is B2 for?
        ann> #1 A1
        < @ann accepted: Game 1 | A1
        ann> #2 yes
        < @ann refused: no question open | G7
        ann> withdraw
        < @ann refused: Which game
        ann> game 1 please
        < @ann withdrawn: A1 is withdrawn
        ann> #1 maybe D4
        < @ann refused: Did you mean D4, in game 1?
        ann> #2 maybe E5
        < @ann refused: Did you mean E5, in place of G7, in game 2
        ann> yes
        < @ann accepted: Game 2 | E5
        ann> yes
        < @ann refused: no question open
    "
    ))
    .await;
}

#[tokio::test]
async fn in_ordinary_go_all_but_a_bare_move_is_asked_about() {
    play(
        "
        mod: !new 9x9 classic black @ann white @bob
        bob> I'll play C3
        < @bob refused: isn't your turn
        ann> I'll play C3
        < @ann refused: Did you mean C3? | can't be taken back
        ann> yes
        < @ann accepted: you played C3
        < #table round: plays C3
        ann> yes
        < @ann refused: no question open
    ",
    )
    .await;
}

#[tokio::test]
async fn a_no_in_other_words_ends_the_question() {
    let mut session = game("", "ann> C3").await;
    for words in ["no, leave it at C3", "keep C3", "not D5", "forget it", "nein"] {
        session = session
            .and(&format!(
                "
            ann> maybe D5
            < @ann refused: Did you mean D5
            ann> {words}
            < @ann info: nothing has changed | still C3 | -D5
        "
            ))
            .await;
    }
}

#[tokio::test]
async fn one_thing_is_asked_at_a_time() {
    play(&format!(
        "
        mod: !new 5x5 {FOUR}
        mod@side: !new 5x5 name=Cup {FOUR}
        ann> C3
        < @ann refused: `#1` or `#2` “Cup”
        ann> board
        < @ann refused: Which game is that for? | -C3
        ann> #2
        < @ann info: Game 2 | no move yet
        ann> #1 maybe D4
        < @ann refused: Did you mean D4
        ann> #2 maybe E5
        < @ann refused: That ends my question about game 1
    "
    ))
    .await;
}
