//! What is said about the live board in chat, and what is said on it.

pub mod shown;
pub mod signing;
