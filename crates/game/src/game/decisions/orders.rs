//! Checking and carrying out moderators' orders.

use std::collections::BTreeSet;

use super::proposals::Giver;
use crate::game::{
    Declaration, Ending, Game, Hold, Input, News, Note, Occupant, Opening, Order, Past, PersonId,
    Phase, Refusal, Resolved, Stage, Table,
};
use rules::Seat;

impl Game {
    /// Carries out an order, or proposes it if it needs consent. No order shows a pending move, or
    /// makes a round resolve sooner.
    pub(crate) fn obey(
        &mut self,
        order: &Order,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let table = &self.table;
        let in_lobby = table.stage() == Stage::Lobby;
        let as_opener = input.person == table.opener
            && (in_lobby && matches!(order, Order::Vacate(_) | Order::Set(_))
                || table.settings.practice);
        if !input.moderator && !as_opener {
            return Err(Refusal::NotAModerator);
        }
        match order {
            Order::Undo | Order::Unrate => {}
            Order::Vacate(_)
            | Order::Seat(..)
            | Order::SeatComputer(_)
            | Order::Set(_)
            | Order::Declare(Declaration::Void)
                if in_lobby => {}
            Order::Declare(Declaration::Marks) if !table.marks_left_out.is_empty() => {}
            Order::Declare(Declaration::Marks) => table.require(&[Stage::Counting])?,
            _ => table.require(Stage::UNDER_WAY)?,
        }
        let order = &match order {
            Order::Set(changes) => Order::Set(table.effect_of(changes)?),
            other => other.clone(),
        };

        if table.is_players_order(input) {
            if let Order::Grant(respite) = *order {
                table.check_tournament_time(respite, input.now)?;
            }
            if let Some(needs) = table.consent_for(order, input, |seat| self.is_gone(seat))? {
                return self.propose_order(order, needs, input, past);
            }
        }
        let is_own = table.is_players_order(input);
        if table.proposed_order().is_some_and(|proposed| proposed.order == *order) {
            self.table.votes.close_proposal();
        }
        if let Order::Grant(respite) = *order {
            self.announce(News::Ordered { by: input.person, order: order.clone() });
            return self.grant(respite, if is_own { Giver::Player } else { Giver::Referee }, input);
        }
        self.carry_out(order, input.person, input, past)
    }

    /// Does what the moderator `by` ordered. `input` is the order, or the last consent to it.
    pub(crate) fn carry_out(
        &mut self,
        order: &Order,
        by: PersonId,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        self.announce(News::Ordered { by, order: order.clone() });
        match *order {
            Order::Declare(_) if self.table.stage() == Stage::Lobby => {
                self.end(Ending::Cancelled(by));
            }
            Order::Declare(declaration) => self.declare(declaration),
            Order::Vacate(seat) => {
                let occupant = self.table.occupant(seat)?;
                if matches!(occupant, Occupant::Empty | Occupant::Gone) {
                    return Err(Refusal::AlreadyEmpty(seat));
                } else if let Some(person) = occupant.person() {
                    self.announce(News::Left { seat, person, willingly: false });
                    self.tell(person, Note::Unseated(seat));
                }
                self.vacate(seat);
                self.seats_changed(input);
            }
            Order::Seat(seat, person) => self.impose(seat, person, input)?,
            Order::SeatComputer(seat) => self.seat_computer(seat, input)?,
            Order::Grant(respite) => self.grant(respite, Giver::Agreement, input)?,
            Order::Resume => {
                if !self.end_idleness(input.now) {
                    self.table.clock.held_until(Hold::Pause).ok_or(Refusal::NotPaused)?;
                }
                self.release(Hold::Pause, input.now);
            }
            Order::Amend(ref corrections) => self.amend(corrections, input, past)?,
            Order::Set(ref changes) => self.change_settings(changes)?,
            Order::Undo => self.undo(past, input)?,
            Order::Unrate
                if !self.table.settings.is_rated()
                    || self.table.ending().is_some_and(Ending::is_cancelled) =>
            {
                return Err(Refusal::AlreadyUnrated);
            }
            Order::Unrate => self.table.settings.unrated = true,
        }
        Ok(())
    }

    pub(crate) fn declare(&mut self, declaration: Declaration) {
        let table = &mut self.table;
        let ending = match declaration {
            Declaration::Resign(team) => Ending::Resignation(team),
            Declaration::Tie => Ending::Tie,
            Declaration::Count
                if !(table.awaits_referee() && table.settings.rules.takes_turns()) =>
            {
                table.counted_with_only(&BTreeSet::new())
            }
            Declaration::Count | Declaration::Marks => table.counted_with_marks(false),
            Declaration::Void => Ending::Void,
        };
        self.end(ending);
    }

    fn impose(&mut self, seat: Seat, person: PersonId, input: &Input) -> Result<(), Refusal> {
        if self.table.is_crowd() {
            return Err(Refusal::NotInACrowd);
        }
        let own = self.table.own_seat(person);
        match self.table.occupant(seat)? {
            Occupant::Player(occupant) if occupant == person => {
                Err(Refusal::SeatTaken(seat, person))
            }
            Occupant::Substitute(occupant) if occupant == person && own.is_some() => {
                Err(Refusal::SeatTaken(seat, person))
            }
            _ => self.seat(seat, person, input),
        }
    }

    /// Takes back the ending, or else the last round. The current occupants keep their seats.
    fn undo(&mut self, past: Option<Past>, input: &Input) -> Result<(), Refusal> {
        let round = match (&self.table.phase, past) {
            (Phase::Lobby | Phase::Over(Ending::Cancelled(_)), _) => {
                return Err(Refusal::NothingToUndo);
            }
            (Phase::Over(_), _) => None,
            (_, Some(past)) if self.table.is_placing_handicap(&past) => {
                return Err(Refusal::NothingToUndo);
            }
            (_, Some(Past { mut history, last: Some(last) })) => {
                self.discard_moves();
                self.table.note_rewrite();
                history.pop();
                self.rewind(&last);
                self.table.position = history.present().clone();
                self.look_ahead(&history);
                Some(last.number)
            }
            _ => return Err(Refusal::NothingToUndo),
        };
        self.announce(News::Undone { round });
        match round {
            Some(_) => self.reopen(Opening::Undone, input.now),
            None => self.play_on(Opening::Undone, input.now),
        }
        self.clear_votes(input.sent);
        Ok(())
    }

    /// Refunds the misses, grace and clock time of the last round and of the open one.
    fn rewind(&mut self, last: &Resolved) {
        let table = &mut self.table;
        let open = table.round().map(|round| round.graced.clone()).unwrap_or_default();
        table.refund_grace(&[open, last.graced.clone()].concat());
        for entry in &mut table.roster {
            entry.misses = last.entry_like(entry).map_or(0, |then| then.misses);
        }
        table.departures.clear();
        table.ruts.clear();
        for changed in &mut table.changed {
            changed.round = changed.round.min(last.number);
        }
        table.turns = last.turns.or(table.turns);
        table.rounds_played = last.number - 1;
    }
}

impl Table {
    pub(crate) fn refund_grace(&mut self, people: &[PersonId]) {
        for &person in people {
            self.grace_spent.entry(person).and_modify(|spent| *spent = spent.saturating_sub(1));
        }
    }
}
