//! Every sentence that users read. Mentions, times and commands are left for a platform to format.
//!
//! Public wording is made from a game's [`Table`](crate::game::Table), which has no pending move.

pub mod club;
mod ending;
pub mod form;
pub mod help;
mod joined;
mod letter;
pub mod look;
mod message;
pub mod news;
pub mod note;
mod phrases;
mod plain;
pub mod position;
pub mod problem;
pub mod refusal;
pub mod rehearsal;
mod repetition;
mod round;
pub mod rules;
mod seating;
pub mod service;
mod text;
pub mod threads;
pub mod trouble;

pub use joined::joined;
pub use letter::{Envelope, Lane, Letter, Private};
pub use look::LogLine;
pub use message::{Button, Enclosure, Kind, Message, Tone};
pub use plain::Names;
pub(crate) use text::text;
pub use text::{Span, Text};
