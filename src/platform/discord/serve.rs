//! Keeps a gateway session going.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use serenity::all::GatewayIntents;
use tokio::sync::mpsc;

use super::gateway::{Ending, Session, Signal};
use super::http::api::Gateway;
use super::http::retry::{LONGEST_WAIT, retry};
use super::interaction::slash;
use super::reading::intake::Intake;
use super::{Discord, DiscordError};
use crate::service::Arbiter;
use game::time::Backoff;

impl Discord {
    /// Registers the slash commands and hands the gateway's events to the arbiter, until
    /// something happens that only the host can fix. Dropping the future stops it all.
    pub async fn serve(self: Arc<Self>, arbiter: Arbiter) -> Result<(), DiscordError> {
        let (signals, received) = mpsc::unbounded_channel();
        let handle_events = async {
            tokio::join!(
                self.register_commands(),
                self.provide_stones(),
                Intake::new(&self, &arbiter).run(received)
            );
        };
        tokio::select! {
            error = self.stay_connected(signals) => {
                arbiter.disconnected();
                Err(error)
            }
            () = handle_events => Ok(()),
        }
    }

    async fn register_commands(&self) {
        let register = || self.rest.set_commands(self.application, slash::definitions());
        if let Err(failure) = retry("register the slash commands", register).await {
            let command = failure
                .field()
                .and_then(slash::command_at)
                .map(|name| format!(" That is in /{name}."));
            tracing::error!(
                "can't register the slash commands: {failure}.{} Typed ones still work",
                command.unwrap_or_default()
            );
        }
    }

    async fn stay_connected(&self, signals: mpsc::UnboundedSender<Signal>) -> DiscordError {
        let mut backoff = Backoff::up_to(LONGEST_WAIT);
        loop {
            let started = Instant::now();
            let why = match self.hold_session(&signals).await {
                Ok(why) => why,
                Err(error) => return error,
            };
            signals.send(Signal::Ended).ok();
            if started.elapsed() > LONGEST_WAIT.to_std() {
                backoff = Backoff::up_to(LONGEST_WAIT);
            }
            let wait = backoff.next_wait().to_std();
            tracing::warn!(
                "not connected to Discord's gateway: {why}. Trying again in {} s",
                wait.as_secs()
            );
            tokio::time::sleep(wait).await;
        }
    }

    /// Runs one session. Returns why it ended if another is worth trying, and otherwise fails.
    pub(super) async fn hold_session(
        &self,
        signals: &mpsc::UnboundedSender<Signal>,
    ) -> Result<String, DiscordError> {
        let Gateway { url, logins } = match self.rest.gateway().await {
            Ok(gateway) => gateway,
            Err(failure) if failure.is_bad_token() => return Err(DiscordError::BadToken),
            Err(failure) => return Ok(failure.to_string()),
        };
        if let Some((wait, warning)) = logins.and_then(|it| it.wait().zip(it.warning())) {
            tracing::error!("{warning}");
            tokio::time::sleep(wait.to_std()).await;
        }
        let (why, ending) = Session::new(&self.rest, self.intents(), signals).run(&url).await;
        let error = match ending {
            Ending::Lost => return Ok(why),
            Ending::IntentsRefused if self.message_content.swap(false, Ordering::Relaxed) => {
                return Ok(format!(
                    "{why}, so Message Content is off, and the bot goes on without it"
                ));
            }
            Ending::BadToken => DiscordError::BadToken,
            Ending::IntentsRefused => DiscordError::Intents,
            Ending::Refused(code) => DiscordError::Closed(code),
        };
        tracing::error!("{why}");
        Err(error)
    }

    fn intents(&self) -> GatewayIntents {
        let mut intents = GatewayIntents::GUILDS
            | GatewayIntents::GUILD_MESSAGES
            | GatewayIntents::DIRECT_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, self.has_message_content());
        intents
    }
}
