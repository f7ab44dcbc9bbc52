//! More time by agreement, and until a date.

use crate::script::game;

#[tokio::test]
async fn a_proposal_takes_effect_when_the_last_player_agrees() {
    game("", "
        zed: !propose extend 12h
        < #table refused: don't have a seat
        ann: !agree
        < #table refused: Nothing is proposed
        ann: !propose extend 12h because I am on a train
        < #table vote: ann votes to extend the deadline by 12 hours | on a train | 1 of 4 | `!agree` from @bob, @cy and @dee
        ann: !agree
        < #table refused: already have that vote
        bob: !propose extend 12h
        < #table vote: 2 of 4
        cy> agree
        < #table vote: 3 of 4
        < @cy info
        cy: !unvote
        dee: !agree
        < #table vote: 3 of 4
        cy: !agree
        < #table vote: The players agreed to extend | Round 1 is open until 2027-01-03 12:00
        cy: !agree
        < #table refused: Nothing is proposed
    ").await;
}

#[tokio::test]
async fn a_proposal_ends_with_its_round_the_next_proposal_or_a_change_of_seats() {
    game(
        "",
        "
        ann> C3
        ann: !propose extend 12h
        bob: !agree
        cy: !propose pause 3d
        < #table vote: earlier proposal is dropped, which was to extend | pause the game for 3 days | 1 of 4
        wait 48h
        ann: !agree
        < #table refused: Nothing is proposed
        ann: !propose pause until 9 January
        bob: !agree
        cy: !agree
        mod: !vacate white-green
        < ...
        < #table moderator: all votes are cleared
        ann: !propose pause until 9 January
        bob: !agree
        cy: !agree
        < #table vote: pause the game until 2027-01-09 00:00 UTC | With 48 hours left
        wait 6d
        < #table clock: The pause is over | 2027-01-11 00:00
    ",
    )
    .await;
}

#[tokio::test]
async fn a_moderator_can_name_a_date() {
    game("", "
        mod: !extend until 2027-01-05 18:00: a holiday
        < #table moderator: extended the deadline to 2027-01-05 18:00 UTC | a holiday | open until 2027-01-05 18:00
        mod: !extend until 2027-01-04
        < #table refused: no later than 2027-01-05 18:00
        mod: !extend until 2028-01-04
        < #table refused: over 60 days
        mod: !extend until 5/1
        < #table refused: can't read that date
        mod: !pause until 2026-12-31
        < #table refused: Name a later date
        mod: !pause until Monday because of exams
        < #table moderator: paused the game until 2027-01-04 00:00 UTC | exams
        mod: !extend until 20 January
        < #table refused: stands still
        ann: !pause until Monday
        < #table refused: Only a moderator
    ").await;
}
