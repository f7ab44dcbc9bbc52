//! Where Black's handicap stones go.

use crate::{Point, Position, Size, Team};

impl Size {
    /// The largest handicap that this board has standard points for: 0, 4 or 9. A small board, or
    /// one with no centre point, has only the corner points.
    pub fn most_handicap(self) -> u8 {
        match [self.width(), self.height()] {
            sides if sides.iter().any(|&side| side < 7) => 0,
            sides if sides.iter().any(|&side| side < 9 || side % 2 == 0) => 4,
            _ => 9,
        }
    }
}

impl Position {
    /// A board with `stones` black stones on the standard handicap points. Returns `None` if that
    /// is more than [`Size::most_handicap`].
    pub fn with_handicap(size: Size, stones: u8) -> Option<Position> {
        if stones == 0 {
            return Some(Position::empty(size));
        } else if stones > size.most_handicap() {
            return None;
        }
        let lines = |side: u8| {
            let margin = if side < 12 { 2 } else { 3 };
            [margin, side / 2, side - 1 - margin]
        };
        let ([left, centre, right], [bottom, middle, top]) =
            (lines(size.width()), lines(size.height()));
        let corners = [(right, top), (left, bottom), (right, bottom), (left, top)];
        let sides = [(left, middle), (right, middle), (centre, top), (centre, bottom)];
        let mut places = [corners, sides].concat();
        if stones > 4 && stones % 2 == 1 {
            places.insert(0, (centre, middle));
        }
        let points = places.into_iter().take(stones.into()).filter_map(|(x, y)| Point::new(x, y));
        Position::with_stones(size, points.map(|point| (point, Team::Black.colour().into()))).ok()
    }
}
