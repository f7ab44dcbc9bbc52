//! Takes in what people send: once each, and in order for each author.

use std::collections::{HashMap, VecDeque};

use super::agenda::Job;
use super::commands::{Facts, Stop, hears};
use super::{Address, Arbiter, Directory, Inbound, Outbound, Place, lock};
use crate::identity::{MessageId, UserId};
use crate::store::{StoreError, StoreResult};
use crate::text_file;
use crate::wording;

/// For each author. Anything beyond it is left for the next catch-up to read.
const MOST_QUEUED: usize = 500;

#[derive(Default)]
pub struct Queues {
    /// A message stays here until it has been handled, so that a deadline can't overlook it.
    messages: HashMap<UserId, VecDeque<Inbound>>,
    deletions: VecDeque<MessageId>,
}

impl Queues {
    pub fn from<'a>(&'a self, author: &UserId) -> impl Iterator<Item = &'a Inbound> + use<'a> {
        self.messages.get(author).into_iter().flatten()
    }
}

impl Arbiter {
    /// Queues a message. Authors take turns, so one's flood delays nobody else.
    pub fn submit(&self, inbound: Inbound) {
        let author = inbound.author.id.clone();
        let mut inputs = lock(&self.inputs);
        let queue = inputs.messages.entry(author.clone()).or_default();
        if queue.len() < MOST_QUEUED {
            queue.push_back(inbound);
        }
        drop(inputs);
        self.agenda.soon(Job::Intake(Some(author)));
    }

    pub fn submit_deletion(&self, message: MessageId) {
        let mut inputs = lock(&self.inputs);
        if inputs.deletions.len() < MOST_QUEUED {
            inputs.deletions.push_back(message);
        }
        drop(inputs);
        self.agenda.soon(Job::Intake(None));
    }

    pub(super) async fn take_next_input(&self, author: &Option<UserId>) {
        let job = Job::Intake(author.clone());
        let Some(author) = author else {
            let Some(message) = lock(&self.inputs).deletions.pop_front() else { return };
            if let Err(error) = self.note_deletion(&message).await {
                self.report(&error);
            }
            return self.agenda.soon(job);
        };
        let Some(inbound) = lock(&self.inputs).from(author).next().cloned() else { return };
        let front = Front(self, author);
        if let Err(error) = self.receive(inbound.clone()).await {
            self.report(&error);
            self.read_again_later();
            self.apologise(&inbound).await;
        }
        drop(front);
    }

    /// Handles a message, and returns once that is committed. Handling it again does nothing.
    pub async fn receive(&self, inbound: Inbound) -> StoreResult<()> {
        let mut facts = Facts::default();
        // Whatever needs the platform is fetched between tries, so that no transaction waits on it.
        loop {
            let mut work = self.work().await?;
            let stop = match work.handle(&inbound, &mut facts).await {
                Ok(()) => return work.commit().await,
                Err(stop) => stop,
            };
            drop(work);
            match stop {
                Stop::NeedsRole(server) => {
                    let answer = self.platform.is_moderator(&server, &inbound.author).await;
                    facts.roles.push((server, answer.ok()));
                }
                Stop::NeedsFile(file) => {
                    facts.file =
                        Some(self.platform.download(&file, text_file::MAX_BYTES).await.ok());
                }
                Stop::Refused(why) => facts.refusal = Some(why),
                Stop::Failed(StoreError::DamagedGame(game)) if facts.refusal.is_none() => {
                    self.set_aside(game).await?;
                    facts.refusal = Some(wording::service::game_unreadable(game));
                }
                Stop::Failed(error) => return Err(error),
            }
        }
    }

    async fn note_deletion(&self, message: &MessageId) -> StoreResult<()> {
        let mut work = self.work().await?;
        work.note_deletion(message).await?;
        work.commit().await
    }

    /// Says that a message was not saved. With no database there is no outbox, so it tries once.
    async fn apologise(&self, inbound: &Inbound) {
        if !hears(inbound, &self.profile().me) {
            return;
        }
        let to = match &inbound.place {
            Place::Private { inbox } => {
                Address::Person { user: inbound.author.clone(), inbox: Some(inbox.clone()) }
            }
            place => Address::Channel(place.channel().clone()),
        };
        let message = wording::service::not_saved();
        let post = Outbound {
            key: format!("x{:x}-{:x}", inbound.sent.time.millis(), inbound.sent.sequence as u32),
            to,
            ticket: inbound.ticket.clone(),
            kind: message.kind,
            text: message.text,
            directory: Directory::default(),
            files: Vec::new(),
            buttons: Vec::new(),
            maybe_sent_since: None,
            plain: false,
        };
        if self.platform.send(&post).await.is_err() {
            self.counters.send_failures.add();
        }
    }
}

/// The message at the front of an author's queue. It leaves the queue however its handling ends.
struct Front<'a>(&'a Arbiter, &'a UserId);

impl Drop for Front<'_> {
    fn drop(&mut self) {
        let Front(arbiter, author) = *self;
        let mut inputs = lock(&arbiter.inputs);
        let more = inputs
            .messages
            .get_mut(author)
            .is_some_and(|it| it.pop_front().is_some() && !it.is_empty());
        if more {
            arbiter.agenda.soon(Job::Intake(Some(author.clone())));
        } else {
            inputs.messages.remove(author);
        }
    }
}
