//! Everything that can stand on a point. The unit is the pitch, the distance between two lines.

use super::emblem::{self, Ground};
use super::stone::{ghost, stone, struck_out, territory};
use crate::diagram::Spot;
use crate::paint::palette::{self, ACCENT, CAPTURE, HALO, INK, Rgb, WHITE};
use crate::paint::{Canvas, Pen, SpriteCache, polygon};
use rules::{Colour, Colours};

const ORIGIN: (f32, f32) = (0.0, 0.0);
const STONE_RADIUS: f32 = 0.48;
/// Smaller than a usual stone, so that the links between a chain's stones show.
const CHAINED_RADIUS: f32 = 0.42;
/// Small enough that the point still reads as empty.
const CAPTURED_RADIUS: f32 = 0.35;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Spot(Spot),
    /// The backing of a marked spot. All outlines go under all faces, so adjacent backings merge.
    Outline(Backing),
    Face(Backing),
    Star,
    /// The bar between two stones, with a lane for each chain that joins them.
    Link {
        chains: Colours,
        upright: bool,
    },
    /// The disc on a chained stone that its chain's liberty count is written on.
    Badge(Colour),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Backing {
    /// A square among round stones, for a capture.
    Tile,
    /// Wider than any stone, and with a dark edge, so that it shows without colour vision.
    Halo,
    /// For a large board, whose many new stones would hide their neighbours.
    SlimHalo,
}

impl Backing {
    pub fn of(spot: Spot) -> Option<Backing> {
        match spot {
            Spot::Captured(_) => Some(Backing::Tile),
            Spot::Played(_) | Spot::PlayedAndCaptured(_) | Spot::Chosen(_) => Some(Backing::Halo),
            _ => None,
        }
    }

    /// `inset` is how far within its outline this is.
    fn fill(self, pen: &mut Pen, pitch: i32, inset: f32, colour: Rgb) {
        match self {
            Backing::Halo => {
                pen.disc(ORIGIN, STONE_RADIUS + (0.32 - inset) * overhang(pitch), colour)
            }
            Backing::SlimHalo => pen.disc(ORIGIN, STONE_RADIUS + 0.17 - inset, colour),
            Backing::Tile => {
                let half = 0.5 + (0.14 - inset) * overhang(pitch);
                pen.fill(
                    &polygon([(-half, -half), (half, -half), (half, half), (-half, half)]),
                    colour,
                );
            }
        }
    }
}

impl Figure {
    pub fn stamp(self, canvas: &mut Canvas, pitch: i32, centre: (i32, i32)) {
        static SPRITES: SpriteCache<(Figure, i32)> = SpriteCache::new(2 << 20);

        let reach = match self {
            Figure::Spot(Spot::Pending(_) | Spot::Pointed) => 1.1,
            Figure::Outline(_) | Figure::Face(_) => 0.82,
            _ => 0.68,
        };
        let draw = || Pen::sprite(pitch, reach, |pen| self.draw(pen, pitch));
        SPRITES.get((self, pitch), draw).stamp(canvas, centre);
    }

    fn draw(self, pen: &mut Pen, pitch: i32) {
        match self {
            Figure::Spot(what) => spot(pen, what, pitch),
            Figure::Outline(backing) => backing.fill(pen, pitch, 0.0, INK),
            Figure::Face(Backing::Halo) => Backing::Halo.fill(pen, pitch, 0.05, HALO),
            Figure::Face(Backing::SlimHalo) => Backing::SlimHalo.fill(pen, pitch, 0.03, HALO),
            Figure::Face(Backing::Tile) => Backing::Tile.fill(pen, pitch, 0.06, CAPTURE),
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
        Spot::Stone(_) | Spot::Played(_) | Spot::Chosen(_) => sized(pen, STONE_RADIUS),
        Spot::Chained(_) => sized(pen, CHAINED_RADIUS),

        Spot::Captured(_) => struck(pen, CAPTURED_RADIUS),
        Spot::PlayedAndCaptured(_) => {
            pen.disc(ORIGIN, 0.52, CAPTURE);
            struck(pen, CAPTURED_RADIUS);
        }
        Spot::Pending(_) => {
            sights(pen, pitch);
            sized(pen, STONE_RADIUS);
        }
        Spot::Pointed => {
            sights(pen, pitch);
            pen.disc(ORIGIN, STONE_RADIUS, palette::WOOD);
            pen.disc(ORIGIN, 0.14, ACCENT);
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

/// Marks reach over their neighbours' rims by as many pixels on large stones as on small.
fn overhang(pitch: i32) -> f32 {
    (44.0 / pitch as f32).min(1.0)
}

/// A ring with four arrowheads, which come in on the diagonals so as to hide no neighbour.
fn sights(pen: &mut Pen, pitch: i32) {
    let unit = overhang(pitch);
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
