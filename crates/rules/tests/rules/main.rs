//! The rules, through their public interface.

// The other crates know it by this name, and their tests share `board.rs`.
extern crate fractional_go_rules as rules;

mod board;
mod book;
mod crowds;
mod properties;
mod warnings;
