use std::collections::HashMap;

use fractional_go_draw::{Overlay, Scene};
use image::Rgb;
use rules::{Colour, Colours, Move};

use super::reading::{CORNER, Look, MIDDLE, Picture, decoded, look};
use crate::games::{crowded, game, seats};
use crate::{eventful_round, point, scene, seat, with};

#[test]
fn stones_show_their_team_around_their_second_colour() {
    use Look::*;
    let stones = "A1=black-red T19=white-blue D16=black-white-green K10=black Q4=white";
    let picture = Picture::of(&scene("19x19", stones));
    assert_eq!(picture.across("A1"), [Black, Red, Black]);
    assert_eq!(picture.across("T19"), [White, Blue, White]);
    assert_eq!(picture.across("D16"), [Black, Green, White]);
    assert_eq!(picture.across("K10"), [Black; 3]);
    assert_eq!(picture.across("Q4"), [White; 3]);
    assert_eq!(picture.near("C3", CORNER), Wood);
}

#[test]
fn every_second_colour_has_its_own_shape() {
    let silhouette = |colour: Colour| -> Vec<bool> {
        let picture = Picture::of(&scene("2x2", &format!("A1=black-{colour}")));
        let steps = || (-15..=15).map(|step| step as f32 / 50.0);
        let offsets = steps().flat_map(|right| steps().map(move |down| (right, down)));
        offsets.map(|offset| picture.pixel("A1", offset).0.iter().any(|&c| c > 120)).collect()
    };
    let shapes: Vec<_> = Colour::seconds().map(|colour| (colour, silhouette(colour))).collect();
    for (place, (colour, shape)) in shapes.iter().enumerate() {
        for (other, other_shape) in &shapes[..place] {
            let differing = shape.iter().zip(other_shape).filter(|(a, b)| a != b).count();
            assert!(differing > 60, "{colour} and {other} differ in only {differing} samples");
        }
    }
}

#[test]
fn a_collision_shows_every_one_of_its_colours() {
    let pixels_of = |colours: &str| -> HashMap<Rgb<u8>, usize> {
        let picture = Picture::of(&scene("2x2", &format!("A1={colours}")));
        let steps = || (-44..=44).map(|step| step as f32 / 100.0);
        let offsets = steps().flat_map(|right| steps().map(move |down| (right, down)));
        let mut counts = HashMap::new();
        for offset in offsets.filter(|(right, down)| right.hypot(*down) < 0.45) {
            *counts.entry(*picture.pixel("A1", offset)).or_default() += 1;
        }
        counts
    };
    let all: Colours = seats(20).iter().flat_map(|seat| seat.colours().iter()).collect();
    let collided = pixels_of(&all.to_string());
    for colour in Colour::seconds() {
        // The commonest colourful pixel of a lone emblem is its hue.
        let mut alone = pixels_of(&format!("black-{colour}"));
        alone.retain(|Rgb([r, g, b]), _| r.abs_diff(*g).max(g.abs_diff(*b)) > 30);
        let (hue, _) = alone.into_iter().max_by_key(|&(_, count)| count).unwrap();
        assert!(collided.get(&hue).is_some_and(|&count| count > 20), "{colour} is missing");
    }
}

#[test]
fn a_round_marks_its_stones_and_its_captures() {
    let picture = Picture::of(&eventful_round());
    let corners = ["B1", "C3", "E5", "D5", "A1"].map(|at| picture.near(at, CORNER));
    assert_eq!(corners, [Look::Magenta, Look::Magenta, Look::Magenta, Look::Wood, Look::Yellow]);
    for (at, rim) in [("A1", Look::Red), ("E5", Look::Green)] {
        assert_eq!(picture.near(at, (0.12, 0.12)), Look::Black, "the cross at {at}");
        assert_eq!(picture.near(at, (0.31, 0.04)), rim);
        assert_eq!(picture.near(at, (0.0, 0.2)), Look::White, "the stone's own shade");
    }
}

#[test]
fn a_pending_move_is_traced_to_its_coordinates() {
    let pending =
        |play| with(Overlay::Pending { seat: seat("white-red"), play }, &scene("19x19", ""));
    let picture = Picture::of(&pending(Move::Play(point("D4"))));
    assert_eq!(picture.across("D4"), [Look::White, Look::Red, Look::White]);
    for (at, offset) in
        [("D19", (0.35, -1.0)), ("D1", (0.35, 1.0)), ("A4", (-1.0, 0.35)), ("T4", (1.0, 0.35))]
    {
        assert_eq!([picture.near(at, MIDDLE), picture.near(at, offset)], [Look::Navy; 2], "{at}");
    }

    let navy = |scene| decoded(&scene).pixels().filter(|pixel| look(pixel) == Look::Navy).count();
    assert_eq!(navy(scene("19x19", "")), 0);
    assert!(navy(pending(Move::Pass)) > 30_000, "a pass has its banner");
}

