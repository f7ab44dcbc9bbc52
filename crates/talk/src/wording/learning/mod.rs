//! Help, lessons and practice.

pub mod help;
pub mod lessons;
pub mod practice;
pub mod problem;
pub mod reworded;
pub mod small_talk;
pub mod subjects;
