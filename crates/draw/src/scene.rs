use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use rules::{Colour, Move, Point, Position, Removal, Seat, Size};

/// Everything that one picture shows. It waits in the outbox, so its fields are a stored format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// Such as "Game 3 · after round 12". Never a person's name: the font lacks most scripts.
    pub title: String,
    pub position: Position,
    /// For the legend. A crowd has none.
    pub seats: Vec<Seat>,
    /// The round that led to this position, if the picture is of one. A seat left out missed it.
    pub moves: Option<Vec<(Seat, Move)>>,
    /// The stones that this round took off.
    pub removed: Vec<Removal>,
    pub overlay: Overlay,
    /// Set for a close-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
}

/// A part of the board, from its bottom left point to its top right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub from: Point,
    pub to: Point,
}

impl Window {
    /// A window of nine lines by nine around `centre`, widened if need be to take in `stones` and
    /// their neighbours. `centre` and `stones` must be on the board.
    pub fn around(size: Size, centre: Point, stones: &[Point]) -> Window {
        Window::reaching(4, size, centre, stones)
    }

    /// For a large board, the part around `centre` that is as wide as a standard one.
    pub fn on_large_board(size: Size, centre: Point) -> Option<Window> {
        (size.is_large() && size.contains(centre)).then(|| Window::reaching(9, size, centre, &[]))
    }

    fn reaching(reach: u8, size: Size, centre: Point, stones: &[Point]) -> Window {
        let span = |axis: fn(Point) -> u8, lines: u8| {
            let first = axis(centre).saturating_sub(reach).min(lines.saturating_sub(2 * reach + 1));
            let widen =
                |(low, high): (u8, u8), at: u8| (low.min(at.saturating_sub(1)), high.max(at + 1));
            let (low, high) =
                stones.iter().copied().map(axis).fold((first, first + 2 * reach), widen);
            (low, high.min(lines - 1))
        };
        let ((left, right), (bottom, top)) =
            (span(Point::column, size.width()), span(Point::row, size.height()));
        let corner = |column: u8, row: u8| Point::new(column, row).unwrap_or(centre);
        Window { from: corner(left, bottom), to: corner(right, top) }
    }

    pub(super) fn columns(self) -> RangeInclusive<u8> {
        self.from.column()..=self.to.column()
    }

    pub(super) fn rows(self) -> RangeInclusive<u8> {
        self.from.row()..=self.to.row()
    }

    pub fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.column()) && self.rows().contains(&point.row())
    }
}

/// What a picture points out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    None,
    /// A player's own move, or a substitute's, on a point that is still empty.
    Pending {
        seat: Seat,
        play: Move,
    },
    /// One colour's chains with their liberty counts, and the rest dimmed.
    Colour(Colour),
    /// Black and white only.
    Teams,
    /// One stone's chains and their liberties, and the rest dimmed.
    Stone(Point),
    /// The same, for one of its colours.
    Chain(Point, Colour),
    /// Where an empty point is.
    Point(Point),
    /// The chains that have one liberty, and the rest dimmed.
    Atari,
    /// Territory, counted without the `dead` stones, which are still in the position.
    Count {
        dead: Vec<Point>,
    },
}

impl Scene {
    /// A position with nothing marked.
    pub fn new(title: String, position: Position, seats: Vec<Seat>) -> Scene {
        let (removed, overlay) = (Vec::new(), Overlay::None);
        Scene { title, position, seats, moves: None, removed, overlay, window: None }
    }

    /// The part of the board that the scene shows.
    pub(super) fn shown(&self) -> Window {
        let to = self.position.size().last_point();
        self.window.unwrap_or(Window { from: Point::new(0, 0).unwrap_or(to), to })
    }
}
