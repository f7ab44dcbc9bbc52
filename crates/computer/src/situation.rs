//! The computer's only input: the public state of a game.

use crate::board::Board;
use crate::grid::{Colours, Grid, Point, TEAMS};

/// All that the computer knows of a game. Anyone who follows it in public knows as much.
#[derive(Debug, Clone)]
pub struct Situation {
    pub grid: Grid,
    /// Column by column.
    pub stones: Vec<Colours>,
    /// Earlier positions at which play would stop if they came back.
    pub earlier: Vec<Vec<Colours>>,
    /// The colours of each seat's stones, for up to 64 seats. Where seats take turns, they are
    /// listed in order of play.
    pub seats: Vec<Colours>,
    /// The numbers of the seats that the computer plays.
    pub computers: Vec<usize>,
    /// Set where seats take turns.
    pub turn: Option<Turn>,
    /// Empty points that the rules bar in this round.
    pub banned: Vec<Point>,
    pub komi: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Turn {
    /// The number of the seat that is to move.
    pub seat: usize,
    /// How many passes in a row have just been played.
    pub passes: u32,
}

impl Situation {
    /// An empty board, with the computer in every seat and all moving at once.
    pub fn at_start(grid: Grid, seats: Vec<Colours>) -> Situation {
        Situation {
            grid,
            stones: vec![0; grid.area()],
            earlier: Vec::new(),
            computers: (0..seats.len()).collect(),
            seats,
            turn: None,
            banned: Vec::new(),
            komi: 0.0,
        }
    }

    pub fn board(&self) -> Board {
        Board::new(self.grid, &self.stones)
    }

    pub(crate) fn team(&self, seat: usize) -> Colours {
        self.seats[seat] & TEAMS
    }
}
