use crate::script::game;

#[tokio::test]
async fn a_team_resigns_when_all_its_players_agree() {
    game(
        "",
        "
        ann: !resign
        < #table vote: resign for Black | 1 of 2 | from bob
        ann: !resign
        < #table refused: already have that vote
        cy: !resign
        < #table vote: resign for White | 1 of 2
        ann: !unvote
        < #table vote: no longer votes | resign for White: 1 of 2 (cy)
        ann: !unvote
        < #table refused: no vote
        bob: !resign
        < #table vote: 1 of 2
        ann> B2
        ann: !resign please
        < #table game_over: White wins by resignation | -B2
        < #table record: \"reason\":\"resignation\" | -B2
    ",
    )
    .await;
}

#[tokio::test]
async fn a_tie_needs_everyone_and_a_player_on_each_team() {
    game("", "ann: !tie\nbob: !tie\ncy: !tie\ndee: !tie\n< #table game_over: a tie\n< #table record: \"reason\":\"tie\"").await;
    game(
        "",
        "
        cy: !leave
        dee: !leave
        ann: !tie
        bob: !tie
        < #table vote: 2 of 2 | a player on each team
    ",
    )
    .await;
}

#[tokio::test]
async fn a_change_of_seats_clears_the_votes_and_completes_none() {
    game(
        "",
        "
        ann: !resign
        mod: !vacate black-green
        < #table moderator: all votes are cleared
        < @bob seat
        zed: !status
        < #table info: Round 1 is open | -Votes
        ann: !tie
        eve: !join
        < #table seat: all votes are cleared
        < @eve started
    ",
    )
    .await;
}
