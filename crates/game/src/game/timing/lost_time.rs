//! The arbiter's own failures, and how a game makes up for them.

use crate::game::play::idleness::LONGEST_STANDSTILL;
use crate::game::{Delay, Game, Hold, News, Note, Table};
use crate::time::{Period, Time};

/// How often an unusable thread is retried.
const THREAD_RETRY: Period = Period::minutes(10);
/// The time that players get after an outage, to retry what failed in it.
const TIME_TO_RETRY: Period = Period::hours(1);
/// After an outage shorter than this, players are still at hand, and need less time to retry.
const BRIEF: Period = Period::minutes(1);
const TIME_TO_RETRY_IF_BRIEF: Period = Period::minutes(5);

impl Table {
    /// Whether the game is stopped because its thread can't be used.
    pub fn awaits_thread(&self) -> bool {
        self.clock.held_until(Hold::Thread).is_some()
    }

    /// Whether the round's post is certainly not up, and can't be until the thread is fixed. A post
    /// that failed in any other way may have got through all the same.
    pub fn is_post_blocked(&self) -> bool {
        self.awaits_thread() && self.posts_failing_since.is_none()
    }

    /// Far from the deadline, losing no more time than this costs nobody anything.
    fn tolerance(&self) -> Period {
        (self.clock.length() / 4).clamp(Period::seconds(15), Period::minutes(15))
    }

    /// If an outage came near the deadline or a substitute's cut-off, how much later those must be
    /// to leave time for another try.
    fn shortfall_after(&self, from: Time, to: Time) -> Option<Period> {
        let needed = if to - from < BRIEF { TIME_TO_RETRY_IF_BRIEF } else { TIME_TO_RETRY };
        let needed = needed.min(self.clock.length() / 4);
        let mut covered = self.seats_for_substitutes().into_iter();
        let cut_off = self.cut_off().filter(|_| covered.any(|seat| self.lock(seat).is_none()));
        let ahead = [cut_off, self.deadline()].into_iter().flatten().find(|&end| end > from)?;
        Some(to + needed - ahead).filter(|&short| short > Period::ZERO)
    }
}

impl Game {
    /// Makes up for an outage between `from` and `to`, in which the arbiter couldn't read or post
    /// in this game. The deadline is put off by the time lost, to at most a full round after `to`.
    pub fn make_up(&mut self, from: Time, to: Time) {
        self.advance(to);
        let table = &mut self.table;
        let lost = table.clock.ran(from, to);
        if !table.is_under_way() || lost == Period::ZERO {
            return;
        }
        table.put_off_declaration(|due| due + lost);
        let is_turn = table.round().is_some() && table.settings.rules.takes_turns();
        let shortfall = table.shortfall_after(from, to);
        let is_news = lost > table.tolerance() || shortfall.is_some();
        let has_gained = (is_news || is_turn) && table.clock.make_up(from, to);
        if let Some(shortfall) = shortfall {
            // On a quick clock, more than was lost would be a gift to the side that is to move.
            if !(is_turn && table.settings.has_quick_clock()) {
                table.clock.add_bonus(shortfall - lost, to);
            }
            // Reminders go out once the backlog is read, so only to those who still need one.
            table.clock.reminded = Time::MIN;
        }
        if has_gained && is_news {
            self.announce(News::DeadlineMoved(Delay::Outage(lost)));
        }
    }

    /// Records since when the game's posts have been failing, or with `None` that they get through.
    /// No deadline falls while they fail, and the lost time is made up once they recover. A round
    /// that awaits its post recovers only when that post is known to be up.
    pub fn set_posts_failing(&mut self, since: Option<Time>, now: Time) {
        let table = &mut self.table;
        // A lobby records the failure too, as its game may begin before the posts get through.
        if since.is_some() && table.ending().is_none() {
            table.posts_failing_since = table.posts_failing_since.or(since);
        } else if table.awaited_post().is_none()
            && let Some(known) = table.posts_failing_since.take()
        {
            self.make_up(known, now);
        }
    }

    /// Stops the clock while the thread can't be used. Returns whether the loss is new.
    pub fn thread_lost(&mut self, now: Time) -> bool {
        let table = &mut self.table;
        if table.ending().is_some() {
            return false;
        }
        let (is_news, since) = (!table.awaits_thread(), table.posts_failing_since.unwrap_or(now));
        table.clock.hold(Hold::Thread, since, now + THREAD_RETRY, now);
        if table.is_under_way()
            && now - *table.thread_lost_since.get_or_insert(now) >= LONGEST_STANDSTILL
        {
            for person in self.table.people() {
                self.tell(person, Note::VoidForWantOfThread);
            }
            self.abandon();
        }
        is_news
    }

    pub fn thread_found(&mut self, now: Time) {
        self.table.thread_lost_since = None;
        let clock = &mut self.table.clock;
        if clock.held_until(Hold::Thread).is_some() {
            // The thread may have been gone for a while before a post at the deadline showed it.
            clock.set(now + clock.left(now).max(clock.length() / 4), now);
            self.release(Hold::Thread, now);
        }
    }
}
