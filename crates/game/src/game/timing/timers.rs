//! What happens to a game as time passes.

use crate::game::{
    Ending, Game, Hold, News, Note, Occupant, OpenQuestion, Past, PersonId, Phase, Reminder,
    RosterEntry, Table,
};
use crate::time::{Period, Time};

/// Players are reminded when a quarter of the round is left, and again at a twenty-fourth.
const FIRST_REMINDER: i64 = 4;
pub(crate) const LAST_REMINDER: i64 = 24;
/// The divisors for a quick clock, where a twenty-fourth would leave no time to come back.
const QUICK_REMINDERS: [i64; 2] = [2, 10];
/// On a quick clock, a reminder with less than this left only distracts someone who is at the
/// board.
const LEAST_NOTICE: Period = Period::minutes(1);

impl Table {
    /// When the round or the counting is to close, or a declaration to take effect. `None` while
    /// the game's posts are failing, or its secret moves are lost.
    fn closes_at(&self) -> Option<Time> {
        let can_close = self.posts_failing_since.is_none() && !self.has_lost_its_moves();
        let deadline = self.running_deadline().filter(|_| can_close)?;
        Some(self.declaration_due().map_or(deadline, |due| due.min(deadline)))
    }

    fn next_chore(&self) -> Option<Time> {
        let release = self.clock.next_release().map(|(_, until)| until);
        let thread = self.clock.held_until(Hold::Thread);
        [self.next_reminder(), release, thread].into_iter().flatten().min()
    }

    /// The deadline, or `None` until the round's post has gone out.
    fn running_deadline(&self) -> Option<Time> {
        if self.awaited_post().is_some() { None } else { self.deadline() }
    }

    fn next_reminder(&self) -> Option<Time> {
        let times = self.player_reminders().into_iter().chain(self.sub_reminders()).flatten();
        times.filter(|&time| time > self.clock.reminded).min()
    }

    fn player_reminders(&self) -> Option<[Time; 2]> {
        let deadline = if self.settings.practice { return None } else { self.running_deadline()? };
        let length = self.clock.length();
        if !self.settings.has_quick_clock() {
            return Some([FIRST_REMINDER, LAST_REMINDER].map(|part| deadline - length / part));
        }
        let [first, last] = QUICK_REMINDERS.map(|part| length / part);
        let last = if last < LEAST_NOTICE { first } else { last };
        (first >= LEAST_NOTICE).then(|| [deadline - first, deadline - last])
    }

    fn late_reminder(&self, question: &OpenQuestion) -> Option<Time> {
        question.late_reminder(self.player_reminders()?[1], self.deadline()?)
    }

    /// Substitutes are reminded when a half and a twelfth of the time up to the cut-off are left.
    fn sub_reminders(&self) -> Option<[Time; 2]> {
        let covered = self.roster.iter().any(|it| matches!(it.occupant, Occupant::Substitute(_)));
        let cut_off =
            if covered { self.running_deadline().and(self.cut_off())? } else { return None };
        Some([2, 12].map(|part| cut_off - (self.settings.round - self.settings.notice) / part))
    }
}

impl Game {
    /// When the round or the counting closes. `None` while the computer is thinking, so that it
    /// never misses a round.
    pub fn closes_at(&self) -> Option<Time> {
        self.table.closes_at().filter(|_| self.task_for_computer().is_none())
    }

    /// When the game next needs attention for anything but closing.
    pub fn next_chore(&self) -> Option<Time> {
        let late = self.questions.values().filter_map(|it| self.table.late_reminder(it));
        late.filter(|&time| time > self.table.clock.reminded).chain(self.table.next_chore()).min()
    }

    /// The time of a person's next reminder to move, if it is due by `latest`.
    pub fn reminder_by(&self, person: PersonId, latest: Time) -> Option<Time> {
        let table = &self.table;
        let seat =
            table.own_seat(person).filter(|&it| table.to_move().is_none_or(|turn| turn == it))?;
        let owes_a_move = table.round().is_some() && self.move_of(seat).is_none();
        let is_here = table.is_active(table.entry(seat)?) && table.away_until(seat).is_none();
        let times = table.player_reminders()?.into_iter();
        let next = times.filter(|&time| table.clock.reminded < time && time <= latest).max();
        next.filter(|_| owes_a_move && is_here && !self.questions.contains_key(&person))
    }

