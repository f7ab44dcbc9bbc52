//! A diagram laid out on the board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::Board;
use super::figure::Figure;
use crate::render::diagram::{Diagram, Focus, Spot};
use crate::render::paint::palette::{BLACK, WHITE};
use crate::render::paint::{Canvas, Style, Weight};
use crate::rules::{Colour, Colours, Point};

pub fn draw(canvas: &mut Canvas, board: Board, diagram: &Diagram) {
    let pending = diagram.points(|spot| matches!(spot, Spot::Pending(_)));
    pending.iter().for_each(|&point| board.draw_guides(canvas, point));
    draw_links(canvas, board, &diagram.focus);

    // Shadows fall down and to the right, under the stones drawn later. Marks lie over both.
    let mut spots: Vec<(Point, Spot)> =
        diagram.spots.iter().map(|(&at, &spot)| (at, spot)).collect();
    spots.sort_by_key(|&(point, spot)| (overhangs(spot), Reverse(point.row())));
    for (point, spot) in spots {
        Figure::Spot(spot).stamp(canvas, board.pitch, board.centre(point));
    }
    pending.iter().for_each(|&point| board.highlight_coordinates(canvas, point));
}

fn overhangs(spot: Spot) -> bool {
    matches!(
        spot,
        Spot::Played(_) | Spot::PlayedAndCaptured(_) | Spot::Pending(_) | Spot::Chosen(_)
    )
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
