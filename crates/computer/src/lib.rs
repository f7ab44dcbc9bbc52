//! The arbiter's computer player. It is a crate of its own so that it is optimised in every build,
//! and so that it can't so much as name a pending move: all that it gets is a [`Situation`].
//!
//! Any release may change this interface.

mod board;
mod chains;
mod count;
mod enclosure;
mod grid;
mod liberties;
mod menu;
mod outlook;
mod plan;
mod playout;
mod policy;
mod race;
mod ruling;
mod search;
mod situation;
mod tactics;

pub use board::Board;
pub use count::Count;
pub use grid::{BLACK, Colours, Grid, PASS, Point, TEAMS, WHITE};
pub use menu::Method;
pub use outlook::dead_stones;
pub use plan::{PLAYOUTS, choose};
pub use playout::{Playout, Style};
pub use situation::{Situation, Turn};
