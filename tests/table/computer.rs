//! The computer in real games.

use game::computer_view::level_within;
use game::time::Period;
use game::{Game, GameId, Level, Task};

use crate::practice::pass_to_the_end;
use crate::script::{Session, game, play};

const ANN_ALONE: &str = "ann: !new 5x5 players=4 level=1\nann: !join\nann: !fill\n";

async fn stored(session: &Session) -> Game {
    session.store.begin("local").await.unwrap().game(GameId(1)).await.unwrap().game
}

async fn pending(session: &Session) -> serde_json::Value {
    serde_json::to_value(stored(session).await).unwrap()["pending"].take()
}

/// As a crash leaves a game in which the computer had yet to move.
async fn lose_its_moves(session: &Session) {
    let sql = "UPDATE games SET thinking = 1; UPDATE secrets SET sealed = (SELECT * FROM no_moves)";
    session.store.execute(sql).await.unwrap();
    assert!(matches!(stored(session).await.task_for_computer(), Some(Task::Move(_))));
}

#[tokio::test]
async fn the_opener_fills_a_lobby_and_the_game_is_unrated() {
    play("
        ann: !new 9x9 players=4 level=1
        ann: !fill
        < #table refused: computer in every seat
        bob: !join
        bob: !fill
        < #table refused: Only ann
        ann: !fill
        < #table started: ann gave black-green, white-red and white-green to the computer | level 1 | unrated
        < @bob started
        ann: !fill
        < #table refused: has begun
        bob: !status
        < #table info: waiting · bob | moved · the computer | -On offer | -substitute
        bob> E5
        wait 48h
        < #table round: round 1 | -missed | -On offer
        bob: !export
        < #table record: \"computer\":true | \"rated\":\"no\" | \"level\":\"1\"
        bob: !resign
        < ...
        < #table game_over: White wins
        bob: !ratings
        < #table info: -bob
    ").await;
}

#[tokio::test]
async fn a_moderator_seats_it_and_a_newcomer_takes_over() {
    let session = game(
        "size=9x9 level=1",
        "
        cy> C3
        ann: !tie
        ann: !seat white-red computer
        < #table refused: moderator
        mod: !seat white-red computer because cy is away
        < ...
        < #table moderator: gave white-red to the computer | unrated | votes are cleared
        mod: !seat white-red the computer
        < #table refused: already plays
        dee: !join white-red
        < #table refused: already
        dee: !sub white-red D4
        < #table refused: The computer plays white-red
        cy: !join black
        < #table refused
    ",
    )
    .await;
    assert!(pending(&session).await["white-red"]["play"].is_string());
    session
        .and(
            "
        eve: !join
        < #table seat: eve takes white-red
        < @eve started
        eve> status
        < @eve info: no move yet
        mod: !seat white-red computer
        mod: !vacate white-red
        < ...
        < #table moderator: white-red is empty
        ann> E5
        wait 48h
        < ...
        < #table round: white-red    missed
        ann: !rules
        < #table info: Unrated
    ",
        )
        .await;
}

#[tokio::test]
async fn a_seat_that_it_gave_up_before_the_start_leaves_the_game_rated() {
    play(
        "
        ann: !new 9x9 players=2
        mod: !seat white-red computer
        < #table moderator: 1 seat left
        bob: !join white-red
        ann: !join
        < ...
        < #table started: -rated | -computer plays
    ",
    )
    .await;
}

#[tokio::test]
async fn its_moves_are_secret_and_fresh_when_a_round_is_reopened() {
    let mut session = play(&ANN_ALONE.replace("5x5", "13x13")).await;
    let first = pending(&session).await;
    session = session
        .and("ann: !status\nann: !board\nann: !log\nann: !export\nann> status\nann: !page")
        .await;
    let words: Vec<&str> =
        session.heard.iter().flat_map(|it| it.text.split(|c: char| !c.is_alphanumeric())).collect();
    let moves: Vec<&str> =
        first.as_object().unwrap().values().map(|it| it["play"].as_str().unwrap()).collect();
    assert_eq!(moves.len(), 3);
    // The welcome gives D4 as an example.
    assert!(moves.iter().all(|&play| play == "D4" || !words.contains(&play)), "{moves:?}");

    let mut sets = std::collections::BTreeSet::from([moves.join(" ")]);
    for _ in 0..2 {
        session = session.and("wait 48h\nmod: !undo").await;
        let again = pending(&session).await;
        sets.insert(
            Vec::from_iter(
                again.as_object().unwrap().values().map(|it| it["play"].as_str().unwrap()),
            )
            .join(" "),
        );
    }
    assert!(sets.len() > 1, "{sets:?}");
}

#[tokio::test]
async fn the_peoples_votes_decide_even_against_a_whole_team_of_computers() {
    let mut session = play(&format!("{ANN_ALONE}bob: !join black")).await;
    session = session
        .and(
            "
        ann: !propose extend 1h
        < #table vote: 1 of 2 | -on each team
        bob: !agree
        < #table vote: The players agreed
        ann: !dead suggest
        < #table refused: for counting
        wait 1h
    ",
        )
        .await;
    pass_to_the_end(&mut session, &["ann> pass", "bob> pass", "wait 48h"]).await;
    session
        .and(
            "
        ann> dead suggest
        < @ann refused: no private hints
        zed: !dead suggest
        < #table refused: don't have a seat
        ann: !accept
        ann: !dead suggest
        < #table counting: no dead stones | -clears
        bob: !accept
        < ...
        < #table game_over: White wins by 25 points
    ",
        )
        .await;
}

#[tokio::test]
async fn it_suggests_dead_stones_in_a_game_between_people() {
    let mut script = String::from("mod: !new 7x7 classic black @ann white @bob\n");
    for row in 1..=7 {
        script += &format!("ann> D{row}\nbob> E{row}\n");
    }
    script += "ann> B2\nbob> F4\nann> B6\nbob> G4\nann> B4\nbob> A1\nann> pass\nbob> pass\n";
    play(&script)
        .await
        .and(
            "
        bob: !dead D1
        bob: !accept
        ann: !dead suggest
        < #table counting: marks A1 dead | can be wrong | clears the acceptances | -D1
        bob: !accept
        ann: !accept
        < ...
        < #table game_over: with A1 dead
    ",
        )
        .await;
}

#[tokio::test]
async fn it_takes_its_turns_in_ordinary_go_but_never_both_sides() {
    let mut session = play(
        "
        mod: !new 5x5 classic level=1
        mod: !fill
        < #table refused: computer in every seat
        mod: !seat black computer
        mod: !seat white computer
        < #table refused: computer in every seat
        ann: !join
        < #table started: weak at ordinary Go | Black to play (the computer)
        < @ann started
        < #table round: Black (the computer) plays | White to play (@ann)
    ",
    )
    .await;
    pass_to_the_end(&mut session, &["ann: !pass"]).await;
    session.and("ann: !accept\n< ...\n< #table game_over: Black wins").await;
}

#[tokio::test]
async fn it_thinks_again_after_a_crash_and_a_deadline_waits_for_it() {
    let session = play("mod: !new 5x5 level=1 black @ann @bob white @cy @dee").await;
    session.store.execute("CREATE TABLE no_moves AS SELECT sealed FROM secrets").await.unwrap();
    let seats = ["black-green", "white-red", "white-green"];
    let session =
        session.and(&seats.map(|it| format!("mod: !seat {it} computer\n")).concat()).await;
    lose_its_moves(&session).await;
    assert_eq!(stored(&session).await.closes_at(), None);
    let mut session = session.and("down 1s\nann: !status\n< #table info: white-green  moved").await;
    let said = session.enter("wait 48h").await.pop().unwrap();
    assert_eq!((said.kind.as_str(), said.text.matches("missed").count()), ("round", 1), "{said:?}");
}

#[tokio::test]
async fn it_drops_a_level_when_time_is_short_or_many_games_wait() {
    let session = play("ann: !new level=3").await;
    let game = stored(&session).await;
    let level =
        |moves, time: &str| level_within(game.table(), moves, time.parse::<Period>().unwrap());
    assert_eq!(level(5 * 100, "48h"), Level::Three);
    assert_eq!(level(5 * 100, "1h"), Level::Two);
    assert_eq!(level(5 * 100, "10m"), Level::One);
    assert_eq!(level(1, "0s"), Level::One);
    let modest = stored(&play("ann: !new level=1").await).await;
    assert_eq!(level_within(modest.table(), 1, Period::days(2)), Level::One);
}

#[test]
fn it_leaves_a_seki_alone_and_wins() {
    let file = "(;GM[1]FF[4]SZ[9]KM[7.5]PL[B]\
        AB[ba][da][ea][ab][bb][cb][db][eb][bc][dc][ec][ad][bd][cd][dd][ed][ae][be][ce][de][ee][af]\
        [bf][cf][df][ef][ag][bg][cg][fg][ah][bh][ch][fh][ai][bi][ci][fi]\
        AW[fa][ha][fb][gb][hb][ib][fc][hc][fd][gd][hd][id][fe][ge][he][ie][ff][gf][hf][if][dg][eg]\
        [gg][hg][ig][dh][gh][hh][ih][di][gi][hi][ii])";
    let script = "mod: !new rules=classic black @ann white @cy attach:game
        mod: !seat white computer\nann> pass\nann: !accept";
    let (said, _) = crate::sgf::thread(file, script);
    assert!(said.contains("White wins by 2.5"), "{said}");
}
