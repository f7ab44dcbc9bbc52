//! Everything that can stand on a point. The unit is the pitch, the distance between two lines.

use super::emblem::{self, Ground};
use super::stone::{ghost, stone, struck_out, territory};
use crate::render::diagram::Spot;
use crate::render::paint::palette::{self, ACCENT, INK, WHITE};
use crate::render::paint::{Canvas, Pen, SpriteCache, polygon};
use crate::rules::{Colour, Colours};

const ORIGIN: (f32, f32) = (0.0, 0.0);
const STONE_RADIUS: f32 = 0.48;
/// Smaller, so that the links between a chain's stones show.
const CHAINED_RADIUS: f32 = 0.42;
const MOUNTED_RADIUS: f32 = 0.425;
/// Small enough that the point still reads as empty.
const CAPTURED_RADIUS: f32 = 0.35;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Spot(Spot),
    Star,
    /// The bar between two stones, with a lane for each chain that joins them.
    Link {
        chains: Colours,
        upright: bool,
    },
    /// The disc on a chained stone that its chain's liberty count is written on.
    Badge(Colour),
}

impl Figure {
    pub fn stamp(self, canvas: &mut Canvas, pitch: i32, centre: (i32, i32)) {
        static SPRITES: SpriteCache<(Figure, i32)> = SpriteCache::new(2 << 20);

        let reach = if matches!(self, Figure::Spot(Spot::Pending(_))) { 1.1 } else { 0.68 };
        let draw = || Pen::sprite(pitch, reach, |pen| self.draw(pen, pitch));
        SPRITES.get((self, pitch), draw).stamp(canvas, centre);
    }

    fn draw(self, pen: &mut Pen, pitch: i32) {
        match self {
            Figure::Spot(what) => spot(pen, what, pitch),
            Figure::Star => pen.disc(ORIGIN, 0.11, palette::LINE),
            Figure::Link { chains, upright } => {
                pen.turned(if upright { 90.0 } else { 0.0 }, |pen| link(pen, chains));
            }
            Figure::Badge(colour) => {
                if colour.team().is_none() {
                    pen.disc(ORIGIN, 0.295, palette::shade(colour));
                }
                pen.disc(ORIGIN, 0.275, palette::hue(colour));
            }
        }
    }
}

fn spot(pen: &mut Pen, spot: Spot, pitch: i32) {
    let sized = |pen: &mut Pen, radius| pen.at(ORIGIN, radius, |pen| stone(pen, spot.stone()));
    let struck =
        |pen: &mut Pen, radius| pen.at(ORIGIN, radius, |pen| struck_out(pen, spot.stone()));
    match spot {
        Spot::Stone(_) => sized(pen, STONE_RADIUS),
        Spot::Chained(_) => sized(pen, CHAINED_RADIUS),
        Spot::Played(_) | Spot::Chosen(_) => {
            mount(pen, spot.stone(), pitch);
            sized(pen, MOUNTED_RADIUS);
        }
        Spot::Captured(_) => struck(pen, CAPTURED_RADIUS),
        Spot::PlayedAndCaptured(_) => {
            mount(pen, spot.stone(), pitch);
            struck(pen, CAPTURED_RADIUS);
        }
        Spot::Pending(_) => {
            sights(pen, pitch);
            sized(pen, STONE_RADIUS);
        }
        Spot::Dimmed(teams) => pen.at(ORIGIN, CHAINED_RADIUS, |pen| ghost(pen, teams)),
        Spot::Liberty(chains) => {
            let chains: Vec<Colour> = chains.iter().collect();
            let size = if chains.len() == 1 { 0.44 } else { 0.54 };
            pen.at(ORIGIN, size, |pen| emblem::cluster(pen, &chains, Ground::Light));
        }
        Spot::Territory(owners) => pen.at(ORIGIN, 0.18, |pen| territory(pen, owners)),
        Spot::Dead { owners, .. } => {
            struck(pen, CHAINED_RADIUS);
            // In the corner, where it leaves the cross whole.
            pen.at((0.3, 0.3), 0.14, |pen| territory(pen, owners));
        }
    }
}

/// A square among round stones. It opposes its stone's shade, since friends tend to be neighbours.
fn mount(pen: &mut Pen, stone: Colours, pitch: i32) {
    let (edge, face) =
        if stone.contains(Colour::White) { (WHITE, ACCENT) } else { (ACCENT, WHITE) };
    let square = polygon([(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)]);
    // It overhangs its point by a few pixels at any pitch, which on large stones is plenty.
    let pixel = 1.0 / pitch as f32;
    pen.stroke(&square, 0.2 + 6.0 * pixel, edge);
    pen.stroke(&square, 0.2 + 2.0 * pixel, face);
    pen.fill(&square, face);
}

/// A ring with four arrowheads, which come in on the diagonals so as to hide no neighbour.
fn sights(pen: &mut Pen, pitch: i32) {
    // Measured out from the stone's edge, and no larger in pixels on large stones than on small.
    let unit = (44.0 / pitch as f32).min(1.0);
    let out = |by: f32| STONE_RADIUS + by * unit;
    let arrow = polygon([(0.0, -out(0.14)), (0.24 * unit, -out(0.6)), (-0.24 * unit, -out(0.6))]);
    let diagonals = [45.0, 135.0, 225.0, 315.0];
    pen.disc(ORIGIN, out(0.25), WHITE);
    for degrees in diagonals {
        pen.turned(degrees, |pen| pen.stroke(&arrow, 0.12 * unit, WHITE));
    }
    pen.ring(out(0.13), 0.13 * unit, ACCENT);
    for degrees in diagonals {
        pen.turned(degrees, |pen| pen.fill(&arrow, ACCENT));
    }
}

fn link(pen: &mut Pen, chains: Colours) {
    let band =
        |top: f32, bottom: f32| polygon([(-0.4, top), (0.4, top), (0.4, bottom), (-0.4, bottom)]);
    let lanes = chains.iter().count() as f32;
    let half = if lanes > 1.0 { 0.25 } else { 0.18 };
    pen.fill(&band(-half - 0.035, half + 0.035), INK);
    for (lane, colour) in (0u8..).zip(chains.iter()) {
        let top = -half + 2.0 * half * f32::from(lane) / lanes;
        pen.fill(&band(top, half), palette::hue(colour));
    }
}
