//! What a club keeps from game to game: ratings, calls, even teams and tournaments. No I/O.

mod call;
mod rating;
mod teams;
pub mod tournament;

pub use call::Call;
pub use rating::{Finish, LedgerLine, RESULTS_FOR_A_RANK, Rank, Standing};
pub use teams::balance;
