//! Each second colour's shape, by which it can be told without colour vision.

use std::f32::consts::TAU;

use tiny_skia::{Path, PathBuilder};

use crate::paint::{Pen, clockwise, palette, polygon};
use rules::Colour;

/// What an emblem lies on, which decides its outline.
#[derive(Clone, Copy)]
pub enum Ground {
    Dark,
    Light,
    /// A stone of both teams.
    Split,
}

/// Draws the emblems of some colours, arranged to fit in a stone of radius 1.
pub fn cluster(pen: &mut Pen, colours: &[Colour], ground: Ground) {
    // The emblems' distance from the middle, their size, and how many stand inside the ring.
    let (orbit, size, inner) = match colours.len() {
        0 | 1 => (0.0, 0.51, 0),
        2 => (0.45, 0.37, 0),
        3 => (0.5, 0.33, 0),
        4 => (0.55, 0.3, 0),
        5 => (0.6, 0.27, 0),
        6 => (0.63, 0.25, 0),
        7 => (0.65, 0.24, 1),
        8 => (0.68, 0.225, 1),
        _ => (0.71, 0.195, 1),
    };
    let around = colours.len() - inner;
    let start = if around == 4 { -TAU / 8.0 } else { 0.0 };
    for (place, &colour) in colours.iter().enumerate() {
        let orbit = if place < around { orbit } else { 0.0 };
        let centre = clockwise(start + TAU * place as f32 / around as f32, orbit);
        pen.at(centre, size, |pen| emblem(pen, colour, ground, 0.11 / size.sqrt()));
    }
}

fn emblem(pen: &mut Pen, colour: Colour, ground: Ground, outline: f32) {
    let (shape, hue) = (shape(colour), palette::hue(colour));
    // Without colour vision, a dark emblem on black or a pale one on white is only its outline.
    match ground {
        Ground::Dark => pen.stroke(&shape, 1.5 * outline, palette::WHITE),
        Ground::Light => pen.stroke(&shape, 1.7 * outline, palette::shade(colour)),
        Ground::Split => {
            pen.stroke(&shape, 2.4 * outline, palette::WHITE);
            pen.stroke(&shape, 0.9 * outline, palette::shade(colour));
        }
    }
    pen.fill(&shape, hue);
}

/// Each shape looks about as large as the circle of radius 1.
fn shape(colour: Colour) -> Option<Path> {
    match colour {
        Colour::Black | Colour::White => PathBuilder::from_circle(0.0, 0.0, 0.8),
        Colour::Red => PathBuilder::from_circle(0.0, 0.0, 0.88),
        Colour::Green => polygon([(0.0, -1.16), (1.08, 0.72), (-1.08, 0.72)]),
        Colour::Blue => polygon([(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
        Colour::Yellow => polygon((0..10u8).map(|corner| {
            clockwise(TAU * f32::from(corner) / 10.0, if corner % 2 == 0 { 1.24 } else { 0.58 })
        })),
        Colour::Purple => polygon([(0.0, -1.26), (0.92, 0.0), (0.0, 1.26), (-0.92, 0.0)]),
        Colour::Orange => plus(),
        Colour::Cyan => crescent(),
        Colour::Pink => heart(),
        Colour::Brown => polygon([
            (-0.88, -0.9),
            (0.88, -0.9),
            (0.22, 0.0),
            (0.88, 0.9),
            (-0.88, 0.9),
            (-0.22, 0.0),
        ]),
        Colour::Magenta => {
            let mut ring = PathBuilder::new();
            ring.push_circle(0.0, 0.0, 1.04);
            ring.push_circle(0.0, 0.0, 0.56);
            ring.finish()
        }
    }
}

fn plus() -> Option<Path> {
    let arm = [(-0.34, -1.06), (0.34, -1.06), (0.34, -0.34)];
    let arms = std::iter::successors(Some(arm), |arm| Some(arm.map(|(x, y): (f32, f32)| (-y, x))));
    polygon(arms.take(4).flatten())
}

fn crescent() -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.16, -1.04);
    path.cubic_to(-0.56, -1.1, -1.04, -0.56, -1.04, 0.0);
    path.cubic_to(-1.04, 0.58, -0.58, 1.04, 0.0, 1.04);
    path.cubic_to(0.48, 1.04, 0.88, 0.74, 1.0, 0.3);
    path.cubic_to(0.1, 0.72, -0.6, -0.32, 0.16, -1.04);
    path.close();
    path.finish()
}

fn heart() -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.0, 1.08);
    path.cubic_to(-0.5, 0.62, -1.06, 0.24, -1.06, -0.3);
    path.cubic_to(-1.06, -0.98, -0.22, -1.1, 0.0, -0.42);
    path.cubic_to(0.22, -1.1, 1.06, -0.98, 1.06, -0.3);
    path.cubic_to(1.06, 0.24, 0.5, 0.62, 0.0, 1.08);
    path.close();
    path.finish()
}
