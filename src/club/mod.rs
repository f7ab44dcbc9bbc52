//! What a club keeps from game to game: ratings, calls, even teams and tournaments. No I/O.

mod call;
mod rating;
mod teams;
pub mod tournament;

pub use call::Call;
#[cfg(feature = "internals")]
pub use rating::Finish;
pub use rating::{LedgerLine, Rank, Standing};
pub use teams::balance;
