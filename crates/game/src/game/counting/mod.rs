//! The end of a game: marking dead stones, and the result.

pub mod ending;
pub mod marks;
pub mod verdict;
