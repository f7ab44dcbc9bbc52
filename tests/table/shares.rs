//! How much of the arbiter one member can have.

use crate::script::play;

#[tokio::test]
async fn a_member_has_at_most_fifty_live_games() {
    let games = (1..=50).map(|n| format!("mod@c{n}: !new 5x5 black @ann white @p{n}\n"));
    play(&String::from_iter(games))
        .await
        .and(
            "
        mod@more: !new 5x5 black @ann white @cy
        < #more refused: ann already has 50 games
        cy@more: !new 5x5
        ann@more: !join
        < #more refused: You already have 50 games
        ann@c1: !resign
        ann@more: !join
    ",
        )
        .await;
}

#[tokio::test]
async fn at_most_three_of_them_are_with_the_computer() {
    let lobby =
        |n| format!("ann@c{n}: !new 5x5 players=2 level=1\nann@c{n}: !join\nann@c{n}: !fill\n");
    let refused = "< #c4 refused: 3 games with the computer";
    play(&(String::from_iter((1..=4).map(lobby)) + refused)).await;
}

#[tokio::test]
async fn practice_games_dont_pile_up() {
    let folder = crate::program::Folder::new();
    folder
        .table("arbiter.db", &("ann> practice new 5x5 level=1\nann> C3\n".repeat(20) + "wait 2d"));
    assert!(folder.run("check", "").out.contains("all its games load: 1."));
}

#[tokio::test]
async fn a_forgotten_persons_calls_dont_block_a_bystanders() {
    let calls = ["one", "two", "three"].map(|it| format!("zed: !referee question {it}\nwait 2h\n"));
    let script = calls.concat() + "zed> forget me\nyan: !referee is that a ko";
    crate::script::game("round=10d", &script).await;
}

#[tokio::test]
async fn a_moderator_cant_add_someone_with_fifty_games_to_a_tournament() {
    let games = (1..=50).map(|n| format!("mod@c{n}: !new 5x5 black @ann white @p{n}\n"));
    let added = "
        mod: !tournament new swiss
        mod: !tournament add 1 @ann
        < #table refused: ann already has 50 games";
    play(&(String::from_iter(games) + added)).await;
}

#[tokio::test]
async fn room_is_kept_for_the_games_that_a_tournament_will_open() {
    let games = (1..=44).map(|n| format!("mod@c{n}: !new 5x5 black @ann white @p{n}\n"));
    let script = "
        mod: !tournament new match games=7
        ann: !tournament join 1
        < #table refused: 44 games | 7 more
        mod: !tournament new match games=6
        ann: !tournament join 2
        mod@more: !new 5x5 black @ann white @cy
        < #more refused: ann already has 50 games | tournaments
        cy: !tournament join 2
        ann@c1: !resign
        mod@more: !new 5x5 black @ann white @cy
        < #more started: Game 51
        < ...";
    play(&(String::from_iter(games) + script)).await;
}
