//! The stones on a board, and the compact form in which they are stored.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Colours, Point, Size};

/// The stones on a board. Two positions are the same if every point has the same colours.
#[derive(Clone)]
pub struct Position {
    size: Size,
    cells: Vec<Colours>,
    /// A hash of the cells, updated incrementally, so that most unequal positions compare quickly.
    fingerprint: u64,
    pub(super) stone_count: usize,
    /// Every chain is known to have a liberty, so a round need only look near its own stones.
    pub(super) settled: bool,
}

/// Why [`Position::with_stones`] refused a stone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadStone {
    OffBoard(Point, Size),
    /// The stone is neither black nor white.
    NoTeam(Point),
    /// Two stones were given for this point.
    Twice(Point),
}

impl fmt::Display for BadStone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BadStone::OffBoard(point, size) => write!(f, "{point} is off the {size} board"),
            BadStone::NoTeam(point) => {
                write!(f, "the stone at {point} needs a team's colour, black or white")
            }
            BadStone::Twice(point) => write!(f, "{point} is given twice"),
        }
    }
}

impl std::error::Error for BadStone {}

impl Position {
    pub fn empty(size: Size) -> Position {
        let cells = vec![Colours::NONE; size.area()];
        Position { size, cells, fingerprint: 0, stone_count: 0, settled: true }
    }

    /// A position set up from a list of stones. Any chain with no liberty stays on the board until
    /// the next round resolves.
    pub fn with_stones(
        size: Size,
        stones: impl IntoIterator<Item = (Point, Colours)>,
    ) -> Result<Position, BadStone> {
        let mut position = Position { settled: false, ..Position::empty(size) };
        for (point, colours) in stones {
            if !size.contains(point) {
                return Err(BadStone::OffBoard(point, size));
            } else if colours.teams().next().is_none() {
                return Err(BadStone::NoTeam(point));
            } else if !position.at(point).is_empty() {
                return Err(BadStone::Twice(point));
            }
            position.set(point, colours);
        }
        Ok(position)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The colours of the stone at a point: none if it is empty or off the board.
    pub fn at(&self, point: Point) -> Colours {
        if self.size.contains(point) { self.cells[self.size.index(point)] } else { Colours::NONE }
    }

    /// Each stone's point and colours, in the order of [`Size::points`].
    pub fn stones(&self) -> impl Iterator<Item = (Point, Colours)> {
        let cells = self.size.points().zip(self.cells.iter().copied());
        cells.filter(|(_, colours)| !colours.is_empty())
    }

    /// This position with the stones at some points taken off.
    #[must_use]
    pub fn without(&self, points: impl IntoIterator<Item = Point>) -> Position {
        let mut rest = self.clone();
        for point in points.into_iter().filter(|&point| self.size.contains(point)) {
            rest.set(point, Colours::NONE);
        }
        rest
    }

    /// This position with each rectangle in turn filled or emptied, and nothing captured. A
    /// rectangle is given by two opposite corners, which must be on the board.
    #[must_use]
    pub fn filled(&self, areas: impl Iterator<Item = ([Point; 2], Colours)>) -> Position {
        let (mut cells, height) = (self.cells.clone(), usize::from(self.size.height()));
        let between = |a: u8, b: u8| usize::from(a.min(b))..=usize::from(a.max(b));
        for ([one, other], colours) in areas {
            for column in between(one.column(), other.column()) {
                cells[column * height..][between(one.row(), other.row())].fill(colours);
            }
        }
        Position::of_cells(self.size, cells)
    }

    fn of_cells(size: Size, cells: Vec<Colours>) -> Position {
        let shares = cells.iter().enumerate().map(|(index, &colours)| cell_hash(index, colours));
        let fingerprint = shares.fold(0, u64::wrapping_add);
        let stone_count = cells.iter().filter(|colours| !colours.is_empty()).count();
        Position { size, cells, fingerprint, stone_count, settled: false }
    }

    pub(super) fn set(&mut self, point: Point, colours: Colours) {
        let index = self.size.index(point);
        let before = std::mem::replace(&mut self.cells[index], colours);
        let change = cell_hash(index, colours).wrapping_sub(cell_hash(index, before));
        self.fingerprint = self.fingerprint.wrapping_add(change);
        self.stone_count += usize::from(!colours.is_empty());
        self.stone_count -= usize::from(!before.is_empty());
    }

    /// The stored form: the size, a colon, then for each point in turn a dot if it is empty, or
    /// else its twelve colour bits as two characters from `0` (48) to `o` (111).
    #[doc(hidden)]
    pub fn pack(&self) -> String {
        let mut text = format!("{}:", self.size).into_bytes();
        text.reserve(2 * self.cells.len());
        for &Colours(bits) in &self.cells {
            match bits {
                0 => text.push(b'.'),
                _ => text.extend_from_slice(&[b'0' + (bits >> 6) as u8, b'0' + (bits & 63) as u8]),
            }
        }
        String::from_utf8(text).expect("it is all ASCII")
    }

    /// Parses the output of [`Position::pack`]. Returns `None` if the text is malformed.
    #[doc(hidden)]
    pub fn unpack(text: &str) -> Option<Position> {
        let (size, packed) = text.split_once(':')?;
        let size: Size = size.parse().ok()?;
        let six = |byte: u8| byte.checked_sub(b'0').filter(|&bits| bits < 64).map(u16::from);
        let mut cells = Vec::with_capacity(size.area());
        let mut bytes = packed.bytes();
        while let Some(byte) = bytes.next() {
            cells.push(match byte {
                b'.' => Colours::NONE,
                _ => Colours(six(byte)? << 6 | six(bytes.next()?)?),
            });
        }
        (cells.len() == size.area()).then(|| Position::of_cells(size, cells))
    }
}

/// One point's term in the fingerprint: 0 if it is empty, or else a hash of its index and colours.
fn cell_hash(index: usize, Colours(bits): Colours) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = ((index as u64) << 16 | u64::from(bits)).wrapping_mul(ODD);
    (spread ^ spread >> 32).wrapping_mul(ODD).wrapping_mul(bits.into())
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.fingerprint == other.fingerprint
            && self.size == other.size
            && self.cells == other.cells
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.size)?;
        f.debug_map().entries(self.stones()).finish()
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.pack())
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        Position::unpack(&String::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("not a packed position"))
    }
}
