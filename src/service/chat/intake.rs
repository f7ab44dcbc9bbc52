//! Takes in what people send, in order for each author.

use std::collections::{HashMap, VecDeque};

use parking_lot::Mutex;

use crate::service::jobs::agenda::Job;
use crate::service::{Address, Arbiter, Inbound, Place, Source, chat, delivery};
use game::time::Period;
use talk::identity::{MessageId, UserId};
use talk::wording;

/// The most messages queued for one author. Any more are left for the next catch-up to read.
const MOST_QUEUED: usize = 500;

#[derive(Default)]
pub struct Inputs {
    /// A message stays here until it has been handled, so that a deadline can't overlook it.
    messages: Mutex<HashMap<UserId, VecDeque<Inbound>>>,
    deletions: Mutex<VecDeque<MessageId>>,
}

impl Inputs {
    pub fn add_message(&self, inbound: Inbound) {
        let mut messages = self.messages.lock();
        let queue = messages.entry(inbound.author.id.clone()).or_default();
        if queue.len() < MOST_QUEUED {
            queue.push_back(inbound);
        }
    }

    pub fn add_deletion(&self, message: MessageId) {
        let mut deletions = self.deletions.lock();
        if deletions.len() < MOST_QUEUED {
            deletions.push_back(message);
        }
    }

    /// The queued messages from an inbox's owner, or from anyone in a thread.
    pub fn waiting_in(&self, source: &Source) -> Vec<Inbound> {
        let messages = self.messages.lock();
        match source {
            Source::Inbox { user, .. } => {
                messages.get(&user.id).into_iter().flatten().cloned().collect()
            }
            Source::Thread { channel, .. } => messages
                .values()
                .flatten()
                .filter(|it| it.place.channel() == Some(channel))
                .cloned()
                .collect(),
        }
    }

    /// Drops an author's first message, and returns whether they have more.
    fn finish_first(&self, author: &UserId) -> bool {
        let mut messages = self.messages.lock();
        let more =
            messages.get_mut(author).is_some_and(|it| it.pop_front().is_some() && !it.is_empty());
        if !more {
            messages.remove(author);
        }
        more
    }
}

pub async fn take_message(arbiter: &Arbiter, author: &UserId) {
    let first = arbiter.inputs.messages.lock().get(author).and_then(|it| it.front().cloned());
    let Some(inbound) = first else { return };
    let received = chat::receive(arbiter, &inbound).await;
    if received.is_err() {
        arbiter.connection.miss_a_message();
        arbiter.agenda.at(Job::Heartbeat, arbiter.clock.now() + Period::seconds(1));
    }
    if arbiter.inputs.finish_first(author) {
        arbiter.agenda.soon(Job::Intake(author.clone()));
    }
    if let Err(error) = received {
        arbiter.monitor.report(error);
        apologise(arbiter, &inbound).await;
    }
}

pub async fn take_deletion(arbiter: &Arbiter) {
    let Some(message) = arbiter.inputs.deletions.lock().pop_front() else { return };
    arbiter.agenda.soon(Job::Deletion);
    if let Err(error) = chat::receive_deletion(arbiter, &message).await {
        arbiter.monitor.report(error);
    }
}

/// Tells the author that their message was not saved.
async fn apologise(arbiter: &Arbiter, inbound: &Inbound) {
    if !chat::hears(inbound, &arbiter.profile().me) {
        return;
    }
    let to = match &inbound.place {
        Place::Private { inbox } => {
            Address::Person { user: inbound.author.clone(), inbox: Some(inbox.clone()) }
        }
        Place::Group { channel } | Place::Public { channel, .. } => {
            Address::Channel(channel.clone())
        }
        Place::Board(_) => return,
    };
    delivery::send_unsaved(
        arbiter,
        inbound.sent,
        to,
        inbound.ticket.clone(),
        wording::trouble::not_saved(),
    )
    .await;
}
