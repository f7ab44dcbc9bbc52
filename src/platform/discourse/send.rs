//! Making one post, at the forum's pace.

use tokio::sync::Mutex;

use super::earlier::Earlier;
use super::failure::{Failure, Scope};
use super::route::NO_NEW_THREADS;
use super::wire::{Created, Hold, MemberId, Target, TopicId};
use super::{Discourse, lock};
use crate::service::{Address, Fault, Outbound, Receipt};
use crate::time::{Period, Time};
use crate::wording::Kind;

/// The forum's default gaps, and a second more. Staff are exempt.
const POST_GAP: Period = Period::seconds(6);
const NEW_USER_POST_GAP: Period = Period::seconds(31);
const TOPIC_GAP: Period = Period::seconds(16);
/// A wait longer than this comes from a daily limit and not from the pace.
const LONGEST_GAP: Period = Period::minutes(5);

const AWAITING_APPROVAL: &str = "My post is waiting for the forum's staff to approve it. They can \
    find it in the review queue, and can exempt my account from approval.";

/// Posts go out one at a time, in the order in which they come.
#[derive(Default)]
pub struct Queue {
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

impl Discourse {
    pub(super) async fn deliver(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let _unhurried = match post.kind {
            Kind::Reminder | Kind::Info => Some(self.queue.unhurried.lock().await),
            _ => None,
        };
        let mut pace = self.queue.pace.lock().await;
        // Only now, as the posts ahead of it may have used up all but the reserve.
        if let Some(receipt) = self.forgo(post) {
            return Ok(receipt);
        }
        if let Some(receipt) = self.already_made(post).await? {
            return Ok(receipt);
        }
        let raw = self.compose(post).await?;
        self.client.wait_until(pace.next_post).await;
        let target = self.target_when_ready(post, &pace).await?;
        let opens_topic = !matches!(target, Target::Reply { .. });

        let answer = self.client.create_post(&target, &raw).await;
        if !self.account.is_staff() {
            let gap = if self.account.is_new_user() { NEW_USER_POST_GAP } else { POST_GAP };
            pace.next_post = self.now() + gap;
            if opens_topic {
                pace.next_topic = self.now() + TOPIC_GAP;
            }
        }
        match answer {
            Ok(Created::Post(made)) => {
                self.note_thread(post, target, made.topic_id);
                Ok(Receipt::from(&made))
            }
            // Not a receipt, as a round must not open with a post that nobody can see.
            Ok(Created::Held(Hold::Enqueued)) => {
                self.note_queued(post);
                Err(Fault::Closed(AWAITING_APPROVAL.to_owned()))
            }
            Err(failure) => self.recover(post, &target, failure).await,
        }
    }

    /// A player may write first during the wait to open a thread, and then needs no second one.
    async fn target_when_ready(&self, post: &Outbound, pace: &Pace) -> Result<Target, Fault> {
        let newest_thread = || match &post.to {
            Address::Person { user, .. } => self.newest_thread(user),
            _ => None,
        };
        let before = newest_thread();
        let target = self.route(post).await?;
        if matches!(target, Target::Reply { .. }) {
            return Ok(target);
        }
        self.client.wait_until(pace.next_topic).await;
        if newest_thread() == before { Ok(target) } else { self.route(post).await }
    }

    /// The reserve is for deadlines and confirmations, so then a mere question goes unanswered.
    /// Putting the answer off instead would hold up those very posts behind it.
    fn forgo(&self, post: &Outbound) -> Option<Receipt> {
        let (Address::Channel(channel) | Address::Person { inbox: Some(channel), .. }) = &post.to
        else {
            return None;
        };
        (post.kind == Kind::Info && self.client.is_on_reserve()).then(|| {
            tracing::warn!("a question goes unanswered, as the day's requests are nearly used up");
            Receipt { channel: channel.clone(), sent: self.now() }
        })
    }

    async fn already_made(&self, post: &Outbound) -> Result<Option<Receipt>, Fault> {
        match self.earlier(post).await? {
            Earlier::Nothing => Ok(None),
            Earlier::Posted(receipt) => Ok(Some(receipt)),
            Earlier::AwaitingApproval => Err(Fault::Closed(AWAITING_APPROVAL.to_owned())),
            Earlier::TurnedDown => Err(Fault::Rejected("The forum's staff turned it down.".into())),
        }
    }

    fn note_thread(&self, post: &Outbound, target: Target, thread: TopicId) {
        match (&post.to, target) {
            (Address::Moderators { .. }, Target::Message { target_recipients, .. }) => {
                lock(&self.notes).trouble_thread = Some((target_recipients, thread));
            }
            (Address::Person { user, .. }, Target::Message { .. }) => {
                lock(&self.inboxes).extend(MemberId::of(&user.id).map(|id| (id, thread)));
            }
            (Address::NewThread { .. }, _) => self.note_game_topic(thread),
            _ => {}
        }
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
                lock(&self.notes).no_new_threads_until = self.now() + wait;
                return Err(Fault::Closed(NO_NEW_THREADS.to_owned()));
            }
            Failure::Limited { .. } | Failure::Unavailable(_) => return Err(failure.into()),
            // If the key is revoked, the post and the place are not at fault.
            Failure::Forbidden => drop(self.client.session().await?),
            Failure::Missing | Failure::Refused(_) => {}
        }
        // An attempt that timed out may have landed only now, and made this one a duplicate.
        match self.already_made(post).await? {
            Some(receipt) => Ok(receipt),
            None => Err(self.explain(post, target, &failure).await),
        }
    }

    /// The forum gives its reasons as prose in any language, so they are worked out from the facts.
    async fn explain(&self, post: &Outbound, target: &Target, failure: &Failure) -> Fault {
        let plainer_may_do = matches!(failure, Failure::Refused(_)) && !post.plain;
        match target {
            Target::Reply { topic_id } => match self.usable_topic(&(*topic_id).into()).await {
                Err(Fault::Closed(_)) if !matches!(post.to, Address::Channel(_)) => {
                    Fault::passing("the message thread has just closed, so a new one is needed")
                }
                Err(fault) => fault,
                Ok((_, topic)) => match topic.slow_mode_seconds.filter(|&seconds| seconds > 0) {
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
