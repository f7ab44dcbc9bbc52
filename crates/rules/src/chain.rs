//! Chains of stones, and their liberties.

use serde::{Deserialize, Serialize};

use crate::{Colour, Point, Position, Size};

/// A maximal connected set of stones that share one colour. A stone is in one chain per colour.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chain {
    pub colour: Colour,
    /// Sorted by column, then row.
    pub stones: Vec<Point>,
}

impl Position {
    /// The chain of one colour that the stone at `point` is in, if it has that colour.
    pub fn chain(&self, point: Point, colour: Colour) -> Option<Chain> {
        let has_colour = |point: Point| self.at(point).contains(colour);
        has_colour(point).then(|| Chain { colour, stones: self.size().region(point, has_colour) })
    }

    /// Every chain of one colour.
    pub fn chains(&self, colour: Colour) -> Vec<Chain> {
        let regions = self.size().regions(|point| self.at(point).contains(colour));
        regions.into_iter().map(|stones| Chain { colour, stones }).collect()
    }

    /// The empty points next to a chain, sorted.
    pub fn liberties(&self, chain: &Chain) -> Vec<Point> {
        let next_to = chain.stones.iter().flat_map(|&stone| self.size().neighbours(stone));
        let mut liberties: Vec<Point> =
            next_to.filter(|&point| self.at(point).is_empty()).collect();
        liberties.sort_unstable();
        liberties.dedup();
        liberties
    }

    /// The chains with one liberty left, each with that liberty.
    pub fn in_atari(&self) -> Vec<(Chain, Point)> {
        let chains = Colour::ALL.into_iter().flat_map(|colour| self.chains(colour));
        chains
            .filter_map(|chain| match self.liberties(&chain)[..] {
                [liberty] => Some((chain, liberty)),
                _ => None,
            })
            .collect()
    }
}

impl Size {
    /// Flood fill: the points connected to `start` through points that satisfy `belongs`, sorted.
    fn region(self, start: Point, belongs: impl Fn(Point) -> bool) -> Vec<Point> {
        let mut seen = [false; Size::MAX_AREA];
        seen[self.index(start)] = true;
        let mut region = vec![start];
        let mut visited = 0;
        while let Some(&point) = region.get(visited) {
            visited += 1;
            for next in self.neighbours(point).filter(|&next| belongs(next)) {
                if !std::mem::replace(&mut seen[self.index(next)], true) {
                    region.push(next);
                }
            }
        }
        region.sort_unstable();
        region
    }

    /// Every maximal connected set of points that satisfy `belongs`.
    pub(super) fn regions(self, belongs: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
        let mut taken = [false; Size::MAX_AREA];
        let mut regions = Vec::new();
        for start in self.points() {
            if !taken[self.index(start)] && belongs(start) {
                let region = self.region(start, &belongs);
                region.iter().for_each(|&point| taken[self.index(point)] = true);
                regions.push(region);
            }
        }
        regions
    }
}
