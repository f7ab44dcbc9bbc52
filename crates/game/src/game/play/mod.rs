//! Moves, and the rounds that they make.

pub mod idleness;
pub mod moves;
pub mod past;
pub mod questions;
pub mod round;
pub mod ruts;
pub mod turns;
