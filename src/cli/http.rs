//! The optional port for health, Prometheus metrics, the board page and the privacy notice.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use tokio::net::TcpListener;

use super::status::Status;
use super::{Failure, monitoring, page, privacy};
use crate::config::{Config, HttpConfig};
use crate::platform::http::client_builder;
use crate::service::Arbiter;

pub async fn listen(config: &HttpConfig) -> Result<TcpListener, Failure> {
    let address = SocketAddr::new(config.address, config.port);
    let failed = |cause| format!("can't listen on {address}: {cause}. Change `port` under [http]");
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    tracing::info!("the board page, health and metrics are at http://{}", listener.local_addr()?);
    Ok(listener)
}

pub async fn serve(listener: TcpListener, status: Status, config: Config) -> Result<(), Failure> {
    let notice = Html(privacy::html(&config));
    let board = move |State(status): State<Status>| async move { board(&config, &status) };
    let routes = Router::new()
        .route("/health", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .route("/privacy", get(notice))
        .route("/board", get(board.clone()))
        // A chat may escape a link's `#`, which makes its game part of the path.
        .route("/board%23{game}", get(board));
    Ok(axum::serve(listener, routes.with_state(status)).await?)
}

/// The page names only the bots that have started so far, so a browser mustn't cache it.
fn board(config: &Config, status: &Status) -> Response {
    let bots = status.arbiters().iter().filter_map(Arbiter::bot).collect();
    ([(header::CACHE_CONTROL, "no-cache")], Html(page::naming(config, bots).html())).into_response()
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
    if !working {
        return Err(text.trim().into());
    }
    text.lines().skip(1).for_each(|note| eprintln!("{note}"));
    Ok(())
}
