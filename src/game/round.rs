use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Delay, Game, Holder, News, Note, Opening, PersonId, Phase, Question, Resolved, Stage};
use crate::rules::{History, Move, Repeat, Seat};
use crate::time::Time;

/// The round that is open.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Round {
    /// Moves sent before this are refused.
    pub opened: Time,
    /// The post that opens it, until that has gone out.
    pub awaits: Option<Question>,
    /// What its deadline was reckoned from.
    timed_from: Time,
    pub locks: BTreeMap<Seat, Lock>,
    /// Who spent a grace to extend it.
    pub graced: Vec<PersonId>,
    /// Who missed the round before.
    pub(super) latecomers: Vec<PersonId>,
    /// After a backup was restored: from when until when a move may have been for a later round.
    pub(super) in_doubt: Option<(Time, Time)>,
    /// Its deadline has come forward.
    pub(super) hastened: bool,
    /// Seats whose substitute came after the cut-off, and so can't be said to miss it.
    pub(super) too_late: Vec<Seat>,
}

/// A substitute's public move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub play: Move,
    pub by: PersonId,
    pub at: Time,
}

impl Game {
    /// Opens a full round that doesn't follow straight on from another.
    pub(super) fn reopen(&mut self, why: Opening, now: Time) {
        let post = self.open_round(now, Vec::new(), now);
        self.announce(News::RoundOpened { why, post });
        self.warn(false);
    }

    pub(super) fn open_round(
        &mut self,
        from: Time,
        latecomers: Vec<PersonId>,
        now: Time,
    ) -> Question {
        let table = &mut self.table;
        let post = table.ask();
        let (length, deadline) = match table.allowance() {
            Some(allowance) => (allowance, from + allowance),
            None => (table.settings.round, table.settings.deadline_from(from)),
        };
        table.clock.restart(length, deadline, now);
        // Only a secret move could be meant for the round before, so only that waits for the post.
        let awaits = (!table.is_classic() && table.stage() != Stage::Lobby).then_some(post);
        let round =
            Round { opened: from, awaits, timed_from: from, latecomers, ..Round::default() };
        table.phase = Phase::Playing(round);
        table.votes.close_counting();
        self.pending.clear();
        post
    }

    /// A round's post went out at that time, which is when the round opens.
    pub fn posted(&mut self, post: Question, at: Time) {
        let table = &mut self.table;
        let Phase::Playing(round) = &mut table.phase else { return };
        if round.awaits.take_if(|awaited| *awaited == post).is_none() {
            return;
        }
        round.opened = round.opened.max(at);
        let fair = table.settings.deadline_from(at);
        let late = at - round.timed_from > table.settings.allowed_drift();
        if late && table.clock.left(at) < fair - at {
            table.clock.restart(table.settings.round, fair, at);
            self.announce(News::DeadlineMoved(Delay::LatePost));
        }
    }

    /// The round's post will never go out, so the round opens without it.
    pub fn stop_awaiting_post(&mut self, now: Time) {
        if let Some(post) = self.table.round().and_then(|round| round.awaits) {
            self.posted(post, now);
        }
    }

    /// The deadline has come, and everything sent before it has been read.
    pub(super) fn close_round(&mut self, mut history: History, deadline: Time, now: Time) {
        let prompt = now - deadline <= self.table.settings.allowed_drift();
        let from = if prompt { deadline } else { now };
        if self.extend_by_grace(from, now) {
            return;
        }
        let seats = self.table.settings.seats.iter();
        let moves: Vec<_> = seats.filter_map(|&seat| Some((seat, self.move_of(seat)?))).collect();
        let resolved = self.resolve(moves, &mut history, deadline);
        for chair in &mut self.table.chairs {
            let could_move = resolved.able().any(|(seat, _)| seat == chair.seat);
            let missed = could_move && resolved.move_of(chair.seat).is_none();
            chair.misses = if missed { chair.misses + 1 } else { 0 };
        }

        let stones = resolved.moves.iter().filter(|(_, play)| *play != Move::Pass).count();
        let many_passed = stones * 2 <= self.table.chairs.len();
        match resolved.repeat.filter(|&repeat| self.table.stops_at(repeat)) {
            Some(repeat) => {
                self.announce(News::Resolved { round: Box::new(resolved), post: None });
                self.open_counting(Some(repeat), from, now);
            }
            None => {
                let post = self.open_round(from, resolved.latecomers().collect(), now);
                self.announce(News::Resolved { round: Box::new(resolved), post: Some(post) });
                self.warn(many_passed);
            }
        }
    }

