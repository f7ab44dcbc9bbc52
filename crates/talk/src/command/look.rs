//! The questions that can be asked about a game.

use crate::identity::UserId;
use rules::{Colour, Move, Point, Seat};

/// A question about one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Look {
    Status,
    Board {
        round: Option<u32>,
        lens: Lens,
        as_text: bool,
    },
    Score,
    /// Each round's moves.
    Try(Vec<Vec<(Mover, Move)>>),
    /// With no point, the question is about the last capture.
    Why {
        round: Option<u32>,
        point: Option<Point>,
    },
    Page,
    Log,
    /// Every move of one round, or of the last.
    Round(Option<u32>),
    Export,
    Rules,
}

/// Which part of a board to highlight or zoom in on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lens {
    Whole,
    Colour(Colour),
    Teams,
    Atari,
    /// A stone's chains, or where an empty point is.
    Point(Point),
    Zoom(Point),
    /// A close-up of a corner, a side or the middle: the horizontal position, then the vertical.
    Area([Side; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Low,
    Middle,
    High,
}

/// Whose move is being tried.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mover {
    Seat(Seat),
    User(UserId),
    /// The asker's seat, or where seats take turns, the next one.
    Unnamed,
    /// Unnamed, and straight after another move.
    Following,
}

impl Mover {
    pub(super) fn user(&self) -> Option<&UserId> {
        if let Mover::User(user) = self { Some(user) } else { None }
    }
}
