//! `arbiter import` of an address, against a server on loopback that answers as govariants does.

use std::collections::HashMap;

use axum::extract::Query;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::program::{Folder, Run};

/// `states` are those after round 1, round 2 and so on.
async fn import(mut overview: Value, states: Vec<Value>, arguments: &'static str) -> Run {
    overview["round"] = json!(states.len());
    let state = move |Query(query): Query<HashMap<String, String>>| async move {
        assert_eq!(query["seat"], "");
        Json(json!({"state": states[query["round"].parse::<usize>().unwrap() - 1]}))
    };
    let site = Router::new()
        .route("/api/games/6a/state/initial", get(move || async move { Json(overview) }))
        .route("/api/games/6a/state", get(state))
        .fallback(|| async { (StatusCode::INTERNAL_SERVER_ERROR, Json("Game not found")) });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let command = format!("import http://{}/game/{arguments}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, site).into_future());
    tokio::task::spawn_blocking(move || Folder::new().run(&command, "")).await.unwrap()
}

fn fractional(seats: &[[&str; 2]]) -> Value {
    let players = Vec::from_iter(
        seats.iter().map(|it| json!({"primaryColor": it[0], "secondaryColor": it[1]})),
    );
    let config = json!({"players": players, "board": {"type": "grid", "width": 3, "height": 2}});
    json!({"variant": "fractional", "config": config, "players": [{"id": "1", "username": "ann"}, null], "result": ""})
}

const TWO: [[&str; 2]; 2] = [["black", "red"], ["white", "red"]];

/// `cells` go along each row from the top left.
fn state(cells: &str, moves: [u8; 2]) -> Value {
    let stone = |cell| match cell {
        'X' => json!(["black", "red"]),
        'O' => json!(["white", "red"]),
        '#' => json!(["black", "red", "white"]),
        _ => Value::Null,
    };
    json!({"boardState": Vec::from_iter(cells.chars().map(stone)), "lastMoves": moves})
}

#[tokio::test]
async fn a_game_becomes_its_record() {
    let run = import(
        fractional(&TWO),
        vec![state("X....O", [0, 5]), state("X#...O", [1, 1])],
        "6a/?round=1#top",
    )
    .await;
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        record["rounds"],
        json!([{"black-red": "A2", "white-red": "C1"}, {"black-red": "B2", "white-red": "B2"}])
    );
    assert_eq!(
        (&record["version"], &record["players"]),
        (&json!(1), &json!({"black-red": {"name": "ann"}}))
    );
    assert!(run.err.contains("Read round 2 of 2"), "{run:?}");
}

#[tokio::test]
async fn seats_with_one_colour_are_community_go() {
    let mut overview = fractional(&[]);
    overview["config"]["players"] =
        json!(["black", "white", "black"].map(|it| json!({"primaryColor": it})));
    let board = json!([["black", "white"], null, null, null, null, ["black"]]);
    let run =
        import(overview, vec![json!({"boardState": board, "lastMoves": [0, 0, 5]})], "6a").await;
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(record["rounds"], json!([{"black": "A2", "white": "A2", "black-2": "C1"}]));
    assert_eq!(
        (&record["version"], &record["settings"]["rules"]),
        (&json!(3), &json!("community"))
    );
}

#[tokio::test]
async fn a_missed_capture_is_named_and_the_sites_position_is_offered() {
    // A2 has no liberty after round 2, and the site leaves it there.
    let states = vec![state("XO....", [0, 1]), state("XO.O.X", [5, 3]), state(".O#O.X", [2, 2])];
    let run = import(fractional(&TWO), states.clone(), "6a").await;
    assert!(!run.ok && run.out.is_empty(), "{run:?}");
    for words in
        ["After round 2", "A2 is black-red there and empty by the rules", "--from-position"]
    {
        assert!(run.err.contains(words), "{run:?}");
    }
    let run = import(fractional(&TWO), states, "6a --from-position").await;
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (&record["first_round"], &record["setup"]["A2"]),
        (&json!(3), &json!(["black", "red"]))
    );
    assert_eq!((&record["version"], record["rounds"].as_array().unwrap().len()), (&json!(2), 1));
}

#[tokio::test]
async fn turn_based_games_come_with_their_komi_and_colours() {
    let config = json!({"komi": 6, "secondary_colors": ["#0000FF", "#1020e0"], "board": {"type": "grid", "width": 2, "height": 2}});
    let board = json!([[[], ["black", "#0000FF"]], [[], []]]);
    let states = vec![
        json!({"board": board, "lastMove": "ba"}),
        json!({"board": board, "lastMove": "pass"}),
    ];
    let run = import(json!({"variant": "sfractional", "config": config}), states, "6a").await;
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(record["rounds"], json!([{"black-blue": "B2"}, {"white-blue": "pass"}]));
    assert_eq!(
        (&record["settings"], &record["seats"][1]),
        (&json!({"rules": "turns", "komi": "6"}), &json!("black-purple"))
    );

    let overview = json!({"variant": "baduk", "config": {"komi": 0.5, "width": 2, "height": 2}, "result": "B+R"});
    let run =
        import(overview, vec![json!({"board": [[0, 0], [1, 0]], "last_move": "ab"})], "6a").await;
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        (&record["rounds"], &record["result"]["winner"]),
        (&json!([{"black": "A1"}]), &json!("black"))
    );
}

#[tokio::test]
async fn what_cannot_be_played_here_is_refused_by_name() {
    let with = |pointer: &str, value: Value| {
        let mut overview = fractional(&TWO);
        *overview.pointer_mut(pointer).unwrap() = value;
        overview
    };
    for (overview, states, arguments, words) in [
        (with("/variant", json!("phantom")), vec![], "6a", "variant is phantom"),
        (
            with("/config/board", json!({"type": "polygonal", "size": 4})),
            vec![],
            "6a",
            "board is polygonal",
        ),
        (with("/config/board/width", json!(51)), vec![], "6a", "51x2"),
        (fractional(&[["black", "red"], ["cyan", "red"]]), vec![], "6a", "seat cyan-red"),
        (fractional(&[["black", "red"], ["white", "blue"]]), vec![], "6a", "two equal teams"),
        (fractional(&TWO), vec![state("X.", [0, 5])], "6a", "round 1: the site's answer"),
        (fractional(&TWO), vec![state("X....O", [0, 99])], "6a", "round 1: the site's answer"),
        (json!({}), vec![], "6a", "didn't answer as govariants does"),
        (fractional(&TWO), vec![], "77", "Game not found"),
        (fractional(&TWO), vec![], "", "no game's address"),
    ] {
        let run = import(overview, states, arguments).await;
        assert!(!run.ok && run.out.is_empty() && run.err.contains(words), "{words}: {run:?}");
    }
}
