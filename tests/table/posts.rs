//! Posts stay short in the largest games, and leave out nothing that a player would be caught by.

use serde_json::{Map, json};

use crate::classic::classic;
use crate::script::play;

const COLOURS: [&str; 10] =
    ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink", "brown", "magenta"];

/// Seats b0 to b9 and w0 to w9, in the order of [`COLOURS`].
fn twenty_players() -> String {
    let team = |side: char| (0..10).map(|n| format!("@{side}{n} ")).collect::<String>();
    format!("black {} white {}", team('b'), team('w'))
}

/// A record with one ko for each colour. Each round takes one, until all 1,024 positions have stood.
fn ten_kos() -> String {
    let point = |ko: usize, (x, y): (usize, usize)| {
        format!("{}{}", char::from(b"ABCDEFGHJKLMNOPQRST"[ko % 3 * 6 + x]), ko / 3 * 4 + y + 1)
    };
    let mut setup = Map::new();
    for (ko, colour) in COLOURS.iter().enumerate() {
        for at in [(0, 1), (1, 0), (1, 2)] {
            setup.insert(point(ko, at), json!(["black", colour]));
        }
        for at in [(1, 1), (2, 0), (2, 2), (3, 1)] {
            setup.insert(point(ko, at), json!(["white", colour]));
        }
    }
    let mut black_holds = [false; 10];
    let rounds = (1..1024_u32).map(|round| {
        let ko = round.trailing_zeros() as usize;
        black_holds[ko] ^= true;
        let (team, at) = if black_holds[ko] { ("black", (2, 1)) } else { ("white", (1, 1)) };
        json!({ format!("{team}-{}", COLOURS[ko]): point(ko, at) })
    });
    let rounds: Vec<_> = rounds.collect();
    let seats = ["black", "white"].map(|team| COLOURS.map(|colour| format!("{team}-{colour}")));
    let board = json!({"width": 19, "height": 19});
    json!({"version": 1, "board": board, "seats": seats.concat(), "setup": setup, "rounds": rounds})
        .to_string()
}

#[tokio::test]
async fn a_warning_of_many_repeats_names_those_that_take_fewest_moves_and_counts_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("kos.json");
    std::fs::write(&record, ten_kos()).unwrap();
    let session =
        play(&format!("mod: !new {} attach:{}", twenty_players(), record.display())).await;
    let warning = session.heard.iter().find(|it| it.kind == "repetition_warning").unwrap();
    let lines: Vec<&str> = warning.text.lines().collect();
    assert_eq!(lines.len(), 7);
    for line in &lines[1..6] {
        assert_eq!(line.matches(" plays ").count(), 1, "{line}");
    }
    assert!(lines[6].starts_with("- 1018 more positions could come back."), "{}", lines[6]);
    // The first ko isn't among the five, but whoever takes it is still told.
    session.and("b0> C2\n< @b0 accepted: C2 is part of a repeat").await;
}

#[tokio::test]
async fn long_lists_of_seats_are_cut_short() {
    play(
        "
        ann: !new players=20
        ann: !join black-red
        < #table lobby: 19 seats left | and 9 more. | -white-magenta
        < ...
        bob: !join black-red
        < #table refused: On offer | and 9 more.
    ",
    )
    .await;
}

#[tokio::test]
async fn a_round_of_twenty_counts_the_collisions_and_players_that_it_does_not_name() {
    let moves: String = (0..10).map(|n| format!("b{n}> C{0}\nw{n}> C{0}\n", n + 1)).collect();
    play(&format!(
        "
        mod: !new repeats=9 {}
        {moves}
        wait 48h
        < #table round: Collision at C6 | -Collision at C7 | The moves above make 4 more collisions.
        b9> A1
        wait 48h
        b9> A2
        wait 48h
        < #table round: The same goes for black-cyan | and 3 more.
        < ...
        b0: !tie
        < #table vote: 1 of 20 | and 9 more.
    ",
        twenty_players()
    ))
    .await;
}

#[tokio::test]
async fn status_says_when_the_limit_on_one_move_comes_before_the_clock_runs_out() {
    let script = "
        wait 1h
        ann: !status
        < #table info: Black has 2 days 23 hours | A move may take at most 48 hours, so the deadline comes before Black's time runs out.
        wait 46h
        ann: !move C3
        bob: !move D4
        ann: !status
        < #table info: Black has 25 hours | -at most
    ";
    classic("clock=3d increment=0s maxmove=2d", script).await;
}

#[tokio::test]
async fn unusual_settings_are_shown_to_those_who_join_and_when_play_begins() {
    play(
        "
        ann: !new rules=classic maxmove=1m komi=625
        < #table lobby: Other settings: `maxmove=1m komi=625`
        bob: !status
        < #table info: Other settings: `maxmove=1m komi=625`
        ann: !join
        bob: !join
        < #table started: Other settings: `maxmove=1m komi=625`
        < ...
    ",
    )
    .await;
    play("ann: !new 9x9 players=4 round=1d\n< #table lobby: -settings").await;
}

#[tokio::test]
async fn the_rules_say_when_a_game_is_unrated_and_why() {
    for (settings, words) in [
        ("9x9", "-Unrated"),
        ("9x9 rated=no", "Unrated. It has `rated=no`"),
        ("19x8", "Unrated. Boards under 9x9 don't count."),
    ] {
        play(&format!("ann: !new {settings}\nann: !rules\n< #table info: {words}")).await;
    }
}
