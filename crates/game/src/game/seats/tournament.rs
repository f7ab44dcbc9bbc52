//! What a tournament asks of its games.

use crate::game::{Action, Ending, Event, Game, Input, Note, Order, PersonId, Refusal, Table};
use crate::time::Time;
use rules::{Seat, Team};

impl Table {
    pub(crate) fn check_tournament(&self, action: &Action) -> Result<(), Refusal> {
        let changes_seats = matches!(
            action,
            Action::Join(_)
                | Action::Leave(_)
                | Action::Cancel
                | Action::Fill
                | Action::Order(Order::Seat(..) | Order::SeatComputer(_) | Order::Vacate(_))
        );
        match self.settings.tournament {
            Some(tournament)
                if changes_seats && self.settings.has_fixed_seats() && self.is_under_way() =>
            {
                Err(Refusal::SeatIsTournaments(tournament))
            }
            _ => Ok(()),
        }
    }

    /// Whether any of a person's moves has been played. Assumes they had their seat from the start.
    pub fn has_moved(&self, person: PersonId) -> bool {
        let Some(entry) = self.own_seat(person).and_then(|seat| self.entry(seat)) else {
            return self.rounds_played > 0;
        };
        if !self.settings.rules.takes_turns() {
            return entry.misses < self.rounds_played;
        }
        let team = entry.seat.team();
        let ahead = self.roster.iter().take_while(|it| it.seat != entry.seat);
        let first = if self.settings.handicap > 0 { Team::White } else { Team::Black };
        let moves_before = 2 * ahead.filter(|it| it.seat.team() == team).count() as u32;
        self.rounds_played > moves_before + u32::from(team != first)
    }
}

impl Game {
    /// Handles a player's leaving the tournament. A game of one against one is forfeited, and a
    /// team game goes on without them, unrated.
    pub fn forfeit(&mut self, person: PersonId, now: Time) {
        let (Some(team), true) = (self.table.team_of(person), self.table.is_under_way()) else {
            return;
        };
        if self.table.settings.has_fixed_seats() {
            self.end(Ending::Forfeit(team));
        } else {
            self.table.settings.unrated = true;
            self.unseat(person, now);
        }
    }

    /// Voids a game that its tournament has no more use for.
    pub fn make_void(&mut self) {
        if self.table.is_under_way() {
            self.end(Ending::Void);
        }
    }

    /// Gives an entrant their seat, even if someone else has taken it meanwhile.
    pub fn hand_over(&mut self, seat: Seat, new: PersonId, now: Time) {
        if self.table.is_under_way()
            && self.table.team_of(new).is_none()
            && self.seat(seat, new, &Input::on_behalf_of(new, now)).is_ok()
        {
            // The tournament writes to them once, about all their games.
            self.events.retain(|it| !matches!(it, Event::Private(_, Note::Welcome(_))));
        }
    }
}
