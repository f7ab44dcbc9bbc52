//! Who is in each message thread. A post doesn't say, so each thread costs a request.

use std::collections::HashMap;

use super::waiting::WaitingPost;
use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::recent::Recent;
use crate::platform::discourse::wire::{Company, Feed, MemberId, Post, TopicId};
use crate::service::Clock;
use game::time::{Backoff, Period, Time};

const RETRIES: Backoff = Backoff::up_to(Period::minutes(30));

pub struct Threads {
    /// What this reading has found. `None` is a thread that fails to load.
    found: HashMap<TopicId, Option<Company>>,
    /// Threads that the account can see but isn't in, as happens with an admin's account.
    foreign: Recent<TopicId>,
    /// When to retry each thread that fails to load, as a retry at every poll would be costly.
    failing: Recent<TopicId, (Time, Backoff)>,
}

impl Threads {
    pub fn new(clock: &Clock) -> Threads {
        let (foreign, failing) =
            (Recent::new(clock, Period::days(7)), Recent::new(clock, Period::hours(1)));
        Threads { found: HashMap::new(), foreign, failing }
    }

    /// Anyone in a thread can invite others, so what an earlier reading found says nothing now.
    pub fn begin_reading(&mut self) {
        self.found.clear();
    }

    pub fn note(&self, post: &Post) {
        if post.records_arrival() {
            self.foreign.entries().remove(&post.topic_id);
        }
    }

    pub fn is_foreign(&self, waiting: &WaitingPost) -> bool {
        waiting.feed == Feed::Private && self.foreign.get(&waiting.post.topic_id).is_some()
    }

    /// Who else is in a thread, or `None` if it fails to load. Fails if no other thread would load
    /// either.
    pub async fn company(
        &mut self,
        forum: &Forum,
        id: TopicId,
        payer: Option<MemberId>,
    ) -> Result<Option<Company>, Failure> {
        if let Some(&company) = self.found.get(&id) {
            return Ok(company);
        }
        let (retry_at, mut backoff) = self.failing.get(&id).unwrap_or((Time::MIN, RETRIES));
        // A failure lasts for this whole reading, so that none of the thread's posts overtakes
        // another.
        self.found.insert(id, None);
        if retry_at > forum.client.clock.now() {
            return Ok(None);
        }
        let company = match forum.client.topic(id).await {
            Ok(thread) => thread.map(|thread| thread.company_of(forum.members.me())),
            Err(failure @ (Failure::Limited { .. } | Failure::Forbidden)) => return Err(failure),
            Err(failure) => {
                tracing::warn!(topic = id.0, %failure, "a message thread's posts must wait");
                self.failing.insert(id, (forum.client.clock.now() + backoff.next_wait(), backoff));
                return Ok(None);
            }
        };
        forum.shares.charge(payer, 1);
        if company == Some(Company::Absent) {
            self.foreign.insert(id, ());
        }
        let company = company.or(Some(Company::Absent));
        self.found.insert(id, company);
        Ok(company)
    }
}
