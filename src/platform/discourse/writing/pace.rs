//! The time that the forum wants between one member's posts. Staff are exempt.

use crate::platform::discourse::forum::Forum;
use game::time::{Period, Time};

/// The forum's default gaps, and a second more.
const POST_GAP: Period = Period::seconds(6);
const NEW_USER_POST_GAP: Period = Period::seconds(31);
const TOPIC_GAP: Period = Period::seconds(16);
/// A wait longer than this comes from a daily limit and not from the pace.
pub const LONGEST_GAP: Period = Period::minutes(5);
/// How long to keep to a longer gap that was learnt from a refusal.
const LEARNT_GAP_LIFETIME: Period = Period::hours(1);
/// A post that is tried within this of its turn was sent at the arbiter's own pace.
const ON_TIME: Period = Period::seconds(10);

#[derive(Default)]
pub struct Pace {
    pub posts: Gap,
    /// Message threads count as topics.
    pub topics: Gap,
    /// Until when the account counts as new for its age. `None` until that has been looked up.
    young_until: Option<Time>,
}

#[derive(Default)]
pub struct Gap {
    last: Time,
    /// The gap that was planned after the last post.
    planned: Period,
    pub next: Time,
    /// A longer gap that this forum has asked for, and until when.
    learnt: (Period, Time),
}

impl Pace {
    pub async fn note_post(&mut self, forum: &Forum, opens_topic: bool) {
        let (account, now) = (&forum.members.account, forum.client.clock.now());
        if account.is_staff() {
            return;
        }
        if self.young_until.is_none() && !account.is_trusted() {
            let profile = forum.client.account_named(&forum.members.my_name()).await;
            let joined = profile.ok().flatten().and_then(|profile| profile.joined());
            self.young_until = Some(joined.map_or(Time::MIN, |joined| joined + Period::days(1)));
        }
        let is_new = account.is_new_user() || self.young_until.is_some_and(|until| now < until);
        self.posts.note(now, if is_new { NEW_USER_POST_GAP } else { POST_GAP });
        if opens_topic {
            self.topics.note(now, TOPIC_GAP);
        }
    }

    /// The forum has refused a post for coming too soon.
    pub fn note_refusal(&mut self, now: Time, wait: Period, opens_topic: bool) {
        let gap = if opens_topic { &mut self.topics } else { &mut self.posts };
        // Learn only if the last post was recent. Otherwise someone else's use of the account
        // caused the refusal.
        if now <= gap.last + gap.planned + ON_TIME {
            gap.learnt = ((now + wait - gap.last).min(LONGEST_GAP), now + LEARNT_GAP_LIFETIME);
            tracing::info!(
                "the forum wants more time between posts, so they go {} apart",
                gap.learnt.0
            );
        }
        gap.next = now + wait;
    }
}

impl Gap {
    fn note(&mut self, now: Time, usual: Period) {
        let (learnt, until) = self.learnt;
        self.planned = if now < until { usual.max(learnt) } else { usual };
        (self.last, self.next) = (now, now + self.planned);
    }
}
