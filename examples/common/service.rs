//! The real service on a real file, with a platform that only counts, for measuring.

// Each benchmark uses only some of this.
#![allow(dead_code)]

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use arbiter::config::ServiceConfig;
use arbiter::service::{
    Address, Arbiter, Attachment, Backlog, Clock, Content, Fault, Inbound, Outbound, Place,
    Platform, Profile, Receipt, Redelivery, Watch,
};
use arbiter::store::{Keying, Store};
use game::time::Period;
use parking_lot::Mutex;
use talk::identity::{ChannelId, MessageId, ServerId, User, UserId};
use talk::wording::{Kind, Span};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const SEATS: usize = 6;

pub struct Counter {
    profile: Profile,
    clock: Clock,
    pub rounds: AtomicU64,
    pub refusals: AtomicU64,
    pub last_link: Mutex<String>,
    /// Off at first, as drawing has a benchmark of its own.
    pub takes_files: AtomicBool,
}

#[async_trait::async_trait]
impl Platform for Counter {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        self.rounds.fetch_add(u64::from(post.kind == Kind::Round), Ordering::Relaxed);
        self.refusals.fetch_add(u64::from(post.kind == Kind::Refused), Ordering::Relaxed);
        if let Some(Span::Link { address, .. }) = post.text.0.first() {
            self.last_link.lock().clone_from(address);
        }
        let channel = match &post.to {
            Address::Channel(channel) => channel.clone(),
            Address::Person { user, .. } => ChannelId(user.id.0.clone()),
            Address::NewThread { origin, .. } | Address::Moderators { origin, .. } => {
                origin.clone()
            }
        };
        Ok(Receipt { channel, sent: self.clock.now() })
    }

    async fn read(&self, _: &Watch) -> Result<Backlog, Fault> {
        Ok(Backlog::default())
    }

    async fn is_moderator(&self, _: &ServerId, _: &User) -> Result<bool, Fault> {
        Ok(true)
    }

    async fn download(&self, file: &Attachment, _: usize) -> Result<Vec<u8>, Fault> {
        Ok(file.source.clone().into_bytes())
    }

    fn takes_files(&self) -> bool {
        self.takes_files.load(Ordering::Relaxed)
    }
}

pub struct Service {
    pub arbiter: Arbiter,
    pub store: Store,
    pub platform: Arc<Counter>,
    pub clock: Clock,
}

impl Service {
    pub async fn open(path: &Path, clock: Clock) -> Outcome<Service> {
        Service::open_with(path, clock, ServiceConfig::default()).await
    }

    pub async fn open_with(path: &Path, clock: Clock, config: ServiceConfig) -> Outcome<Service> {
        let profile = Profile {
            name: "bench",
            me: UserId("arbiter".into()),
            home: None,
            private_files: true,
            limits_rate: false,
            read_delay: Period::ZERO,
            overseers: "",
            open_inbox: "",
            caveat: "",
            lost_in_restore: "",
        };
        let platform = Arc::new(Counter {
            profile,
            clock: clock.clone(),
            rounds: 0.into(),
            refusals: 0.into(),
            last_link: Mutex::default(),
            takes_files: false.into(),
        });
        let store = Store::open(path, &Keying::default()).await?;
        let arbiter = Arbiter::open(store.clone(), platform.clone(), clock.clone(), config).await?;
        arbiter.connected(Redelivery::None);
        Ok(Service { arbiter, store, platform, clock })
    }

    /// Starts 19x19 games, each with its own players. This is set-up, so it doesn't wait for the disk.
    pub async fn start_games(&self, games: std::ops::Range<usize>, settings: &str) -> Outcome {
        self.store.execute("PRAGMA synchronous = off").await?;
        for game in games {
            let players: Vec<User> = (0..SEATS).map(|seat| player(game, seat)).collect();
            self.arbiter.receive(self.new_game(game, settings, players)).await?;
            self.arbiter.settle().await;
        }
        self.store.execute("PRAGMA synchronous = full").await?;
        Ok(())
    }

    /// A moderator's `new`, in that game's thread.
    pub fn new_game(&self, game: usize, settings: &str, players: Vec<User>) -> Inbound {
        let team =
            |users: &[User]| users.iter().map(|it| format!("<@{}> ", it.id)).collect::<String>();
        let (black, white) = players.split_at(players.len() / 2);
        let text = format!("!new {settings} black {} white {}", team(black), team(white));
        Inbound { mentions: players, ..self.message(player(game, 0), Some(game), text) }
    }

