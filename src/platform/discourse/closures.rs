//! Public places that were found unusable. The arbiter retries one every few minutes, which for a
//! single closed topic would use most of the day's requests.

use std::collections::HashMap;

use super::wire::TopicId;
use super::{Discourse, lock};
use crate::command::Command;
use crate::game::{Action, Order};
use crate::identity::ChannelId;
use crate::service::Fault;
use crate::time::{Period, Time};

/// How long the answer is given again without asking the forum.
const BELIEVED_FOR: Period = Period::minutes(25);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Spot {
    Topic(ChannelId),
    /// By its title.
    NewTopic(String),
}

/// Why each is closed, and when that was found.
#[derive(Default)]
pub struct Closures(HashMap<Spot, (String, Time)>);

impl Closures {
    /// A new post shows that its topic is open again, or that a queued one has been approved.
    pub fn note_post_in(&mut self, topic: TopicId, is_own: bool) {
        self.0.retain(|spot, _| match spot {
            Spot::Topic(channel) => TopicId::of(channel) != Some(topic),
            Spot::NewTopic(_) => !is_own,
        });
    }

    /// A moderator who asks to resume has probably mended something.
    pub fn note_order(&mut self, command: &Command) {
        if matches!(command, Command::Act { action: Action::Order(Order::Resume), .. }) {
            self.0.clear();
        }
    }
}

impl Discourse {
    pub(super) async fn unless_closed<T>(
        &self,
        spot: Spot,
        attempt: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        lock(&self.closures).0.retain(|_, (_, found)| self.now() - *found < BELIEVED_FOR);
        if let Some((why, _)) = lock(&self.closures).0.get(&spot) {
            return Err(Fault::Closed(why.clone()));
        }
        let outcome = attempt.await;
        if let Err(Fault::Closed(why)) = &outcome {
            lock(&self.closures).0.insert(spot, (why.clone(), self.now()));
        }
        outcome
    }
}
