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

    /// Gives someone who has just sat down the misses that they left with, and one more if a round
    /// closed meanwhile. Says whether they have already had time to move in this round.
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
    /// Someone has been forgotten, or has left the tournament, so they leave all their seats.
    pub fn unseat(&mut self, person: PersonId, now: Time) {
        // This is refused only if the game is over, and then its seats stay as they were.
        self.leave(Leaving::All, &Input::on_behalf_of(person, now)).ok();
    }

    /// Someone who was forgotten is back under a new number, and the game treats them as before.
    pub fn recognise(&mut self, former: PersonId, person: PersonId) {
        let table = &mut self.table;
        if let Some(team) = table.veterans.remove(&former) {
            table.veterans.insert(person, team);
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
