//! Correcting some moves of the last round, and keeping the others.

use crate::game::{
    Correction, Event, Game, Input, News, Occupant, Opening, Past, Refusal, Resolved, Table,
};
use rules::{History, Move, Position, Seat};

impl Table {
    /// The last round with the corrections applied, and the history that ends with it.
    fn corrected(
        &self,
        corrections: &[Correction],
        past: &Past,
    ) -> Result<(Resolved, History), Refusal> {
        let last = past.last.as_ref().ok_or(Refusal::NothingToAmend)?;
        let (mut moves, mut history) = (last.moves.clone(), past.history.clone());
        history.pop();
        for &(seat, play) in corrections {
            self.occupant(seat)?;
            if self.is_crowd() && last.asked.iter().all(|entry| entry.seat != seat) {
                return Err(Refusal::NotInThatRound(seat));
            }
            match (self.settings.rules.takes_turns(), play, &last.moves[..]) {
                (true, Some(play), &[(mover, _)]) if mover == seat => {
                    self.settings.check_turn(&history, seat, play)?;
                }
                (true, _, _) => return Err(Refusal::NotTheLastTurn),
                (false, _, _) if last.move_of(seat) != play && last.was_substituted(seat) => {
                    return Err(Refusal::SubstitutesMove(seat));
                }
                (false, _, _) => {}
            }
            moves.retain(|&(mover, _)| mover != seat);
            moves.extend(play.map(|play| (seat, play)));
        }
        if corrections.iter().all(|&(seat, play)| last.move_of(seat) == play) {
            return Err(Refusal::AmendsNothing);
        }
        moves.sort_by_key(|(seat, _)| self.settings.seats.iter().position(|it| it == seat));
        let mut position = history.present().clone();
        let outcome = position
            .resolve_with(self.settings.collision, &moves)
            .map_err(|(_, why)| Refusal::IllegalThen(why))?;
        let repeat = history.repeat_of(&position);
        history.push(position);
        Ok((Resolved { moves, outcome, repeat, ..last.clone() }, history))
    }
}

impl Resolved {
    fn was_substituted(&self, seat: Seat) -> bool {
        let is_covered = |occupant: Occupant| matches!(occupant, Occupant::Substitute(_));
        self.locked.contains(&seat)
            || self.asked.iter().any(|entry| entry.seat == seat && is_covered(entry.occupant))
    }
}

impl Game {
    /// If the game's last round has just been amended, returns that round and the position it
    /// leaves.
    pub(crate) fn into_amended_round(self) -> Option<(Box<Resolved>, Position)> {
        let round = self.events.into_iter().find_map(|event| match event {
            Event::Public(News::Amended { round, .. }) => Some(round),
            _ => None,
        })?;
        Some((round, self.table.position))
    }

    /// Corrects the last round. Moves sent since are discarded, as by `undo`, and a full new round
    /// opens unless the corrected one stops play.
    pub(crate) fn amend(
        &mut self,
        corrections: &[Correction],
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        // The sender was looking at an earlier round.
        if input.sent.time < self.table.opened() {
            return Err(Refusal::ProposalOutdated);
        }
        let past = past.ok_or(Refusal::NothingToAmend)?;
        let (round, history) = self.table.corrected(corrections, &past)?;
        let was = past.last.ok_or(Refusal::NothingToAmend)?;
        self.discard_moves();
        let table = &mut self.table;
        table.note_rewrite();
        let old_position = std::mem::replace(&mut table.position, history.present().clone());
        table.refund_grace(&table.round().map(|open| open.graced.clone()).unwrap_or_default());
        for entry in &mut table.roster {
            if let Some(then) = round.entry_like(entry)
                && was.move_of(entry.seat) != round.move_of(entry.seat)
            {
                entry.misses =
                    if round.move_of(entry.seat).is_none() { then.misses + 1 } else { 0 };
            }
        }
        if let (Some(turns), Some(then)) = (&mut table.turns, round.turns) {
            let passed = round.moves.iter().all(|&(_, play)| play == Move::Pass);
            turns.passes = if passed { then.passes + 1 } else { 0 };
        }
        self.look_ahead(&history);

        let table = &self.table;
        let repeat = round.repeat.filter(|&it| table.turns.is_none() && table.stops_at(it));
        let stops = repeat.is_some()
            || table.is_at_its_limit()
            || table.turns.is_some_and(|turns| turns.passes >= 2);
        let (was, round) = (Box::new(was), Box::new(round));
        self.announce(News::Amended { was, old_position, round });
        self.clear_votes(input.sent);
        if stops {
            self.open_counting(repeat, input.now, input.now);
        } else {
            self.reopen(Opening::Amended, input.now);
        }
        Ok(())
    }
}
