//! Drawing tools that know nothing of boards.
//!
//! A picture is built directly in palette indices. Anything curved is drawn once in full colour,
//! kept as a sprite and then stamped, so most of the work of a picture is copying bytes.

mod cache;
mod canvas;
mod font;
pub mod palette;
mod pen;
mod rounded;
mod sprite;

pub use cache::SpriteCache;
pub use canvas::{Area, Canvas};
pub use font::{Style, Weight};
pub use pen::{Pen, clockwise, polygon};
pub use sprite::Sprite;
