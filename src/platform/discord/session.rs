//! One gateway session: a serenity shard, on a thread of its own.
//!
//! serenity spawns a task for each event, and only a single-threaded runtime starts those in
//! order. The thread also has no logger, as serenity would give it whole DMs and the token. The
//! shard is run directly, not by `serenity::Client`, which falls back to the real gateway,
//! reconnects without backing off, and doesn't say when the connection is lost.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};
use serenity::all::{
    Context, GatewayError, GatewayIntents, Http, RawEventHandler, Shard, ShardId, ShardInfo,
    ShardManager, ShardManagerOptions, ShardRunner, ShardRunnerOptions,
};
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::{Instant, sleep};

use super::wire::Event;

/// A healthy shard wakes twice a second.
const STALL: Duration = Duration::from_secs(20);
/// The least time between two attempts to resume.
const RESUME_GAP: Duration = Duration::from_millis(500);

pub enum Signal {
    /// `None` if it is of no use to the arbiter.
    Event(Option<Box<Event>>),
    /// The connection broke. If the session resumes, what was missed comes first.
    Resuming,
    /// The session is over, and the next one replays nothing.
    Ended,
}

pub enum Ending {
    Lost,
    BadToken,
    IntentsRefused,
}

pub struct Session {
    pub address: String,
    pub token: SecretString,
    pub intents: GatewayIntents,
    pub signals: mpsc::UnboundedSender<Signal>,
}

impl Session {
    /// Runs until the session can't be resumed. Dropping the future ends the thread.
    pub async fn run(self) -> std::io::Result<Ending> {
        let (mut report, ending) = oneshot::channel();
        std::thread::Builder::new().name("discord-gateway".to_owned()).spawn(move || {
            let _unlogged = tracing::dispatcher::set_default(&tracing::Dispatch::none());
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let ending = runtime.map(|runtime| {
                let ending = runtime.block_on(async {
                    tokio::select! {
                        () = report.closed() => Ending::Lost,
                        ending = self.listen() => ending,
                    }
                });
                runtime.shutdown_background();
                ending
            });
            report.send(ending).ok();
        })?;
        ending.await.unwrap_or(Ok(Ending::Lost))
    }

    async fn listen(self) -> Ending {
        let outcome = unless_stalled(self.drive_shard()).await;
        // Tasks run in order, so after this one every event has been passed on.
        tokio::spawn(async {}).await.ok();
        match outcome {
            Some(Err(serenity::Error::Gateway(error))) => match error {
                GatewayError::InvalidAuthentication => Ending::BadToken,
                GatewayError::InvalidGatewayIntents | GatewayError::DisallowedGatewayIntents => {
                    Ending::IntentsRefused
                }
                _ => Ending::Lost,
            },
            _ => Ending::Lost,
        }
    }

    async fn drive_shard(self) -> serenity::Result<()> {
        let address = Arc::new(Mutex::new(self.address));
        let only = ShardInfo { id: ShardId(0), total: 1 };
        let token = self.token.expose_secret();
        let shard = Shard::new(address.clone(), token, only, self.intents, None).await?;
        tokio::spawn(watch_resumes(address, self.signals.clone()));

        // A runner must have these two. With no token and no address, neither can connect.
        let http = Arc::new(Http::new(""));
        let (manager, _outcomes) = ShardManager::new(ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 1,
            ws_url: Arc::default(),
            http: http.clone(),
            intents: self.intents,
            presence: None,
        });
        // Or else a runner that has lost its session waits five seconds for itself to finish.
        manager.shutdown_finished(only.id);
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![Arc::new(Relay(self.signals))],
            manager,
            shard,
            http,
        });
        runner.run().await
    }
}

struct Relay(mpsc::UnboundedSender<Signal>);

#[async_trait]
impl RawEventHandler for Relay {
    /// Through JSON, so that an event which serenity's models couldn't hold is read all the same.
    async fn raw_event(&self, _: Context, event: serenity::all::Event) {
        let event = serde_json::to_value(event).and_then(serde_json::from_value).ok();
        self.0.send(Signal::Event(event)).ok();
    }
}

/// serenity resumes at once and without a word, but it has to lock the address first. Holding
/// that lock spaces its attempts out, and finding it taken reveals them.
async fn watch_resumes(address: Arc<Mutex<String>>, signals: mpsc::UnboundedSender<Signal>) {
    loop {
        let held = address.lock().await;
        sleep(RESUME_GAP).await;
        drop(held);
        if address.try_lock().is_err() {
            signals.send(Signal::Resuming).ok();
        }
    }
}

/// Gives up on a future that nothing has woken for long, as serenity connects with no timeout.
async fn unless_stalled<F: Future>(future: F) -> Option<F::Output> {
    let (mut future, mut alarm) = (pin!(future), pin!(sleep(STALL)));
    poll_fn(|context| {
        if alarm.is_elapsed() {
            return Poll::Ready(None);
        }
        alarm.as_mut().reset(Instant::now() + STALL);
        let _ = alarm.as_mut().poll(context);
        future.as_mut().poll(context).map(Some)
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn only_a_future_that_never_wakes_is_given_up() {
        let busy = async {
            for _ in 0..10 {
                sleep(STALL / 2).await;
            }
        };
        assert_eq!(unless_stalled(busy).await, Some(()));
        assert_eq!(unless_stalled(std::future::pending::<()>()).await, None);
    }
}
