//! The only way to the forum.

mod client;
mod routes;

pub use client::Client;
