//! A scene in characters: a grid to look at, and sentences for a screen reader.

mod grid;
mod prose;
mod terminal;

pub use grid::text_grid;
pub use prose::{alt_text, text_list};
pub use terminal::coloured_grid;

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
