//! Games from start to finish, and at their largest.

use game::time::Period;
use serde_json::json;

use super::DiscordStage;
use super::stage::Posts;
use crate::stage::Stage;

async fn play_round(stage: &mut DiscordStage, moves: &[(&str, &str)]) -> Posts {
    for (player, point) in moves {
        stage.tell(player, point).await;
    }
    stage.posts();
    stage.wait(Period::hours(48)).await;
    stage.posts()
}

#[tokio::test]
async fn a_game_goes_from_lobby_to_count_with_a_substitute_and_a_ko() {
    let mut stage = DiscordStage::open().await;
    stage.slash("ann", "new", &[("settings", "5x5 players=4")]).await;
    let lobby = stage.posts().one("has opened a lobby");
    for (player, team) in [("ann", "black"), ("bob", "black"), ("cy", "white"), ("dee", "white")] {
        stage.press(player, &lobby, team).await;
    }
    stage.posts().one("has begun");

    // 4 . X O . .
    // 3 X O . O .
    // 2 . X O . .
    //   A B C D E
    play_round(&mut stage, &[("ann", "B4"), ("bob", "B2"), ("cy", "C2"), ("dee", "C4")]).await;
    stage.slash("bob", "leave", &[]).await;
    stage.posts().one("**black-green is empty.**");
    stage.say("ann", "!join black-green").await;
    stage.slash("ann", "sub", &[("move", "A3")]).await;
    let locked = stage.posts().one("locked **A3**");
    assert_eq!((locked.channel, locked.only_for), (stage.thread(), None));
    play_round(&mut stage, &[("ann", "pass"), ("cy", "D3"), ("dee", "pass")]).await;
    play_round(&mut stage, &[("cy", "B3")]).await;

    let taken = play_round(&mut stage, &[("ann", "C3")]).await;
    taken.one("**Captured**");
    taken.one("Repetition warning");
    let stopped = play_round(&mut stage, &[("cy", "B3")]).await.one("Play has stopped");

    for player in ["ann", "cy", "dee"] {
        stage.press(player, &stopped, "accept").await;
    }
    let end = stage.posts().one("Game 1 is over");
    assert!(end.text().contains("**White wins**") && end.pictures() > 0, "{end:?}");
}

#[tokio::test]
async fn twenty_long_names_and_a_capture_of_two_hundred_stones_make_one_post() {
    let colours = "red green blue yellow purple orange cyan pink brown magenta".split(' ');
    let seats = |team| colours.clone().map(move |colour| format!("{team}-{colour}"));
    // A 20x10 block of Black's, below a wall of White's that has one gap.
    let mut setup = serde_json::Map::new();
    for (column, colour) in "ABCDEFGHJKLMNOPQRSTU".chars().zip(colours.clone().cycle()) {
        setup.extend((1..=10).map(|row| (format!("{column}{row}"), json!(["black", "red"]))));
        setup.insert(
            format!("{column}11"),
            json!(["white", if colour == "red" { "blue" } else { colour }]),
        );
    }
    setup.remove("A11");
    let record = json!({
        "version": 1, "board": { "width": 20, "height": 20 }, "setup": setup, "rounds": [],
        "seats": seats("black").chain(seats("white")).collect::<Vec<_>>(),
    });
    let name = |number: usize| format!("{number:02}{}", "*_W".repeat(10));
    let team = |from| (from..from + 10).map(|n| format!("@{} ", name(n))).collect::<String>();

    let mut stage = DiscordStage::open().await;
    let (black, white, record) = (team(0), team(10), record.to_string());
    stage.slash("mod", "new", &[("black", &black), ("white", &white), ("record", &record)]).await;
    let round = play_round(&mut stage, &[(&name(11), "A11")]).await.one("**Captured**");
    assert!(round.text().contains("200 stones"), "{}", round.text());
    assert_eq!((round.pinged.len(), round.pictures()), (20, 1));
}
