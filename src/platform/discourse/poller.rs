//! Hands the arbiter what is posted. Nothing else on this platform holds or calls the arbiter.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::check::check_account;
use super::failure::Failure;
use super::forum::Forum;
use super::reading::{Outcome, ParsedPost, ReadError, Reader};
use super::{Discourse, DiscourseError};
use crate::platform::Finding;
use crate::service::{Arbiter, Redelivery};
use crate::store::StoreResult;
use crate::time::Time;
use crate::wording;

/// How many of their newest commands wait for someone on whom no request can be spent.
const MOST_WAITING: usize = 20;

pub struct Poller {
    platform: Arc<Discourse>,
    arbiter: Arbiter,
    /// Whether the arbiter has been told that the forum can be read.
    connected: AtomicBool,
}

impl Poller {
    pub fn new(platform: Arc<Discourse>, arbiter: Arbiter) -> Poller {
        Poller { platform, arbiter, connected: AtomicBool::new(false) }
    }

    /// Polls until it is dropped, or until the key stops working.
    pub async fn run(self) -> Result<(), DiscourseError> {
        let (Forum { client, members, .. }, plan) = (&*self.platform.forum, self.platform.plan);
        tracing::info!(forum = %client.url, every = %plan.poll, "polling Discourse");
        for finding in check_account(&members.account, &client.url) {
            if let Finding::Broken(words) | Finding::Advice(words) = finding {
                tracing::warn!("{words}");
            }
        }
        loop {
            client.clock.sleep_until(self.poll().await?).await;
        }
    }

    /// Hands the arbiter all that is new, and says when to do so again.
    pub async fn poll(&self) -> Result<Time, DiscourseError> {
        let (client, plan) = (&self.platform.forum.client, self.platform.plan);
        let started = client.clock.now();
        let mut reader = self.platform.reader.lock().await;
        let handed_over = self.hand_over(&mut reader).await;
        let saved = reader.save().await.map_err(ReadError::from);
        let outcome = handed_over.and(saved);
        self.set_connected(outcome.is_ok());
        drop(reader);
        self.platform.save_notes().await;

        let next =
            started + if client.is_on_reserve() { plan.poll_on_reserve() } else { plan.poll };
        let Err(error) = outcome else { return Ok(next) };
        tracing::warn!(cause = %error, "can't read the forum, and will try again");
        match error {
            ReadError::Forum(Failure::Limited { wait, .. }) => {
                Ok(next.max(client.clock.now() + wait))
            }
            ReadError::Forum(Failure::Forbidden) => match client.session().await {
                Err(Failure::Forbidden) => {
                    Err(DiscourseError::new(&client.url, Failure::Forbidden))
                }
                _ => Ok(next),
            },
            _ => Ok(next),
        }
    }

    /// Goes through the waiting posts in order. Each stops waiting only once the arbiter has it.
    async fn hand_over(&self, reader: &mut Reader) -> Result<(), ReadError> {
        reader.fetch_feeds().await?;
        for parsed in reader.begin(None) {
            let outcome = if reader.is_free(&parsed) || self.can_afford(&parsed).await? {
                reader.translate(&parsed).await?
            } else if parsed.purpose.changes_something {
                reader.waiting.drop_older(&parsed.waiting.post, MOST_WAITING);
                continue;
            } else {
                Outcome::Nothing
            };
            let post = &parsed.waiting.post;
            match outcome {
                Outcome::Message(message) => {
                    self.set_connected(true);
                    self.arbiter.receive(*message).await?;
                }
                Outcome::Deletion => self.arbiter.submit_deletion(post.id.into()),
                Outcome::NotYet => continue,
                Outcome::GivenUp if parsed.purpose.changes_something => {
                    let apology = wording::service::never_read(post.created_at);
                    self.arbiter.tell(&parsed.author.clone().into(), apology).await?;
                }
                Outcome::GivenUp | Outcome::Nothing => {}
            }
            reader.waiting.remove(post);
        }
        Ok(())
    }

    /// Whether its author has requests left for a post. Whoever has used their share is told, once.
    async fn can_afford(&self, parsed: &ParsedPost) -> StoreResult<bool> {
        let (Forum { client, shares, .. }, author) = (&*self.platform.forum, &parsed.author);
        let is_player = self.arbiter.is_playing(&author.id.into()).await?;
        let share = shares.share(is_player, client.is_on_reserve());
        if let Some(renewed) = shares.warning_due(author.id, share) {
            let warning = wording::service::share_used(renewed);
            self.arbiter.tell(&author.clone().into(), warning).await?;
            shares.note_warned(author.id);
        }
        Ok(shares.covers(author.id, share, parsed.purpose.changes_something))
    }

    fn set_connected(&self, connected: bool) {
        match (self.connected.swap(connected, Relaxed), connected) {
            (false, true) => self.arbiter.connected(Redelivery::Complete),
            (true, false) => self.arbiter.disconnected(),
            _ => {}
        }
    }
}
