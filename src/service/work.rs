use tokio::sync::MutexGuard;

use super::agenda::Job;
use super::{Arbiter, lock};
use crate::game::{GameId, PersonId, Room};
use crate::store::{Home, Lane, Letter, StoreResult, StoredGame, Tx};
use crate::time::Time;
use crate::wording::{self, Kind, Message};

/// One transaction, and what is to be set going once it has committed.
pub struct Work<'a> {
    pub arbiter: &'a Arbiter,
    pub tx: Tx,
    pub now: Time,
    /// Set while someone's message is being handled.
    pub asker: Option<Asker>,
    pub(super) after: After,
    _turn: Option<MutexGuard<'a, ()>>,
}

/// Who is waiting for a reply, and where.
pub struct Asker {
    pub person: Option<PersonId>,
    pub lane: Lane,
    /// Where the first reply goes instead, and with what, if it was a slash command or a button.
    pub ticket: Option<(Lane, String)>,
    pub answered: bool,
    /// They are over their limit of pictures.
    pub no_pictures: bool,
}

#[derive(Default)]
pub(super) struct After {
    letters: Vec<(Lane, i64)>,
    pub timer: Option<Time>,
    /// Jobs that needn't be put off any longer.
    pub hurry: Vec<Job>,
    pub rounds: usize,
    /// Someone has been forgotten.
    pub scrub: bool,
}

impl Arbiter {
    pub(super) async fn work(&self) -> StoreResult<Work<'_>> {
        self.recover().await?;
        let tx = self.store.begin(self.profile().name).await?;
        Ok(Work {
            arbiter: self,
            tx,
            now: self.clock.now(),
            asker: None,
            after: After::default(),
            _turn: None,
        })
    }

    /// Work that nobody is waiting on.
    pub(super) async fn background_work(&self) -> StoreResult<Work<'_>> {
        let turn = self.background.lock().await;
        Ok(Work { _turn: Some(turn), ..self.work().await? })
    }

    /// Stops an unreadable game from holding up the others, and tells its moderators once.
    pub(super) async fn set_aside(&self, game: GameId) -> StoreResult<()> {
        let mut work = self.work().await?;
        if work.tx.set_aside(game, work.now).await? {
            tracing::error!("game {game} can't be read, and is set aside. Run `arbiter check`");
            let report = Message::new(Kind::Trouble, wording::service::game_unreadable(game));
            work.tell_moderators(game, report).await?;
        }
        work.commit().await
    }
}

impl Work<'_> {
    /// A game, once it has made up for any outage and ended any pause that is over.
    pub async fn load(&mut self, game: GameId) -> StoreResult<StoredGame> {
        let mut stored = self.tx.game(game).await?;
        let (excused, due) = (stored.excused, stored.due());
        let revived = stored.set_aside.take();
        let outages = lock(&self.arbiter.link).outages_after(excused);
        for outage in outages {
            if outage.restored {
                stored.game.restore(outage.began, outage.ended);
            }
            stored.game.excuse(outage.began, outage.ended);
            stored.excused = outage.id;
        }
        if let Some(since) = revived {
            self.tx.past(stored.game.table()).await?;
            stored.game.excuse(since, self.now);
            stored.game.stop_awaiting_post(self.now);
        }
        stored.game.advance(self.now);
        if revived.is_some()
            || stored.excused != excused
            || stored.due() != due
            || stored.game.has_events()
        {
            self.save(&mut stored, None).await?;
        }
        Ok(stored)
    }

    pub async fn send(&mut self, lane: Lane, letter: impl Into<Letter>) -> StoreResult<()> {
        let letter = letter.into();
        let id = self.tx.enqueue(&lane, &letter, self.now).await?;
        // Many games' reminders fall due together, and no confirmation should queue behind them.
        let turn = if letter.message.kind == Kind::Reminder { id + i64::MAX / 2 } else { id };
        self.after.letters.push((lane, turn));
        Ok(())
    }

    pub async fn tell_thread(
        &mut self,
        game: GameId,
        letter: impl Into<Letter>,
    ) -> StoreResult<()> {
        self.send(Lane::Room(game, Room::Main), letter).await
    }

    pub async fn tell_moderators(&mut self, game: GameId, message: Message) -> StoreResult<()> {
        let Some(Home { server, origin }) = self.tx.home(game).await? else { return Ok(()) };
        self.send(Lane::Moderators { server, origin }, message).await
    }

    /// Answers whoever is asking, where they asked.
    pub async fn reply(&mut self, letter: impl Into<Letter>) -> StoreResult<()> {
        let Some(asker) = &mut self.asker else { return Ok(()) };
        let mut letter = letter.into();
        if asker.no_pictures {
            letter.message.enclosures.clear();
        }
        let (lane, ticket) = asker.ticket.take().unzip();
        let lane = lane.unwrap_or_else(|| asker.lane.clone());
        asker.answered = true;
        self.send(lane, Letter { ticket, ..letter }).await
    }

    pub async fn commit(self) -> StoreResult<()> {
        let Work { arbiter, tx, after, .. } = self;
        tx.commit().await?;
        after.hurry.into_iter().for_each(|job| arbiter.agenda.hurry(job));
        for (lane, turn) in after.letters {
            arbiter.agenda.in_turn(Job::Deliver(lane), turn);
        }
        if let Some(due) = after.timer.filter(|&due| due < Time::MAX) {
            arbiter.agenda.at(Job::Scan, due);
        }
        (0..after.rounds).for_each(|_| arbiter.counters.rounds.add());
        if after.scrub
            && let Err(error) = arbiter.store.scrub().await
        {
            arbiter.report(&error);
        }
        Ok(())
    }
}
