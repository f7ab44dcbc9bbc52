//! Accepts connections, and limits how many there are and how long each lasts.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::events::STREAM_LIFE;

const MOST_CONNECTIONS: u64 = 4096;
/// File descriptors that are kept for the database, its backups and the platforms.
const SPARE_FILES: u64 = 256;
const MOST_HEAD_BYTES: usize = 32 << 10;
/// How long a connection can take over a request's head, or be idle.
const HEAD_TIME: Duration = Duration::from_secs(15);
/// How long a connection takes new requests.
const LIFE: Duration = Duration::from_mins(10);

/// Raises the process's limit on open files as far as is needed and allowed.
pub fn most_connections() -> usize {
    let files = rlimit::increase_nofile_limit(MOST_CONNECTIONS + SPARE_FILES).unwrap_or(1024);
    files.saturating_sub(SPARE_FILES).max(files / 4).min(MOST_CONNECTIONS) as usize
}

/// Connections beyond `most` wait in the system's queue.
pub async fn accept(listener: TcpListener, routes: Router, most: usize) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < most => match accepted {
                Ok((socket, _)) => drop(connections.spawn(converse(socket, routes.clone()))),
                // The system is short of something, so trying again at once would only spin.
                Err(_) => sleep(Duration::from_millis(100)).await,
            },
        }
    }
}

async fn converse(socket: TcpStream, routes: Router) {
    socket.set_nodelay(true).ok();
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME)
            .max_buf_size(MOST_HEAD_BYTES)
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(routes))
    );
    if timeout(LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        // An answer that takes longer than any stream has a reader who has stopped reading.
        timeout(STREAM_LIFE + HEAD_TIME, connection).await.ok();
    }
}
