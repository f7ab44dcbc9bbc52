//! Polls the forum, and hands new posts to the arbiter. Nothing else on this platform holds or
//! calls the arbiter.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::check::check_account;
use super::failure::Failure;
use super::forum::Forum;
use super::quota::Rhythm;
use super::reading::{Outcome, ParsedPost, ReadError, Reader, surplus};
use super::recent::Recent;
use super::wire::{Feed, MemberId};
use super::{Discourse, DiscourseError};
use crate::platform::Finding;
use crate::service::{Arbiter, Inbound, Place, Redelivery, hears};
use crate::store::StoreResult;
use game::time::{Period, Time};
use talk::wording;

pub struct Poller {
    platform: Arc<Discourse>,
    arbiter: Arbiter,
    /// Whether the arbiter has been told that the forum can be read.
    connected: AtomicBool,
    rhythm: Mutex<Rhythm>,
    next_is_glance: AtomicBool,
    /// The newcomers who have just been shown where to write.
    hinted: Recent<MemberId>,
}

impl Poller {
    pub fn new(platform: Arc<Discourse>, arbiter: Arbiter) -> Poller {
        Poller {
            hinted: Recent::new(&platform.forum.client.clock, Period::hours(1)),
            platform,
            arbiter,
            connected: false.into(),
            rhythm: Mutex::default(),
            next_is_glance: false.into(),
        }
    }

    /// Polls until it is dropped, or until the key stops working.
    pub async fn run(self) -> Result<(), DiscourseError> {
        let (Forum { client, members, .. }, plan) = (&*self.platform.forum, self.platform.plan);
        tracing::info!(forum = %client.url, when_idle = %plan.poll, "polling Discourse");
        for finding in check_account(&members.account, &client.url) {
            if let Finding::Broken(words) | Finding::Advice(words) = finding {
                tracing::warn!("{words}");
            }
        }
        loop {
            client.clock.sleep_until(self.poll_as_planned().await?).await;
        }
    }

    /// Makes the kind of poll that the last one scheduled.
    pub async fn poll_as_planned(&self) -> Result<Time, DiscourseError> {
        self.poll(self.next_is_glance.load(Relaxed)).await
    }

    /// Hands the arbiter all that is new, and returns when to poll next. A `glance` reads only the
    /// private feed, unless that has news.
    pub async fn poll(&self, glance: bool) -> Result<Time, DiscourseError> {
        let (client, plan) = (&self.platform.forum.client, self.platform.plan);
        let started = client.clock.now();
        let mut reader = self.platform.reader.lock().await;
        let handed_over = self.hand_over(&mut reader, glance).await;
        let saved = reader.save().await.map_err(ReadError::from);
        let outcome = handed_over.and(saved);
        self.set_connected(outcome.is_ok());
        let last_whole = if glance { reader.reached() } else { started };
        drop(reader);
        self.report_limits().await;
        self.platform.save_notes().await;

        let Err(error) = outcome else {
            let next = self.rhythm.lock().next(plan, &client.count(), started, last_whole);
            self.next_is_glance.store(next.is_glance, Relaxed);
            return Ok(next.at);
        };
        self.next_is_glance.store(false, Relaxed);
        let next =
            started + if client.is_on_reserve() { plan.poll_on_reserve() } else { plan.poll };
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

    /// Hands over the waiting posts in order. Each is removed only once the arbiter has it.
    async fn hand_over(&self, reader: &mut Reader, glance: bool) -> Result<(), ReadError> {
        reader.fetch_feeds(glance).await?;
        let _gathering = self.arbiter.gather_answers().await;
        let mut unaffordable = Vec::new();
        for parsed in reader.begin(None) {
            let outcome = if reader.is_free(&parsed) || self.can_afford(&parsed).await? {
                reader.translate(&parsed).await?
            } else if parsed.purpose.changes_something {
                unaffordable.push(parsed);
                continue;
            } else {
                Outcome::Nothing
            };
            let post = &parsed.waiting.post;
            match outcome {
                Outcome::Message(message) => {
                    self.set_connected(true);
                    let is_heard = hears(&message, &self.platform.profile.me);
                    let needs_inbox_hint =
                        self.needs_inbox_hint(&parsed, &message, is_heard).await?;
                    self.arbiter.receive(*message).await?;
                    if needs_inbox_hint {
                        self.arbiter
                            .tell(&parsed.author.clone().into(), wording::service::write_here())
                            .await?;
                        self.hinted.insert(parsed.author.id, ());
                    }
                    if is_heard || needs_inbox_hint {
                        self.note_activity(parsed.waiting.feed);
                    }
                }
                Outcome::Deletion => self.arbiter.submit_deletion(post.id.into()),
                Outcome::NotYet => continue,
                Outcome::GivenUp if parsed.purpose.changes_something => {
                    let apology = wording::service::never_read(post.created_at);
                    self.arbiter.tell(&parsed.author.clone().into(), apology).await?;
                }
                Outcome::GivenUp | Outcome::Nothing => {}
            }
            if let Some(last) =
                parsed.waiting.dropped_up_to.filter(|_| !parsed.purpose.forgets_author)
            {
                let apology = wording::service::too_many_waited(last);
                self.arbiter.tell(&parsed.author.clone().into(), apology).await?;
            }
            reader.waiting.remove(post);
        }
        for parsed in surplus(&unaffordable) {
            reader.waiting.give_up(&parsed.waiting.post);
        }
        Ok(())
    }

    /// Whether the author is a player who can't start a personal message, and seems to be looking
    /// for where to send moves.
    async fn needs_inbox_hint(
        &self,
        parsed: &ParsedPost,
        message: &Inbound,
        is_heard: bool,
    ) -> StoreResult<bool> {
        let (purpose, author) = (&parsed.purpose, parsed.author.id);
        let is_astray = match message.place {
            Place::Private { .. } | Place::Board(_) => return Ok(false),
            Place::Group { .. } => is_heard,
            Place::Public { .. } => {
                purpose.is_move || purpose.is_for_arbiter && !purpose.is_command
            }
        };
        let members = &self.platform.forum.members;
        let tries_again = is_heard && members.unreached.get(&author).is_some();
        Ok((tries_again || is_astray && self.hinted.get(&author).is_none())
            && members.newcomers.get(&author).is_some()
            && self.arbiter.has_game_under_way(&author.into()).await?)
    }

    fn note_activity(&self, feed: Feed) {
        let (mut rhythm, now) = (self.rhythm.lock(), self.platform.forum.client.clock.now());
        match feed {
            Feed::Private => rhythm.in_private = now,
            Feed::Public => rhythm.in_public = now,
        }
    }

    /// Tells the moderators, once, of each daily limit that has stopped the arbiter's posts.
    async fn report_limits(&self) {
        let daily = &self.platform.writer.daily;
        for (posting, report) in daily.untold() {
            match self.arbiter.tell_moderators(super::server(), report).await {
                Ok(()) => daily.mark_told(posting),
                Err(error) => tracing::warn!(%error, "can't tell the moderators yet"),
            }
        }
    }

    /// Whether a post's author has requests left for it. Whoever has used their share is told,
    /// once.
    async fn can_afford(&self, parsed: &ParsedPost) -> StoreResult<bool> {
        let (Forum { client, shares, .. }, author) = (&*self.platform.forum, &parsed.author);
        let is_player = self.arbiter.has_game_under_way(&author.id.into()).await?;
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
