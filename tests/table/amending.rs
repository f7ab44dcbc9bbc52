//! Correcting the last round.

use game::record::Record;

use crate::script::{FOUR, game, play};

const BOB_MISSED: &str = "ann> A2\ncy> A1\ndee> E5\nwait 48h";

#[tokio::test]
async fn an_amendment_keeps_the_other_moves_and_is_in_the_log_and_the_record() {
    let mut session = game("", &format!("{BOB_MISSED}
        wait 1h
        ann> B1
        dee> maybe C3
        < @dee refused: Did you mean
        cy: !tie
        ann: !amend black-green B1
        < #table refused: Only a moderator
        mod: !amend black-green B1 white-green pass because bob's message was lost
        < #table started: ordered an amendment | bob's message was lost | B1 for black-green in place of a miss | pass for white-green in place of E5 | Captured: the white chain at A1 | round 1 as it was | round 1 as amended | Round 2 is open until 2027-01-05 01:00
        < @ann withdrawn: discarded | send your move again
        dee> yes
        < @dee refused: no question open
        zed: !status
        < #table info: waiting · ann | -Votes
        zed: !log
        < #table info: Round 1: black-red A2, black-green missed | That amends round 1
        zed: !why A1
        < #table info: Why A1 was captured
    ")).await;
    let record = session.enter("zed: !export").await.remove(0).text;
    let record = Record::read(&record.as_bytes()[record.find('{').unwrap()..]).unwrap();
    let replay = record.replay().unwrap();
    let stones: Vec<String> = replay.position().stones().map(|(at, _)| at.to_string()).collect();
    assert_eq!((replay.rounds().len(), stones), (1, vec!["A2".to_owned(), "B1".to_owned()]));
    session.and("mod: !undo\nzed: !board\n< #table info: the starting position").await;
}

#[tokio::test]
async fn what_cant_be_amended_is_refused_and_changes_nothing() {
    game(
        "",
        &format!(
            "
        mod: !amend black-red C3
        < #table refused: nothing to amend
        {BOB_MISSED}
        dee: !leave
        cy: !sub D4
        ann> B2
        wait 47h
        eve: !join
        wait 1h
        ann> C3
        mod: !amend black-red A1
        < #table refused: couldn't have been played in round 2 | A1 is occupied
        mod: !amend black-red B2
        < #table refused: That is what was played
        mod: !amend black-blue C1
        < #table refused: no seat black-blue
        mod: !amend black-red C1 black-red C2
        < #table refused: twice
        mod: !amend black-red C1 white-green miss
        < #table refused: substitute's move is never amended
        ann> status
        < @ann info: Your move is C3
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn a_moderator_who_has_played_needs_all_of_the_other_team() {
    play(
        "
        mod: !new 5x5 black @mod @bob white @cy @dee
        mod> A2
        cy> A1
        dee> E5
        wait 48h
        mod: !leave
        cy> C3
        mod: !amend black-green B1
        < #table vote: `!agree` from @cy and @dee | nothing changes | Captured | if amended
        zed: !status
        < #table info: amend round 1 to B1 for black-green | moved · cy
        bob: !agree
        < #table refused: whom the order could harm: cy and dee
        bob: !propose extend 1h
        < #table refused: already a proposal to allow the moderator's order
        dee: !disagree
        < #table vote: dee turns down the proposal
        cy: !agree
        < #table refused: Nothing is proposed
        mod: !amend black-green B1
        cy: !agree
        < #table vote: 1 of 2
        cy: !unvote
        dee: !agree
        < #table vote: 1 of 2
        cy: !agree
        < #table started: That amends round 1
        < @cy withdrawn
        mod: !amend black-green C1
        bob> D1
        wait 48h
        cy: !agree
        < #table refused: Nothing is proposed
        mod> forget me
        mod: !amend black-green D2
        < #table vote: `!agree` from @cy and @dee
    ",
    )
    .await;
}

#[tokio::test]
async fn an_amendment_can_stop_play_or_take_it_up_again() {
    game(
        "",
        &format!(
            "{BOB_MISSED}
        ann> pass
        wait 48h
        < ...
        < #table repetition: Play has stopped
        mod: !amend black-green C3
        < #table started: Round 3 is open
        mod: !amend black-green miss
        < #table moderator: a miss for black-green in place of C3
        < #table repetition: Play has stopped
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn an_amendment_puts_the_count_of_misses_right() {
    game(
        "",
        &format!(
            "{BOB_MISSED}
        ann> C1
        cy> C2
        dee> C3
        wait 48h
        < #table round: bob has missed 2 rounds in a row
        mod: !amend black-green pass
        ann> D1
        cy> D2
        dee> D3
        wait 48h
        < #table round: -in a row
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn in_ordinary_go_the_last_move_can_be_amended() {
    play(&format!(
        "
        mod: !new 9x9 classic {FOUR}
        ann: !pass
        cy: !G7
        mod: !amend black C3
        < #table refused: only the last move
        mod: !amend white miss
        < #table refused: only the last move
        mod: !amend white G6
        < #table started: G6 for white in place of G7 | Black to play (bob)
        mod: !amend white pass
        < #table moderator
        < #table counting: both sides passed
    "
    ))
    .await;
}
