//! Every sentence that users read. Mentions, times and commands are left for a platform to format.
//!
//! Public wording is made from a game's [`Table`](crate::game::Table), which has no pending move.

mod amending;
mod captures;
pub mod club;
mod computer;
mod consent;
mod ending;
pub mod form;
pub mod friends;
pub mod help;
pub mod idleness;
mod joined;
pub mod lessons;
mod letter;
pub mod look;
mod marks;
mod message;
pub mod news;
pub mod note;
pub mod own_games;
pub mod page;
mod phrases;
mod plain;
pub mod position;
pub mod practice;
pub mod problem;
pub mod question;
pub mod refusal;
pub mod rehearsal;
mod repetition;
mod reworded;
mod round;
pub mod rules;
mod seating;
pub mod service;
pub mod small_talk;
pub mod starting;
pub mod subjects;
mod text;
pub mod threads;
pub mod tournament;
pub mod trouble;
pub mod why;

pub use joined::joined;
pub use letter::{Envelope, Lane, Letter, Private};
pub use look::LogLine;
pub use message::{Button, Enclosure, Kind, Message, Tone};
pub use plain::Names;
pub(crate) use text::text;
pub use text::{Span, Text};
