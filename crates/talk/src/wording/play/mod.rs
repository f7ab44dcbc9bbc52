//! What is said while a game is played.

pub mod amending;
pub mod captures;
pub mod changes;
pub mod consent;
pub mod crowd_round;
pub mod idleness;
pub mod news;
pub mod note;
pub mod question;
pub mod refusal;
pub mod repetition;
pub mod round;
pub mod several;
