//! Text in, text out: what a message asks for, and the words of each reply.

pub mod command;
pub mod identity;
pub mod wording;
