use crate::script::{FOUR, Session, game, play};

async fn ko(script: &str) -> Session {
    play(&format!("mod: !new {FOUR} attach:tests/data/ko.json\nann> C2\nwait 48h\n{script}")).await
}

#[tokio::test]
async fn the_board_can_be_seen_by_colour_by_stone_and_by_round() {
    ko("
        zed: !board red
        < #table info: 4 chains of red | The red chain at C2 has 1 liberty: B2
        zed: !board c2
        < #table info: C2 is black-red | The black chain at C2 has 1 liberty | The red chain at C2
        zed: !board 0 B2
        < #table info: starting position | B2 is white-green
        zed: !board teams
        < #table info: after round 1 | -Xr
        zed: !board text
        < #table info: black-red | A2 | -A  B  C
        zed: !board B2
        < #table info: B2 is empty | ? this point
        zed: !board Z9
        < #table refused: off the board
        zed: !board 2
        < #table refused: from 0, the start, to 1
        zed: !board blue
        < #table refused: Nobody plays blue
        zed: !board sideways
        < #table refused: “sideways”
    ")
    .await;
}

#[tokio::test]
async fn try_explains_like_a_real_round_and_sets_nothing() {
    ko("
        dee> try white-green B2 then black-red E5 white-red E5
        < @dee info: In round 2 | the black and red chains at C2 | starting position again | In round 3 | Collision at E5
        zed: !try black-red C2
        < #table refused: black-red | occupied
        zed: !try black-blue E5
        < #table refused: no seat black-blue
        zed: !try black-red E5 black-red E4
        < #table refused: twice
        zed: !try E5
        < #table refused: You have no seat in game 1
        zed: !status
        < #table info: -moved ·
    ").await;
}

#[tokio::test]
async fn help_covers_every_command() {
    let mut session = game("", "zed> help new\n< @zed info: `grace` | `komi`").await;
    for entry in talk::command::COMMANDS {
        let listed = if ["yes", "no"].contains(&entry.name) { "Moves" } else { entry.name };
        let script = format!(
            "zed: !help all\n< #table info: {listed}\nzed: !help {0}\n< #table info: {0}",
            entry.name
        );
        session = session.and(&script).await;
    }
}

#[tokio::test]
async fn forgetting_someone_frees_their_seat_and_keeps_the_game() {
    game(
        "",
        "
        ann> A1
        wait 48h
        ann> B2
        mod: !extend 1h because @ann asked
        ann> forget
        < @ann refused: `help forget` | -`forget me`
        ann> forget me
        < #table seat: a former player left black-red
        < @ann info: erased
        zed: !log
        < #table info: a former player as black-red | “… asked” | -ann
        zed: !export
        < #table record: \"black-red\":\"A1\" | -ann | -B2
        ann> games
        < @ann info: no game
    ",
    )
    .await;
}
