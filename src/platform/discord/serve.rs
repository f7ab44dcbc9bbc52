//! Keeps a gateway session going.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use serenity::all::GatewayIntents;
use tokio::sync::mpsc;

use super::intake::Intake;
use super::retry::{LONGEST_WAIT, retry};
use super::session::{Ending, Session, Signal};
use super::{Discord, DiscordError, slash};
use crate::backoff::Backoff;
use crate::service::Arbiter;

impl Discord {
    /// Registers the slash commands and hands the gateway's events to the arbiter, until
    /// something happens that only the host can mend. Dropping the future stops it all.
    pub async fn serve(self: Arc<Self>, arbiter: Arbiter) -> Result<(), DiscordError> {
        let (signals, received) = mpsc::unbounded_channel();
        let handle_events = async {
            tokio::join!(self.register_commands(), Intake::new(&self, &arbiter).run(received));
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
            tracing::error!("can't register the slash commands: {failure}. Typed ones still work");
        }
    }

    async fn stay_connected(&self, signals: mpsc::UnboundedSender<Signal>) -> DiscordError {
        let mut backoff = Backoff::up_to(LONGEST_WAIT);
        loop {
            let started = Instant::now();
            if let Err(error) = self.hold_session(&signals).await {
                return error;
            }
            signals.send(Signal::Ended).ok();
            if started.elapsed() > LONGEST_WAIT.to_std() {
                backoff = Backoff::up_to(LONGEST_WAIT);
            }
            let wait = backoff.next_wait().to_std();
            tracing::warn!("not connected to Discord. Trying again in {} s", wait.as_secs());
            tokio::time::sleep(wait).await;
        }
    }

    /// Returns `Ok` if another session is worth trying.
    async fn hold_session(
        &self,
        signals: &mpsc::UnboundedSender<Signal>,
    ) -> Result<(), DiscordError> {
        let address = match self.rest.gateway_address().await {
            Ok(address) => address,
            Err(failure) if failure.is_bad_token() => return Err(DiscordError::BadToken),
            Err(failure) => {
                tracing::warn!("can't find Discord's gateway: {failure}");
                return Ok(());
            }
        };
        let token = self.rest.token().clone();
        let session = Session { address, token, intents: self.intents(), signals: signals.clone() };
        match session.run().await.map_err(|error| DiscordError::Host(error.to_string()))? {
            Ending::Lost => Ok(()),
            Ending::BadToken => Err(DiscordError::BadToken),
            Ending::IntentsRefused if self.message_content.swap(false, Ordering::Relaxed) => {
                tracing::warn!("Message Content has been switched off. Going on without it");
                Ok(())
            }
            Ending::IntentsRefused => Err(DiscordError::Intents),
        }
    }

    fn intents(&self) -> GatewayIntents {
        let mut intents = GatewayIntents::GUILDS
            | GatewayIntents::GUILD_MESSAGES
            | GatewayIntents::DIRECT_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, self.has_message_content());
        intents
    }
}
