//! A diagram laid out on the board.

use std::collections::BTreeMap;

use super::board::Board;
use super::figure::{Backing, Figure};
use crate::diagram::{Diagram, Focus, Spot};
use crate::paint::palette::{BLACK, WHITE};
use crate::paint::{Canvas, Style, Weight};
use rules::{Colour, Colours, Point};

pub fn draw(canvas: &mut Canvas, board: Board, diagram: &Diagram) {
    let pending = diagram.points(|spot| matches!(spot, Spot::Pending(_) | Spot::Pointed));
    pending.iter().for_each(|&point| board.draw_guides(canvas, point));
    draw_links(canvas, board, &diagram.focus);

    let spots = diagram.spots.iter().map(|(&point, &spot)| (board.centre(point), spot));
    let halo = if board.is_large() { Backing::SlimHalo } else { Backing::Halo };
    draw_spots(canvas, board.pitch, halo, spots.collect());
    pending.iter().for_each(|&point| board.highlight_coordinates(canvas, point));
}

/// Shadows fall down and to the right, under the stones drawn later. Marks lie over both.
pub fn draw_spots(
    canvas: &mut Canvas,
    pitch: i32,
    halo: Backing,
    mut spots: Vec<((i32, i32), Spot)>,
) {
    let layer = |spot: Spot| (matches!(spot, Spot::Pending(_) | Spot::Pointed), Backing::of(spot));
    spots.sort_by_key(|&((_, y), spot)| (layer(spot), y));
    for alike in spots.chunk_by(|one, other| layer(one.1) == layer(other.1)) {
        let backing = Backing::of(alike[0].1).map(|it| if it == Backing::Halo { halo } else { it });
        for figure in backing.into_iter().flat_map(|it| [Figure::Outline(it), Figure::Face(it)]) {
            for &(centre, _) in alike {
                figure.stamp(canvas, pitch, centre);
            }
        }
        for &(centre, spot) in alike {
            Figure::Spot(spot).stamp(canvas, pitch, centre);
        }
    }
}

fn draw_links(canvas: &mut Canvas, board: Board, focus: &[Focus]) {
    let mut links: BTreeMap<(Point, Point), Colours> = BTreeMap::new();
    for Focus { chain, .. } in focus {
        for &from in &chain.stones {
            let (column, row) = (from.column(), from.row());
            let onward = [Point::new(column + 1, row), Point::new(column, row + 1)];
            for to in
                onward.into_iter().flatten().filter(|to| chain.stones.binary_search(to).is_ok())
            {
                *links.entry((from, to)).or_default() |= chain.colour.into();
            }
        }
    }
    links.retain(|&(from, to), _| board.shown.contains(from) && board.shown.contains(to));
    for ((from, to), chains) in links {
        let ((x, y), (to_x, to_y)) = (board.centre(from), board.centre(to));
        let midway = (x.midpoint(to_x), y.midpoint(to_y));
        Figure::Link { chains, upright: x == to_x }.stamp(canvas, board.pitch, midway);
    }
}

/// Writes each chain's liberty count on its most central stone.
pub fn draw_liberty_counts(canvas: &mut Canvas, board: Board, focus: &[Focus]) {
    for Focus { chain, liberties } in focus {
        if let Some(stone) = most_central(&chain.stones) {
            draw_badge(canvas, board.pitch, board.centre(stone), chain.colour, liberties.len());
        }
    }
}

pub fn draw_badge(canvas: &mut Canvas, pitch: i32, centre: (i32, i32), on: Colour, count: usize) {
    use Colour::{Black, Blue, Brown, Magenta, Purple, Red};

    Figure::Badge(on).stamp(canvas, pitch, centre);
    let percent = match count {
        ..10 => 50,
        10..100 => 41,
        100.. => 30,
    };
    let colour =
        if matches!(on, Black | Red | Blue | Purple | Brown | Magenta) { WHITE } else { BLACK };
    let style = Style { size: pitch * percent / 100, weight: Weight::Bold, colour };
    style.write_centred(canvas, &count.to_string(), centre);
}

fn most_central(stones: &[Point]) -> Option<Point> {
    let total = |axis: fn(Point) -> u8| stones.iter().map(|&at| i64::from(axis(at))).sum::<i64>();
    let (count, columns, rows) = (stones.len() as i64, total(Point::column), total(Point::row));
    stones.iter().copied().min_by_key(|stone| {
        (i64::from(stone.column()) * count - columns).pow(2)
            + (i64::from(stone.row()) * count - rows).pow(2)
    })
}
