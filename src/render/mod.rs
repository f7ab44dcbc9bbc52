//! A position as a picture or as text.

mod scene;

pub use scene::{Overlay, Scene};
