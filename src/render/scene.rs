use serde::{Deserialize, Serialize};

use crate::rules::{Colour, Move, Point, Position, Removal, Seat};

/// Everything that one picture shows. It waits in the outbox, so its fields are a stored format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// Such as "Game 3 · after round 12". Never a person's name: the font lacks most scripts.
    pub title: String,
    pub position: Position,
    /// For the legend.
    pub seats: Vec<Seat>,
    /// The round that led to this position, if the picture is of one. A seat left out missed it.
    pub moves: Option<Vec<(Seat, Move)>>,
    /// The stones that this round took off.
    pub removed: Vec<Removal>,
    pub overlay: Overlay,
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
    /// Territory, counted without the `dead` stones, which are still in the position.
    Count {
        dead: Vec<Point>,
    },
}

impl Scene {
    /// A position with nothing marked.
    pub fn new(title: String, position: Position, seats: Vec<Seat>) -> Scene {
        Scene { title, position, seats, moves: None, removed: Vec::new(), overlay: Overlay::None }
    }
}
