//! The real clients against fake platforms on loopback.

mod discord;
mod discourse;
mod limits;
mod local;
mod lost_time;
mod released;
mod shared;
mod stage;
