//! Finds a game by its address, and keeps its public view current, once for all its watchers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::events::event;
use super::{Arbiters, Denial};
use crate::service::live::{LiveBoard, Subject};
use crate::store::{StoreError, StoreResult};
use game::GameId;

/// How often a feed checks that it still has a watcher, a running arbiter and a game.
const CHECK_EVERY: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Found {
    pub board: LiveBoard,
    pub game: GameId,
}

/// It is closed if the game can't be read.
pub type Feed = watch::Receiver<Latest>;

/// A `game` event, and the changes that there have been since it was made.
pub struct Latest {
    pub event: Bytes,
    changes: watch::Receiver<()>,
}

impl Latest {
    pub fn is_current(&self) -> bool {
        matches!(self.changes.has_changed(), Ok(false))
    }
}

/// Clones share it.
#[derive(Clone)]
pub struct Feeds {
    arbiters: Arbiters,
    by_address: Arc<Mutex<HashMap<String, (Found, Feed)>>>,
}

impl Feeds {
    pub fn new(arbiters: Arbiters) -> Feeds {
        Feeds { arbiters, by_address: Arc::default() }
    }

    fn boards(&self) -> Vec<Option<LiveBoard>> {
        (self.arbiters)().into_iter().map(|it| it?.live_board()).collect()
    }

    fn is_running(&self, board: &LiveBoard) -> bool {
        self.boards().iter().flatten().any(|it| it.is_same_as(board))
    }

    pub async fn find(&self, address: &str) -> Result<Found, Denial> {
        let mut denial = Denial::NotFound;
        for board in self.boards() {
            let Some(board) = board else {
                denial = Denial::Starting;
                continue;
            };
            if let Some(game) = reported(&board, board.game_at(address).await)? {
                return Ok(Found { board, game });
            }
        }
        Err(denial)
    }

    pub fn follow(&self, address: &str, found: &Found) -> Feed {
        let mut feeds = self.by_address.lock();
        feeds.retain(|_, (_, feed)| feed.has_changed().is_ok());
        if let Some((_, feed)) = feeds.get(address).filter(|it| it.0.board.is_same_as(&found.board))
        {
            return feed.clone();
        }
        let mut changes = found.board.watch(Subject::Game(found.game));
        changes.mark_changed();
        let (sender, feed) = watch::channel(Latest { event: Bytes::new(), changes });
        feeds.insert(address.to_owned(), (found.clone(), feed.clone()));
        tokio::spawn(self.clone().keep_current(address.to_owned(), found.clone(), sender));
        feed
    }

    async fn keep_current(
        self,
        address: String,
        Found { board, game }: Found,
        sender: watch::Sender<Latest>,
    ) {
        let (mut changes, mut names) =
            (sender.borrow().changes.clone(), board.watch(Subject::Names));
        loop {
            tokio::select! {
                _ = changes.changed() => {}
                _ = names.changed() => {}
                () = tokio::time::sleep(CHECK_EVERY) => {
                    // One receiver is the table's own.
                    let is_wanted = sender.receiver_count() > 1 && self.is_running(&board);
                    if is_wanted && self.find(&address).await.is_ok() { continue } else { return }
                }
            }
            let Ok(view) = reported(&board, board.public_view(game).await) else { return };
            sender.send_replace(Latest { event: event("game", &view), changes: changes.clone() });
        }
    }
}

/// The cause of a failure goes to the host's log, and not to the browser.
pub fn reported<T>(board: &LiveBoard, result: StoreResult<T>) -> Result<T, Denial> {
    result.map_err(|error| match error {
        StoreError::DeletedGame(_) => Denial::NotFound,
        error => {
            board.report(error);
            Denial::OwnFault
        }
    })
}
