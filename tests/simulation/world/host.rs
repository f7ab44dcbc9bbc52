//! The machine that the service runs on: its process and its disk.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use arbiter::config::{BoardUrl, ServerDefaults, ServiceConfig};
use arbiter::service::{Arbiter, Clock, Redelivery, tournament_results};
use arbiter::store::{Keying, Store};
use game::TournamentId;
use tempfile::TempDir;

use super::chat::Chat;
use super::live::LIVE_BOARD;
use super::{Plan, QUEUED_SIZE, Sabotage};

const DATABASE: &str = "arbiter.db";
const BACKUP: &str = "backup.db";

/// A way to make writes fail, with its mend.
pub type WriteFault = (&'static str, &'static str);

macro_rules! refuse {
    ($write:literal) => {
        (
            concat!(
                "CREATE TEMP TRIGGER fault BEFORE ",
                $write,
                " BEGIN SELECT RAISE(FAIL, 'full'); END"
            ),
            "DROP TRIGGER fault",
        )
    };
}

/// All at once, or part of the way through a transaction.
pub const WRITE_FAULTS: [WriteFault; 5] = [
    ("PRAGMA query_only = on", "PRAGMA query_only = off"),
    refuse!("UPDATE ON games"),
    refuse!("INSERT ON seen"),
    refuse!("INSERT ON outbox"),
    refuse!("DELETE ON outbox"),
];
/// The second lets a round be paired and two games open, and fails between any later game's
/// opening and the tournament's note of it.
pub const TOURNAMENT_FAULTS: [WriteFault; 3] = [
    refuse!("UPDATE ON tournaments"),
    refuse!("UPDATE ON tournaments WHEN (SELECT count(*) FROM games) > 2"),
    refuse!("INSERT ON new_results"),
];

pub struct Host {
    /// Unless the process is dead.
    pub arbiter: Option<Arbiter>,
    store: Store,
    /// Where the database is, if it is a file.
    folder: Option<TempDir>,
    write_fault: Option<WriteFault>,
    config: ServiceConfig,
    sabotage: Option<Sabotage>,
}

impl Host {
    pub async fn new(plan: &Plan) -> Host {
        let folder = plan.on_file.then(|| TempDir::new().expect("a temporary folder"));
        Host {
            arbiter: None,
            store: open(folder.as_ref()).await,
            folder,
            write_fault: None,
            config: ServiceConfig {
                defaults: defaults(plan),
                board_url: board_url(plan),
                public_url: plan.has_live_board.then(|| LIVE_BOARD.to_owned().try_into().unwrap()),
            },
            sabotage: plan.sabotage,
        }
    }

    /// Starts a process that knows only what is in the database.
    pub async fn start(&mut self, chat: &Arc<Chat>, clock: &Clock) {
        // No process starts on a disk that takes no writes, so the fault comes back just after.
        let fault = self.write_fault;
        self.set_write_fault(None).await;
        if self.folder.is_some() {
            self.store.close().await;
            self.store = open(self.folder.as_ref()).await;
        }
        match self.sabotage {
            Some(Sabotage::WipeOutages) => self.execute("DELETE FROM bookmarks").await,
            Some(Sabotage::HideRestore) => {
                self.execute("DELETE FROM bookmarks WHERE key = 'backup'").await;
            }
            _ => {}
        }
        let (store, config) = (self.store.clone(), self.config.clone());
        let arbiter = Arbiter::open(store, chat.clone(), clock.clone(), config).await;
        self.arbiter.insert(arbiter.expect("the service starts")).connected(Redelivery::None);
        self.set_write_fault(fault).await;
    }

    pub async fn set_write_fault(&mut self, fault: Option<WriteFault>) {
        let mend = std::mem::replace(&mut self.write_fault, fault).map(|(_, mend)| mend);
        for sql in mend.into_iter().chain(fault.map(|(cause, _)| cause)) {
            self.execute(sql).await;
        }
    }

    pub async fn back_up(&self) {
        Store::back_up(&self.file(DATABASE), &self.file(BACKUP)).await.expect("a backup");
    }

    /// As `docs/hosting.md` says to. The key stays where it is.
    pub async fn restore(&mut self) {
        self.arbiter = None;
        self.store.close().await;
        for log in ["-wal", "-shm"] {
            fs::remove_file(self.file(&format!("{DATABASE}{log}"))).ok();
        }
        fs::rename(self.file(BACKUP), self.file(DATABASE)).expect("the backup moves");
        self.store = open(self.folder.as_ref()).await;
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.as_ref().expect("the database is a file").path().join(name)
    }

    /// Tampers with the database, if that is the plan.
    pub async fn meddle(&self) {
        let sql = match self.sabotage.filter(|_| self.write_fault.is_none()) {
            Some(Sabotage::DropMarks) => {
                "UPDATE games SET state = json_replace(state, '$.table.phase.counting.dead', json('[]'))"
            }
            Some(Sabotage::ForgetWhoPlays) => {
                "UPDATE games SET state = json_replace(state, '$.table.veterans', json('{}'))"
            }
            Some(Sabotage::RewriteRounds) => {
                "UPDATE rounds SET details = json_remove(details, '$.moves[0]')"
            }
            Some(Sabotage::DeleteTimers) => "DELETE FROM timers",
            Some(Sabotage::RefundVacations) => "UPDATE people SET vacations = NULL",
            Some(Sabotage::KeepUndoneRatings) => "UPDATE ledger SET game = NULL",
            Some(Sabotage::ForgetOpenedGame) => {
                "UPDATE tournaments SET state = json_set(state, '$.pairings[0].game', json('null'))
                 WHERE state ->> '$.pairings[0].game' = 1"
            }
            Some(Sabotage::SwapWinners) => {
                r#"UPDATE tournaments SET state = replace(state, '"won":"black"', '"won":"white"')"#
            }
            _ => return,
        };
        self.execute(sql).await;
    }

    /// What `arbiter export --tournament 1` would print.
    pub async fn export(&self) -> String {
        let results = tournament_results(&self.store, TournamentId(1)).await;
        results.expect("the database reads").expect("there is a tournament")
    }

    async fn execute(&self, sql: &'static str) {
        self.store.execute(sql).await.expect(sql);
    }

    pub async fn shut_down(self) {
        self.store.close().await;
    }
}

async fn open(folder: Option<&TempDir>) -> Store {
    let store = match folder {
        Some(folder) => Store::open(&folder.path().join(DATABASE), &Keying::default()).await,
        None => Store::in_memory().await,
    };
    store.expect("the database opens")
}

/// What games from a waiting list get.
fn defaults(plan: &Plan) -> ServerDefaults {
    let ((width, height), round) = (QUEUED_SIZE, plan.tempo);
    let table = format!(
        "size = '{width}x{height}'\nplayers = 4\nlevel = 1\nround = '{round}'\n\
         clock = '4h'\nincrement = '1h'\nmaxclock = '8h'"
    );
    ServerDefaults::new(&toml::from_str(&table).expect("valid defaults"), [])
}

/// Half of the hosts have published the page, so that the twin runs compare its links too.
fn board_url(plan: &Plan) -> Option<BoardUrl> {
    plan.seed.is_multiple_of(2).then(|| "https://board.invalid/".to_owned().try_into().unwrap())
}
