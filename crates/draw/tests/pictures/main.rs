//! Pictures and text boards, checked by decoding them as a reader's software would.

mod animation;
mod games;
mod reading;
mod stills;
mod text;

use fractional_go_draw::{Overlay, Scene};
use games::seats;
use rules::{Colour, Point, Position, Seat};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn seat(name: &str) -> Seat {
    name.parse().unwrap()
}

/// Stones are written as `D4=black-red`.
fn scene(size: &str, stones: &str) -> Scene {
    let stones = stones.split_whitespace().map(|stone| {
        let (at, colours) = stone.split_once('=').unwrap();
        (point(at), colours.split('-').map(|name| name.parse::<Colour>().unwrap()).collect())
    });
    let position = Position::with_stones(size.parse().unwrap(), stones).unwrap();
    Scene::new("Game 1".to_owned(), position, seats(6))
}

/// A round with a capture at A1, a suicide at E5, a collision at C3, a pass and a miss.
fn eventful_round() -> Scene {
    let mut scene = scene("5x5", "A1=white-red A2=black-green D5=black-red E4=black-red");
    let moves = [
        ("black-red", "B1"),
        ("black-green", "C3"),
        ("white-red", "pass"),
        ("white-green", "E5"),
        ("white-blue", "C3"),
    ]
    .map(|(by, play)| (seat(by), play.parse().unwrap()));
    scene.removed = scene.position.resolve(&moves).unwrap().removed;
    Scene { moves: Some(moves.into()), ..scene }
}

fn with(overlay: Overlay, scene: &Scene) -> Scene {
    Scene { overlay, ..scene.clone() }
}
