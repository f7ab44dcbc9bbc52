//! The optional port, as `run` opens it and `health` asks it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use tokio::net::TcpListener;

use super::status::Status;
use super::{Failure, monitoring, privacy};
use crate::config::{Config, HttpConfig};
use crate::platform::http::client_builder;
use crate::web::{Arbiters, Site};

pub async fn listen(config: &HttpConfig) -> Result<TcpListener, Failure> {
    let address = SocketAddr::new(config.address, config.port);
    let failed = |cause| format!("can't listen on {address}: {cause}. Change `port` under [http]");
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    tracing::info!("the board page, health and metrics are at http://{}", listener.local_addr()?);
    Ok(listener)
}

pub fn monitored_site(config: &Config, status: Status) -> Site {
    let monitoring = Router::new()
        .route("/health", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .with_state(status.clone());
    Site { monitoring, ..site(config, Arc::new(move || status.arbiters())) }
}

pub fn site(config: &Config, arbiters: Arbiters) -> Site {
    Site {
        arbiters,
        public_url: config.public_url.clone(),
        page_address: config.page_address(),
        notice: privacy::html(config),
        monitoring: Router::new(),
    }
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
    // On loopback the port's own address may be the public one, which has no `/health`.
    let request = client.get(format!("http://{address}/health"));
    let answer = request.header(header::HOST, "health.invalid").send().await;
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
