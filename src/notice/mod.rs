mod message;
mod text;

pub use message::{Button, Enclosure, Kind, Message, Tone};
pub(crate) use text::text;
pub use text::{Span, Text};
