//! What the arbiter says of itself and its platform.

pub mod form;
pub mod rehearsal;
pub mod service;
pub mod trouble;
