//! Making one post, at the forum's pace.

mod attempts;
mod composer;
mod daily;
mod pace;
mod router;
mod title;

use std::sync::Arc;

use tokio::sync::Mutex;

use self::attempts::Attempts;
use self::composer::Composer;
use self::daily::DailyLimits;
use self::pace::{LONGEST_GAP, Pace};
use self::router::Router;
use super::failure::{Failure, Scope};
use super::forum::Forum;
use super::notes::{Notes, Posting};
use super::topics::PublicPlace;
use super::wire::{Created, Moderation, Target};
use crate::service::{Address, Fault, Outbound, Receipt};
use game::time::Period;
use talk::wording::Kind;

/// Posts go out one at a time, in the order in which they come.
pub struct Writer {
    forum: Arc<Forum>,
    attempts: Attempts,
    composer: Composer,
    router: Router,
    pub daily: DailyLimits,
    pace: Mutex<Pace>,
    /// Lets only one reminder or informational post queue at a time, so that a hundred reminders
    /// don't hold up a confirmation.
    unhurried: Mutex<()>,
}

impl Writer {
    pub fn new(forum: &Arc<Forum>, notes: Notes) -> Writer {
        Writer {
            forum: forum.clone(),
            attempts: Attempts::new(forum, notes.queued),
            composer: Composer { forum: forum.clone(), failed_uploads: 0.into() },
            router: Router {
                forum: forum.clone(),
                trouble_thread: notes.trouble_thread.into(),
                no_new_threads_until: notes.no_new_threads_until.into(),
            },
            daily: DailyLimits::new(forum, notes.daily_limits),
            pace: Mutex::default(),
            unhurried: Mutex::default(),
        }
    }

    /// The writer's share of the notes. The other fields have their defaults.
    pub fn notes(&self) -> Notes {
        Notes {
            trouble_thread: self.router.trouble_thread.lock().clone(),
            queued: self.attempts.queued.times(),
            no_new_threads_until: *self.router.no_new_threads_until.lock(),
            daily_limits: self.daily.reached(),
            ..Notes::default()
        }
    }

