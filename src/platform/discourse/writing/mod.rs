//! Making one post, at the forum's pace.

mod attempts;
mod composer;
mod router;

use std::sync::Arc;

use tokio::sync::Mutex;

use self::attempts::Attempts;
use self::composer::Composer;
use self::router::Router;
use super::failure::{Failure, Scope};
use super::forum::Forum;
use super::notes::Notes;
use super::topics::PublicPlace;
use super::wire::{Created, Moderation, Target};
use crate::lock::lock;
use crate::service::{Address, Fault, Outbound, Receipt};
use crate::time::{Period, Time};
use crate::wording::Kind;

/// The forum's default gaps, and a second more. Staff are exempt.
const POST_GAP: Period = Period::seconds(6);
const NEW_USER_POST_GAP: Period = Period::seconds(31);
const TOPIC_GAP: Period = Period::seconds(16);
/// A wait longer than this comes from a daily limit and not from the pace.
const LONGEST_GAP: Period = Period::minutes(5);

/// Posts go out one at a time, in the order in which they come.
pub struct Writer {
    forum: Arc<Forum>,
    attempts: Attempts,
    composer: Composer,
    router: Router,
    pace: Mutex<Pace>,
    /// Held by the one unhurried post that may be in line, so that a hundred reminders don't hold
    /// up a confirmation.
    unhurried: Mutex<()>,
}

#[derive(Default)]
struct Pace {
    next_post: Time,
    next_topic: Time,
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
            pace: Mutex::default(),
            unhurried: Mutex::default(),
        }
    }

    /// Only those that are the writer's own are filled in.
    pub fn notes(&self) -> Notes {
        Notes {
            trouble_thread: lock(&self.router.trouble_thread).clone(),
            queued: self.attempts.queued.times(),
            no_new_threads_until: *lock(&self.router.no_new_threads_until),
            ..Notes::default()
        }
    }

    pub async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let place = match &post.to {
            Address::Channel(channel) => PublicPlace::Topic(self.forum.topics.id(channel)?),
            Address::NewThread { title, .. } => PublicPlace::NewTopic { title: title.clone() },
            Address::Person { .. } | Address::Moderators { .. } => return self.deliver(post).await,
        };
        self.forum.topics.unless_closed(place, self.deliver(post)).await
    }

    async fn deliver(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let _unhurried = match post.kind {
            Kind::Reminder | Kind::Info => Some(self.unhurried.lock().await),
            _ => None,
        };
        let mut pace = self.pace.lock().await;
        // Only now, as the posts ahead of it may have used up all but the reserve.
        if let Some(receipt) = self.forgo(post) {
            return Ok(receipt);
        }
        if let Some(receipt) = self.attempts.already_made(post).await? {
            return Ok(receipt);
        }
        let raw = self.composer.compose(post).await?;
        self.forum.client.clock.wait_until(pace.next_post).await;
        let target = self.target_when_ready(post, &pace).await?;
        let opens_topic = !matches!(target, Target::Reply { .. });

        let answer = self.forum.client.create_post(&target, &raw).await;
        let (account, now) = (&self.forum.members.account, self.forum.client.clock.now());
        if !account.is_staff() {
            let gap = if account.is_new_user() { NEW_USER_POST_GAP } else { POST_GAP };
            pace.next_post = now + gap;
            if opens_topic {
                pace.next_topic = now + TOPIC_GAP;
            }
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

    /// A player may write first during the wait to open a thread, and then needs no second one.
    async fn target_when_ready(&self, post: &Outbound, pace: &Pace) -> Result<Target, Fault> {
        let before = self.router.newest_thread(&post.to);
        let target = self.router.route(post).await?;
        if matches!(target, Target::Reply { .. }) {
            return Ok(target);
        }
        self.forum.client.clock.wait_until(pace.next_topic).await;
        let has_written = self.router.newest_thread(&post.to) != before;
        if has_written { self.router.route(post).await } else { Ok(target) }
    }

    /// The reserve is for deadlines and confirmations, so then a mere question goes unanswered.
    /// Putting the answer off instead would hold up those very posts behind it.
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
            // Waiting would also hold up the answer to a thread that the player opens meanwhile.
            Failure::Limited { wait, scope: Scope::Action }
                if wait > LONGEST_GAP && matches!(target, Target::Message { .. }) =>
            {
                return Err(self.router.open_no_threads_for(wait));
            }
            Failure::Limited { .. } | Failure::Unavailable(_) => return Err(failure.into()),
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

    /// The forum gives its reasons as prose in any language, so they are worked out from the facts.
    async fn explain(&self, post: &Outbound, target: &Target, failure: &Failure) -> Fault {
        let plainer_may_do = matches!(failure, Failure::Refused(_)) && !post.plain;
        match target {
            Target::Reply { topic_id } => match self.forum.topics.usable(*topic_id).await {
                Err(Fault::Closed(_)) if !matches!(post.to, Address::Channel(_)) => {
                    Fault::passing("the message thread has just closed, so a new one is needed")
                }
                Err(fault) => fault,
                Ok(topic) => match topic.slow_mode_seconds.filter(|&seconds| seconds > 0) {
                    Some(seconds) => Fault::Passing {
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
                    "I can't open a topic ({cause}). Whoever hosts me can check `category` in the \
                     config with `arbiter check`."
                ))
            }
        }
    }
}
