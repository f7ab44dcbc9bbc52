//! The arbiter on a fake Discourse forum.

mod binary;
mod bookmarks;
mod budget;
mod delivery;
mod edits;
pub mod fake;
mod first_day;
mod floods;
mod games;
mod mail;
mod markup;
mod outages;
mod own_words;
mod page;
mod promptness;
mod quota;
mod reading;
mod releases;
mod secrecy;
mod setup;
mod stage;
mod text;
mod titles;
mod tournaments;

pub use stage::DiscourseStage;

/// Fails with the whole text, which says what the arbiter did instead.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
