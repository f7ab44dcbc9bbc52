//! Answers to questions about a game.

pub mod look;
pub mod one_round;
pub mod own_games;
pub mod page;
pub mod position;
pub mod rules;
pub mod why;
