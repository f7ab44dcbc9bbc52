//! Everything that can stand on a point. The unit is the pitch, the distance between two lines.

use super::emblem::{self, Ground};
use super::stone::{ghost, stone, territory};
use crate::render::diagram::Spot;
use crate::render::paint::palette::{self, ACCENT, INK, WHITE};
use crate::render::paint::{Canvas, Pen, SpriteCache, polygon};
use crate::rules::{Colour, Colours};

const ORIGIN: (f32, f32) = (0.0, 0.0);
const STONE_RADIUS: f32 = 0.48;
/// Smaller, so that the links between a chain's stones show.
const CHAINED_RADIUS: f32 = 0.41;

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
        let draw = || Pen::sprite(pitch, reach, |pen| self.draw(pen));
        SPRITES.get((self, pitch), draw).stamp(canvas, centre);
    }

    fn draw(self, pen: &mut Pen) {
        match self {
            Figure::Spot(what) => spot(pen, what),
            Figure::Star => pen.disc(ORIGIN, 0.11, super::board::LINE),
            Figure::Link { chains, upright } => {
                pen.turned(if upright { 90.0 } else { 0.0 }, |pen| link(pen, chains));
            }
            Figure::Badge(colour) => {
                if colour.team().is_none() {
                    pen.disc(ORIGIN, 0.325, palette::shade(colour));
                }
                pen.disc(ORIGIN, 0.3, palette::hue(colour));
            }
        }
    }
}

fn spot(pen: &mut Pen, spot: Spot) {
    let sized = |pen: &mut Pen, radius| pen.at(ORIGIN, radius, |pen| stone(pen, spot.stone()));
    match spot {
        Spot::Stone(_) => sized(pen, STONE_RADIUS),
        Spot::Chained(_) => sized(pen, CHAINED_RADIUS),
        Spot::Played(_) | Spot::Chosen(_) => {
            halo(pen);
            sized(pen, 0.44);
        }
        Spot::Captured(_) => {
            cross(pen, 0.33);
            sized(pen, 0.27);
        }
        Spot::PlayedAndCaptured(_) => {
            halo(pen);
            cross(pen, 0.3);
            sized(pen, 0.25);
        }
        Spot::Pending(_) => {
            sights(pen);
            sized(pen, STONE_RADIUS);
        }
        Spot::Dimmed(teams) => pen.at(ORIGIN, CHAINED_RADIUS, |pen| ghost(pen, teams)),
        Spot::Liberty(chains) => {
            let chains: Vec<Colour> = chains.iter().collect();
            let size = if chains.len() == 1 { 0.36 } else { 0.44 };
            pen.at(ORIGIN, size, |pen| emblem::cluster(pen, &chains, Ground::Light));
        }
        Spot::Territory(owners) => pen.at(ORIGIN, 0.18, |pen| territory(pen, owners)),
        Spot::Dead { stone, owners } => {
            pen.at(ORIGIN, STONE_RADIUS, |pen| ghost(pen, stone));
            cross(pen, 0.33);
            pen.at(ORIGIN, 0.18, |pen| territory(pen, owners));
        }
    }
}

/// Light between two darks, so that it shows on any neighbour and without colour vision.
fn halo(pen: &mut Pen) {
    pen.ring(0.535, 0.2, ACCENT);
    pen.ring(0.535, 0.09, WHITE);
}

fn cross(pen: &mut Pen, reach: f32) {
    for (width, colour) in [(0.17, WHITE), (0.1, INK)] {
        pen.line((-reach, -reach), (reach, reach), width, colour);
        pen.line((-reach, reach), (reach, -reach), width, colour);
    }
}

/// A ring with four arrowheads that point at its middle.
fn sights(pen: &mut Pen) {
    let arrow = polygon([(0.0, -0.6), (0.22, -1.0), (-0.22, -1.0)]);
    let quarters = [0.0, 90.0, 180.0, 270.0];
    pen.disc(ORIGIN, 0.76, WHITE);
    for degrees in quarters {
        pen.turned(degrees, |pen| pen.stroke(&arrow, 0.11, WHITE));
    }
    pen.ring(0.635, 0.14, ACCENT);
    for degrees in quarters {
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
