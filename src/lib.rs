//! A referee for Fractional Go: two teams, two colours to a stone, and everyone moves at once.
//!
//! Most people want the `arbiter` program. The library offers its [`rules`] and its game
//! [`record`]s, so that other programs can adjudicate exactly as it does.
//!
//! ```
//! use arbiter::rules::{Position, Size};
//!
//! let mut position = Position::empty(Size::new(9, 9)?);
//! let round = [
//!     ("black-red".parse()?, "D4".parse()?),
//!     ("white-green".parse()?, "D4".parse()?),
//!     ("white-red".parse()?, "pass".parse()?),
//! ];
//! let outcome = position.resolve(&round).map_err(|(_seat, why)| why)?;
//!
//! // Moves on one point collide into one stone, which scores for both teams.
//! assert_eq!(position.at("D4".parse()?).to_string(), "black-white-red-green");
//! assert!(outcome.captures.is_empty());
//! assert_eq!(position.count().shared.points(), 81);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A record replays to the same results as the game had:
//!
//! ```
//! use arbiter::record::Record;
//!
//! let record = Record::read(br#"{
//!     "version": 1, "board": {"width": 9, "height": 9}, "seats": ["black-red", "white-red"],
//!     "rounds": [{"black-red": "C3", "white-red": "G7"}, {"black-red": "pass"}]
//! }"#)?;
//! let replay = record.replay()?;
//! assert_eq!(replay.rounds()[1].repeat.map(|repeat| repeat.round), Some(1));
//! # Ok::<(), arbiter::record::RecordError>(())
//! ```

mod cli;
mod input_file;
mod private_file;

// Public only so that the tests and benchmarks can run the service. Any release may change them.
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod service;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod web;

pub use cli::main;
#[doc(inline)]
pub use rules;

/// Game records: JSON, a typed list of moves, and SGF for ordinary Go.
pub mod record {
    pub use game::record::{Record, RecordError, Replay, ReplayedRound};
}
