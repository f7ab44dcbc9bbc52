//! Games of Fractional Go, their records, and what a club keeps from one game to the next.
//!
//! Nothing here does I/O, reads the system clock or words a message.

pub mod club;
pub mod computer_view;
mod game;
pub mod lessons;
pub mod record;
pub mod text;
pub mod time;

pub use game::*;
