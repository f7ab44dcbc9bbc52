//! The optional port for health, Prometheus metrics and the board page.

use std::fmt::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use tokio::net::TcpListener;

use super::{Failure, page};
use crate::config::{Config, HttpConfig};
use crate::platform::http::client_builder;
use crate::service::{Arbiter, Health};

/// Each platform's arbiter, or `None` until it has started. The port is served before then.
pub type Started = tokio::sync::watch::Receiver<Vec<Option<Arbiter>>>;

type Metric = (&'static str, &'static str, fn(&Health) -> i128);

const METRICS: [Metric; 9] = [
    ("up", "Whether the arbiter can read, answer and save", |it| it.working.into()),
    ("live_games", "Games and lobbies that aren't over", |it| it.census.live_games.into()),
    ("overdue_games", "Games over five minutes past a timer", |it| it.census.overdue_games.into()),
    ("games_set_aside", "Games that can't be read", |it| it.census.games_set_aside.into()),
    ("outbox_letters", "Messages waiting to be sent", |it| it.census.letters_waiting.into()),
    ("rounds_total", "Rounds resolved", |it| it.rounds.into()),
    ("send_failures_total", "Posts that failed", |it| it.send_failures.into()),
    ("read_failures_total", "Readings that failed", |it| it.read_failures.into()),
    ("database_errors_total", "Database failures", |it| it.store_errors.into()),
];

pub async fn listen(config: &HttpConfig) -> Result<TcpListener, Failure> {
    let address = SocketAddr::new(config.address, config.port);
    let failed = |cause| format!("can't listen on {address}: {cause}. Change `port` under [http]");
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    tracing::info!("the board page, health and metrics are at http://{}", listener.local_addr()?);
    Ok(listener)
}

pub async fn serve(listener: TcpListener, started: Started, config: Config) -> Result<(), Failure> {
    let board = move |State(started): State<Started>| async move { board(&config, &started) };
    let routes = Router::new()
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .route("/board", get(board.clone()))
        // A chat may escape a link's `#`, which makes its game part of the path.
        .route("/board%23{game}", get(board));
    Ok(axum::serve(listener, routes.with_state(started)).await?)
}

/// The page names only the bots that have started so far, so a browser mustn't cache it.
fn board(config: &Config, started: &Started) -> Response {
    let bots = started.borrow().iter().flatten().filter_map(Arbiter::bot).collect();
    ([(header::CACHE_CONTROL, "no-cache")], Html(page::naming(config, bots).html())).into_response()
}

/// `None` is a platform that hasn't started, or whose database is failing.
async fn examine(started: &Started) -> Vec<Option<Health>> {
    let (arbiters, mut all) = (started.borrow().clone(), Vec::new());
    for arbiter in arbiters {
        all.push(match arbiter {
            Some(arbiter) => arbiter.health().await.ok(),
            None => None,
        });
    }
    all
}

async fn health(State(started): State<Started>) -> impl IntoResponse {
    match examine(&started).await.iter().all(|health| health.is_some_and(|it| it.working)) {
        true => (StatusCode::OK, "ok\n"),
        false => (
            StatusCode::SERVICE_UNAVAILABLE,
            "a platform or the database is out of reach: see the log\n",
        ),
    }
}

async fn metrics(State(started): State<Started>) -> impl IntoResponse {
    let (platforms, mut text) = (examine(&started).await, String::new());
    for (name, about, value) in METRICS {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        writeln!(text, "# HELP arbiter_{name} {about}.\n# TYPE arbiter_{name} {kind}").ok();
        for health in platforms.iter().flatten() {
            writeln!(text, "arbiter_{name}{{platform=\"{}\"}} {}", health.platform, value(health))
                .ok();
        }
    }
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text)
}

/// For a container's health check, whose image has no other HTTP client.
pub async fn ask_health(config: &Config) -> Result<(), Failure> {
    let http = config
        .http
        .as_ref()
        .ok_or("there is no HTTP port to ask. Add [http] to the config file")?;
    let host =
        if http.address.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { http.address };
    let address = SocketAddr::new(host, http.port);
    let client = client_builder().no_proxy().timeout(Duration::from_secs(10)).build()?;
    let answer = client.get(format!("http://{address}/health")).send().await;
    let answer =
        answer.map_err(|_| format!("nothing answers on {address}. Is `arbiter run` running?"))?;
    let working = answer.status().is_success();
    let text = answer.text().await?;
    if working { Ok(()) } else { Err(text.trim().into()) }
}
