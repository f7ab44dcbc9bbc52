//! Hands the gateway's events to the arbiter, in their order.
//!
//! An event that needs a look-up first holds back only the later ones of its own channel.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use serenity::model::id::{ChannelId, MessageId};
use tokio::sync::mpsc;

use super::wire::{Event, Interaction, Message};
use crate::platform::discord::Discord;
use crate::platform::discord::gateway::Signal;
use crate::platform::discord::interaction::Act;
use crate::service::{Arbiter, Redelivery};
use talk::identity;

/// A channel's events are dropped once this many wait. A game reads its history before its deadline
/// anyway.
const MOST_WAITING: usize = 1000;
/// Autocomplete uses the database, so it is limited, to keep it from delaying moves.
const MOST_SUGGESTING: usize = 20;

/// An event that keeps its place in its channel's order.
enum Arrival {
    Message(Message),
    Interaction(Box<Interaction>),
    Deletion(Vec<MessageId>),
}

pub struct Intake<'a> {
    discord: &'a Discord,
    arbiter: &'a Arbiter,
    /// Set while the connection is down, to what Discord will replay when it is back.
    down: Option<Redelivery>,
    /// The hand-overs under way, at most one for each channel.
    running: FuturesUnordered<BoxFuture<'a, ChannelId>>,
    /// Has an entry for each channel with a hand-over under way.
    waiting: HashMap<ChannelId, VecDeque<Arrival>>,
    /// The first answers to interactions, for which Discord waits only three seconds.
    answering: FuturesUnordered<BoxFuture<'a, ()>>,
}

impl<'a> Intake<'a> {
    pub fn new(discord: &'a Discord, arbiter: &'a Arbiter) -> Intake<'a> {
        Intake {
            discord,
            arbiter,
            down: Some(Redelivery::None),
            running: FuturesUnordered::new(),
            waiting: HashMap::new(),
            answering: FuturesUnordered::new(),
        }
    }

    pub async fn run(mut self, mut signals: mpsc::UnboundedReceiver<Signal>) {
        loop {
            // An arrival with nothing to look up is done before the next event is taken.
            tokio::select! {
                biased;
                Some(()) = self.answering.next() => {}
                Some(channel) = self.running.next() => self.finish(channel),
                signal = signals.recv() => match signal {
                    Some(signal) => self.take(signal),
                    None => return,
                },
            }
        }
    }

    fn take(&mut self, signal: Signal) {
        match signal {
            Signal::Resuming => self.go_down(self.down.unwrap_or(Redelivery::Complete)),
            Signal::Ended => {
                self.go_down(Redelivery::None);
                self.discord.events_handled.send_replace(0);
            }
            Signal::Event(event) => {
                // Connected at the first event. RESUMED would be late, as it follows the replayed
                // events.
                if let Some(replay) = self.down.take() {
                    tracing::info!("connected to Discord");
                    self.arbiter.connected(replay);
                }
                match event.and_then(|event| self.sort(*event)) {
                    Some((channel, arrival)) => self.queue(channel, arrival),
                    None => self.count(),
                }
            }
        }
    }

    fn go_down(&mut self, replay: Redelivery) {
        if self.down.replace(replay).is_none() {
            tracing::info!("the connection to Discord was lost");
            self.arbiter.disconnected();
        }
    }

    /// Handles what can't wait, and returns what must be queued in its channel's order.
    fn sort(&mut self, event: Event) -> Option<(ChannelId, Arrival)> {
        let discord = self.discord;
        match event {
            Event::Server(server) => {
                discord.places.note_server(&server, discord.me);
                None
            }
            Event::Channel(channel) => {
                discord.places.note_channel(&channel);
                None
            }
            Event::Edit(message) if message.edited_timestamp.is_none() => None,
            Event::Message(message) | Event::Edit(message) => message
                .is_from_a_person()
                .then_some((message.channel_id, Arrival::Message(message))),
            Event::Deletion(channel, ids) => Some((channel, Arrival::Deletion(ids))),
            Event::Interaction(channel, interaction) => {
                let arbiter = self.arbiter;
                let prompt = match interaction.act()? {
                    Act::Send => {
                        self.answering.push(discord.defer(&interaction).boxed());
                        return Some((channel, Arrival::Interaction(interaction)));
                    }
                    Act::OpenForm(form) => {
                        async move { discord.open_form(&interaction, form).await }.boxed()
                    }
                    Act::Suggest if self.answering.len() >= MOST_SUGGESTING => return None,
                    Act::Suggest => {
                        async move { discord.suggest(channel, &interaction, arbiter).await }.boxed()
                    }
                };
                self.answering.push(prompt);
                None
            }
        }
    }

    fn queue(&mut self, channel: ChannelId, arrival: Arrival) {
        match self.waiting.entry(channel) {
            Entry::Vacant(free) => {
                free.insert(VecDeque::new());
                self.start(channel, arrival);
            }
            Entry::Occupied(line) if line.get().len() >= MOST_WAITING => self.count(),
            Entry::Occupied(line) => line.into_mut().push_back(arrival),
        }
    }

    fn start(&mut self, channel: ChannelId, arrival: Arrival) {
        let handing = hand_over(self.discord, self.arbiter, channel, arrival);
        self.running.push(handing.map(move |()| channel).boxed());
    }

    fn finish(&mut self, channel: ChannelId) {
        self.count();
        match self.waiting.get_mut(&channel).and_then(VecDeque::pop_front) {
            Some(arrival) => self.start(channel, arrival),
            None => drop(self.waiting.remove(&channel)),
        }
    }

    fn count(&self) {
        self.discord.events_handled.send_modify(|count| *count += 1);
    }
}

async fn hand_over(discord: &Discord, arbiter: &Arbiter, channel: ChannelId, arrival: Arrival) {
    match arrival {
        Arrival::Message(message) => {
            let place = discord.place(message.guild_id, channel).await;
            arbiter.submit(discord.message_in(&message, place).await);
        }
        Arrival::Interaction(interaction) => {
            if let Some(inbound) = discord.interaction_in(channel, &interaction).await {
                arbiter.submit(inbound);
            }
        }
        Arrival::Deletion(ids) => {
            for id in ids {
                arbiter.submit_deletion(identity::MessageId(id.to_string()));
            }
        }
    }
}
