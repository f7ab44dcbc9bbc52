//! The real clients against fake platforms on loopback.

mod discord;
mod stage;
