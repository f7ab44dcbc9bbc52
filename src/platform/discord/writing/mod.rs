//! Turning the arbiter's messages into Discord's, and sending them.

pub mod components;
pub mod layout;
pub mod mark;
pub mod markup;
pub mod send;
pub mod stones;
pub mod threads;
