//! A referee for Fractional Go.
#![allow(dead_code, unused_imports, unused_macros)]

mod arbiter;
mod command;
mod config;
mod game;
mod identity;
mod notice;
mod platform;
mod render;
pub mod rules;
mod text_file;
mod time;

/// The private modules, for this repository's tests and benchmarks. Any release may change them.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($module:ident),+) => {$(pub mod $module { pub use crate::$module::*; })+};
    }
    open!(arbiter, command, config, game, identity, notice, platform, render, time);
}
