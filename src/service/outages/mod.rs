//! Noticing the arbiter's own downtime, and making up for it.

pub mod catching_up;
pub mod connection;
pub mod recovery;
