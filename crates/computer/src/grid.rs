//! Points and colours, as plain numbers.

use std::ops::{Index, IndexMut};

/// A place on a [`Grid`].
pub type Point = u16;
/// A pass. This number is on the border, so it is no point of any board.
pub const PASS: Point = 0;

/// A stone's colours, one bit for each. An empty point has none.
pub type Colours = u16;
pub const BLACK: Colours = 1;
pub const WHITE: Colours = 2;
pub const TEAMS: Colours = BLACK | WHITE;
/// What the border holds: it is neither a colour nor a liberty.
pub(crate) const EDGE: Colours = 1 << 15;

/// 1 for Black's stone, -1 for White's, and 0 for one that is both teams' or neither's.
pub(crate) fn side(stone: Colours) -> i16 {
    i16::from(stone & BLACK != 0) - i16::from(stone & WHITE != 0)
}

/// The bit index of each of a stone's colours.
pub(crate) fn each_colour(stone: Colours) -> impl Iterator<Item = usize> {
    let mut bits = stone & !EDGE;
    std::iter::from_fn(move || {
        let colour = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(colour)
    })
}

/// A board's shape, up to 50x50. Its points are numbered with a border, so that each has four
/// neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
}

impl Grid {
    fn stride(self) -> Point {
        Point::from(self.height) + 1
    }

    pub fn point(self, column: u8, row: u8) -> Point {
        (Point::from(column) + 1) * self.stride() + Point::from(row) + 1
    }

    /// A point's column and row.
    pub fn place(self, point: Point) -> (u8, u8) {
        ((point / self.stride() - 1) as u8, (point % self.stride() - 1) as u8)
    }

    /// Column by column.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.width).flat_map(move |it| (0..self.height).map(move |row| self.point(it, row)))
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// An upper bound on the numbers of the points, the border's included.
    pub(crate) fn span(self) -> usize {
        (usize::from(self.width) + 2) * usize::from(self.stride()) + 1
    }

    pub fn neighbours(self, point: Point) -> [Point; 4] {
        [point - self.stride(), point - 1, point + 1, point + self.stride()]
    }

    pub(crate) fn diagonals(self, point: Point) -> [Point; 4] {
        let (left, right) = (point - self.stride(), point + self.stride());
        [left - 1, left + 1, right - 1, right + 1]
    }

    /// A point's four neighbours, and then its four diagonals.
    pub(crate) fn ring(self, point: Point) -> [Point; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (self.neighbours(point), self.diagonals(point));
        [a, b, c, d, e, f, g, h]
    }

    /// 1 on the edge, 2 on the next line, and so on.
    pub(crate) fn line(self, point: Point) -> u8 {
        let (column, row) = self.place(point);
        (column + 1).min(row + 1).min(self.width - column).min(self.height - row)
    }
}

/// More than any grid's span.
const MOST_POINTS: usize = 1 << 12;

/// A value for each point. Its size is a power of two, so that no index needs checking.
#[derive(Clone)]
pub(crate) struct ByPoint<T>(Box<[T; MOST_POINTS]>);

impl<T: Copy> ByPoint<T> {
    pub fn all(value: T) -> ByPoint<T> {
        ByPoint(Box::new([value; MOST_POINTS]))
    }

    pub fn copy_from(&mut self, other: &ByPoint<T>, grid: Grid) {
        self.0[..grid.span()].copy_from_slice(&other.0[..grid.span()]);
    }

    /// The first `count` values, for a `ByPoint` that is used as a list.
    pub fn first(&self, count: u16) -> &[T] {
        &self.0[..count.into()]
    }
}

impl<T> Index<Point> for ByPoint<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point) % MOST_POINTS]
    }
}

impl<T> IndexMut<Point> for ByPoint<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point) % MOST_POINTS]
    }
}

/// A hash of a number.
pub(crate) fn scramble(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = number.wrapping_mul(ODD);
    let spread = (spread ^ spread >> 32).wrapping_mul(ODD);
    spread ^ spread >> 29
}
