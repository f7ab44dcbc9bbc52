//! HTTP with the key, one request at a time and within the key's limits.

use std::time::Duration;

use parking_lot::Mutex;
use reqwest::header::{ACCEPT, HeaderMap, HeaderValue, LOCATION, SET_COOKIE};
use reqwest::{Method, RequestBuilder, Response, Url, redirect};
use secrecy::ExposeSecret;
use serde::de::DeserializeOwned;

use crate::config::{DiscourseKey, ForumUrl};
use crate::platform::discourse::error::DiscourseError;
use crate::platform::discourse::failure::{Failure, Scope, is_challenge};
use crate::platform::discourse::quota::{Quota, RequestCount};
use crate::platform::http::{client_builder, date, read_body};
use crate::service::Clock;
use game::time::Period;

const TIMEOUT: Duration = Duration::from_secs(30);
/// The longest that one call waits for a rate limit. A longer wait is returned as an error.
const LONGEST_WAIT: Period = Period::seconds(90);
/// Well over a page of fifty of the longest posts.
const MOST_JSON_BYTES: usize = 32 << 20;
const MOST_REDIRECTS: usize = 3;

pub struct Client {
    pub url: ForumUrl,
    pub clock: Clock,
    count: Mutex<RequestCount>,
    quota: Quota,
    http: reqwest::Client,
    credentials: HeaderMap,
    /// Held through each request, so that the count is exact. Callers get it in order.
    turn: tokio::sync::Mutex<()>,
}

impl Client {
    pub fn new(
        url: &ForumUrl,
        key: &DiscourseKey,
        username: &str,
        quota: Quota,
        clock: Clock,
    ) -> Result<Client, DiscourseError> {
        let http = client_builder()
            .user_agent(concat!("fractional-go-arbiter/", env!("CARGO_PKG_VERSION")))
            .timeout(TIMEOUT)
            // A redirect would carry the key's header to any other host.
            .redirect(redirect::Policy::none());
        let http = if url.is_loopback() { http.no_proxy() } else { http };
        Ok(Client {
            url: url.clone(),
            clock,
            count: Mutex::default(),
            quota,
            http: http.build().map_err(|error| DiscourseError::new(url, error.into()))?,
            credentials: credentials(key, username).ok_or(DiscourseError::MalformedKey)?,
            turn: tokio::sync::Mutex::default(),
        })
    }

    pub(super) fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let request = self.http.request(method, self.url.page(path.iter().copied()));
        request.headers(self.credentials.clone()).header(ACCEPT, "application/json")
    }

    pub(super) async fn json<T: DeserializeOwned>(
        &self,
        request: RequestBuilder,
    ) -> Result<T, Failure> {
        let response = self.exchange(request).await?;
        let body = self.body(response, MOST_JSON_BYTES).await?;
        // serde's own words may quote a post.
        serde_json::from_slice(&body).map_err(|error| {
            let column = error.column();
            Failure::Unavailable(format!("the answer isn't Discourse's JSON (at column {column})"))
        })
    }

    /// Follows the forum to wherever it keeps a file, without taking the key there.
    pub(super) async fn file(&self, path: &[&str], most_bytes: usize) -> Result<Vec<u8>, Failure> {
        let mut response = self.exchange(self.request(Method::GET, path)).await?;
        for _ in 0..MOST_REDIRECTS {
            let Some(elsewhere) = redirection(&response) else { break };
            response = self.http.get(elsewhere).send().await?;
        }
        self.body(response, most_bytes).await
    }

    pub fn count(&self) -> RequestCount {
        self.count.lock().clone()
    }

    /// Takes over an earlier run's count, and adds the one request with which this run signed in.
    pub fn count_on_from(&self, mut earlier: RequestCount) {
        earlier.record(self.clock.now());
        *self.count.lock() = earlier;
    }

    pub fn is_on_reserve(&self) -> bool {
        self.count.lock().is_on_reserve(self.quota, self.clock.now())
    }

    /// Makes a request whose response body is of no use.
    pub(super) async fn perform(&self, request: RequestBuilder) -> Result<(), Failure> {
        self.body(self.exchange(request).await?, MOST_JSON_BYTES).await.map(drop)
    }

    async fn exchange(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let _turn = self.turn.lock().await;
        let free = self.count.lock().next_free(self.quota);
        let wait = free - self.clock.now();
        if wait > LONGEST_WAIT {
            return Err(Failure::Limited { wait, scope: Scope::Everything });
        }
        self.clock.wait_until(free).await;

        let response = request.send().await;
        if let Some(theirs) = response.as_ref().ok().and_then(|it| date(it.headers())) {
            self.clock.follow(theirs);
        }
        // A request that was turned away doesn't count for the day, or retries while the forum is
        // down would use up the quota.
        match was_turned_away(&response) {
            true => self.count.lock().record_attempt(self.clock.now()),
            false => self.count.lock().record(self.clock.now()),
        }
        let response = response?;
        if is_anonymised(&response) {
            return Err(Failure::Unavailable("the forum is overloaded".to_owned()));
        }
        Ok(response)
    }

    /// Stops reading once it has more than `most_bytes`.
    async fn body(&self, mut response: Response, most_bytes: usize) -> Result<Vec<u8>, Failure> {
        let body = read_body(&mut response, most_bytes).await?;
        if response.status().is_success() {
            return Ok(body);
        }
        let failure = Failure::from_answer(response.status(), response.headers(), &body);
        if let Failure::Limited { wait, scope: Scope::Everything } = failure {
            self.count.lock().hold_until(self.clock.now() + wait);
        }
        Err(failure)
    }
}

fn credentials(key: &DiscourseKey, username: &str) -> Option<HeaderMap> {
    let mut headers = HeaderMap::new();
    let (name, secret) = match key {
        DiscourseKey::User(secret) => ("user-api-key", secret),
        DiscourseKey::Admin(secret) => {
            headers.insert("api-username", HeaderValue::from_bytes(username.as_bytes()).ok()?);
            ("api-key", secret)
        }
    };
    let mut value = HeaderValue::from_str(secret.expose_secret()).ok()?;
    value.set_sensitive(true);
    headers.insert(name, value);
    Some(headers)
}

fn was_turned_away(response: &reqwest::Result<Response>) -> bool {
    match response {
        Ok(response) => {
            matches!(response.status().as_u16(), 429 | 502 | 503)
                || is_challenge(response.headers())
        }
        Err(error) => error.is_connect(),
    }
}

/// Under heavy load the forum drops the key and answers as it would a stranger, with this cookie.
/// Such an answer lacks posts, and would make a live topic look deleted.
fn is_anonymised(response: &Response) -> bool {
    let mut cookies = response.headers().get_all(SET_COOKIE).into_iter();
    cookies.any(|cookie| cookie.as_bytes().starts_with(b"dosp=1"))
}

fn redirection(response: &Response) -> Option<Url> {
    if !response.status().is_redirection() {
        return None;
    }
    response.url().join(response.headers().get(LOCATION)?.to_str().ok()?).ok()
}
