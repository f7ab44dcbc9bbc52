//! Each platform translates in and out, and knows nothing of rules or SQL.

pub mod discord;
pub mod discourse;
pub mod http;
pub mod local;
pub mod rehearsal;

/// One thing that `arbiter check` looked at. Unless it is fine, the words say how to fix it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Finding {
    Fine(String),
    /// It works, but could be better.
    Advice(String),
    Broken(String),
}
