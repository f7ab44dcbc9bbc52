//! Turning Discord's events and history into the arbiter's input.

pub mod history;
pub mod intake;
pub mod message;
pub mod wire;
