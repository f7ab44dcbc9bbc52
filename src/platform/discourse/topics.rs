//! What reading and writing both need to know of the forum's topics.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::http::Client;
use super::recent::Recent;
use super::wire::{MemberId, Topic, TopicId};
use crate::service::Fault;
use game::time::{Period, Time};
use talk::identity::ChannelId;

pub struct Topics {
    client: Arc<Client>,
    /// The topics that hold a game, and any other that the arbiter opened. Each round renews the
    /// entry.
    pub games: Recent<TopicId>,
    /// Each person's newest message thread, which may be newer than a queued letter's address.
    pub inboxes: Recent<MemberId, TopicId>,
    /// Why each place can't be used. The service retries every few minutes, and asking the forum
    /// each time would use most of the day's requests.
    closed: Recent<PublicPlace, String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PublicPlace {
    Topic(TopicId),
    NewTopic { title: String },
}

impl Topics {
    pub fn new(client: &Arc<Client>, games: BTreeMap<TopicId, Time>) -> Topics {
        Topics {
            client: client.clone(),
            games: Recent::from_times(&client.clock, Period::days(90), games),
            inboxes: Recent::new(&client.clock, Period::days(30)),
            closed: Recent::new(&client.clock, Period::minutes(25)),
        }
    }

    pub fn id(&self, channel: &ChannelId) -> Result<TopicId, Fault> {
        TopicId::of(channel).ok_or_else(|| self.gone(channel))
    }

    /// The topic, if the arbiter can still post in it.
    pub async fn usable(&self, id: TopicId) -> Result<Topic, Fault> {
        let topic = self.client.topic(id).await?.ok_or_else(|| self.gone(&id.into()))?;
        if !topic.takes_posts() {
            return Err(Fault::Closed(format!(
                "I can't post in {}: it is closed or archived, or my account is silenced. Staff \
                 can open it again.",
                self.client.url.page(["t", &id.0.to_string()])
            )));
        }
        Ok(topic)
    }

    /// Makes the attempt, unless a recent one found the place closed.
    pub async fn unless_closed<T>(
        &self,
        place: PublicPlace,
        attempt: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        if let Some(why) = self.closed.get(&place) {
            return Err(Fault::Closed(why));
        }
        let outcome = attempt.await;
        if let Err(Fault::Closed(why)) = &outcome {
            self.closed.insert(place, why.clone());
        }
        outcome
    }

    /// A new post shows that its topic is open again, or that a queued one has been approved.
    pub fn note_post_in(&self, topic: TopicId, is_own: bool) {
        self.closed.entries().retain(|place, _| match place {
            PublicPlace::Topic(closed) => *closed != topic,
            PublicPlace::NewTopic { .. } => !is_own,
        });
    }

    pub fn retry_closed(&self) {
        self.closed.entries().clear();
    }

    fn gone(&self, channel: &ChannelId) -> Fault {
        Fault::Closed(format!(
            "I can't see {}: it is deleted, or in a category that is closed to me. Staff can \
             bring it back.",
            self.client.url.page(["t", &channel.0])
        ))
    }
}
