//! Everything that is kept, in one SQLite file.
//!
//! Each query is checked against the migrations as it is compiled. After changing one, run
//! `.ci/prepare-queries` and commit `.sqlx/`.

mod club;
mod error;
mod file;
mod games;
mod messages;
mod people;
mod transaction;

use std::sync::Arc;

use tokio::sync::Mutex;

pub use club::ratings::StaleLine;
pub use club::tournaments::StoredTournament;
pub use error::{StoreError, StoreResult, read_json};
pub use file::backups::{Backup, Backups};
pub use file::key::{KEY_VARIABLE, Keying, key_file};
pub use games::listed::Listed;
pub use games::rounds::ROUNDS_AT_ONCE;
pub use games::timers::{Census, Outage};
pub use games::{Home, StoredGame};
pub use messages::SeenMove;
pub use messages::bookmarks::Bookmarks;
pub use messages::catching_up::Missed;
pub use people::sign_ins::{Credential, Secret};
pub use transaction::Tx;

/// The database. One connection serves everyone, in the order in which they ask.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<transaction::Connection>>,
}
