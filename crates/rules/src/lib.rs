//! The rules of Fractional Go. Nothing here knows of time, people or I/O.

mod chain;
mod colour;
mod count;
mod handicap;
mod point;
mod position;
mod repetition;
mod resolve;
mod seat;
mod spelling;

pub use chain::Chain;
pub use colour::{ByTeam, Colour, Colours, Team};
pub use count::{Count, Tally};
pub use point::{Point, PointError, Size, SizeError};
pub use position::{BadStone, Position};
pub use repetition::{History, MOST_ROUNDS_IN_A_GAME, Repeat, Threat};
pub use resolve::{Capture, IllegalMove, Outcome, Removal, Step};
pub use seat::{Move, Seat};
pub use spelling::UnknownName;
