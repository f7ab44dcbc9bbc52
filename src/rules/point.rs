use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::serde_as_text;

/// Go boards skip I, which is too like J and 1.
const COLUMNS: &[u8; Size::MAX_SIDE as usize] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection, such as `D4`. `A1` is at the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// The point at a column and row counted from 0, if any board has it.
    pub fn new(column: u8, row: u8) -> Option<Point> {
        (column < Size::MAX_SIDE && row < Size::MAX_SIDE).then_some(Point { column, row })
    }

    /// Counted from 0, from the left.
    pub fn column(self) -> u8 {
        self.column
    }

    /// Counted from 0, from the bottom.
    pub fn row(self) -> u8 {
        self.row
    }

    pub(crate) fn letter(self) -> char {
        char::from(COLUMNS[usize::from(self.column)])
    }

    /// What `Display` writes, without the cost of formatting a number.
    pub(crate) fn spell(self, to: &mut impl fmt::Write) -> fmt::Result {
        let (number, digit) = (self.row + 1, |value: u8| char::from(b'0' + value));
        to.write_char(self.letter())?;
        if number >= 10 {
            to.write_char(digit(number / 10))?;
        }
        to.write_char(digit(number % 10))
    }
}

/// Why some text names no point on any board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointError {
    #[error("there is no column I: H is followed by J")]
    ColumnI,
    #[error("rows are numbered from 1, up to 25 on the largest board")]
    NoSuchRow,
    #[error("a point is a column letter and a row number, such as D4")]
    Malformed,
}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Point, PointError> {
        let (letter, digits) = text.trim().split_at_checked(1).ok_or(PointError::Malformed)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(PointError::Malformed);
        }
        let column = match COLUMNS.iter().position(|&column| column == letter) {
            Some(column) => column as u8,
            None if letter == b'I' => return Err(PointError::ColumnI),
            None => return Err(PointError::Malformed),
        };
        let row = digits.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        row.and_then(|row| Point::new(column, row)).ok_or(PointError::NoSuchRow)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(f)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A board's width and height. All geometry is here, so that other shapes can follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A board that is too small, too large, or not written as `WIDTHxHEIGHT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a board is from 2x2 to 25x25")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    const MIN_SIDE: u8 = 2;
    const MAX_SIDE: u8 = 25;
    pub(super) const MAX_AREA: usize = (Size::MAX_SIDE as usize).pow(2);
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    pub fn new(width: u8, height: u8) -> Result<Size, SizeError> {
        let sides = Size::MIN_SIDE..=Size::MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height);
        fits.then_some(Size { width, height }).ok_or(SizeError)
    }

    pub fn width(self) -> u8 {
        self.width
    }

    pub fn height(self) -> u8 {
        self.height
    }

    pub fn contains(self, point: Point) -> bool {
        point.column < self.width && point.row < self.height
    }

    /// Every point, column by column from `A1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.width)
            .flat_map(move |column| (0..self.height).map(move |row| Point { column, row }))
    }

    /// The top right corner.
    pub(crate) fn last_point(self) -> Point {
        Point { column: self.width - 1, row: self.height - 1 }
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(crate) fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let Point { column, row } = point;
        let (left, below) = (column.wrapping_sub(1), row.wrapping_sub(1));
        let around = [(left, row), (column + 1, row), (column, below), (column, row + 1)];
        let around = around.into_iter().map(|(column, row)| Point { column, row });
        around.filter(move |&next| self.contains(next))
    }

    /// For each index, the indices next to it. Beyond an edge it gives the index itself, so that a
    /// search has no edge to test for: a stone is never its own liberty, and has always been seen.
    pub(super) fn links(self) -> &'static [[u16; 4]] {
        static BY_SIZE: [OnceLock<Vec<[u16; 4]>>; Size::MAX_AREA] =
            [const { OnceLock::new() }; Size::MAX_AREA];
        let links_of = |point: Point| {
            let mut next = self.neighbours(point);
            std::array::from_fn(|_| self.index(next.next().unwrap_or(point)) as u16)
        };
        let largest = Size { width: Size::MAX_SIDE, height: Size::MAX_SIDE };
        BY_SIZE[largest.index(self.last_point())]
            .get_or_init(|| self.points().map(links_of).collect())
    }

    #[inline]
    pub(super) fn point_at(self, index: usize) -> Point {
        let (index, height) = (index as u16, u16::from(self.height));
        Point { column: (index / height) as u8, row: (index % height) as u8 }
    }

    /// Where a point of this board comes in [`Size::points`].
    #[inline]
    pub(crate) fn index(self, point: Point) -> usize {
        usize::from(point.column) * usize::from(self.height) + usize::from(point.row)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse::<u8>().map_err(|_| SizeError);
        Size::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

serde_as_text!(Point, Size);