    /// Plays moves that were checked when they were taken.
    pub(super) fn resolve(
        &mut self,
        moves: Vec<(Seat, Move)>,
        history: &mut History,
        closed: Time,
    ) -> Resolved {
        let table = &mut self.table;
        let to_move = table.to_move();
        let asked =
            table.chairs.iter().filter(|chair| to_move.is_none_or(|seat| seat == chair.seat));
        let resolved = Resolved {
            number: table.round_number(),
            asked: asked.copied().collect(),
            too_late: table.round().map(|round| round.too_late.clone()).unwrap_or_default(),
            graced: table.round().map(|round| round.graced.clone()).unwrap_or_default(),
            turns: table.turns,
            outcome: table.position.resolve(&moves).unwrap_or_default(),
            repeat: history.repeat_of(&table.position),
            closed: Some(closed),
            moves,
        };
        table.rounds_played += 1;
        history.push(table.position.clone());
        self.look_ahead(history);
        resolved
    }

    fn extend_by_grace(&mut self, from: Time, now: Time) -> bool {
        let table = &self.table;
        let has_grace = |person: &PersonId| {
            table.grace_spent.get(person).copied().unwrap_or(0) < table.settings.grace
        };
        let missed = table.chairs.iter().filter(|chair| self.move_of(chair.seat).is_none());
        let players = missed.filter(|chair| !chair.holder.is_on_offer());
        let graced: Vec<_> = players.filter_map(|c| c.holder.person()).filter(has_grace).collect();

        let table = &mut self.table;
        let Phase::Playing(round) = &mut table.phase else { return false };
        if graced.is_empty() || !round.graced.is_empty() {
            return false;
        }
        round.graced.clone_from(&graced);
        graced.iter().for_each(|&person| *table.grace_spent.entry(person).or_default() += 1);
        table.clock.set(from + table.settings.round / 2, now);
        self.announce(News::DeadlineMoved(Delay::Grace(graced)));
        true
    }

    /// Works out, once for each position, what the next round could repeat.
    pub(super) fn look_ahead(&mut self, history: &History) {
        let table = &mut self.table;
        let present = Repeat::first_of(table.rounds_played);
        table.if_unchanged = history.repeat_of(history.present()).unwrap_or(present);
        if !table.is_classic() {
            table.threats = history.threats(&table.settings.seats);
        }
    }

    fn warn(&mut self, many_passed: bool) {
        if many_passed || !self.table.threats.is_empty() {
            self.announce(News::RepetitionWarning { many_passed });
        }
    }

    /// Throws away this round's secret and locked moves, and tells their senders.
    pub(super) fn discard_moves(&mut self) {
        for seat in self.table.settings.seats.clone() {
            self.discard_secret(seat);
            if let Some(lock) = self.table.lock(seat).copied() {
                self.tell(lock.by, Note::Discarded(seat));
            }
        }
    }

    pub(super) fn discard_secret(&mut self, seat: Seat) {
        let had_move = self.pending.remove(&seat).is_some_and(|pending| pending.play.is_some());
        if let (true, Ok(Holder::Player(person))) = (had_move, self.table.holder(seat)) {
            self.tell(person, Note::Discarded(seat));
        }
    }
}
