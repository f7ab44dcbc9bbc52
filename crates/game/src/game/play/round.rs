//! Opening, closing and resolving rounds.

use std::collections::BTreeSet;

use crate::game::{
    Delay, Game, Input, MOST_IN_A_CROWD, News, Note, Occupant, Opening, Past, PersonId, Phase,
    Resolved, RosterEntry, Round, Serial, Settings, Stage, Table,
};
use crate::time::{Period, Time};
use rules::{History, Move, Point, Repeat, Seat, Threat};

/// A round may be shortened by `1 / MOST_CUT` of its length, to get back to the usual time of day.
const MOST_CUT: i64 = 12;

impl Table {
    /// Whether half the seats or more played no stone. Many in a crowd miss every round, so there
    /// only those who moved are counted.
    pub fn many_passed(&self, round: &Resolved) -> bool {
        let seats = if self.is_crowd() { round.moves.len() } else { self.roster.len() };
        round.moves.iter().filter(|(_, play)| *play != Move::Pass).count() * 2 <= seats
    }

    /// The earlier positions that the round after `history` could bring back.
    pub fn threats_after(&self, history: &History) -> Vec<Threat> {
        match self.is_crowd() {
            true => history.threats_by_teams(MOST_IN_A_CROWD, self.settings.collision),
            false => history.threats(&self.settings.seats),
        }
    }

    /// What a repetition warning says: each set of moves, and whether it would stop play.
    fn warning(&self, many_passed: bool) -> Vec<(Vec<(Seat, Point)>, bool)> {
        let threats =
            self.threats.iter().map(|it| (it.moves.clone(), self.would_stop_at(it.repeat)));
        let passing = many_passed.then(|| (Vec::new(), self.would_stop_at(self.if_unchanged)));
        threats.chain(passing).collect()
    }

    /// Returns the time that the round after `deadline` is timed from, and that round's deadline.
    /// After a delay of the arbiter's making, the round is a little shorter or longer, to end at
    /// the usual time of day.
    pub(crate) fn round_after(&self, deadline: Time, now: Time) -> (Time, Time) {
        let Settings { round, at, .. } = self.settings;
        let from = if now - deadline <= self.settings.allowed_drift() { deadline } else { now };
        let (usual, day) = (deadline - self.clock.put_off_by(), Period::days(1));
        let earliest = from + round - round / MOST_CUT;
        let next = if usual == from {
            self.settings.deadline_from(from)
        } else if round.is_multiple_of(day) {
            earliest.rounded_up(day, at.unwrap_or(usual - Time::MIN))
        } else if usual + round >= earliest {
            usual + round
        } else {
            from + round
        };
        (from, next)
    }

    /// Updates each seat's misses in a row, as `round` closes.
    fn count_misses(&mut self, round: &Resolved) {
        let present = self.round().map(|open| open.present.clone()).unwrap_or_default();
        let able = BTreeSet::from_iter(round.able().map(|(seat, _)| seat));
        for RosterEntry { seat, misses, .. } in &mut self.roster {
            *misses = match round.away.contains(seat) {
                true if present.contains(seat) => 0,
                true if self.away.contains_key(seat) && self.settings.tournament.is_none() => {
                    *misses
                }
                // A teammate's move doesn't show that the player is back.
                true => *misses + 1,
                false if able.contains(seat) && round.move_of(*seat).is_none() => *misses + 1,
                false => 0,
            };
        }
    }

    /// Clears the state that lasts only for one round, or one counting. Call it before the phase changes.
    pub(crate) fn end_of_round(&mut self) {
        self.extra_time.in_round = Period::ZERO;
        if !self.proposal_outlasts_round() {
            self.votes.close_proposal();
        }
    }
}

impl Game {
    /// Opens a full round that doesn't follow straight on from another.
    pub(crate) fn reopen(&mut self, why: Opening, now: Time) {
        let post = self.open_round(now, Vec::new(), now);
        self.announce(News::RoundOpened { why, post });
        self.warn(false, false);
    }

