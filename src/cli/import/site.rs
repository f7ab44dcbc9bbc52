//! The two calls that read a game from a govariants server. Only the command line makes them.

use std::time::Duration;

use reqwest::{Client, StatusCode, Url};
use serde::de::DeserializeOwned;

use crate::cli::Failure;
use crate::platform::http::{client_builder, read_body, root_cause};
use game::text::MAX_FILE_BYTES;
use game::time::{Backoff, Period};

/// The site replays the whole game for each answer.
const TIMEOUT: Duration = Duration::from_secs(60);
const MOST_RETRIES: u32 = 3;

pub struct Site {
    client: Client,
    /// The game's own part of the API, with a slash at its end.
    api: Url,
}

impl Site {
    /// Returns `None` if the source isn't a web address.
    pub fn of(source: &str) -> Result<Option<Site>, Failure> {
        let source = source.trim();
        let address = match source.to_lowercase() {
            it if it.starts_with("http://") || it.starts_with("https://") => source.to_owned(),
            it if it.trim_start_matches("www.").starts_with("govariants.com/") => {
                format!("https://{source}")
            }
            _ => return Ok(None),
        };
        let wrong = || {
            format!(
                "{source} is no game's address. One looks like https://www.govariants.com/game/ID"
            )
        };
        let mut api = Url::parse(&address).map_err(|_| wrong())?;
        let path = api.path().trim_end_matches('/').to_owned();
        let is_id = |id: &str| id.bytes().all(|it| it.is_ascii_alphanumeric());
        let (base, id) =
            path.rsplit_once("/game/").filter(|(_, id)| is_id(id)).ok_or_else(wrong)?;
        api.set_path(&format!("{base}/api/games/{id}/"));
        let client = client_builder()
            .user_agent(concat!("fractional-go-arbiter/", env!("CARGO_PKG_VERSION")));
        let is_local = matches!(api.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let client = if is_local { client.no_proxy() } else { client };
        Ok(Some(Site { client: client.timeout(TIMEOUT).build()?, api }))
    }

    pub async fn get<T: DeserializeOwned>(&self, call: &str) -> Result<T, Failure> {
        let (url, site) = (self.api.join(call)?, self.api.origin().ascii_serialization());
        let unreachable = |error: reqwest::Error| {
            format!("can't reach {site}: {}. Check the address, and try again", root_cause(error))
        };
        let mut backoff = Backoff::up_to(Period::seconds(4));
        let mut answer = loop {
            let answer = self.client.get(url.clone()).send().await.map_err(unreachable)?;
            let is_busy = matches!(answer.status().as_u16(), 429 | 502..=504);
            if !is_busy || backoff.failures() == MOST_RETRIES {
                break answer;
            }
            tokio::time::sleep(backoff.next_wait().to_std()).await;
        };
        let body = read_body(&mut answer, MAX_FILE_BYTES).await.map_err(unreachable)?;
        if body.len() > MAX_FILE_BYTES {
            return Err(format!(
                "{site} answered with over {} MiB, which no game has",
                MAX_FILE_BYTES >> 20
            )
            .into());
        }
        // The site's errors are JSON strings, and an unknown game gets the status 500.
        let said = serde_json::from_slice::<String>(&body).unwrap_or_default();
        match answer.status() {
            StatusCode::OK => serde_json::from_slice(&body).map_err(|_| {
                format!("{site} didn't answer as govariants does. Check the address").into()
            }),
            status => {
                let said = String::from_iter(said.chars().take(100));
                Err(format!(
                    "{site} answered {status} {said:?}. Check the game's address, or try again later"
                )
                .into())
            }
        }
    }
}
