//! Everything that is kept, in one SQLite file.
//!
//! Each query is checked against the migrations as it is compiled. After changing one, run
//! `.ci/prepare-queries` and commit `.sqlx/`.

mod ahead;
mod bookmarks;
mod catching_up;
mod club;
mod error;
mod file;
mod forgetting;
mod games;
mod key;
mod learning;
mod listed;
mod log;
mod messages;
mod names;
mod outbox;
mod paths;
mod people;
mod ratings;
mod rooms;
mod rounds;
mod rows;
mod sealing;
mod survey;
mod timers;
mod tournaments;
mod transaction;

use std::sync::Arc;

use tokio::sync::Mutex;

pub use bookmarks::Bookmarks;
pub use catching_up::Missed;
pub use error::{StoreError, StoreResult, read_json};
pub use games::{Home, StoredGame};
pub use key::{KEY_VARIABLE, Keying, key_file};
pub use messages::SeenMove;
pub use ratings::StaleLine;
pub use rounds::ROUNDS_AT_ONCE;
pub use rows::Listed;
pub use timers::{Census, Outage};
pub use tournaments::StoredTournament;
pub use transaction::Tx;

/// The database. One connection serves everyone, in the order in which they ask.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<transaction::Connection>>,
}
