//! The page's requests, as they arrive through a proxy.

use arbiter::platform::http::client_builder;
use reqwest::{Client, Method, RequestBuilder, Response};
use serde_json::Value;

use crate::service::Outcome;

#[derive(Clone)]
pub struct Browser {
    client: Client,
    /// The game's address.
    pub address: String,
    pub cookie: String,
    /// Gives it a network address of its own.
    pub number: usize,
}

pub struct Stream {
    response: Response,
    unread: String,
    pub bytes: usize,
}

impl Browser {
    /// It leaves a page compressed, as browsers' work isn't being measured.
    pub fn new(address: &str) -> Outcome<Browser> {
        let client = client_builder().no_proxy().no_gzip().build()?;
        Ok(Browser { client, address: address.into(), cookie: String::new(), number: 0 })
    }

    fn request(&self, method: Method, route: &str) -> RequestBuilder {
        self.client
            .request(method, format!("{}{route}", self.address))
            .header("accept-encoding", "gzip, deflate, br, zstd")
            .header("cookie", &self.cookie)
            .header("origin", self.address.split("/g/").next().unwrap_or_default())
            .header("x-forwarded-for", format!("10.0.{}.{}", self.number / 250, self.number % 250))
    }

    pub async fn get(&self, route: &str) -> reqwest::Result<Response> {
        self.request(Method::GET, route).send().await
    }

    pub async fn post(&self, route: &str, body: &Value) -> reqwest::Result<Response> {
        self.request(Method::POST, route).json(body).send().await?.error_for_status()
    }

    pub async fn watch(&self) -> Outcome<Stream> {
        let response = self.get("/events").await?.error_for_status()?;
        Ok(Stream { response, unread: String::new(), bytes: 0 })
    }
}

impl Stream {
    /// The data of the next event of that name.
    pub async fn next(&mut self, name: &str) -> Outcome<Value> {
        loop {
            while let Some(end) = self.unread.find("\n\n") {
                let event = String::from_iter(self.unread.drain(..end + 2));
                if let Some(data) = event.strip_prefix(&format!("event: {name}\ndata: ")) {
                    return Ok(serde_json::from_str(data)?);
                }
            }
            let chunk = self.response.chunk().await?.ok_or("the stream has ended")?;
            self.bytes += chunk.len();
            self.unread += str::from_utf8(&chunk)?;
        }
    }
}
