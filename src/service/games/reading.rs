//! Reads a game's threads and its players' inboxes, from their stored cursors.

use std::collections::BTreeSet;

use crate::service::{Arbiter, Fault, Inbound, Source, Watch};
use crate::store::{StoreResult, StoredGame, Tx};
use game::time::Time;
use game::{PersonId, Room};

/// The most pages read from one place at a time. A longer backlog takes several readings.
const MOST_PAGES: usize = 50;

/// A place to read: one of a game's threads, by its row id, or someone's inbox.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Room(i64, Room),
    Inbox(PersonId),
    /// Any other place. It has no cursor.
    Other,
}

#[derive(Default)]
pub struct Reading {
    until: Time,
    main_thread_only: bool,
    /// Also fetch messages that have been handled before.
    is_again: bool,
    tried: BTreeSet<Spot>,
    /// The messages that have yet to be handled, in the order in which they were sent.
    messages: Vec<Inbound>,
    cursors: Vec<(Spot, String)>,
    pub thread_read: bool,
    /// Why the main thread can't be read.
    pub thread_closed: Option<String>,
    pub inboxes_closed: Vec<PersonId>,
    /// A transient failure that left some place unread.
    pub fault: Option<Fault>,
}

/// The game's places that this reading hasn't tried yet.
pub async fn unread_places(
    tx: &mut Tx,
    stored: &StoredGame,
    reading: &Reading,
) -> StoreResult<Vec<(Spot, Watch)>> {
    let (until, mut places) = (reading.until, Vec::new());
    let mut rooms = tx.rooms(stored.id()).await?;
    rooms.retain(|room| {
        room.channel.is_some() && !reading.tried.contains(&Spot::Room(room.id, room.room))
    });
    let mut players = Vec::new();
    for id in stored.table().people() {
        let is_unread = !reading.tried.contains(&Spot::Inbox(id));
        if (is_unread || !rooms.is_empty())
            && let Some(person) = tx.person(id).await?
        {
            players.push(person.user.id.clone());
            let source = Source::Inbox { user: person.user, inbox: person.inbox };
            let watch = Watch { source, cursor: person.cursor, since: person.since, until };
            places.extend(is_unread.then_some((Spot::Inbox(id), watch)));
        }
    }
    for room in rooms {
        let Some(channel) = room.channel else { continue };
        let source = Source::Thread {
            server: stored.home.server.clone(),
            channel,
            players: players.clone(),
        };
        places.push((
            Spot::Room(room.id, room.room),
            Watch { source, cursor: room.cursor, since: room.since, until },
        ));
    }
    places
        .retain(|(spot, _)| !reading.main_thread_only || matches!(spot, Spot::Room(_, Room::Main)));
    places.sort_by_key(|&(spot, _)| spot);
    Ok(places)
}

impl Reading {
    pub fn up_to(until: Time, main_thread_only: bool) -> Reading {
        Reading { until, main_thread_only, ..Reading::default() }
    }

    pub fn again_up_to(until: Time) -> Reading {
        Reading { until, is_again: true, ..Reading::default() }
    }

    pub async fn read(&mut self, arbiter: &Arbiter, places: Vec<(Spot, Watch)>) {
        for (spot, watch) in places {
            self.tried.insert(spot);
            // A slash command is in no channel's history, and may still be in the queue.
            self.messages.extend(arbiter.inputs.waiting_in(&watch.source));
            match (self.read_pages(arbiter, spot, watch).await, spot) {
                (Ok(()), Spot::Room(_, Room::Main)) => {
                    (self.thread_read, self.thread_closed) = (true, None)
                }
                (Ok(()), _) => {}
                (Err(fault @ Fault::TooSoon { .. }), _) => self.try_again_after(fault),
                (Err(fault @ Fault::Transient { .. }), _) => {
                    tracing::warn!("can't read from {} yet: {fault}", arbiter.profile().name);
                    arbiter.monitor.read_failures.add(1);
                    self.try_again_after(fault);
                }
                // An inbox that the arbiter may not open is no fault of its owner's.
                (Err(Fault::Barred(_)), Spot::Inbox(_)) => {}
                (Err(fault), Spot::Room(_, Room::Main)) => {
                    self.thread_closed = Some(fault.to_string())
                }
                (Err(_), Spot::Inbox(person)) => self.inboxes_closed.push(person),
                (Err(_), Spot::Room(..) | Spot::Other) => {}
            }
        }
        self.messages.sort_by_key(|message| message.sent);
    }

    /// Keeps the fault that asks for the longest wait.
    fn try_again_after(&mut self, fault: Fault) {
        if self.fault.as_ref().is_none_or(|it| it.retry_after() <= fault.retry_after()) {
            self.fault = Some(fault);
        }
    }

    async fn read_pages(
        &mut self,
        arbiter: &Arbiter,
        spot: Spot,
        mut watch: Watch,
    ) -> Result<(), Fault> {
        for _ in 0..MOST_PAGES {
            let page = match self.is_again {
                true => arbiter.platform.read_again(&watch).await?,
                false => arbiter.platform.read(&watch).await?,
            };
            self.messages.extend(page.messages);
            self.cursors.extend(page.cursor.clone().map(|cursor| (spot, cursor)));
            watch.cursor = page.cursor.or(watch.cursor);
            if !page.more {
                return Ok(());
            }
        }
        Err(Fault::transient("there is a long backlog"))
    }

    pub fn take_all(&mut self) -> Vec<Inbound> {
        std::mem::take(&mut self.messages)
    }

    pub fn take_sent_before(&mut self, time: Time) -> Vec<Inbound> {
        let count = self.messages.partition_point(|message| message.sent.time < time);
        self.messages.drain(..count).collect()
    }

    /// Cursors move only here, once every message up to them has been handled. Live events never
    /// move them.
    pub async fn save_cursors(&self, tx: &mut Tx) -> StoreResult<()> {
        assert!(self.messages.is_empty(), "a cursor would pass a message that wasn't handled");
        for (spot, cursor) in &self.cursors {
            match *spot {
                Spot::Room(room, _) => tx.set_room_cursor(room, cursor).await?,
                Spot::Inbox(person) => tx.set_inbox_cursor(person, cursor).await?,
                Spot::Other => {}
            }
        }
        Ok(())
    }
}
