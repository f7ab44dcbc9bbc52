//! The forum's Markdown, in both directions. Nothing here makes a request or keeps any state.

mod glossary;
pub mod markup;
pub mod mentions;
mod own_words;
pub mod padding;
pub mod signature;
mod tags;

pub use own_words::{OwnWords, UPLOADED};
