//! Empties the outbox: in order for each destination, and each letter once.

use super::agenda::{Job, STUCK_AFTER};
use super::work::Work;
use super::{Address, Arbiter, Directory, Fault, Outbound, Receipt, Ticket, lock};
use crate::game::{GameId, Room};
use crate::store::{Lane, Letter, Queued, StoreError, StoreResult};
use crate::time::Time;
use crate::wording::{self, Span, Text};

/// A letter that has been tried, perhaps before the last restart.
#[derive(Debug, Clone, Copy, Default)]
pub struct Attempt {
    rejected: bool,
}

impl Arbiter {
    pub(super) async fn deliver(&self, lane: &Lane) -> StoreResult<()> {
        let job = Job::Deliver(lane.clone());
        let mut work = self.background_work().await?;
        let Some(Queued { id, created, letter }) = work.tx.first_in(lane).await? else {
            self.agenda.succeeded(&job);
            return Ok(());
        };
        let (Some(letter), Some((to, room))) = (&letter, work.address(lane).await?) else {
            // It is damaged, or it is for someone who has been forgotten.
            work.give_up(lane, letter.as_ref(), None).await?;
            return work.move_on(lane, id).await;
        };
        let directory = work.directory(&letter.message.text).await?;
        if self.waits_for_a_link(lane, id, &letter.message.text, &directory) {
            return Ok(());
        }
        drop(work);

        let attempt = lock(&self.attempts).get(&id).copied();
        let plain = attempt.is_some_and(|attempt| attempt.rejected);
        let in_private = matches!(to, Address::Person { .. });
        let as_files =
            !plain && self.platform.takes_files() && (!in_private || self.profile().private_files);
        let (text, files) = self.unpack(&letter.message, as_files).await;
        lock(&self.attempts).entry(id).or_default();
        let post = Outbound {
            key: format!("{:x}-{id:x}", created.millis()),
            to,
            ticket: letter.ticket.clone().map(Ticket),
            kind: letter.message.kind,
            text,
            directory,
            files,
            buttons: letter.message.buttons.clone(),
            maybe_sent_since: attempt.map(|_| created),
            plain,
        };
        let outcome = self.platform.send(&post).await;
        if !matches!(outcome, Err(Fault::Passing { .. })) {
            lock(&self.link).send_answered(self.clock.now());
        }
        match outcome {
            Ok(receipt) => {
                let mut work = self.background_work().await?;
                work.note_receipt(lane, &post.to, room, &receipt).await?;
                if let Some((game, _)) = letter.opens {
                    work.open_round(game, letter, receipt.sent).await?;
                }
                work.move_on(lane, id).await
            }
            Err(fault) => self.cope(lane, id, letter, fault, post.plain).await,
        }
    }

    /// Lets a thread that is about to be opened go first, so that a link to it can be given.
    fn waits_for_a_link(&self, lane: &Lane, id: i64, text: &Text, directory: &Directory) -> bool {
        let unopened = text.spans().into_iter().filter_map(|span| match *span {
            Span::Thread(game, room) if !directory.threads.contains_key(&(game, room)) => {
                Some(Lane::Room(game, room))
            }
            _ => None,
        });
        // The main thread links to the teams', so they can't wait for it in turn.
        let can_wait = !matches!(lane, Lane::Room(_, Room::Team(_)));
        let mut leaders = unopened.filter(|leader| can_wait && leader != lane);
        leaders
            .any(|leader| self.agenda.follow(&Job::Deliver(leader), Job::Deliver(lane.clone()), id))
    }

    async fn cope(
        &self,
        lane: &Lane,
        id: i64,
        letter: &Letter,
        fault: Fault,
        was_plain: bool,
    ) -> StoreResult<()> {
        let (job, now) = (Job::Deliver(lane.clone()), self.clock.now());
        self.counters.send_failures.add();
        tracing::warn!("a post to {} failed: {fault}", self.profile().name);
        match &fault {
            Fault::Passing { retry_after, .. } => {
                let failures = self.agenda.back_off(job, now, *retry_after);
                // A lane that went on failing while others worked says nothing of the platform.
                if failures == 0 {
                    lock(&self.link).send_failed(lane, now);
                }
                // If nothing gets through, that is an outage, and a report would be stale on arrival.
                let alone = lock(&self.link).mute_since().is_none();
                let (&Lane::Room(game, _), STUCK_AFTER, true) = (lane, failures, alone) else {
                    return Ok(());
                };
                let mut work = self.background_work().await?;
                work.tell_moderators(game, wording::service::post_stuck(game)).await?;
                return work.commit().await;
            }
            Fault::Rejected(_) if !was_plain => {
                lock(&self.attempts).insert(id, Attempt { rejected: true });
                self.agenda.in_turn(job, id);
                return Ok(());
            }
            Fault::Rejected(_) | Fault::Closed(_) => {}
        }
        let mut work = self.background_work().await?;
        if let (Fault::Closed(why), &Lane::Room(game, Room::Main)) = (&fault, lane)
            && work.tx.game(game).await.is_ok_and(|it| it.game.table().ending().is_none())
        {
            work.lose_thread(game, why).await?;
            self.agenda.back_off(job, now, None);
            return work.commit().await;
        }
        work.give_up(lane, Some(letter), Some(&fault)).await?;
        work.move_on(lane, id).await
    }
}

