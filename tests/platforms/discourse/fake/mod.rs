//! A Discourse forum on loopback, with the default limits. It was written from Discourse's source.

mod json;
mod limits;
mod login;
mod openapi;
mod posting;
mod routes;
mod state;

use std::sync::{Arc, Mutex, MutexGuard};

use arbiter::service::Clock;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

pub use login::approve;
pub use openapi::OpenApi;
pub use posting::{Refusal, Target};
pub use routes::Mishap;
pub use state::{Forum, Post};

/// The arbiter's username.
pub const BOT: &str = "arbiter";
pub const USER_KEY: &str = "0123456789abcdef0123456789abcdef";
pub const ADMIN_KEY: &str = "an-admin-issued-key-fedcba9876543210";

pub const GENERAL_CATEGORY: u64 = 4;
pub const GAMES_CATEGORY: u64 = 7;
/// Only staff may open topics there.
pub const NEWS_CATEGORY: u64 = 9;
/// A topic in the general category that is there from the start.
pub const CAFE: i64 = 1;

pub struct FakeForum {
    pub url: String,
    forum: Arc<Mutex<Forum>>,
    server: JoinHandle<()>,
}

impl FakeForum {
    pub async fn start(clock: Clock) -> FakeForum {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let forum = Arc::new(Mutex::new(Forum::new(clock)));
        let app = routes::router(forum.clone());
        let server = tokio::spawn(async { axum::serve(listener, app).await.unwrap() });
        FakeForum { url, forum, server }
    }

    pub fn lock(&self) -> MutexGuard<'_, Forum> {
        // The server shares the test's thread, so waiting here could only hang.
        self.forum.try_lock().expect("the test holds the forum already")
    }
}

impl Drop for FakeForum {
    fn drop(&mut self) {
        self.server.abort();
    }
}
