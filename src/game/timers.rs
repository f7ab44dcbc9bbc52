//! What happens to a game as time passes, and when its clock is stopped from outside.

use super::{
    Delay, Ending, Game, Hold, Holder, News, Note, Pace, Past, PersonId, Phase, Reminder, Table,
};
use crate::time::{Period, Time};

/// How often a thread that can't be used is tried again.
const THREAD_RETRY: Period = Period::minutes(10);

impl Table {
    /// When the game next needs attention.
    pub fn due(&self) -> Option<Time> {
        let release = self.clock.next_release().map(|(_, until)| until);
        let thread = self.clock.held_until(Hold::Thread);
        [self.running_deadline(), self.next_reminder(), release, thread].into_iter().flatten().min()
    }

    /// Whether it is stopped because its thread can't be used.
    pub fn awaits_thread(&self) -> bool {
        self.clock.held_until(Hold::Thread).is_some()
    }

    /// A round can't close before its post has gone out.
    pub fn running_deadline(&self) -> Option<Time> {
        self.deadline().filter(|_| self.round().is_none_or(|round| round.awaits.is_none()))
    }

    fn next_reminder(&self) -> Option<Time> {
        let times = self.player_reminders().into_iter().chain(self.sub_reminders()).flatten();
        times.filter(|&time| time > self.clock.reminded).min()
    }

    /// When a quarter and a twenty-fourth of the round are left.
    fn player_reminders(&self) -> Option<[Time; 2]> {
        let deadline = self.running_deadline()?;
        Some([4, 24].map(|part| deadline - self.clock.length() / part))
    }

    /// When a half and a twelfth of the time up to the cut-off are left.
    fn sub_reminders(&self) -> Option<[Time; 2]> {
        let covered = self.chairs.iter().any(|it| matches!(it.holder, Holder::Substitute(_)));
        let cut_off = self.running_deadline().and(self.cut_off()).filter(|_| covered)?;
        Some([2, 12].map(|part| cut_off - (self.settings.round - self.settings.notice) / part))
    }
}

impl Game {
    /// Brings the game up to a time: the holds whose time is up end, each as of its own time.
    pub fn advance(&mut self, now: Time) {
        self.table.as_of = now;
        while let Some((hold, until)) = self.table.clock.next_release().filter(|it| it.1 <= now) {
            self.release(hold, until);
        }
        // If the deadline has been put off far enough, every substitute has time again.
        let has_time = self.table.clock.left(now) > self.table.settings.notice;
        if let (true, Phase::Playing(round)) = (has_time, &mut self.table.phase) {
            round.too_late.clear();
        }
    }

    pub(super) fn release(&mut self, hold: Hold, at: Time) {
        if self.table.clock.release(hold, at) && self.table.is_under_way() {
            self.announce(News::Released(hold));
        }
    }

    /// Ends holds and sends the reminders that are due. Several that were slept through make one.
    pub fn wake(&mut self, now: Time) {
        self.advance(now);
        let table = &self.table;
        let since = table.clock.reminded;
        let is_due = |times: Option<[Time; 2]>, end: Option<Time>| {
            times.into_iter().flatten().any(|time| since < time && time <= now) && Some(now) < end
        };
        let players = is_due(table.player_reminders(), table.deadline());
        let subs = table.cut_off().filter(|&end| is_due(table.sub_reminders(), Some(end)));

        let mut reminders: Vec<(PersonId, Reminder)> = Vec::new();
        if let Phase::Counting(_) = table.phase {
            let silent = table.people().into_iter().filter(|&it| !table.has_voted_on_count(it));
            reminders.extend(silent.filter(|_| players).map(|person| (person, Reminder::Count)));
        } else {
            let unmoved = table.chairs.iter().filter(|chair| self.move_of(chair.seat).is_none());
            reminders.extend(unmoved.filter_map(|chair| {
                let (seat, person) = (chair.seat, chair.holder.person()?);
                match (table.to_move(), chair.holder) {
                    (None, Holder::Substitute(_)) => {
                        Some((person, Reminder::Sub { seat, cut_off: subs? }))
                    }
                    (turn, _) if turn.is_some_and(|turn| turn != seat) => None,
                    _ => players.then_some((person, Reminder::Move(seat))),
                }
            }));
        }
        reminders.into_iter().for_each(|(person, it)| self.tell(person, Note::Reminder(it)));
        self.table.clock.reminded = since.max(now);
    }

    /// Closes the round or the counting, if its deadline is no later than `read_until`: the time
    /// up to which everything sent to this game has been taken in.
    pub fn expire(&mut self, past: Past, read_until: Time, now: Time) {
        let table = &self.table;
        let Some(deadline) = table.running_deadline().filter(|&it| it <= read_until) else {
            return;
        };
        match (&table.phase, table.turns) {
            (Phase::Playing(_), None) => self.close_round(past.history, deadline, now),
            (Phase::Playing(_), Some(turns)) => self.end(Ending::Time(turns.team)),
            (_, None) => {
                let ending = table.counted_as_it_stands();
                self.announce(News::CountingLapsed);
                self.end(ending);
            }
            (_, Some(_)) => self.disagree(now),
        }
    }

    /// The arbiter couldn't read or answer from `start` to `end`. Nobody loses that time.
    pub fn excuse(&mut self, start: Time, end: Time) {
        self.advance(end);
        if self.table.is_under_way()
            && let Some(lost) = self.table.clock.excuse(start, end)
        {
            self.announce(News::DeadlineMoved(Delay::Outage(lost)));
        }
    }

    /// The game has been put back as it was at `saved`. If its round could have closed since, moves
    /// sent after that may be the next round's secrets, and must not be played in this one.
    pub fn restore(&mut self, saved: Time, now: Time) {
        let table = &mut self.table;
        let fixed = table.deadline().filter(|_| table.settings.pace == Pace::Fixed);
        let closed = fixed.unwrap_or(saved);
        if !table.is_under_way() || closed > now {
            return;
        }
        if let (Phase::Playing(round), None) = (&mut table.phase, table.turns) {
            round.in_doubt = Some((closed, now));
        }
        self.announce(News::Restored(saved));
    }

    /// Stops the clock while the thread can't be used. Says whether that is news.
    pub fn thread_lost(&mut self, now: Time) -> bool {
        let table = &mut self.table;
        if table.ending().is_some() {
            return false;
        }
        let is_news = table.clock.held_until(Hold::Thread).is_none();
        table.clock.hold(Hold::Thread, now, now + THREAD_RETRY);
        // The post can't go out. Private moves are still taken, and the round is still whole.
        if let Phase::Playing(round) = &mut table.phase
            && round.awaits.take().is_some()
        {
            table.clock.top_up(table.settings.round, now);
        }
        is_news
    }

    pub fn thread_found(&mut self, now: Time) {
        let clock = &mut self.table.clock;
        if clock.held_until(Hold::Thread).is_some() {
            // It may have been gone for a while before that was noticed, at the deadline.
            clock.top_up(clock.length() / 4, now);
            self.release(Hold::Thread, now);
        }
    }

    /// A player is on vacation until then. Says whether this game stands still for it.
    pub fn send_on_vacation(&mut self, person: PersonId, until: Time, now: Time) -> bool {
        let (table, hold) = (&mut self.table, Hold::Vacation(person));
        let applies =
            table.settings.vacation && table.is_under_way() && table.team_of(person).is_some();
        if applies && until > now && table.clock.held_until(hold) != Some(until) {
            table.clock.hold(hold, now, until);
            self.announce(News::Held(hold));
        }
        applies
    }
}
