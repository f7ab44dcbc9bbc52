//! The polling loop.

use std::sync::Arc;

use super::failure::Failure;
use super::read::Interruption;
use super::{Discourse, DiscourseError, lock};
use crate::config::{DiscourseConfig, DiscourseKey};
use crate::platform::Finding;
use crate::service::{Arbiter, Clock};
use crate::time::{Period, Time};

const FIRST_RETRY: Period = Period::seconds(1);
const SLOWEST_RETRY: Period = Period::minutes(2);

/// Joins the forum to an arbiter, until it is dropped.
pub struct Poller {
    forum: Arc<Discourse>,
    arbiter: Arbiter,
}

impl Discourse {
    /// Waits for a forum that is down, so that a restart during its upkeep needs nobody's help.
    pub async fn connect_when_up(
        config: &DiscourseConfig,
        key: DiscourseKey,
        clock: Clock,
    ) -> Result<Arc<Discourse>, DiscourseError> {
        let mut wait = FIRST_RETRY;
        loop {
            let error = match Discourse::connect(config, key.clone(), clock.clone()).await {
                Ok(forum) => return Ok(forum),
                Err(error) => error,
            };
            let pause = match error {
                DiscourseError::Limited { wait: asked, .. } => wait.max(asked),
                DiscourseError::Unreachable { .. } => wait,
                lasting => return Err(lasting),
            };
            tracing::warn!("{error}. Trying again in {pause}");
            clock.sleep_until(clock.now() + pause).await;
            wait = (wait * 2).min(SLOWEST_RETRY);
        }
    }

    /// Polls until it is dropped, or until the key stops working.
    pub async fn serve(self: Arc<Self>, arbiter: Arbiter) -> Result<(), DiscourseError> {
        let clock = self.client.clock.clone();
        tracing::info!(forum = %self.config.url, every = %self.plan.poll, "polling Discourse");
        for finding in self.check_account() {
            if let Finding::Broken(words) | Finding::Advice(words) = finding {
                tracing::warn!("{words}");
            }
        }
        let poller = self.attach(arbiter).await?;
        loop {
            clock.sleep_until(poller.poll().await?).await;
        }
    }

    pub async fn attach(self: Arc<Self>, arbiter: Arbiter) -> Result<Poller, DiscourseError> {
        self.recall(&arbiter).await?;
        *lock(&self.arbiter) = Some(arbiter.clone());
        Ok(Poller { forum: self, arbiter })
    }
}

impl Poller {
    /// Hands the arbiter all that is new, and says when to do so again.
    pub async fn poll(&self) -> Result<Time, DiscourseError> {
        let (forum, started) = (&self.forum, self.forum.now());
        let reading = forum.catch_up(&self.arbiter, Time::MAX).await;
        forum.remember(&self.arbiter).await;

        let on_reserve = forum.client.is_on_reserve();
        let next =
            started + if on_reserve { forum.plan.poll_on_reserve() } else { forum.plan.poll };
        let Err(interruption) = reading else { return Ok(next) };
        tracing::warn!(cause = %interruption, "can't read the forum, and will try again");
        match interruption {
            Interruption::Forum(Failure::Limited { wait, .. }) => Ok(next.max(forum.now() + wait)),
            Interruption::Forum(Failure::Forbidden) if self.key_is_refused().await => {
                Err(DiscourseError::new(&forum.config.url, Failure::Forbidden))
            }
            _ => Ok(next),
        }
    }

    async fn key_is_refused(&self) -> bool {
        matches!(self.forum.client.session().await, Err(Failure::Forbidden))
    }
}

impl Drop for Poller {
    fn drop(&mut self) {
        *lock(&self.forum.arbiter) = None;
    }
}
