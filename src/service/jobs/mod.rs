//! What runs when.

pub mod agenda;
pub mod driver;
pub mod pruning;