    /// Brings the game up to `now`. Each expired hold is released as of its own end time.
    pub fn advance(&mut self, now: Time) {
        self.table.as_of = now;
        self.upgrade(now);
        while let Some((hold, until)) = self.table.clock.next_release().filter(|it| it.1 <= now) {
            self.release(hold, until);
        }
        // If the deadline has been put off far enough, every substitute has time again.
        let has_time = self.table.clock.left(now) > self.table.settings.notice;
        if let (true, Phase::Playing(round)) = (has_time, &mut self.table.phase) {
            round.too_late.clear();
        }
    }

    pub(crate) fn release(&mut self, hold: Hold, at: Time) {
        if self.table.clock.release(hold, at) && self.table.is_under_way() {
            // Nobody had to watch the thread during the hold, so leave a round to oppose a
            // declaration.
            let a_round_on = at + self.table.settings.round;
            self.table.put_off_declaration(|due| due.max(a_round_on));
            self.announce(News::Released(hold));
        }
    }

    /// Ends holds and sends the reminders that are due. Several overdue reminders are sent as one.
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
            let silent =
                table.active_people().into_iter().filter(|&it| !table.has_voted_on_count(it));
            if players {
                reminders.extend(silent.map(|person| (person, Reminder::Count)));
            }
        } else {
            let is_here =
                |it: &&RosterEntry| table.is_active(it) && table.away_until(it.seat).is_none();
            reminders.extend(self.unmoved().filter(is_here).filter_map(|entry| {
                let (seat, person) = (entry.seat, entry.occupant.person()?);
                match (table.to_move(), entry.occupant) {
                    (None, Occupant::Substitute(_)) => {
                        Some((person, Reminder::Sub { seat, cut_off: subs? }))
                    }
                    (turn, _) if turn.is_some_and(|turn| turn != seat) => None,
                    _ => players.then_some((person, Reminder::Move(seat))),
                }
            }));
        }
        if players && let Some(seat) = table.empty_seat_to_move() {
            let team = table.people_of(seat.team()).into_iter();
            reminders.extend(team.map(|person| (person, Reminder::EmptySeat(seat))));
        }
        let mut notes = Vec::new();
        for (&person, &question) in &self.questions {
            let own_time = table.late_reminder(&question).map(|time| [time; 2]);
            if players || is_due(own_time, table.deadline()) {
                // The note about the question replaces their reminder to move.
                let is_to_move =
                    |it: &mut _| matches!(*it, (who, Reminder::Move(_)) if who == person);
                let covers = reminders.extract_if(.., is_to_move).next().map(|(_, it)| it);
                let standing = self.standing_move(person);
                notes.push((person, Note::Unanswered { question, standing, covers }));
            }
        }
        notes.extend(reminders.into_iter().map(|(person, it)| (person, Note::Reminder(it))));
        notes.sort_by_key(|&(person, _)| person);
        for (person, note) in notes {
            self.tell(person, note);
        }
        self.call_if_marks_may_lapse(FIRST_REMINDER, now);
        self.table.clock.reminded = since.max(now);
    }

    /// Closes the round or the counting, if its deadline is no later than `read_until`: the time
    /// up to which everything sent to this game has been taken in.
    pub fn expire(&mut self, past: Past, read_until: Time, now: Time) {
        let table = &self.table;
        let Some(deadline) = self.closes_at().filter(|&it| it <= read_until) else {
            return;
        };
        match (&table.phase, table.turns) {
            _ if table.settings.practice => self.end(Ending::Void),
            _ if table.declaration_due() == Some(deadline) => self.settle_declaration(),
            (Phase::Playing(_), None) => self.close_round(past, deadline, now),
            (Phase::Playing(_), Some(turns)) => self.run_out_of_time(turns.team, now),
            _ => self.close_counting(deadline, now),
        }
    }
}
