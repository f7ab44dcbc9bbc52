//! serenity's shard, which identifies, sends heartbeats and resumes.
//!
//! It connects only when asked to, and only to the arbiter, on a loopback port that is open for
//! that moment.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use secrecy::{ExposeSecret, SecretString};
use serenity::all::{GatewayIntents, Http, ShardManager, ShardManagerOptions};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Mutex, oneshot};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::{ErrorResponse, Request, Response};

const PATIENCE: Duration = Duration::from_secs(10);

pub struct Shard {
    /// serenity locks it before each connection, so holding it makes serenity wait.
    address: Arc<Mutex<String>>,
    held: Option<tokio::sync::OwnedMutexGuard<String>>,
    /// Dropping this ends the shard's thread.
    _alive: oneshot::Sender<()>,
}

impl Shard {
    /// It has a thread of its own, as its tasks can't be stopped one by one. That thread has no
    /// logger, which serenity would give the token.
    pub async fn start(token: &SecretString, intents: GatewayIntents) -> io::Result<Shard> {
        let address = Arc::new(Mutex::new(String::new()));
        let (held, (alive, dropped)) = (address.clone().lock_owned().await, oneshot::channel());
        let (token, ws_url) = (token.clone(), address.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("discord-shard".to_owned()).spawn(move || {
            let _unlogged = tracing::dispatcher::set_default(&tracing::Dispatch::none());
            runtime.block_on(async {
                let (manager, _outcomes) = ShardManager::new(ShardManagerOptions {
                    data: Arc::default(),
                    event_handlers: Vec::new(),
                    raw_event_handlers: Vec::new(),
                    shard_index: 0,
                    shard_init: 1,
                    shard_total: 1,
                    ws_url,
                    // It only holds the token. With no handlers, nothing makes a request with it.
                    http: Arc::new(Http::new(token.expose_secret())),
                    intents,
                    presence: None,
                });
                manager.initialize().ok();
                dropped.await.ok()
            });
            runtime.shutdown_background();
        })?;
        Ok(Shard { address, held: Some(held), _alive: alive })
    }

    /// Lets the shard connect, for the first time or after its last socket was closed.
    pub async fn connection(&mut self) -> io::Result<WebSocketStream<TcpStream>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        // So that no other program on this host can take the shard's place.
        let random = || getrandom::u64().map_err(io::Error::other);
        let path = format!("/{:x}{:x}", random()?, random()?);
        if let Some(mut address) = self.held.take() {
            *address = format!("ws://{}{path}", listener.local_addr()?);
        }
        #[allow(clippy::result_large_err, reason = "tungstenite sets this signature")]
        let knows_the_path =
            |request: &Request, response: Response| match request.uri().path() == path {
                true => Ok(response),
                false => Err(ErrorResponse::new(None)),
            };
        let accepted = tokio::time::timeout(PATIENCE, async {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            tokio_tungstenite::accept_hdr_async(stream, knows_the_path)
                .await
                .map_err(io::Error::other)
        });
        let socket = accepted.await??;
        self.held = Some(self.address.clone().lock_owned().await);
        Ok(socket)
    }
}
