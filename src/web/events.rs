//! The stream of server-sent events that keeps a browser's board current.
//!
//! `game` is what anyone can see, and `me` what only this browser's owner can. `time` is the
//! arbiter's clock, and is also the sign that the stream is alive.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde::Serialize;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, interval_at, sleep};

use super::cookies::SignInCookie;
use super::feeds::{Feed, Found, Latest, reported};
use super::rates::Client;
use super::{Denial, Live};
use crate::service::live::Subject;
use crate::store::Secret;

/// After this the browser connects again, so a sign-in that has expired shows nothing for long.
pub const STREAM_LIFE: Duration = Duration::from_mins(10);
/// Less than the minute after which proxies drop a quiet connection.
const TIME_EVERY: Duration = Duration::from_secs(20);

pub fn event(name: &str, data: &impl Serialize) -> Bytes {
    let data = serde_json::to_string(data).expect("a view is plain data");
    format!("event: {name}\ndata: {data}\n\n").into()
}

pub async fn stream(
    State(live): State<Arc<Live>>,
    Path(address): Path<String>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Denial> {
    let permit = live.rates.admit_stream(Client::of(&headers))?;
    let found = live.feeds.find(&address).await?;
    let feed = live.feeds.follow(&address, &found);
    let cookie = SignInCookie::of(&live.url, &found.board).read(&headers);

    // A slow reader holds up only this task, and then gets the latest state and no backlog.
    let (sender, mut events) = mpsc::channel(1);
    tokio::spawn(async move {
        let _permit = permit;
        Watcher { found, cookie, sender }.keep_current(feed).await
    });
    let body = futures::stream::poll_fn(move |cx| {
        events.poll_recv(cx).map(|event| event.map(Ok::<_, Infallible>))
    });
    // The second header keeps nginx from holding events back.
    let headers =
        [(header::CONTENT_TYPE.as_str(), "text/event-stream"), ("x-accel-buffering", "no")];
    Ok((headers, Body::from_stream(body)))
}

struct Watcher {
    found: Found,
    cookie: Option<Secret>,
    sender: mpsc::Sender<Bytes>,
}

impl Watcher {
    /// Returns when the stream should end, for whatever reason.
    async fn keep_current(self, mut feed: Feed) -> Option<()> {
        let (board, (_never_sends, unchanging)) = (&self.found.board, watch::channel(()));
        let owner = match &self.cookie {
            Some(cookie) => reported(board, board.owner_of(cookie).await).ok()?,
            None => None,
        };
        let mut own_changes = owner.map_or(unchanging, |it| board.watch(Subject::Person(it)));
        let mut beat = interval_at(Instant::now() + TIME_EVERY, TIME_EVERY);
        let mut end = std::pin::pin!(sleep(STREAM_LIFE));
        let (mut game, mut own) = (Bytes::new(), Bytes::new());
        loop {
            // One commit may have changed both views. This way the owner's is made only once.
            let latest = feed.wait_for(Latest::is_current).await.ok()?.event.clone();
            own_changes.mark_unchanged();
            // At a local table, the clock may have jumped.
            if latest != game {
                self.send_time().await?;
            }
            self.send_if_new(&mut game, latest).await?;
            self.send_if_new(&mut own, self.own_view().await?).await?;
            loop {
                tokio::select! {
                    changed = feed.changed() => break changed.ok()?,
                    changed = own_changes.changed() => break changed.ok()?,
                    _ = beat.tick() => self.send_time().await?,
                    () = self.sender.closed() => return None,
                    () = &mut end => return None,
                }
            }
        }
    }

    /// The cookie is checked each time, so that `signout` also ends what a stream shows.
    async fn own_view(&self) -> Option<Bytes> {
        let Found { board, game } = &self.found;
        let view = match &self.cookie {
            Some(cookie) => reported(board, board.own_view(*game, cookie).await).ok()?,
            None => None,
        };
        Some(event("me", &view))
    }

    async fn send_time(&self) -> Option<()> {
        self.sender.send(event("time", &self.found.board.now().millis())).await.ok()
    }

    /// An update that showed nothing new would still say that something had happened.
    async fn send_if_new(&self, sent: &mut Bytes, event: Bytes) -> Option<()> {
        if *sent != event {
            *sent = event.clone();
            self.sender.send(event).await.ok()?;
        }
        Some(())
    }
}
