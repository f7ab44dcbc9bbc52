//! A Discord on loopback, with its documented limits and errors, and trouble on demand.

mod bot;
mod faults;
mod gateway;
mod interactions;
mod limits;
mod openapi;
mod people;
mod rest;
mod tls;
mod world;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use arbiter::service::Clock;
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

pub use faults::Trouble;
pub use openapi::OpenApi;
pub use world::{BOT, Id, Kind, Message, TOKEN, World, permission};

/// How long a test waits for something that should happen at once.
pub const PATIENCE: Duration = Duration::from_secs(90);

#[derive(Clone)]
pub struct Shared(Arc<Mutex<World>>);

impl Shared {
    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap()
    }
}

pub struct FakeDiscord {
    shared: Shared,
    address: SocketAddr,
    servers: JoinSet<()>,
}

impl FakeDiscord {
    pub async fn start(clock: Clock) -> FakeDiscord {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let address = listener.local_addr().unwrap();
        let shared = Shared(Arc::new(Mutex::new(World::new(clock, address))));
        let routes = Router::new()
            .route("/socket", get(gateway::upgrade))
            .route("/resume", get(gateway::upgrade))
            .fallback(rest::handle)
            .layer(DefaultBodyLimit::max(limits::REQUEST_BYTES))
            .with_state(shared.clone());
        let mut servers = JoinSet::new();
        servers.spawn(async { axum::serve(listener, routes).await.unwrap() });
        FakeDiscord { shared, address, servers }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.shared.world()
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&World) -> bool) {
        let poll = async {
            while !holds(&self.world()) {
                tokio::time::sleep(Duration::from_millis(2)).await;
            }
        };
        let waited = tokio::time::timeout(PATIENCE, poll).await;
        assert!(waited.is_ok(), "waited in vain until {what}");
    }
}

impl Drop for FakeDiscord {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.world().breaches, [""; 0], "the bot broke a limit");
        }
    }
}

/// Stands for half of a surrogate pair, which JSON can hold and Rust's strings can't.
pub const HALF_AN_EMOJI: &str = "\u{e000}";

fn as_sent(json: &serde_json::Value) -> String {
    json.to_string().replace(HALF_AN_EMOJI, "\\ud83d")
}
