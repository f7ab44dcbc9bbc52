//! Who is in each message thread. A post doesn't say, so each thread costs a request.

use std::collections::HashMap;
use std::sync::Arc;

use crate::backoff::Backoff;
use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::http::Client;
use crate::platform::discourse::recent::Recent;
use crate::platform::discourse::wire::{Company, MemberId, Post, TopicId};
use crate::time::{Period, Time};

const RETRIES: Backoff = Backoff::up_to(Period::minutes(30));

pub struct Threads {
    client: Arc<Client>,
    me: MemberId,
    /// What this reading has found. `None` is a thread that fails to load.
    found: HashMap<TopicId, Option<Company>>,
    /// Those that the account can see but isn't in, as an admin's account can.
    foreign: Recent<TopicId>,
    /// When to try each again, since a try at every poll would be costly.
    failing: Recent<TopicId, (Time, Backoff)>,
}

impl Threads {
    pub fn new(client: &Arc<Client>, me: MemberId) -> Threads {
        let foreign = Recent::new(&client.clock, Period::days(7));
        let failing = Recent::new(&client.clock, Period::hours(1));
        Threads { client: client.clone(), me, found: HashMap::new(), foreign, failing }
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

    pub fn is_foreign(&self, id: TopicId) -> bool {
        self.foreign.get(&id).is_some()
    }

    pub fn is_known(&self, id: TopicId) -> bool {
        self.found.contains_key(&id)
    }

    /// `None` if this thread fails to load. It is an error if no other would load either.
    pub async fn company(&mut self, id: TopicId) -> Result<Option<Company>, Failure> {
        if !self.is_known(id) {
            let company = self.fetch(id).await?;
            self.found.insert(id, company);
        }
        Ok(self.found[&id])
    }

    async fn fetch(&self, id: TopicId) -> Result<Option<Company>, Failure> {
        let (retry_at, mut backoff) = self.failing.get(&id).unwrap_or((Time::MIN, RETRIES));
        if retry_at > self.client.clock.now() {
            return Ok(None);
        }
        match self.client.topic(id).await {
            Ok(None) => Ok(Some(Company::Absent)),
            Ok(Some(thread)) => {
                let company = thread.company_of(self.me);
                if company == Company::Absent {
                    self.foreign.insert(id, ());
                }
                Ok(Some(company))
            }
            Err(failure @ (Failure::Limited { .. } | Failure::Forbidden)) => Err(failure),
            Err(failure) => {
                tracing::warn!(topic = id.0, %failure, "a message thread's posts must wait");
                self.failing.insert(id, (self.client.clock.now() + backoff.next_wait(), backoff));
                Ok(None)
            }
        }
    }
}
