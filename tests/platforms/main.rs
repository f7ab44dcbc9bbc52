//! The real clients against fake platforms on loopback.

mod discord;
mod limits;
mod local;
mod shared;
mod stage;
