//! `arbiter suggest`, and through it how the computer plays. A seed gives the same move anywhere.

use serde_json::{Value, json};

use crate::program::Folder;

const FOUR: [&str; 4] = ["black-red", "black-green", "white-red", "white-green"];

/// Rows from the top. `X` and `O` are plain, `r` and `g` are Black's, and `R` and `G` are White's.
fn record(seats: &[&str], rows: &str) -> Value {
    let (rows, mut setup): (Vec<&str>, _) = (rows.split_whitespace().rev().collect(), json!({}));
    for (row, line) in (1..).zip(&rows) {
        for (letter, stone) in "ABCDEFGHJ".chars().zip(line.chars()).filter(|it| it.1 != '.') {
            setup[format!("{letter}{row}")] = match stone {
                'X' => json!(["black"]),
                'O' => json!(["white"]),
                'r' => json!(["black", "red"]),
                'g' => json!(["black", "green"]),
                'R' => json!(["white", "red"]),
                _ => json!(["white", "green"]),
            };
        }
    }
    let board = json!({"width": rows[0].len(), "height": rows.len()});
    json!({"version": 1, "board": board, "seats": seats, "setup": setup, "rounds": []})
}

fn suggest(record: &Value, options: &str) -> Value {
    let folder = Folder::new();
    folder.write("game.json", record.to_string());
    let run = folder.run(&format!("suggest game.json --json {options}"), "");
    assert!(run.ok, "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

fn empty(side: usize) -> String {
    vec![".".repeat(side); side].join(" ")
}

#[test]
fn a_seed_gives_the_same_moves_whichever_seats_are_asked_for() {
    let game = record(&FOUR, &empty(9));
    let all = suggest(&game, "--seed 7");
    insta::assert_snapshot!("suggestion", all.to_string());
    let alone = suggest(&game, "--seed 7 --seat white-green");
    assert_eq!(alone["moves"], json!({"white-green": all["moves"]["white-green"]}));
    assert_ne!(suggest(&game, "--seed 8"), all);
}

#[test]
fn teammates_seldom_collide_even_on_an_urgent_point() {
    let game = record(&FOUR, "....... ..rrr.. .rGGGr. .rGGGr. ..r.r.. ....... .......");
    let (mut collisions, mut captures) = (0, 0);
    for seed in 0..20 {
        let moves = &suggest(&game, &format!("--seed {seed} --level 1"))["moves"];
        collisions += usize::from(moves["black-red"] == moves["black-green"]);
        captures += usize::from(moves["black-red"] == "D3" || moves["black-green"] == "D3");
    }
    assert!(collisions <= 1 && captures >= 15, "{collisions} collisions, {captures} captures");
}

#[test]
fn it_captures_through_the_second_colour() {
    // White's chain has two eyes, but the green stone in it has only C3.
    let game = record(&["black-red", "white-red"], ".r.rR.R rrrrRRR rr.GRR. rrrrRRR .r.rR.R");
    assert_eq!(suggest(&game, "--seat black-red")["moves"]["black-red"], "C3");
}

#[test]
fn it_takes_dead_stones_off_and_then_passes_with_its_eyes_open() {
    let dead = record(&["black-red", "white-green"], ".r.rG.G rrrrGG. ...rG.G .G.rGGG rrrrG.G");
    let found = suggest(&dead, "");
    assert_eq!(found["dead"], json!(["B2"]));
    assert!(["A2", "B3", "C2"].map(Value::from).contains(&found["moves"]["black-red"]), "{found}");
    for level in 1..=3 {
        let done = record(&["black-red", "white-green"], ".r.rG.G rrrrGG. ...rG.G ...rGGG rrrrG.G");
        let found = suggest(&done, &format!("--level {level}"));
        assert_eq!(
            found,
            json!({"moves": {"black-red": "pass", "white-green": "pass"}, "dead": []})
        );
    }
}

#[test]
fn in_ordinary_go_it_moves_for_the_side_to_move_and_keeps_the_ko_ban() {
    let mut game = record(&["black", "white"], ".XO.. X.XO. .XO.. ..... .....");
    game["rounds"] = json!([{"white": "B4"}]);
    for seed in 0..10 {
        let moves = suggest(&game, &format!("--seed {seed} --level 1"))["moves"].clone();
        assert!(moves.as_object().unwrap().len() == 1 && moves["black"].is_string(), "{moves}");
        assert_ne!(moves["black"], "C4");
    }
}

#[test]
fn a_seki_is_not_dead_and_a_group_with_one_eye_is() {
    let seki = record(&["black", "white"], "X.X.X.X XXXXXXX OOOOOOX OXXXXOX O.XX.OX");
    let nakade = record(&["black", "white"], "X.X.X.X XXXXXXX XXXXXXX OOOOOXX O.X.OXX");
    assert_eq!(suggest(&seki, "")["dead"], json!([]));
    assert_eq!(suggest(&nakade, "")["dead"].as_array().unwrap().len(), 7);
}

#[test]
fn odd_boards_and_seats_are_played_and_mistakes_are_named() {
    for (seats, rows) in [(&["black-red"][..], ".. .."), (&FOUR, "rG Gr"), (&["white"], "X. ..")] {
        assert!(
            suggest(&record(seats, rows), "--level 1")["moves"]
                .as_object()
                .is_some_and(|it| it.len() == seats.len())
        );
    }
    let folder = Folder::new();
    folder.write("game.json", record(&FOUR, &empty(5)).to_string());
    assert!(
        folder.error("suggest game.json --seat black-blue").contains("Its seats are black-red, ")
    );
    assert!(folder.error("suggest game.json --level 4").contains("1, 2 and 3"));
    assert!(folder.error("suggest none.json").contains("Check the path"));
    assert!(folder.run("suggest game.json --level 1", "").out.ends_with("dead stones: none\n"));
}

#[test]
fn it_captures_a_chain_whose_last_liberty_touches_only_shared_stones() {
    let mut game = record(&FOUR, ".G.gg RGgGG R..GG R..G. .RR..");
    for point in ["C5", "B3", "C3", "C2"] {
        game["setup"][point] = json!(["black", "white", "green"]);
    }
    for seed in 0..4 {
        let moves = suggest(&game, &format!("--level 1 --seed {seed}"))["moves"].clone();
        assert!(moves["white-red"] == "B2" || moves["white-green"] == "B2", "{moves}");
    }
}
