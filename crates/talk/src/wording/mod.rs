//! What the arbiter says in chat. Mentions, times and commands are left for a platform to format.
//!
//! Public wording is made from a game's [`Table`](game::Table), which has no pending move.

pub mod club;
mod counting;
mod hosting;
mod learning;
pub mod live;
mod looking;
mod message;
mod phrases;
mod play;
mod seats;

pub use club::tournament;
pub use hosting::{form, rehearsal, service, trouble};
pub use learning::{help, lessons, practice, problem, small_talk, subjects};
pub use looking::look::LogLine;
pub use looking::{look, one_round, own_games, page, position, rules, why};
pub use message::joined::joined;
pub use message::letter::{Envelope, Lane, Letter, Private};
pub use message::plain::Names;
pub(crate) use message::text::text;
pub use message::text::{Span, Text};
pub use message::{Button, Enclosure, Kind, Message, Tone};
pub use play::{idleness, news, note, question, refusal, several};
pub use seats::{away, crowd, friends, starting, threads};
