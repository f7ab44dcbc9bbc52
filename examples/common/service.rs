//! The real service on a real file, with a platform that only counts, for measuring.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use arbiter::internals::identity::{ChannelId, MessageId, ServerId, User, UserId};
use arbiter::internals::service::{
    Address, Arbiter, Attachment, Backlog, Clock, Content, Fault, Inbound, Outbound, Place,
    Platform, Profile, Receipt, Redelivery, Watch,
};
use arbiter::internals::store::Store;
use arbiter::internals::time::Period;
use arbiter::internals::wording::Kind;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub const SEATS: usize = 6;

pub struct Counter {
    profile: Profile,
    clock: Clock,
    pub rounds: AtomicU64,
    pub refusals: AtomicU64,
}

#[async_trait::async_trait]
impl Platform for Counter {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        self.rounds.fetch_add(u64::from(post.kind == Kind::Round), Ordering::Relaxed);
        self.refusals.fetch_add(u64::from(post.kind == Kind::Refused), Ordering::Relaxed);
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

    async fn download(&self, _: &Attachment, _: usize) -> Result<Vec<u8>, Fault> {
        Ok(Vec::new())
    }

    /// Drawing has a benchmark of its own.
    fn takes_files(&self) -> bool {
        false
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
        let profile = Profile {
            name: "bench",
            me: UserId("arbiter".into()),
            home: None,
            private_files: true,
            limits_rate: false,
            settle: Period::ZERO,
            overseers: "",
            open_inbox: "",
            caveat: "",
        };
        let platform = Arc::new(Counter {
            profile,
            clock: clock.clone(),
            rounds: 0.into(),
            refusals: 0.into(),
        });
        let store = Store::open(path).await?;
        let arbiter =
            Arbiter::open(store.clone(), platform.clone(), clock.clone(), Default::default())
                .await?;
        arbiter.connected(Redelivery::None);
        Ok(Service { arbiter, store, platform, clock })
    }

    /// Starts 19x19 games, each with its own players. This is set-up, so it doesn't wait for the disk.
    pub async fn start_games(&self, games: std::ops::Range<usize>, settings: &str) -> Outcome {
        sqlx::raw_sql("PRAGMA synchronous = off").execute(self.store.pool()).await?;
        for game in games {
            let players: Vec<User> = (0..SEATS).map(|seat| player(game, seat)).collect();
            let team = |users: &[User]| {
                users.iter().map(|it| format!("<@{}> ", it.id)).collect::<String>()
            };
            let (black, white) = players.split_at(SEATS / 2);
            let text = format!("!new {settings} black {} white {}", team(black), team(white));
            let channel = ChannelId(format!("thread-{game}"));
            let place = Place::Public { server: ServerId("server".into()), channel, thread: true };
            self.arbiter
                .receive(Inbound {
                    mentions: players,
                    ..self.message(player(game, 0), place, text)
                })
                .await?;
            self.arbiter.settle().await;
        }
        sqlx::raw_sql("PRAGMA synchronous = full").execute(self.store.pool()).await?;
        Ok(())
    }

    /// The time from a move coming in to its commit.
    pub async fn play(&self, game: usize, seat: usize, text: String) -> Outcome<Duration> {
        let user = player(game, seat);
        let place = Place::Private { inbox: ChannelId(user.id.0.clone()) };
        let (message, began) = (self.message(user, place, text), Instant::now());
        self.arbiter.receive(message).await?;
        Ok(began.elapsed())
    }

    fn message(&self, author: User, place: Place, text: String) -> Inbound {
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

fn player(game: usize, seat: usize) -> User {
    let name = format!("player-{game}-{seat}");
    User { id: UserId(name.clone()), name, bot: false }
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
