//! The adapter and a fake Discord with one server, and no arbiter behind them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use arbiter::config::{Config, DiscordConfig};
use arbiter::platform::discord::Discord;
use arbiter::service::{Address, Clock, Directory, Fault, File, Outbound};
use game::time::Period;
use secrecy::SecretString;
use talk::identity::{ChannelId, ServerId, User, UserId};
use talk::wording::{Kind as PostKind, Span, Text};

use super::fake::{FakeDiscord, Id, Kind, TOKEN, permission};
use crate::stage::START;

pub const CREATE_MESSAGE: &str = "POST /channels/*/messages";

/// `owner` owns the server, and `mod` has Manage Server.
pub struct Bench {
    pub fake: FakeDiscord,
    pub clock: Clock,
    pub server: Id,
    pub general: Id,
    /// More of the config file, from inside its `[discord]` table on.
    pub settings: String,
    pub board_url: Option<&'static str>,
    pub public_url: Option<&'static str>,
    /// If set, the fake is reached through this under Discord's own names.
    pub over_tls: Option<reqwest::Client>,
}

impl Bench {
    pub async fn new() -> Bench {
        Bench::on(Clock::stopped(START.parse().unwrap())).await
    }

    pub async fn on(clock: Clock) -> Bench {
        let fake = FakeDiscord::start(clock.clone()).await;
        let server = fake.world().add_server("owner");
        let general = fake.world().add_channel(server, Kind::Text);
        fake.world().add_role(server, permission::MANAGE_SERVER, "mod");
        Bench {
            fake,
            clock,
            server,
            general,
            settings: String::new(),
            board_url: None,
            public_url: None,
            over_tls: None,
        }
    }

    /// Adds a channel, and names it under that key in the server's config.
    pub fn configure_channel(&mut self, key: &str, kind: Kind) -> Id {
        let channel = self.fake.world().add_channel(self.server, kind);
        self.settings += &format!("servers.{}.{key} = {channel}\n", self.server);
        channel
    }

    pub fn config_file(&self) -> String {
        let board = self.board_url.map(|url| format!("board_url = '{url}'\n")).unwrap_or_default();
        let live = self.public_url.map(|url| format!("public_url = '{url}'\n")).unwrap_or_default();
        format!("{board}{live}[discord]\napi_url = \"{}\"\n{}", self.fake.url(), self.settings)
    }

    pub fn config(&self) -> DiscordConfig {
        Config::parse(&self.config_file()).unwrap().discord
    }

    pub async fn connect(&self) -> Arc<Discord> {
        let (config, clock) = (self.config(), self.clock.clone());
        let connected = match self.over_tls.clone() {
            None => Discord::connect(&config, token(), clock).await,
            Some(client) => {
                let config = DiscordConfig { api_url: None, ..config };
                Discord::connect_with(&config, token(), clock, client).await
            }
        };
        connected.unwrap()
    }

    pub fn skip(&self, period: Period) {
        self.clock.set(self.clock.now() + period);
    }

    pub fn user(&self, name: &str) -> User {
        let id = UserId(self.fake.world().user(name).to_string());
        User { id, name: name.to_owned(), bot: false }
    }

    pub fn server_id(&self) -> ServerId {
        ServerId(self.server.to_string())
    }

    pub fn to_general(&self) -> Address {
        Address::Channel(channel_id(self.general))
    }

    /// The same post, as the arbiter sends it again after a failure just now.
    pub fn again(&self, post: &Outbound) -> Outbound {
        Outbound { maybe_sent_since: Some(self.clock.now()), ..post.clone() }
    }

    pub fn texts(&self) -> Vec<String> {
        self.fake.world().posts().iter().map(|post| post.text()).collect()
    }
}

pub fn token() -> SecretString {
    SecretString::from(TOKEN)
}

pub fn channel_id(id: Id) -> ChannelId {
    ChannelId(id.to_string())
}

pub fn plain(words: &str) -> Span {
    Span::Plain(words.to_owned())
}

pub fn post(to: Address, words: &str) -> Outbound {
    static POSTS: AtomicU32 = AtomicU32::new(0);
    Outbound {
        key: format!("post-{}", POSTS.fetch_add(1, Ordering::Relaxed)),
        to,
        ticket: None,
        kind: PostKind::Info,
        text: Text(vec![plain(words)]),
        directory: Directory::default(),
        files: Vec::new(),
        buttons: Vec::new(),
        maybe_sent_since: None,
        plain: false,
    }
}

pub fn picture(name: &str) -> File {
    let (name, description) = (name.to_owned(), "An empty board".to_owned());
    File { name, media_type: "image/png", description, bytes: b"\x89PNG and so on".to_vec() }
}

#[track_caller]
pub fn assert_closed<T>(outcome: Result<T, Fault>, mend: &str) {
    match outcome.err() {
        Some(Fault::Closed(words)) => assert!(words.contains(mend), "no {mend:?} in {words:?}"),
        other => panic!("expected a closed place, not {other:?}"),
    }
}

#[track_caller]
pub fn assert_passing<T>(outcome: Result<T, Fault>) {
    let fault = outcome.err();
    assert!(
        matches!(fault, Some(Fault::Transient { .. })),
        "expected a passing fault, not {fault:?}"
    );
}