    pub(crate) fn open_round(
        &mut self,
        from: Time,
        missed_last_round: Vec<PersonId>,
        now: Time,
    ) -> Serial {
        let table = &mut self.table;
        table.apply_changes();
        let post = table.next_serial();
        let (length, deadline) = match table.allowance() {
            Some(allowance) => (allowance, from + allowance),
            None => (table.settings.round, table.settings.deadline_from(from)),
        };
        table.clock.restart(length, deadline, now);
        // A round of secret moves opens only once its post is up, so that a late move for the round
        // before can't land in it. A turn opens at once.
        let is_shared = !table.settings.practice;
        let waits =
            table.settings.rules.has_secret_moves() && is_shared && table.stage() != Stage::Lobby;
        let awaits = waits.then_some(post);
        table.end_of_round();
        let round =
            Round { opened: from, awaits, timed_from: from, missed_last_round, ..Round::default() };
        table.phase = Phase::Playing(round);
        table.votes.close_counting();
        self.clear_secrets();
        post
    }

    /// Records that a round's post went out at `at`, which is when the round opens.
    pub fn posted(&mut self, post: Serial, at: Time) {
        let table = &mut self.table;
        let Phase::Playing(round) = &mut table.phase else { return };
        if round.awaits.take_if(|awaited| *awaited == post).is_none() {
            return;
        }
        round.opened = round.opened.max(at);
        let late = at - round.timed_from > table.settings.allowed_drift();
        // If it is long since the post went out, the arbiter has been down, and that time is owed too.
        let from = if table.as_of - at > table.settings.allowed_drift() { table.as_of } else { at };
        let fair = table.settings.deadline_from(from);
        if late && table.clock.left(from) < fair - from {
            table.clock.restart_late(table.settings.round, fair, from);
            // A game whose thread was lost announces its deadline when it resumes.
            if !table.awaits_thread() {
                self.announce(News::DeadlineMoved(Delay::LatePost));
            }
        }
        self.set_posts_failing(None, at.max(self.table.as_of));
    }

    /// Opens the round without its post, which will never go out.
    pub fn stop_awaiting_post(&mut self, now: Time) {
        if let Some(post) = self.table.awaited_post() {
            self.posted(post, now);
        }
    }

    /// Closes the round. Call this only once everything sent before the deadline has been read.
    pub(crate) fn close_round(&mut self, past: Past, deadline: Time, now: Time) {
        if self.table.is_idle() || !self.has_any_move() {
            return self.wait_for_a_move(deadline, now);
        }
        if self.extend_by_grace(self.table.round_after(deadline, now).0, now) {
            return;
        }
        self.drop_declaration_if_played_on();
        let seats = self.table.settings.seats.iter();
        let moves: Vec<_> = seats.filter_map(|&seat| Some((seat, self.move_of(seat)?))).collect();
        let Past { mut history, last } = past;
        let last_warning =
            self.table.warning(last.as_ref().is_some_and(|it| self.table.many_passed(it)));
        let mut resolved = self.resolve(moves, &mut history, deadline);
        resolved.stuck = self.table.note_ruts(&resolved, last.as_ref());
        self.table.count_misses(&resolved);

        let many_passed = self.table.many_passed(&resolved);
        let repeat = resolved.repeat.filter(|&repeat| self.table.stops_at(repeat));
        self.table.apply_changes();
        let (from, next_deadline) = self.table.round_after(deadline, now);
        if repeat.is_some() || self.table.is_at_its_limit() {
            self.announce(News::Resolved { round: Box::new(resolved), post: None });
            self.open_counting(repeat, from, now);
        } else {
            let post = self.open_round(from, resolved.latecomers().collect(), now);
            self.announce(News::Resolved { round: Box::new(resolved), post: Some(post) });
            self.warn(many_passed, self.table.warning(many_passed) == last_warning);
        }
        self.table.clock.set(next_deadline, now);
        self.unseat_absent_newcomers(now);
        if self.table.is_crowd() {
            self.recount_votes(&Input::on_behalf_of(self.table.opener, now));
        }
    }

