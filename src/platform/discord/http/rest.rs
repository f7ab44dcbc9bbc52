//! Makes one REST request, to Discord or to the configured server and to nowhere else.

use std::time::Duration;

use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, StatusCode, Url};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serenity::constants::{GATEWAY_VERSION, USER_AGENT};
use tokio_tungstenite::tungstenite::handshake::client::generate_key;

use super::call::Call;
use super::failure::{Failure, refused_field};
use super::limiter::{self, Bucket, Limiter};
use crate::config::DiscordConfig;
use crate::platform::discord::DiscordError;
use crate::platform::http::{client_builder, date, read_body};
use crate::service::{Clock, File};
use game::time::{Period, Time};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// How often a request is made while the answer is 429 with a short wait.
const ATTEMPTS: usize = 3;
/// The wait after a 429 that doesn't give one.
const USUAL_RETRY_AFTER: Duration = Duration::from_secs(1);
/// A slower response's `Date` is too imprecise to set the clock by.
const PROMPT: Duration = Duration::from_secs(1);

pub fn client(config: &DiscordConfig) -> Result<Client, DiscordError> {
    let builder = client_builder()
        .connect_timeout(CONNECT_TIMEOUT)
        .timeout(REQUEST_TIMEOUT)
        .redirect(reqwest::redirect::Policy::none());
    let builder = if config.api_url.is_some() { builder.no_proxy() } else { builder };
    builder.build().map_err(|error| DiscordError::Host(error.to_string()))
}

pub struct Rest {
    client: Client,
    /// With `Bot ` in front.
    token: SecretString,
    /// Discord's API, or the one that is configured in its place.
    api: Url,
    limiter: Limiter,
    clock: Clock,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Refusal {
    code: u32,
    retry_after: Option<f64>,
    global: bool,
    errors: Value,
}

impl Rest {
    pub fn new(
        config: &DiscordConfig,
        token: &SecretString,
        clock: Clock,
        client: Client,
    ) -> Result<Rest, DiscordError> {
        let token = token.expose_secret().trim().trim_start_matches("Bot ");
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(DiscordError::BadToken);
        }
        let token = SecretString::from(format!("Bot {token}"));
        Ok(Rest { client, token, api: api_address(config), limiter: Limiter::default(), clock })
    }

    pub fn token(&self) -> &SecretString {
        &self.token
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub async fn fetch<T: DeserializeOwned>(&self, call: Call<'_>) -> Result<T, Failure> {
        serde_json::from_slice(&self.perform(call).await?).map_err(|_| Failure::Garbled)
    }

    pub async fn perform(&self, call: Call<'_>) -> Result<Vec<u8>, Failure> {
        let mut wait = USUAL_RETRY_AFTER;
        for _ in 0..ATTEMPTS {
            self.limiter.admit(&call.bucket).await?;
            let (status, headers, body) = self.exchange(&call).await?;
            self.limiter.observe(&call.bucket, &headers).await;
            if status.is_success() {
                return Ok(body);
            }
            let refusal: Refusal = serde_json::from_slice(&body).unwrap_or_default();
            if status != StatusCode::TOO_MANY_REQUESTS {
                let code = (refusal.code != 0).then_some(refusal.code);
                return Err(Failure::Refused {
                    status,
                    code,
                    field: refused_field(&refusal.errors),
                });
            }
            let asked = limiter::header_seconds(&headers, "retry-after");
            wait = asked.max(refusal.retry_after.and_then(limiter::seconds)).unwrap_or(wait);
            let global = refusal.global || headers.contains_key("x-ratelimit-global");
            self.limiter
                .close(if global { Bucket::Global } else { call.bucket.clone() }, wait)
                .await;
        }
        Err(Failure::Limited(wait))
    }

    async fn exchange(&self, call: &Call<'_>) -> Result<(StatusCode, HeaderMap, Vec<u8>), Failure> {
        let request = self.build(call).ok_or(Failure::ForeignId)?;
        let started = std::time::Instant::now();
        let response = self.client.execute(request).await?;
        let (status, headers) = (response.status(), response.headers().clone());
        // Skip the `gateway` route, the only one whose response may come from a cache.
        if status.is_success()
            && started.elapsed() < PROMPT
            && call.segments != ["gateway"]
            && let Some(time) = date(&headers)
        {
            // `Date` has whole seconds, so the middle of that second is the best guess.
            self.clock.follow(time + Period::from_millis(500));
        }
        Ok((status, headers, response.bytes().await?.into()))
    }

    fn build(&self, call: &Call<'_>) -> Option<reqwest::Request> {
        let mut url = self.api.clone();
        url.path_segments_mut().ok()?.extend(&call.segments);
        let mut token = HeaderValue::from_str(self.token.expose_secret()).ok()?;
        token.set_sensitive(true);
        let request = self.client.request(call.method.clone(), url).query(&call.query);
        let request = request.header(header::AUTHORIZATION, token);
        let request = request.header(header::USER_AGENT, USER_AGENT);
        let request = match &call.body {
            None => request,
            Some(body) if call.files.is_empty() => request.json(body),
            Some(body) => request.multipart(form(body, call.files)?),
        };
        request.build().ok()
    }

    /// Opens a WebSocket through the same client, so with the same certificates and proxy.
    pub async fn upgrade(&self, address: &str) -> Result<reqwest::Upgraded, Failure> {
        let address = address.strip_prefix("ws").ok_or(Failure::Garbled)?;
        let request = self.client.get(format!("http{address}")).query(&[("v", GATEWAY_VERSION)]);
        let response = request
            .header(header::USER_AGENT, USER_AGENT)
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key())
            .send()
            .await?;
        match response.status() {
            StatusCode::SWITCHING_PROTOCOLS => Ok(response.upgrade().await?),
            status => Err(Failure::status(status)),
        }
    }

    /// Fetches an attachment. Its address is signed, so the token isn't sent.
    pub async fn download(&self, address: &str, most_bytes: usize) -> Result<Vec<u8>, Failure> {
        let mut response =
            self.client.get(address).header(header::USER_AGENT, USER_AGENT).send().await?;
        if !response.status().is_success() {
            return Err(Failure::status(response.status()));
        }
        Ok(read_body(&mut response, most_bytes).await?)
    }
}

fn form(body: &Value, files: &[File]) -> Option<Form> {
    let mut form = Form::new();
    for (index, file) in files.iter().enumerate() {
        let part = Part::bytes(file.bytes.clone()).file_name(file.name.clone());
        form = form.part(format!("files[{index}]"), part.mime_str(file.media_type).ok()?);
    }
    Some(form.text("payload_json", body.to_string()))
}

/// `api_url` may be given with or without the path.
fn api_address(config: &DiscordConfig) -> Url {
    const PATH: &str = "/api/v10";
    let discord = || Url::parse("https://discord.com").expect("it is an address");
    let mut url = config.api_url.clone().unwrap_or_else(discord);
    let path = format!("{}{PATH}", url.path().trim_end_matches('/').trim_end_matches(PATH));
    url.set_path(&path);
    url
}
