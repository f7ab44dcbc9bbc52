//! A game's clock, and everything that stops it or moves a deadline.

pub mod clock;
pub mod lost_time;
pub mod recovery;
pub mod timers;
pub mod vacation;
