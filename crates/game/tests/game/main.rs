//! Records, settings and tournaments, with no service around them.

#[allow(dead_code, reason = "each crate uses a part of it")]
#[path = "../../../rules/tests/rules/board.rs"]
mod board;
mod cases;
mod other_servers;
mod pairings;
mod settings;
mod sgf;