    pub async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let place = match &post.to {
            Address::Channel(channel) => PublicPlace::Topic(self.forum.topics.id(channel)?),
            Address::NewThread { title, .. } => PublicPlace::NewTopic { title: title.clone() },
            Address::Person { user, .. } => {
                let outcome = self.deliver(post).await;
                self.forum.members.note_reach(user, &outcome);
                return outcome;
            }
            Address::Moderators { .. } => return self.deliver(post).await,
        };
        self.forum.topics.unless_closed(place, self.deliver(post)).await
    }

    async fn deliver(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let _unhurried = match post.kind {
            Kind::Reminder | Kind::Info => Some(self.unhurried.lock().await),
            _ => None,
        };
        let mut pace = self.pace.lock().await;
        // Checked only now, as the posts ahead of this one may have used up all but the reserve.
        if let Some(receipt) = self.forgo(post) {
            return Ok(receipt);
        }
        if let Some(posting) = self.posting(&post.to) {
            self.daily.admit(posting).await?;
        }
        if let Some(receipt) = self.attempts.already_made(post).await? {
            return Ok(receipt);
        }
        let raw = self.composer.compose(post).await?;
        self.forum.client.clock.wait_until(pace.posts.next).await;
        let target = self.target_when_ready(post, &pace).await?;
        let opens_topic = !matches!(target, Target::Reply { .. });

        let answer = self.forum.client.create_post(&target, &raw).await;
        match answer {
            Err(Failure::Limited { wait, scope: Scope::Action }) if wait <= LONGEST_GAP => {
                pace.note_refusal(self.forum.client.clock.now(), wait, opens_topic);
            }
            _ => pace.note_post(&self.forum, opens_topic).await,
        }
        match answer {
            Ok(Created::Post(made)) => {
                self.router.note_thread(&post.to, target, made.topic_id);
                Ok(Receipt::from(&made))
            }
            Ok(Created::Held(Moderation::Enqueued)) => Err(self.attempts.note_queued(post)),
            Err(failure) => self.recover(post, &target, failure).await,
        }
    }

    /// The daily limit that a post there is likely to count against.
    fn posting(&self, to: &Address) -> Option<Posting> {
        match to {
            Address::NewThread { .. } => Some(Posting::Topics),
            Address::Channel(_) | Address::Person { inbox: Some(_), .. } => Some(Posting::Replies),
            Address::Person { .. } => self.router.newest_thread(to).map(|_| Posting::Replies),
            Address::Moderators { .. } => None,
        }
    }

    /// A player may write first during the wait to open a thread, and then needs no second one.
    async fn target_when_ready(&self, post: &Outbound, pace: &Pace) -> Result<Target, Fault> {
        if matches!(post.to, Address::Moderators { .. })
            && self.daily.reached().contains_key(&Posting::Replies)
        {
            // The first post of a new message is no reply.
            *self.router.trouble_thread.lock() = None;
        }
        let before = self.router.newest_thread(&post.to);
        let target = self.router.route(post).await?;
        if matches!(target, Target::Reply { .. }) {
            return Ok(target);
        }
        self.forum.client.clock.wait_until(pace.topics.next).await;
        let has_written = self.router.newest_thread(&post.to) != before;
        if has_written { self.router.route(post).await } else { Ok(target) }
    }

    /// Drops the answer to a mere question once only the reserve is left, which is for deadlines
    /// and confirmations. Delaying the answer instead would hold up those very posts behind it.
    fn forgo(&self, post: &Outbound) -> Option<Receipt> {
        let (Address::Channel(channel) | Address::Person { inbox: Some(channel), .. }) = &post.to
        else {
            return None;
        };
        (post.kind == Kind::Info && self.forum.client.is_on_reserve()).then(|| {
            tracing::warn!("a question goes unanswered, as the day's requests are nearly used up");
            Receipt { channel: channel.clone(), sent: self.forum.client.clock.now() }
        })
    }

    async fn recover(
        &self,
        post: &Outbound,
        target: &Target,
        failure: Failure,
    ) -> Result<Receipt, Fault> {
        match failure {
            Failure::Limited { wait, scope: Scope::Action } if wait > LONGEST_GAP => {
                return Err(match target {
                    // A report to moderators has no fallback, so it waits.
                    Target::Message { .. } if matches!(post.to, Address::Moderators { .. }) => {
                        failure.into()
                    }
                    // Give up, as waiting would also hold up answers in a thread that the player
                    // opens.
                    Target::Message { .. } => self.router.open_no_threads_for(wait),
                    Target::Reply { .. } => self.daily.note(Posting::Replies, wait),
                    Target::Topic { .. } => self.daily.note(Posting::Topics, wait),
                });
            }
            Failure::Limited { .. } | Failure::Unavailable(_) | Failure::Challenged => {
                return Err(failure.into());
            }
            // If the key is revoked, the post and the place are not at fault.
            Failure::Forbidden => drop(self.forum.client.session().await?),
            Failure::Missing | Failure::Refused(_) => {}
        }
        // An attempt that timed out may have landed only now, and made this one a duplicate.
        match self.attempts.already_made(post).await? {
            Some(receipt) => Ok(receipt),
            None => Err(self.explain(post, target, &failure).await),
        }
    }

    /// Works out why a post was refused from the topic's state, as the forum's own reasons are
    /// prose in any language.
    async fn explain(&self, post: &Outbound, target: &Target, failure: &Failure) -> Fault {
        let plainer_may_do = matches!(failure, Failure::Refused(_)) && !post.plain;
        match target {
            Target::Reply { topic_id } => match self.forum.topics.usable(*topic_id).await {
                Err(Fault::Closed(_)) if !matches!(post.to, Address::Channel(_)) => {
                    Fault::transient("the conversation has just closed, so a new one is needed")
                }
                Err(fault) => fault,
                Ok(topic) => match topic.slow_mode_seconds.filter(|&seconds| seconds > 0) {
                    Some(seconds) => Fault::Transient {
                        cause: "the topic is in slow mode".to_owned(),
                        retry_after: Some(Period::seconds(seconds.into())),
                    },
                    None => failure.rejection(),
                },
            },
            _ if plainer_may_do => failure.rejection(),
            Target::Message { .. } => {
                Fault::Closed("The forum doesn't let me send them a personal message.".to_owned())
            }
            Target::Topic { .. } => {
                // Only here is the post sure to be public, so that the forum's words can be shown.
                let cause = match failure {
                    Failure::Refused(reasons) => reasons.0.clone(),
                    other => other.to_string(),
                };
                Fault::Closed(format!(
                    "I can't open a topic ({cause}). Whoever hosts me can check `category` and `tags` in the \
                     config."
                ))
            }
        }
    }
}
