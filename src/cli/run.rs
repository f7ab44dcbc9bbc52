//! `arbiter run`: serves every configured platform until it is stopped.

use futures::FutureExt;
use futures::future::{BoxFuture, select_all};
use tokio::sync::watch;

use super::{Failure, http};
use crate::config::{self, Config, DiscourseKey};
use crate::platform::discord::Discord;
use crate::platform::discourse::{Discourse, DiscourseError, Poller};
use crate::service::{Arbiter, Clock};
use crate::store::Store;

const SET_UP: &str = "\
no platform is set up. To go live on Discord:

  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, switch on Message Content Intent, and copy the token
  3. Run: DISCORD_TOKEN=the-token arbiter run
  4. Open the invite link that it logs, and say /new in your server

docs/discord.md has the details, and docs/discourse.md is for a forum.
To try it with no account: arbiter local";

/// Where each platform leaves its arbiter once it has connected.
struct Slot<'a>(&'a watch::Sender<Vec<Option<Arbiter>>>, usize);

impl<'a> Slot<'a> {
    fn reserve(all: &'a watch::Sender<Vec<Option<Arbiter>>>) -> Slot<'a> {
        let index = all.borrow().len();
        all.send_modify(|all| all.push(None));
        Slot(all, index)
    }

    /// Runs an arbiter together with `feed`, its source of messages, until the feed ends.
    async fn serve<E: Into<Failure>>(
        self,
        arbiter: &Arbiter,
        feed: impl Future<Output = Result<(), E>>,
    ) -> Result<(), Failure> {
        self.0.send_modify(|all| all[self.1] = Some(arbiter.clone()));
        tokio::select! {
            () = arbiter.run() => Ok(()),
            fed = feed => fed.map_err(Into::into),
        }
    }
}

pub async fn run(config: Config, without_key: bool) -> Result<(), Failure> {
    let token = config::discord_token();
    if token.is_none() && config.discourse.is_none() {
        return Err(SET_UP.into());
    }
    let stop = stop_signal()?;
    let store = Store::open(&config.database, &config::keying(without_key)).await?;
    let (arbiters, started) = watch::channel(Vec::new());

    let mut parts: Vec<BoxFuture<'_, Result<(), Failure>>> = vec![stop.map(Ok).boxed()];
    if let Some(token) = token {
        let (slot, store, config) = (Slot::reserve(&arbiters), store.clone(), &config);
        parts.push(Box::pin(async move {
            let clock = Clock::running();
            let discord = Discord::connect(&config.discord, token, clock.clone()).await?;
            let arbiter =
                Arbiter::open(store, discord.clone(), clock, config.for_discord()).await?;
            slot.serve(&arbiter, discord.serve(arbiter.clone())).await
        }));
    }
    if let Some(forum) = &config.discourse {
        let key = DiscourseKey::from_environment().ok_or(DiscourseError::NoKey)?;
        let (slot, store, config) = (Slot::reserve(&arbiters), store.clone(), &config);
        parts.push(Box::pin(async move {
            let clock = Clock::running();
            let bookmarks = store.bookmarks(Discourse::NAME);
            let forum = Discourse::connect_when_up(forum, &key, clock.clone(), bookmarks).await?;
            let arbiter =
                Arbiter::open(store, forum.clone(), clock, config.for_discourse()).await?;
            slot.serve(&arbiter, Poller::new(forum, arbiter.clone()).run()).await
        }));
    }
    if let Some(http) = &config.http {
        parts.push(http::serve(http::listen(http).await?, started, config.clone()).boxed());
    }
    let (outcome, _, rest) = select_all(parts).await;
    drop(rest);

    // Safe to stop: whatever was confirmed is committed, and whatever is unsent is in the outbox.
    let arbiters = arbiters.borrow().clone();
    for arbiter in arbiters.into_iter().flatten() {
        arbiter.close().await;
    }
    store.close().await;
    tracing::info!("stopped");
    outcome
}

#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(tokio::signal::ctrl_c().map(drop))
}
