//! Going away and coming back, by `leave` or by `forget me`, gains nobody anything.

use crate::game::table::Departure;
use crate::game::{Game, Input, Leaving, PersonId, Phase, Table};
use crate::time::Time;
use rules::Seat;

impl Table {
    pub(crate) fn note_departure(&mut self, person: PersonId, seat: Seat) {
        let (Some(open), true) = (self.round(), self.settings.rules.has_secret_moves()) else {
            return;
        };
        let owed_a_move = !open.too_late.contains(&seat) && self.lock(seat).is_none();
        let misses = self.entry(seat).map_or(0, |it| it.misses);
        let round = self.round_number();
        self.departures.push(Departure { person, seat, round, misses, owed_a_move });
    }

    /// Gives a returning player the misses that they left with, and one more if a round closed
    /// meanwhile. Returns whether they have already had time to move in this round.
    pub(crate) fn note_return(&mut self, person: PersonId, seat: Seat) -> bool {
        let theirs = self.departures.iter().enumerate().filter(|(_, it)| it.person == person);
        let Some((index, _)) = theirs.max_by_key(|(_, it)| it.seat == seat) else { return false };
        let left = self.departures.remove(index);
        let skipped = left.owed_a_move && left.round < self.round_number();
        for entry in self.roster.iter_mut().filter(|entry| entry.seat == seat) {
            entry.misses = left.misses + u32::from(skipped);
        }
        if skipped && let Phase::Playing(round) = &mut self.phase {
            round.skipped_last.push(person);
        }
        left.owed_a_move && !skipped
    }
}

impl Game {
    /// Removes a person from all their seats, as they have been forgotten or have left the
    /// tournament.
    pub fn unseat(&mut self, person: PersonId, now: Time) {
        // Leaving is refused only if they have no seat or the game is over, and then nothing need
        // change.
        self.leave(Leaving::All, &Input::on_behalf_of(person, now)).ok();
    }

    /// Moves a forgotten person's side, grace and absences to the new id under which they are back.
    pub fn recognise(&mut self, former: PersonId, person: PersonId) {
        let table = &mut self.table;
        if let Some(team) = table.veterans.remove(&former) {
            table.veterans.insert(person, team);
        }
        if let Some(seat) = table.former_seats.remove(&former) {
            table.former_seats.insert(person, seat);
        }
        if table.newcomers.remove(&former) {
            table.newcomers.insert(person);
        }
        if let Some(spent) = table.grace_spent.remove(&former) {
            table.grace_spent.insert(person, spent);
        }
        for departure in table.departures.iter_mut().filter(|it| it.person == former) {
            departure.person = person;
        }
    }
}
