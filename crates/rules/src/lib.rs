//! The rules of Fractional Go. Nothing here knows of time, people or I/O.
//!
//! A [`Seat`] is a team's colour and a second colour, and its stones have both. All seats move at
//! once, and [`Position::resolve`] plays their round.
//!
//! ```
//! use fractional_go_rules::{History, Position, Size};
//!
//! let mut position = Position::empty(Size::new(9, 9)?);
//! let mut history = History::new(position.clone());
//! let round = [
//!     ("black-red".parse()?, "A1".parse()?),
//!     ("black-green".parse()?, "A2".parse()?),
//!     ("white-green".parse()?, "B1".parse()?),
//! ];
//! let outcome = position.resolve(&round).map_err(|(_seat, why)| why)?;
//!
//! // A stone is in one chain for each of its colours, and goes if any of them has no liberty.
//! assert_eq!(outcome.captures[0].chain.colour.to_string(), "red");
//! assert!(position.at("A1".parse()?).is_empty());
//!
//! // Play stops when a position comes back, and the board is then counted by area.
//! history.push(position.clone());
//! assert_eq!(history.repeat_of(&position).map(|repeat| repeat.round), Some(1));
//! assert_eq!(position.count().teams.black.stones, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod collision;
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
pub use collision::Collision;
pub use colour::{ByTeam, Colour, Colours, Team};
pub use count::{Count, Tally};
pub use point::{Point, PointError, Size, SizeError};
pub use position::{BadStone, Position};
pub use repetition::{History, MOST_ROUNDS_IN_A_GAME, Repeat, Threat};
pub use resolve::{Capture, IllegalMove, Outcome, Removal, Step};
pub use seat::{Move, Seat};
pub use spelling::UnknownName;