    /// Adds games by SQL, as playing them would take minutes. Each is a copy of the newest, with six
    /// players of its own, ten messages and a moderator's reason. Every other one is over, and rated.
    pub async fn add_copies(&self, count: usize) -> Outcome {
        let sql = format!(
            "BEGIN;
            CREATE TEMP TABLE model AS SELECT * FROM games ORDER BY id DESC LIMIT 1;
            CREATE TEMP TABLE new AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
                SELECT i + (SELECT id FROM model) AS game, i % 2 AS live FROM n;
            CREATE TEMP VIEW seats AS SELECT game, live, 1000000 + game * 6 + value AS person FROM new, json_each('[0,1,2,3,4,5]');
            INSERT INTO people (id, platform, user, name, since) SELECT person, 'bench', person, 'p' || person, 0 FROM seats;
            INSERT INTO games (id, platform, server, origin, opener, stage, excused, state, address)
                SELECT game, platform, server, origin, opener, iif(live, stage, 'over'), excused, json_set(state, '$.table.id', game), 'copy-' || game FROM new, model;
            INSERT INTO members SELECT person, game, 1, live FROM seats;
            INSERT INTO rooms (game, room, platform, title, channel, since) SELECT game, 'main', 'bench', 'Game', 'copy-' || game, 0 FROM new;
            INSERT INTO timers SELECT new.game, platform, due, 0, read_to FROM new, timers WHERE live AND timers.game = (SELECT id FROM model);
            INSERT INTO rounds SELECT new.game, number, position, details FROM new, rounds WHERE rounds.game = (SELECT id FROM model);
            INSERT INTO log (game, at, text, author, words) SELECT game, 0, '[]', 1, 'as @p' || game || ' asked' FROM new;
            INSERT OR IGNORE INTO mentions SELECT 'p' || game, id FROM log WHERE words NOT NULL;
            INSERT INTO seen SELECT 'bench', game || '-' || value, 0, NULL, '{{}}', 1000000 + game * 6 FROM new, json_each('[0,1,2,3,4,5,6,7,8,9]');
            INSERT OR IGNORE INTO rating_lists (id, platform, server, rules) VALUES (1, 'bench', 'server', 'fractional');
            INSERT INTO ledger SELECT game, 'bench', 'server', 'fractional', game, 'null', 0 FROM new WHERE NOT live;
            INSERT INTO standings SELECT person, 1, game, json_object('rating', person * 7 % 2000, 'wins', 1, 'losses', 0,
                'ties', 0, 'rounds', 9, 'missed', 0, 'set_by_moderator', json('false')) FROM seats WHERE NOT live;
            INSERT INTO leaders SELECT person, list, standing ->> 'rating', 1, standing FROM standings;
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE)"
        );
        Ok(self.store.execute(&sql).await?)
    }

    /// The time from a private message coming in to its commit.
    pub async fn play(&self, game: usize, seat: usize, text: String) -> Outcome<Duration> {
        self.time(self.message(player(game, seat), None, text)).await
    }

    pub async fn time(&self, message: Inbound) -> Outcome<Duration> {
        let began = Instant::now();
        self.arbiter.receive(message).await?;
        Ok(began.elapsed())
    }

    /// In a game's thread, or else in private.
    pub fn message(&self, author: User, game: Option<usize>, text: String) -> Inbound {
        let place = match game {
            Some(game) => {
                let (server, channel) =
                    (ServerId("server".into()), ChannelId(format!("thread-{game}")));
                Place::Public { server, channel, thread: true }
            }
            None => Place::Private { inbox: ChannelId(author.id.0.clone()) },
        };
        Inbound {
            id: MessageId(format!("{:?}", std::time::UNIX_EPOCH.elapsed())),
            sent: self.clock.now().into(),
            edited: None,
            author,
            place,
            content: Content::Message(text),
            mentions: Vec::new(),
            attachments: Vec::new(),
            ticket: None,
            moderator: None,
        }
    }

    /// A refused move would be quick, and make the figures false.
    pub async fn close(self) -> Outcome {
        self.arbiter.close().await;
        self.store.close().await;
        match self.platform.refusals.load(Ordering::Relaxed) {
            0 => Ok(()),
            refusals => Err(format!("{refusals} messages were refused").into()),
        }
    }
}

pub fn player(game: usize, seat: usize) -> User {
    let name = format!("player-{game}-{seat}");
    User { id: UserId(name.clone()), name, bot: false }
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// The most memory that this process has had, on Linux.
pub fn most_memory() -> Outcome<String> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    Ok(status.lines().find_map(|it| it.strip_prefix("VmHWM:")).unwrap_or("?").trim().to_owned())
}
