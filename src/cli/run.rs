//! `arbiter run`: serves every configured platform until it is stopped.

use std::panic::AssertUnwindSafe;

use futures::FutureExt;
use futures::future::select_all;

use super::status::{State, Status};
use super::{Failure, daily_backups, http};
use crate::config::{Config, DiscourseConfig};
use crate::platform::discord::{Discord, DiscordError};
use crate::platform::discourse::{Discourse, DiscourseError, Poller};
use crate::private_file;
use crate::service::{Arbiter, Clock};
use crate::store::Store;
use crate::web;
use game::time::Period;

const SET_UP: &str = "\
no platform is set up in this folder. To go live on Discord or a forum, run: arbiter setup
Or set DISCORD_TOKEN, which is all that Discord needs.
To try it with no account, run: arbiter play";

/// How long a platform that has stopped is left before it is tried again.
const REST: Period = Period::minutes(5);

/// What the platforms share.
struct Host {
    config: Config,
    store: Store,
    status: Status,
}

pub async fn run(config: Config, without_key: bool) -> Result<(), Failure> {
    let secrets = config.secrets.load()?;
    let has_discord = secrets.discord_token().is_some();
    if !has_discord && config.discourse.is_none() {
        return Err(SET_UP.into());
    }
    // It may be mounted read-only, and `check` says if others can read it.
    private_file::restrict(&config.secrets.path).ok();
    let stop = stop_signal()?;
    let backups = config.backups_of(&config.database);
    let store = Store::open_with(&config.database, &secrets.keying(without_key), &backups).await?;
    let host = &Host { config, store, status: Status::default() };

    let mut parts = vec![stop.map(Ok).boxed_local()];
    if let Some(http) = &host.config.http {
        let listener = http::listen(http).await?;
        let site = http::monitored_site(&host.config, host.status.clone());
        parts.push(web::serve(listener, site).map(Ok).boxed_local());
    }
    if has_discord {
        parts.push(host.keep_serving(Discord::NAME, || host.serve_discord()).boxed_local());
    }
    if let Some(forum) = &host.config.discourse {
        parts.push(host.keep_serving(Discourse::NAME, || host.serve_forum(forum)).boxed_local());
    }
    if backups.keep > 0 {
        parts.push(daily_backups::keep_making(&backups, &host.status).map(Ok).boxed_local());
    }
    let (outcome, _, rest) = select_all(parts).await;
    drop(rest);

    // Safe to stop: whatever was confirmed is committed, and whatever is unsent is in the outbox.
    for arbiter in host.status.arbiters().into_iter().flatten() {
        arbiter.close().await;
    }
    host.store.close().await;
    tracing::info!("stopped");
    outcome
}

impl Host {
    /// One platform's trouble is its own, so this fails only once no platform is left.
    fn keep_serving<F: Future<Output = Result<(), Failure>>>(
        &self,
        name: &'static str,
        serve: impl Fn() -> F,
    ) -> impl Future<Output = Result<(), Failure>> {
        self.status.set(name, State::Connecting);
        async move {
            loop {
                let why = match AssertUnwindSafe(serve()).catch_unwind().await {
                    Ok(Err(error)) => error.to_string(),
                    Ok(Ok(())) | Err(_) => "the arbiter ran into a fault of its own".to_owned(),
                };
                self.status.set(name, State::Stopped(why.clone()));
                if let Some(reasons) = self.status.all_stopped() {
                    return Err(reasons.join(".\nAlso, ").into());
                }
                tracing::error!("{name} has stopped: {why}. Trying again in {REST}");
                tokio::time::sleep(REST.to_std()).await;
            }
        }
    }

    /// Each attempt reads the secrets afresh, so that a new token or key needs no restart.
    async fn serve_discord(&self) -> Result<(), Failure> {
        let token = self.config.secrets.load()?.discord_token().ok_or(DiscordError::BadToken)?;
        let clock = Clock::running();
        let discord = Discord::connect(&self.config.discord, token, clock.clone()).await?;
        let config = self.config.for_discord();
        let arbiter = Arbiter::open(self.store.clone(), discord.clone(), clock, config).await?;
        self.serve(Discord::NAME, &arbiter, discord.serve(arbiter.clone())).await
    }

    async fn serve_forum(&self, forum: &DiscourseConfig) -> Result<(), Failure> {
        let key = self.config.secrets.load()?.discourse_key().ok_or(DiscourseError::NoKey)?;
        let (clock, bookmarks) = (Clock::running(), self.store.bookmarks(Discourse::NAME));
        let forum = Discourse::connect_when_up(forum, &key, clock.clone(), bookmarks).await?;
        let config = self.config.for_discourse();
        let arbiter = Arbiter::open(self.store.clone(), forum.clone(), clock, config).await?;
        self.serve(Discourse::NAME, &arbiter, Poller::new(forum, arbiter.clone()).run()).await
    }

    /// Runs an arbiter together with `feed`, its source of messages, until the feed ends.
    async fn serve<E: Into<Failure>>(
        &self,
        name: &'static str,
        arbiter: &Arbiter,
        feed: impl Future<Output = Result<(), E>>,
    ) -> Result<(), Failure> {
        self.status.set(name, State::Serving(arbiter.clone()));
        tokio::select! {
            () = arbiter.run() => Ok(()),
            fed = feed => fed.map_err(Into::into),
        }
    }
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