impl Work<'_> {
    /// Where a lane leads now, and if that is a thread to be opened, the room that it is for.
    async fn address(&mut self, lane: &Lane) -> StoreResult<Option<(Address, Option<i64>)>> {
        let address = match lane.destination().clone() {
            Lane::Channel(channel) => Address::Channel(channel),
            Lane::Moderators { server, origin } => Address::Moderators { server, origin },
            Lane::Person(person) => {
                let Some(person) = self.tx.person(person).await? else { return Ok(None) };
                Address::Person { user: person.user, inbox: person.inbox }
            }
            Lane::Room(game, room) => {
                let Some(room) = self.tx.room(game, room).await? else { return Ok(None) };
                let Some(channel) = room.channel else {
                    let Some(home) = self.tx.home(game).await? else { return Ok(None) };
                    let thread = Address::NewThread {
                        server: home.server,
                        origin: home.origin,
                        title: room.title,
                    };
                    return Ok(Some((thread, Some(room.id))));
                };
                Address::Channel(channel)
            }
            Lane::Answer { .. } => return Ok(None),
        };
        Ok(Some((address, None)))
    }

    pub(super) async fn directory(&mut self, text: &Text) -> StoreResult<Directory> {
        let mut directory = Directory::default();
        for span in text.spans() {
            match *span {
                Span::Name(person) | Span::Ping(person)
                    if !directory.people.contains_key(&person) =>
                {
                    directory
                        .people
                        .extend(self.tx.person(person).await?.map(|it| (person, it.user)));
                }
                Span::Thread(game, room) => {
                    let channel = self.tx.room(game, room).await?.and_then(|room| room.channel);
                    directory.threads.extend(channel.map(|channel| ((game, room), channel)));
                }
                _ => {}
            }
        }
        Ok(directory)
    }

    async fn note_receipt(
        &mut self,
        lane: &Lane,
        to: &Address,
        room: Option<i64>,
        receipt: &Receipt,
    ) -> StoreResult<()> {
        if let Some(room) = room {
            self.tx.room_opened(room, &receipt.channel).await?;
        }
        if let (Lane::Person(person), Address::Person { inbox, .. }) = (lane, to)
            && inbox.as_ref() != Some(&receipt.channel)
            // They may have written from somewhere newer while this was being sent.
            && self.tx.person(*person).await?.is_some_and(|now| now.inbox == *inbox)
        {
            self.tx.set_inbox(*person, &receipt.channel).await?;
        }
        Ok(())
    }

    /// Opens the round that was waiting for a letter, and judges the moves that came meanwhile.
    async fn open_round(&mut self, game: GameId, letter: &Letter, at: Time) -> StoreResult<()> {
        let mut stored = match self.load(game).await {
            Err(StoreError::DamagedGame(_)) => return Ok(()),
            loaded => loaded?,
        };
        if let Some((_, post)) = letter.opens {
            stored.game.posted(post, at.min(self.now + self.arbiter.profile().settle));
        }
        self.save(&mut stored, None).await?;
        self.judge_held(game).await
    }

    /// Tells whoever should know that a letter will never be sent.
    async fn give_up(
        &mut self,
        lane: &Lane,
        letter: Option<&Letter>,
        fault: Option<&Fault>,
    ) -> StoreResult<()> {
        if let Some((game, instead)) =
            letter.and_then(|it| it.otherwise.clone()).filter(|_| fault.is_some())
        {
            self.tell_thread(game, instead).await?;
        }
        let &Lane::Room(game, _) = lane else { return Ok(()) };
        let cause = fault.map(Fault::to_string).unwrap_or_default();
        self.tell_moderators(game, wording::service::post_dropped(game, &cause)).await?;
        if letter.is_none_or(|letter| letter.opens.is_some())
            && let Ok(mut stored) = self.load(game).await
        {
            stored.game.stop_awaiting_post(self.now);
            self.save(&mut stored, None).await?;
            self.judge_held(game).await?;
        }
        Ok(())
    }

    /// Takes a letter out of the outbox, commits, and sets the lane's next one going.
    async fn move_on(mut self, lane: &Lane, id: i64) -> StoreResult<()> {
        let (arbiter, job) = (self.arbiter, Job::Deliver(lane.clone()));
        self.tx.dequeue(id).await?;
        let next = self.tx.first_in(lane).await?;
        // A game that was stopped for want of its thread can go on once its posts have gone out.
        if let (&Lane::Room(game, Room::Main), None) = (lane, &next)
            && self.tx.game(game).await.is_ok_and(|it| it.game.table().awaits_thread())
        {
            self.after.hurry.push(Job::Attend(game));
        }
        self.commit().await?;
        lock(&arbiter.attempts).remove(&id);
        arbiter.agenda.succeeded(&job);
        if let Some(next) = next {
            arbiter.agenda.in_turn(job, next.id);
        }
        Ok(())
    }
}
