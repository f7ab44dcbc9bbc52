//! What a club keeps from game to game: ratings, vacations and waiting lists. No I/O.

mod call;
mod pairing;
mod rating;
mod vacation;

pub use call::Call;
pub use pairing::balance;
pub use rating::{Entry, Finish, Rank, Standing, entry_for};
pub use vacation::{ALLOWANCE, Shortfall, Vacations};
