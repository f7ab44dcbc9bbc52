//! The real clients against fake platforms on loopback.

mod community;
mod default_game;
mod discord;
mod discourse;
mod downtime;
mod hosting;
mod insiders;
mod limits;
mod live;
mod local;
mod lost_key;
mod lost_time;
mod released;
mod restores;
mod shared;
mod stage;
mod tls;
