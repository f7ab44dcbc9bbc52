//! Pseudo-liberties, which detect atari and capture without walking a chain.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::grid::{ByPoint, Colours, Grid, Point};

/// A chain's pseudo-liberties: each liberty is counted once for every stone that touches it.
///
/// One integer packs their count, their sum and the sum of their squares. That is enough to tell
/// whether the chain has no real liberty, one or several, and an update is a single addition.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Liberties(u64);

// A 50x50 board has 4,900 pairs of neighbours, and its points are numbered below 2,700. The sum of
// squares can wrap around, but not for the four pseudo-liberties or fewer that one point makes.
const COUNT_BITS: u32 = 13;
const SUM_BITS: u32 = 24;

impl Liberties {
    pub const NONE: Liberties = Liberties(0);

    pub fn at(point: Point) -> Liberties {
        let point = u64::from(point);
        Liberties(1 | point << COUNT_BITS | (point * point) << (COUNT_BITS + SUM_BITS))
    }

    /// The empty points next to `point`.
    pub fn around(point: Point, grid: Grid, cells: &ByPoint<Colours>) -> Liberties {
        let each = grid.neighbours(point).map(|it| Liberties::at(it).0 * u64::from(cells[it] == 0));
        Liberties(each.into_iter().sum())
    }

    pub fn times(self, times: u64) -> Liberties {
        Liberties(self.0.wrapping_mul(times))
    }

    fn count(self) -> u64 {
        self.0 & ((1 << COUNT_BITS) - 1)
    }

    fn sum(self) -> u64 {
        self.0 >> COUNT_BITS & ((1 << SUM_BITS) - 1)
    }

    /// Whether the pseudo-liberties are all the same point. Numbers are all equal exactly when the
    /// square of their mean is the mean of their squares.
    pub fn at_most_one(self) -> bool {
        let squares = self.0 >> (COUNT_BITS + SUM_BITS);
        (self.count() <= 4) & (self.count() * squares == self.sum() * self.sum())
    }

    pub fn only_one(self) -> Option<Point> {
        (self != Liberties::NONE && self.at_most_one())
            .then(|| (self.sum() as u32 / self.count() as u32) as Point)
    }
}

impl Add for Liberties {
    type Output = Liberties;

    fn add(self, other: Liberties) -> Liberties {
        Liberties(self.0.wrapping_add(other.0))
    }
}

impl Sub for Liberties {
    type Output = Liberties;

    fn sub(self, other: Liberties) -> Liberties {
        Liberties(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Liberties {
    fn add_assign(&mut self, other: Liberties) {
        *self = *self + other;
    }
}

impl SubAssign for Liberties {
    fn sub_assign(&mut self, other: Liberties) {
        *self = *self - other;
    }
}
