//! What the page sends to the live board, as it arrives through a proxy.

use std::net::SocketAddr;
use std::time::Duration;

use arbiter::platform::http::client_builder;
use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder, Response};
use serde_json::{Value, json};

use crate::discord::fake::PATIENCE;

pub const ORIGIN: &str = "https://go.example.com";

#[derive(Clone)]
pub struct Browser {
    client: Client,
    pub port: SocketAddr,
    /// The game that it shows, such as `/g/12ab`.
    pub path: String,
    pub cookie: String,
    pub network_address: String,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

pub struct Stream {
    pub response: Response,
    unread: String,
}

pub async fn answer_to(request: RequestBuilder) -> Answer {
    let response = request.send().await.unwrap();
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Answer { status, headers, body: response.text().await.unwrap() }
}

impl Browser {
    pub fn new(port: SocketAddr, path: &str) -> Browser {
        let client = client_builder().no_proxy().build().unwrap();
        let network_address = "192.0.2.1".to_owned();
        Browser { client, port, path: path.into(), cookie: String::new(), network_address }
    }

    /// With no proxy in front.
    pub fn directly(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("http://{}{path}", self.port))
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.directly(method, path)
            .header("host", "go.example.com")
            .header("x-forwarded-for", &self.network_address)
            .header("cookie", format!("other=1; {}", self.cookie))
    }

    pub async fn get(&self, path: &str) -> Answer {
        answer_to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, route: &str, body: Value) -> Answer {
        let request = self.request(Method::POST, &format!("{}/{route}", self.path));
        answer_to(request.header("origin", ORIGIN).json(&body)).await
    }

    pub async fn sign_in(&mut self, secret: &str) -> Answer {
        let answer = self.post("sign-in", json!({"secret": secret})).await;
        if let Some(line) = answer.headers.get("set-cookie") {
            self.cookie = line.to_str().unwrap().split(';').next().unwrap().to_owned();
        }
        answer
    }

    pub async fn watch(&self) -> Stream {
        let request = self.request(Method::GET, &format!("{}/events", self.path));
        let response = request.send().await.unwrap().error_for_status().unwrap();
        Stream { response, unread: String::new() }
    }

    /// The game, and the reader's own part in it.
    pub async fn look(&self) -> (Value, Value) {
        let mut stream = self.watch().await;
        (stream.next("game").await, stream.next("me").await)
    }

    pub async fn me(&self) -> Value {
        self.look().await.1
    }

    /// Sends a line from the board as it is now. A vote names the ballot of its button.
    pub async fn act(&self, line: &str) -> Value {
        let (game, me) = self.look().await;
        let votes = me["votes"].as_array().cloned().unwrap_or_default();
        let vote = votes.iter().find(|it| it["line"] == line);
        self.act_on(&game, line, vote.map(|it| &it["question"])).await
    }

    pub async fn act_on(&self, game: &Value, line: &str, question: Option<&Value>) -> Value {
        let (round, position) = (&game["round"], &game["position"]);
        let body =
            json!({"line": line, "round": round, "position": position, "question": question});
        serde_json::from_str(&self.post("act", body).await.body).unwrap()
    }

    pub async fn play(&self, line: &str) {
        assert_eq!(self.act(line).await, json!({"outcome": "taken"}), "{line}");
    }
}

impl Stream {
    /// The data of the next event of that name.
    pub async fn next(&mut self, name: &str) -> Value {
        loop {
            let event = self.next_within(PATIENCE).await.expect("an event comes");
            if let Some(data) = event.strip_prefix(&format!("event: {name}\ndata: ")) {
                return serde_json::from_str(data).unwrap();
            }
        }
    }

    pub async fn next_within(&mut self, time: Duration) -> Option<String> {
        while !self.unread.contains("\n\n") {
            let chunk = tokio::time::timeout(time, self.response.chunk()).await.ok()?.ok()??;
            self.unread += str::from_utf8(&chunk).unwrap();
        }
        let (event, rest) = self.unread.split_once("\n\n")?;
        let event = event.to_owned();
        self.unread = rest.to_owned();
        Some(event)
    }
}
