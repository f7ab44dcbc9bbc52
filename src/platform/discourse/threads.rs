//! Who is in each message thread. A post doesn't say, so each thread costs a request.

use std::collections::{HashMap, HashSet};

use super::Discourse;
use super::failure::Failure;
use super::wire::{Post, Topic, TopicId};
use crate::time::{Period, Time};

const MOST_FOREIGN: usize = 10_000;
const SLOWEST_RETRY: Period = Period::minutes(30);

#[derive(Default)]
pub struct Threads {
    /// In this reading. `None` if it is deleted.
    fetched: HashMap<TopicId, Option<Topic>>,
    /// Those that the account can see but isn't in, as an admin's account can.
    foreign: HashSet<TopicId>,
    failing: HashMap<TopicId, Failing>,
    failed_in_this_reading: HashSet<TopicId>,
}

struct Failing {
    since: Time,
    rests_until: Time,
}

pub enum Thread<'a> {
    Mine(&'a Topic),
    /// Deleted, or other people's.
    NotMine,
    Unreadable,
}

impl Threads {
    /// Anyone in a thread can invite others, so what an earlier reading found says nothing now.
    pub fn begin_reading(&mut self) {
        self.failed_in_this_reading.clear();
        self.fetched.clear();
        if self.foreign.len() > MOST_FOREIGN {
            self.foreign.clear();
        }
    }

    pub fn note(&mut self, post: &Post) {
        if post.records_arrival() {
            self.foreign.remove(&post.topic_id);
        }
    }

    pub fn is_foreign(&self, id: TopicId) -> bool {
        self.foreign.contains(&id)
    }

    /// A post's thread. It fails only if no other thread could be read either.
    pub async fn of(&mut self, post: &Post, forum: &Discourse) -> Result<Thread<'_>, Failure> {
        let id = post.topic_id;
        let rests = self.failing.get(&id).is_some_and(|failing| failing.rests_until > forum.now());
        if rests || self.failed_in_this_reading.contains(&id) {
            return Ok(Thread::Unreadable);
        }
        if !self.fetched.contains_key(&id) {
            match forum.client.topic(id).await {
                Ok(topic) => {
                    forum.charge(post, 1);
                    self.failing.remove(&id);
                    self.fetched.insert(id, topic);
                }
                Err(failure @ (Failure::Limited { .. } | Failure::Forbidden)) => {
                    return Err(failure);
                }
                Err(failure) => {
                    tracing::warn!(topic = id.0, %failure, "a message thread's posts must wait");
                    self.rest(id, forum.now());
                    return Ok(Thread::Unreadable);
                }
            }
        }
        Ok(match self.fetched.get(&id) {
            Some(Some(topic)) if topic.includes(forum.me()) => Thread::Mine(topic),
            Some(Some(_)) => {
                self.foreign.insert(id);
                Thread::NotMine
            }
            _ => Thread::NotMine,
        })
    }

    /// For as long again as it has been failing, since a try at every poll would be costly.
    fn rest(&mut self, id: TopicId, now: Time) {
        let since = self.failing.get(&id).map_or(now, |failing| failing.since);
        let rests_until = now + (now - since).min(SLOWEST_RETRY);
        self.failed_in_this_reading.insert(id);
        self.failing.insert(id, Failing { since, rests_until });
    }
}
