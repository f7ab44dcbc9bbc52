//! A position as a picture or as text.
//!
//! A [`Scene`] becomes a diagram, which says what stands on each point. Pictures and text both
//! work from the diagram, so they agree on what an overlay means.

mod diagram;
mod encode;
pub mod page;
mod paint;
mod picture;
mod replay;
mod scene;
mod text;

pub use encode::{DrawError, gif, png, stone_png};
pub use replay::{animate, scene_after};
pub use scene::{Overlay, Scene, Window};
pub use text::{alt_text, coloured_grid, text_grid, text_list};
