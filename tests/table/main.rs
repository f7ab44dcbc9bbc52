//! The arbiter as people meet it: conversations at the local table, and the program itself.

mod classic;
mod club;
mod command_line;
mod config;
mod counting;
mod faults;
mod first_start;
mod fuzz;
mod late_posts;
mod looking;
mod moderators;
mod moves;
mod parsing;
mod posts;
mod program;
mod releases;
mod script;
mod settings;
mod snapshots;
mod starting;
mod storage;
mod stored;
mod substitutes;
mod timing;
mod votes;
