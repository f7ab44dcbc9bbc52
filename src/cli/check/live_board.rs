//! Asks the public address what a player's browser would, and what it must not answer.

use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, StatusCode};

use crate::config::{HttpConfig, PublicUrl};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::platform::http::{client_builder, read_body, root_cause};
use crate::web::FRONT_PAGE;

/// A route under a game's address, which a proxy may treat otherwise than `/`.
const NO_GAME: &str = "/g/0/ready";

pub async fn finding(url: &PublicUrl, http: &HttpConfig) -> Finding {
    let origin = url.origin();
    // This needn't be a fault: a host checks before the first start, and many routers don't let a
    // machine reach its own public address.
    probe(origin, http.port).await.unwrap_or_else(|error| {
        Advice(format!(
            "I can't reach the live board at {origin}: {}. If the arbiter and its proxy are running, try it from a phone.",
            root_cause(error)
        ))
    })
}

async fn probe(origin: &str, port: u16) -> reqwest::Result<Finding> {
    let client = client_builder().redirect(Policy::none()).timeout(Duration::from_secs(10));
    let client = client.build()?;
    let (status, front) = get(&client, origin, "/").await?;
    if status.is_server_error() {
        return Ok(Advice(format!(
            "The proxy at {origin} gets no answer from port {port}. Start the arbiter, and check again."
        )));
    }
    for (route, sign) in [("/metrics", "arbiter_"), ("/health", "ok")] {
        let (status, body) = get(&client, origin, route).await?;
        if status.is_success() && body.lines().any(|line| line.starts_with(sign)) {
            return Ok(Broken(format!(
                "Anyone can read {origin}{route}. Have the proxy pass on the Host header, and set X-Forwarded-For."
            )));
        }
    }
    // Only the arbiter's own answers have this header.
    let game = client.get(format!("{origin}{NO_GAME}")).send().await?;
    Ok(if status == StatusCode::MISDIRECTED_REQUEST {
        Broken(format!(
            "The proxy at {origin} must pass on the Host header, and set X-Forwarded-For."
        ))
    } else if front != FRONT_PAGE || !game.headers().contains_key("x-robots-tag") {
        Broken(format!(
            "The live board doesn't answer at {origin}. Have the proxy pass / and all under /g/ on to port {port}, \
             and restart the arbiter if public_url is new."
        ))
    } else {
        Fine(format!("The live board answers at {origin}, and the metrics aren't public."))
    })
}

async fn get(client: &Client, origin: &str, route: &str) -> reqwest::Result<(StatusCode, String)> {
    let mut response = client.get(format!("{origin}{route}")).send().await?;
    let body = read_body(&mut response, 1 << 16).await?;
    Ok((response.status(), String::from_utf8_lossy(&body).into_owned()))
}
