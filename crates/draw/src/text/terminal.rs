//! The monospace board, painted for a terminal. It says nothing by colour alone.

use anstyle::{Ansi256Color, Style};

use super::grid::{cell, grid_with};
use super::joined;
use crate::diagram::{Diagram, Spot};
use crate::paint::palette::{INK, Rgb, WOOD, hue, mix, rgb};
use crate::{Scene, Window};
use rules::{Colour, Point};

/// For a stone of both teams.
const GREY: Rgb = rgb(0x8a8a8a);

pub fn coloured_grid(scene: &Scene) -> String {
    grid_with(scene, rows)
}

fn rows(shown: Window, diagram: &Diagram) -> Vec<String> {
    let points = |row: u8| shown.columns().filter_map(move |column| Point::new(column, row));
    let letters = joined(points(0).map(|point| format!(" {:2}", point.column_name())), "");
    let row = |row: u8| {
        let cells = points(row).map(|point| painted(diagram.spots.get(&point).copied()));
        format!("{:>2} {}{}", row + 1, joined(cells, ""), paint(" ", INK, WOOD))
    };
    std::iter::once(format!("   {}", letters.trim_end()))
        .chain(shown.rows().rev().map(row))
        .collect()
}

/// Three characters. A stone is two of them: its team, and its second colour.
fn painted(spot: Option<Spot>) -> String {
    let text = format!("{:3}", spot.map_or(" .".to_owned(), cell));
    let stone = match spot {
        Some(spot) if text[1..].starts_with(['X', 'O', '#']) => spot.stone(),
        _ => return paint(&text, INK, WOOD),
    };
    let (black, white) = (hue(Colour::Black), hue(Colour::White));
    let (body, ink) = match (stone.contains(Colour::Black), stone.contains(Colour::White)) {
        (true, false) => (black, white),
        (false, true) => (white, black),
        _ => (GREY, black),
    };
    let second = match Vec::from_iter(stone.seconds())[..] {
        [colour] => paint(&text[2..], black, mix(hue(colour), white, 0.15)),
        _ => paint(&text[2..], ink, body),
    };
    [paint(&text[..1], INK, WOOD), paint(&text[1..2], ink, body), second].concat()
}

fn paint(text: &str, ink: Rgb, ground: Rgb) -> String {
    let style =
        Style::new().fg_color(Some(nearest(ink).into())).bg_color(Some(nearest(ground).into()));
    format!("{style}{text}{style:#}")
}

/// A colour's place in the terminal's cube of 216, whose steps are 0, 95, 135, 175, 215 and 255.
fn nearest(colour: Rgb) -> Ansi256Color {
    let step = |level: u8| if level < 48 { 0 } else { (level.max(75) - 35) / 40 };
    let [red, green, blue] = colour.0.map(step);
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}
