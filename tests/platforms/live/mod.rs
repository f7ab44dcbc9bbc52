//! The live board over real HTTP, beside each fake platform.

pub mod browser;
mod door;
mod playing;
mod secrecy;
mod signing;

use std::net::SocketAddr;
use std::sync::Arc;

use arbiter::service::Arbiter;
use arbiter::web::{self, Site};
use axum::Router;
use axum::routing::get;
use game::time::Period;
use parking_lot::Mutex;
use tokio::net::TcpListener;

use crate::stage::{Hosted, Post, ROUND, THREAD, one};
use browser::{Browser, ORIGIN};

/// A stage with its HTTP port, on which game 1 has begun.
struct Served<S> {
    stage: S,
    serving: Arc<Mutex<Option<Arbiter>>>,
    port: SocketAddr,
    path: String,
}

/// The path of the game that a text links to, and the secret that follows it, if any.
pub fn link_in(text: &str) -> (String, String) {
    let link = &text[text.find("/g/").unwrap_or_else(|| panic!("no link in {text}"))..];
    let link = link.split(['>', ')', ' ', '\n']).next().unwrap();
    let (path, secret) = link.split_once("#sign-in=").unwrap_or((link, ""));
    (path.to_owned(), secret.to_owned())
}

impl<S: Hosted> Served<S> {
    /// Ann plays black-red and Cy white-red, on 9x9.
    async fn open() -> Served<S> {
        Served::with("9x9 black @ann white @cy").await
    }

    async fn with(game: &str) -> Served<S> {
        let mut stage = S::with_live_board(ORIGIN).await;
        let serving = Arc::new(Mutex::new(stage.arbiter()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, shared) = (listener.local_addr().unwrap(), serving.clone());
        let site = Site {
            arbiters: Arc::new(move || vec![shared.lock().clone()]),
            public_url: Some(ORIGIN.to_owned().try_into().unwrap()),
            page_address: None,
            notice: String::new(),
            monitoring: Router::new().route("/metrics", get("figures")),
        };
        tokio::spawn(web::serve(listener, site));
        stage.say("mod", &format!("!new {game}")).await;
        stage.wait(Period::minutes(2)).await;
        let path = link_in(&one(&stage.take(), THREAD, &["has begun"]).text).0;
        Served { stage, serving, port, path }
    }

    async fn begin_another(&mut self, game: &str) {
        self.stage.say_elsewhere("mod", &format!("!new {game}")).await;
        one(&self.posts().await, THREAD, &["Game 2", "has begun"]);
    }

    fn spectator(&self) -> Browser {
        Browser::new(self.port, &self.path)
    }

    /// What the arbiter has posted, once it has had time to.
    async fn posts(&mut self) -> Vec<Post> {
        self.stage.wait(Period::minutes(2)).await;
        self.stage.take()
    }

    async fn tell(&mut self, user: &str, text: &str) -> Vec<Post> {
        self.stage.tell(user, text).await;
        self.posts().await
    }

    async fn secret_for(&mut self, user: &str) -> String {
        link_in(&one(&self.tell(user, "page").await, Some(user), &["#sign-in="]).text).1
    }

    async fn signed_in(&mut self, user: &str) -> Browser {
        let mut browser = self.spectator();
        assert_eq!(browser.sign_in(&self.secret_for(user).await).await.status, 204);
        one(&self.posts().await, Some(user), &["A browser has signed in", "signout"]);
        browser
    }

    async fn next_round(&mut self) -> Vec<Post> {
        self.stage.wait(ROUND).await;
        self.stage.take()
    }

    async fn stop(&mut self) {
        *self.serving.lock() = None;
        self.stage.stop().await;
    }

    async fn start(&mut self) {
        self.stage.start().await;
        *self.serving.lock() = self.stage.arbiter();
    }
}
