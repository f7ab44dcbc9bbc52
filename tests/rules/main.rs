//! The rules and the records, through the library's public interface.

mod board;
mod book;
mod cases;
mod playouts;
mod properties;
mod sgf;
mod warnings;
