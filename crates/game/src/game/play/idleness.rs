//! A round in which nobody moves is not played. It is extended once, then the game pauses until
//! someone moves, and in the end the game is void.

use crate::game::phase::MissedByAll;
use crate::game::{Ending, Game, News, Note, Occupant, Phase, Reminder, Table};
use crate::time::{Period, Time};

/// A game that has been left for this long is void.
pub const LONGEST_STANDSTILL: Period = Period::days(60);

impl Table {
    /// Whether the game has paused because nobody moved. Its deadline is then when it becomes void.
    pub fn is_idle(&self) -> bool {
        self.round().is_some_and(|round| round.missed_by_all == Some(MissedByAll::Paused))
    }

    /// Whether the game's people have all left. The computer then stops playing.
    fn is_deserted(&self) -> bool {
        self.people().is_empty()
            && self.roster.iter().any(|entry| entry.occupant == Occupant::Empty)
    }
}

impl Game {
    pub(crate) fn has_any_move(&self) -> bool {
        !self.table.is_deserted() && self.unmoved().count() < self.table.roster.len()
    }

    /// Handles a deadline that passed with no move: first extends, then pauses, then voids the
    /// game.
    pub(crate) fn wait_for_a_move(&mut self, deadline: Time, now: Time) {
        let table = &mut self.table;
        let (_, next) = table.round_after(deadline, now);
        let Phase::Playing(round) = &mut table.phase else { return };
        match round.missed_by_all {
            None => {
                round.missed_by_all = Some(MissedByAll::Extended);
                table.clock.restart(table.settings.round, next, now);
                self.announce(News::NobodyMoved);
                for person in self.table.active_people() {
                    if let Some(seat) = self.table.own_seat(person) {
                        self.tell(person, Note::Reminder(Reminder::Move(seat)));
                    }
                }
            }
            Some(MissedByAll::Extended) => {
                round.missed_by_all = Some(MissedByAll::Paused);
                table.clock.restart(LONGEST_STANDSTILL, now + LONGEST_STANDSTILL, now);
                self.announce(News::PausedForWantOfMoves);
            }
            Some(MissedByAll::Paused) => self.abandon(),
        }
    }

    /// Restarts an idle game with a full round. Returns whether it was idle.
    pub(crate) fn end_idleness(&mut self, now: Time) -> bool {
        let table = &mut self.table;
        let is_idle = table.is_idle();
        if let (true, Phase::Playing(round)) = (is_idle, &mut table.phase) {
            (round.missed_by_all, round.hastened) = (Some(MissedByAll::Extended), false);
            table.clock.restart(table.settings.round, table.settings.deadline_from(now), now);
            self.announce(News::Restarted);
        }
        is_idle
    }

    pub(crate) fn abandon(&mut self) {
        self.announce(News::Abandoned);
        self.end(Ending::Void);
    }
}