#[test]
fn overlays_keep_what_they_are_about_and_dim_the_rest() {
    let board = scene("5x5", "B2=black-red C2=white-red B3=black-blue E5=black-green");

    let teams = Picture::of(&with(Overlay::Teams, &board));
    assert_eq!([teams.across("B2"), teams.across("C2")], [[Look::Black; 3], [Look::White; 3]]);

    let red = Picture::of(&with(Overlay::Colour(Colour::Red), &board));
    assert_eq!(red.near("B2", (0.5, 0.0)), Look::Red, "the link");
    assert_eq!(red.across("B3"), [Look::Other; 3]);

    let stone = Picture::of(&with(Overlay::Stone(point("B2")), &board));
    assert_eq!(stone.across("B3"), [Look::Black, Look::Blue, Look::Black]);
    assert_eq!(stone.across("E5"), [Look::Other; 3]);
    assert_eq!(["D2", "B4"].map(|at| stone.near(at, (0.08, 0.08))), [Look::Red, Look::Black]);
}

#[test]
fn a_count_shows_territory_without_the_dead() {
    let stones = "A2=black B1=black B2=black D5=white D4=white E3=white D3=white E5=black";
    let count = |dead| Picture::of(&with(Overlay::Count { dead }, &scene("5x5", stones)));
    let (alive, dead) = (count(vec![]), count(vec![point("E5")]));
    let square = |picture: &Picture, at| picture.near(at, (0.1, 0.1));
    assert_eq!(
        ["A1", "E4", "E5"].map(|at| square(&alive, at)),
        [Look::Black, Look::Wood, Look::Black]
    );
    assert_eq!(
        ["A1", "E4", "E5"].map(|at| square(&dead, at)),
        [Look::Black, Look::White, Look::White]
    );
    assert_eq!(dead.near("E5", (0.0, 0.24)), Look::Black, "a black stone under a white cross");
    assert_eq!(dead.near("E5", (0.3, 0.3)), Look::White, "the point under the dead stone");

    let shared =
        Picture::of(&with(Overlay::Count { dead: vec![] }, &scene("5x5", "C3=black-white")));
    assert_eq!(
        [-0.1, 0.1].map(|right| shared.near("A1", (right, 0.1))),
        [Look::Black, Look::White]
    );
}

#[test]
fn boards_of_every_shape_keep_their_words_inside_the_margins() {
    let sides = (2..=25).map(|side| (side, 27 - side)).chain([(2, 2), (19, 19), (25, 25)]);
    for (width, height) in sides {
        let size = format!("{width}x{height}");
        let scene = game(&size, seats(2 + 2 * (width % 10)), 1).last().unwrap();
        let image = decoded(&Scene { title: "Wide words ".repeat(500), ..scene });
        let (paper, right, bottom) = (image.get_pixel(0, 0), image.width() - 8, image.height() - 4);
        assert!((0..image.height()).all(|y| image.get_pixel(right, y) == paper), "{size}");
        assert!((0..image.width()).all(|x| image.get_pixel(x, bottom) == paper), "{size}");
    }
}

#[test]
fn nonsense_scenes_are_drawn_as_far_as_they_make_sense() {
    let nonsense = Scene {
        title: "囲碁 ```\n\u{0}🙂 ".repeat(2000),
        position: scene("2x2", "A1=black").position,
        ..eventful_round()
    };
    let overlays = ["Z25", "A1", "B2"].map(point).into_iter().flat_map(|at| {
        let pending = Overlay::Pending { seat: seat("white-10"), play: Move::Play(at) };
        [pending, Overlay::Stone(at), Overlay::Count { dead: vec![at, at] }]
    });
    let overlays = overlays.chain([Overlay::None, Overlay::Teams, Overlay::Colour(Colour::Pink)]);
    for (overlay, seats) in
        overlays.zip([vec![], seats(20).repeat(50), vec![seat("black")]].iter().cycle())
    {
        let scene = Scene { overlay, seats: seats.clone(), ..nonsense.clone() };
        assert!(decoded(&scene).height() < 1200);
        assert!(fractional_go_draw::alt_text(&scene).chars().count() <= 1000);
        assert!(fractional_go_draw::text_list(&scene).contains("Black: A1."));
        assert!(!fractional_go_draw::text_grid(&scene).contains(['`', '\0']));
    }
}

#[test]
fn a_crowded_board_is_a_small_file_and_a_short_text() {
    for (players, most_bytes) in [(6, 100_000), (8, 100_000), (20, 125_000)] {
        let scene = crowded("19x19", players);
        assert!(scene.position.stones().count() > 250);
        assert!(fractional_go_draw::png(&scene).unwrap().len() <= most_bytes);
        assert!(fractional_go_draw::text_grid(&scene).chars().count() <= 1500);
    }
}
