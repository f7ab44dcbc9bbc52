//! A stone of radius 1: slate or shell for its team, inlaid with its second colours' emblems.

use std::f32::consts::{PI, TAU};

use tiny_skia::{Path, PathBuilder};

use super::emblem::{self, Ground};
use crate::paint::palette::{self, BLACK, INK, WHITE, WOOD, rgb};
use crate::paint::{Pen, clockwise, polygon};
use rules::{Colour, Colours, Team};

/// Where the light strikes.
const HIGHLIGHT: (f32, f32) = (-0.38, -0.46);

pub fn stone(pen: &mut Pen, colours: Colours) {
    let (x, y) = (0.06, 0.11);
    let shadow = [(0.76, INK, 0.55), (1.0, INK, 0.0)];
    pen.glow(&PathBuilder::from_circle(x, y, 1.1), (x, y), 1.1, &shadow);
    body(pen, colours);
}

/// A stone for use in text. A rim replaces the shadow, so that it shows on dark and light pages.
pub fn icon(pen: &mut Pen, colours: Colours) {
    pen.disc((0.0, 0.0), 1.0, rgb(0x909090));
    pen.at((0.0, 0.0), 0.93, |pen| body(pen, colours));
}

fn body(pen: &mut Pen, colours: Colours) {
    pen.disc((0.0, 0.0), 1.0, rgb(0x787878));
    for (team, part) in parts(colours, 0.97) {
        let stops = match team {
            Team::Black => {
                [(0.0, rgb(0x5c5c5c), 1.0), (0.42, rgb(0x262626), 1.0), (1.0, rgb(0x0c0c0c), 1.0)]
            }
            Team::White => {
                [(0.0, WHITE, 1.0), (0.6, rgb(0xf4f4f4), 1.0), (1.0, rgb(0xcecece), 1.0)]
            }
        };
        pen.glow(&part, HIGHLIGHT, 1.6, &stops);
    }

    let ground = match (colours.contains(Colour::Black), colours.contains(Colour::White)) {
        (true, true) => Ground::Split,
        (false, true) => Ground::Light,
        (_, false) => Ground::Dark,
    };
    emblem::cluster(pen, &colours.seconds().collect::<Vec<_>>(), ground);
}

/// A flat, faded trace of a stone's teams. It is opaque, so as not to be taken for a liberty.
pub fn ghost(pen: &mut Pen, colours: Colours) {
    for (team, part) in parts(colours, 1.0) {
        match team {
            Team::Black => pen.fill(&part, palette::mix(WOOD, INK, 0.4)),
            Team::White => pen.fill(&part, palette::mix(WOOD, WHITE, 0.5)),
        }
    }
}

/// A stone that is gone: flat black or white, rimmed in its second colours and crossed out.
pub fn struck_out(pen: &mut Pen, colours: Colours) {
    pen.disc((0.0, 0.0), 1.06, INK);
    for (team, part) in parts(colours, 1.0) {
        pen.fill(&part, palette::hue(team.colour()));
    }
    let share = TAU / colours.seconds().count().max(1) as f32;
    for (place, colour) in (0u8..).zip(colours.seconds()) {
        let angles = (0..=48u8).map(|step| share * (f32::from(place) + f32::from(step) / 48.0));
        let outer = angles.clone().map(|angle| clockwise(angle, 1.0));
        let inner = angles.rev().map(|angle| clockwise(angle, 0.8));
        pen.fill(&polygon(outer.chain(inner)), palette::hue(colour));
    }
    // The cross is thin, so that the stone's own shade is what shows from afar.
    let ink = match (colours.contains(Colour::Black), colours.contains(Colour::White)) {
        (true, true) => rgb(0x808080),
        (true, false) => WHITE,
        (false, _) => INK,
    };
    for side in [-0.42, 0.42] {
        pen.line((side, -0.42), (-side, 0.42), 0.2, ink);
    }
}

/// The square of a point that scores, split if it scores for both teams.
pub fn territory(pen: &mut Pen, owners: Colours) {
    let square = polygon([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    let left = polygon([(-1.0, -1.0), (0.0, -1.0), (0.0, 1.0), (-1.0, 1.0)]);
    let mut teams = owners.teams().collect::<Vec<_>>().into_iter().rev();
    if let Some(team) = teams.next() {
        pen.stroke(&square, 0.24, palette::mix(BLACK, WHITE, 0.15));
        pen.fill(&square, palette::hue(team.colour()));
    }
    if let Some(team) = teams.next() {
        pen.fill(&left, palette::hue(team.colour()));
    }
}

/// Each team's share of a stone: all of it, or black the left half and white the right.
///
/// White's is a little smaller, which leaves a rim to set it off against pale ground.
fn parts(colours: Colours, white_radius: f32) -> impl Iterator<Item = (Team, Option<Path>)> {
    let shared = colours.teams().count() > 1;
    colours.teams().map(move |team| {
        let (radius, side) = if team == Team::Black { (1.0, -1.0) } else { (white_radius, 1.0) };
        let half = (0..=32u8).map(|step| PI * f32::from(step) / 32.0);
        let half = half.map(|angle| clockwise(side * angle, radius));
        (team, if shared { polygon(half) } else { PathBuilder::from_circle(0.0, 0.0, radius) })
    })
}
