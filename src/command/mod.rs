mod table;

pub use table::{COMMANDS, Entry, Group, Input, Param};