    /// Plays moves that were checked when they were taken.
    pub(crate) fn resolve(
        &mut self,
        moves: Vec<(Seat, Move)>,
        history: &mut History,
        closed: Time,
    ) -> Resolved {
        let away = self.settle_absences(closed);
        let table = &mut self.table;
        let to_move = table.to_move();
        let in_use = table.roster.iter().filter(|entry| entry.occupant != Occupant::Gone);
        let asked = in_use.filter(|entry| to_move.is_none_or(|seat| seat == entry.seat));
        let round = table.round().cloned().expect("only an open round is resolved");
        let resolved = Resolved {
            number: table.round_number(),
            asked: asked.copied().collect(),
            too_late: round.too_late,
            graced: round.graced,
            skipped_last: round.skipped_last,
            locked: round.locks.into_keys().collect(),
            away,
            stuck: Vec::new(),
            turns: table.turns,
            outcome: table
                .position
                .resolve_with(table.settings.collision, &moves)
                .unwrap_or_else(|_| panic!("an illegal move was taken")),
            repeat: history.repeat_of(&table.position),
            closed: Some(closed),
            moves,
        };
        for (_, mover) in resolved.able().filter(|&(seat, _)| resolved.move_of(seat).is_some()) {
            table.newcomers.remove(&mover);
        }
        table.rounds_played += 1;
        table.departures.retain(|left| left.round == resolved.number);
        history.push(table.position.clone());
        self.look_ahead(history);
        resolved
    }

    fn extend_by_grace(&mut self, from: Time, now: Time) -> bool {
        let table = &self.table;
        let has_grace = |person: &PersonId| {
            table.grace_spent.get(person).copied().unwrap_or(0) < table.settings.grace
        };
        let players = self
            .unmoved()
            .filter(|it| !it.occupant.is_on_offer() && table.away_until(it.seat).is_none());
        let graced: Vec<_> =
            players.filter_map(|c| c.occupant.person()).filter(has_grace).collect();

        let table = &mut self.table;
        let Phase::Playing(round) = &mut table.phase else { return false };
        if graced.is_empty() || !round.graced.is_empty() {
            return false;
        }
        round.graced.clone_from(&graced);
        for &person in &graced {
            *table.grace_spent.entry(person).or_default() += 1;
        }
        table.clock.set(from + table.settings.round / 2, now);
        self.announce(News::DeadlineMoved(Delay::Grace(graced)));
        true
    }

    /// Caches what the next round could repeat, once for each position.
    pub(crate) fn look_ahead(&mut self, history: &History) {
        let table = &mut self.table;
        let present = Repeat::first_of(table.rounds_played);
        table.if_unchanged = history.repeat_of(history.present()).unwrap_or(present);
        if !table.settings.rules.takes_turns() {
            table.threats = table.threats_after(history);
        }
    }

    /// A crowd's round is one post, which has any warning in it.
    fn warn(&mut self, many_passed: bool, as_before: bool) {
        if !self.table.is_crowd() && (many_passed || !self.table.threats.is_empty()) {
            self.announce(News::RepetitionWarning { many_passed, as_before });
        }
    }

    /// Throws away this round's secret and locked moves, and tells their senders.
    pub(crate) fn discard_moves(&mut self) {
        for seat in self.table.settings.seats.clone() {
            self.discard_secret(seat);
            if let Some(lock) = self.table.lock(seat).copied() {
                self.tell(lock.by, Note::Discarded(seat));
            }
        }
    }

    pub(crate) fn discard_secret(&mut self, seat: Seat) {
        let occupant = self.table.occupant(seat).ok().and_then(Occupant::person);
        // A substitute who gives up a seat keeps any open question about their own seat.
        let is_theirs = |it: PersonId| {
            self.table.settings.rules.takes_turns() || self.table.own_seat(it) == Some(seat)
        };
        if let Some(person) = occupant.filter(|&it| is_theirs(it)) {
            self.questions.remove(&person);
        }
        let had_move = self.pending.remove(&seat).is_some_and(|pending| pending.play.is_some());
        if let (true, Ok(Occupant::Player(person))) = (had_move, self.table.occupant(seat)) {
            self.tell(person, Note::Discarded(seat));
        }
    }
}
