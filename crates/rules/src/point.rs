//! Board geometry: points and board sizes.

use std::fmt;
use std::str::FromStr;

use crate::serde_as_text;

/// Go boards skip I, which is too like J and 1.
const LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection, such as `D4`. `A1` is at the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// The point at a column and row counted from 0, or `None` if it is off the largest board.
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

    /// The last letter of the column's name, from `A` to `Z` without `I`.
    pub fn letter(self) -> char {
        char::from(LETTERS[usize::from(self.column) % LETTERS.len()])
    }

    /// `A` to `Z`, and then `AA` to `AZ`, each without `I`.
    pub fn column_name(self) -> String {
        format!("{}{}", self.column_prefix(), self.letter())
    }

    fn column_prefix(self) -> &'static str {
        if usize::from(self.column) < LETTERS.len() { "" } else { "A" }
    }
}

/// Why some text names no point on any board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointError {
    /// The column is `I` or `AI`, which Go boards skip.
    ColumnI,
    /// The row is 0, or over 50.
    NoSuchRow,
    /// The text isn't a column's name followed by digits.
    Malformed,
}

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            PointError::ColumnI => "there is no column I: H is followed by J",
            PointError::NoSuchRow => "rows are numbered from 1, up to 50 on the largest board",
            PointError::Malformed => "a point is a column letter and a row number, such as D4",
        })
    }
}

impl std::error::Error for PointError {}

impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Point, PointError> {
        let (skipped, rest) = match text.trim().as_bytes() {
            [b'A' | b'a', letter, ..] if letter.is_ascii_alphabetic() => {
                (LETTERS.len(), &text.trim()[1..])
            }
            _ => (0, text.trim()),
        };
        let (letter, digits) = rest.split_at_checked(1).ok_or(PointError::Malformed)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(PointError::Malformed);
        }
        let column = match LETTERS.iter().position(|&known| known == letter) {
            Some(place) => (skipped + place) as u8,
            None if letter == b'I' => return Err(PointError::ColumnI),
            None => return Err(PointError::Malformed),
        };
        let row = digits.parse::<u8>().ok().and_then(|number| number.checked_sub(1));
        row.and_then(|row| Point::new(column, row)).ok_or(PointError::NoSuchRow)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.column_prefix(), self.letter(), self.row + 1)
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeError;

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board is from 2x2 to 50x50")
    }
}

impl std::error::Error for SizeError {}

impl Size {
    const MIN_SIDE: u8 = 2;
    const MAX_SIDE: u8 = 50;
    pub(super) const MAX_AREA: usize = (Size::MAX_SIDE as usize).pow(2);
    /// 19x19.
    pub const STANDARD: Size = Size { width: 19, height: 19 };

    /// Fails unless each side is from 2 to 50.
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

    /// Whether a side is over 25, which is as many columns as single letters can name.
    pub fn is_large(self) -> bool {
        usize::from(self.width.max(self.height)) > LETTERS.len()
    }

    /// The top right corner.
    pub fn last_point(self) -> Point {
        Point { column: self.width - 1, row: self.height - 1 }
    }

    /// The number of points on the board.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The points on the board that are directly left of, right of, below and above `point`.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        self.around(point).into_iter().filter(move |&next| next != point && self.contains(next))
    }

    /// The same four, with `point` itself in place of any that is off the board.
    pub(super) fn around(self, point: Point) -> [Point; 4] {
        let (Point { column, row }, last) = (point, self.last_point());
        [
            Point { column: column.saturating_sub(1), row },
            Point { column: last.column.min(column + 1), row },
            Point { column, row: row.saturating_sub(1) },
            Point { column, row: last.row.min(row + 1) },
        ]
    }

    /// The index of `point` in [`Size::points`]. The point must be on this board.
    pub fn index(self, point: Point) -> usize {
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
