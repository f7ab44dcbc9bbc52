//! What a club keeps from game to game: ratings, calls and waiting lists. No I/O.

mod call;
mod pairing;
mod rating;

pub use call::Call;
pub use pairing::balance;
#[cfg(feature = "internals")]
pub use rating::Finish;
pub use rating::{LedgerLine, Rank, Standing};
