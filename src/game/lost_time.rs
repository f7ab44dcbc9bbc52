//! The arbiter's own failures, and how a game makes up for them.

use super::{Delay, Game, Hold, News, Note, Pace, Phase, Table};
use crate::time::{Period, Time};

/// How often a thread that can't be used is tried again.
const THREAD_RETRY: Period = Period::minutes(10);

impl Table {
    /// Whether it is stopped because its thread can't be used.
    pub fn awaits_thread(&self) -> bool {
        self.clock.held_until(Hold::Thread).is_some()
    }

    /// Whether it is certain that the round's post isn't up, and can't be until the thread is
    /// mended. A post that failed in any other way may have got through all the same.
    pub fn is_post_blocked(&self) -> bool {
        self.awaits_thread() && self.unheard_since.is_none()
    }

    /// Losing no more time than this moves no deadline. The least is a quarter of the shortest
    /// round, or a clock with moments left would be put off without end.
    fn tolerance(&self) -> Period {
        (self.clock.length() / 4).clamp(Period::seconds(15), Period::minutes(15))
    }
}

impl Game {
    /// The arbiter couldn't hear this game, or couldn't be heard in it, from one time to another.
    /// Its deadline is put off by the time lost, to at most a full round after that.
    pub fn make_up(&mut self, from: Time, to: Time) {
        self.advance(to);
        let table = &mut self.table;
        let lost = table.clock.ran(from, to);
        let matters = table.is_under_way() && lost > table.tolerance();
        if matters && table.clock.give_back(from, to, table.clock.length()) {
            self.announce(News::DeadlineMoved(Delay::Outage(lost)));
        }
    }

    /// Says since when the game's posts have been failing, or that they get through. No deadline
    /// falls while they fail, and afterwards that time is made up for, once. For a round that awaits its
    /// post, afterwards is when that post is known to be up.
    pub fn set_unheard(&mut self, since: Option<Time>, now: Time) {
        let table = &mut self.table;
        if since.is_some() && table.is_under_way() {
            table.unheard_since = table.unheard_since.or(since);
        } else if table.awaited_post().is_none()
            && let Some(known) = table.unheard_since.take()
        {
            self.make_up(known, now);
        }
    }

    /// Stops the clock while the thread can't be used. Says whether that is news.
    pub fn thread_lost(&mut self, now: Time) -> bool {
        let table = &mut self.table;
        if table.ending().is_some() {
            return false;
        }
        let (is_news, since) = (!table.awaits_thread(), table.unheard_since.unwrap_or(now));
        table.clock.hold(Hold::Thread, since, now + THREAD_RETRY, now);
        is_news
    }

    pub fn thread_found(&mut self, now: Time) {
        let clock = &mut self.table.clock;
        if clock.held_until(Hold::Thread).is_some() {
            // It may have been gone for a while before that was noticed, at the deadline.
            clock.set(now + clock.left(now).max(clock.length() / 4), now);
            self.release(Hold::Thread, now);
        }
    }

    /// The game has been put back as it was at `saved`. If its round could have closed since, moves
    /// sent after that may be the next round's secrets, and must not be played in this one.
    pub fn restore(&mut self, saved: Time, now: Time) {
        let table = &mut self.table;
        if table.ending().is_some() {
            return;
        }
        let closed = match (table.deadline(), table.settings.pace) {
            (Some(deadline), Pace::Fixed) => deadline,
            _ => saved,
        };
        if let Phase::Playing(round) = &mut table.phase
            && table.settings.has_secret_moves()
            && closed <= now
        {
            round.in_doubt = Some((closed, now));
        }
        self.announce(News::Restored(saved));
        for person in self.table.people() {
            self.tell(person, Note::Restored { saved, play: self.standing_move(person) });
        }
    }
}
