//! How a seat moves in a playout: quickly, at random, but not absurdly.

use fastrand::Rng;

use crate::board::Board;
use crate::grid::{Colours, PASS, Point, TEAMS};
use crate::tactics::{Effect, LARGEST_DEAD_SHAPE, Sacrifice};

/// How many of the newest ataris a seat looks at.
const ATARIS_SEEN: usize = 4;
/// How often a seat captures or escapes, if it can.
const ALERT: f32 = 0.9;
/// How often a seat tries a point beside one of the last round's moves.
const LOCAL: f32 = 0.5;

/// A seat that is to move in a playout.
pub struct Mover<'a> {
    pub board: &'a Board,
    pub stone: Colours,
    /// The moves that other seats have chosen in this round.
    pub chosen: &'a [(Point, Colours)],
    /// The moves of the round before.
    pub last: &'a [(Point, Colours)],
    /// The point that a ko bars, or `PASS` if there is none.
    pub banned: Point,
    /// The points of the sekis that still stand.
    pub in_seki: &'a [Point],
}

impl Mover<'_> {
    /// Any point but an eye of the team's own.
    pub fn light(&self, random: &mut Rng) -> Point {
        self.any_point(random, |point| !self.board.is_eye(point, self.stone & TEAMS))
    }

    /// Mostly a capture or an escape if there is one, and never a blunder.
    pub fn careful(&self, random: &mut Rng) -> Point {
        if random.f32() < ALERT
            && let Some(point) = self.urgent()
        {
            return point;
        }
        if let Some(point) = self.vital() {
            return point;
        }
        if !self.last.is_empty() && random.f32() < LOCAL {
            let (last, _) = self.last[random.u32(..self.last.len() as u32) as usize];
            if last != PASS {
                let point = self.board.grid().ring(last)[random.u32(..8) as usize];
                if self.board.at(point) == 0 && self.is_free(point) && self.is_sound(point) {
                    return point;
                }
            }
        }
        self.any_point(random, |point| self.is_sound(point))
    }

    fn urgent(&self) -> Option<Point> {
        let (mut best, mut most) = (None, 0);
        for &point in self.board.ataris.iter().rev().take(ATARIS_SEEN) {
            if self.board.at(point) == 0 && self.is_free(point) {
                let effect = self.board.effect(point, self.stone);
                let gain = effect.taken + effect.rescued - effect.exposed.max(0);
                if gain > most {
                    (best, most) = (Some(point), gain);
                }
            }
        }
        best
    }

    /// The vital point of the space left by a capture, which decides whether it makes one eye or
    /// two.
    fn vital(&self) -> Option<Point> {
        let removed = self.board.removed();
        if !(3..=LARGEST_DEAD_SHAPE).contains(&removed.len()) {
            return None;
        }
        let shape: [Point; LARGEST_DEAD_SHAPE] =
            std::array::from_fn(|index| removed.get(index).map_or(PASS, |&(point, _)| point));
        self.board.vital_point(&shape[..removed.len()]).filter(|&point| self.is_free(point))
    }

    /// Whether a point is clear of the ko, the sekis and teammates' moves: teammates in a playout
    /// don't collide.
    fn is_free(&self, point: Point) -> bool {
        let is_taken = |&(at, by): &(Point, Colours)| at == point && by & self.stone & TEAMS != 0;
        point != self.banned && !self.in_seki.contains(&point) && !self.chosen.iter().any(is_taken)
    }

    fn is_sound(&self, point: Point) -> bool {
        !self.board.is_eye(point, self.stone & TEAMS)
            && is_sound(self.board, (point, self.stone), self.board.effect(point, self.stone))
    }

    fn any_point(&self, random: &mut Rng, fits: impl Fn(Point) -> bool) -> Point {
        let empty = self.board.empty_points();
        let (before, after) = empty.split_at(random.u32(..empty.len().max(1) as u32) as usize);
        let mut points = after.iter().chain(before).copied();
        points.find(|&point| self.is_free(point) && fits(point)).unwrap_or(PASS)
    }
}

/// Whether a move costs its team no stones, or is a sacrifice that could kill.
pub fn is_sound(board: &Board, (point, stone): (Point, Colours), effect: Effect) -> bool {
    match effect.taken {
        1.. => true,
        ..0 => false,
        0 if effect.is_suicide || effect.threatened < 0 => false,
        0 if effect.exposed <= 0 => true,
        // With second colours, one stone in atari too often leads to the loss of a whole group.
        0 if effect.exposed == 1 => stone & !TEAMS == 0 || effect.threatened > 0,
        0 if effect.is_last_liberty => false,
        0 => match board.sacrifice(point, stone & TEAMS) {
            Sacrifice::Nakade => true,
            Sacrifice::Doomed => stone & !TEAMS == 0,
            Sacrifice::Waste => false,
        },
    }
}
