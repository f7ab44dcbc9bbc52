//! Newcomers: people who take a free seat, or the computer's, after the start. Until they have
//! moved, they decide nothing.

use crate::game::{Ending, Game, Input, News, Note, PersonId, Refusal, Table};
use crate::time::Time;
use rules::{Seat, Team};

impl Table {
    /// A team whose people have never moved can't vote the game away.
    pub(crate) fn check_has_moved(&self, team: Team) -> Result<(), Refusal> {
        let is_new = self.active_people_of(team).is_subset(&self.newcomers);
        if is_new { Err(Refusal::HasNeverMoved) } else { Ok(()) }
    }

    /// Whether someone has yet to move, and has a teammate who has moved.
    pub(crate) fn leaves_marks_to_teammates(&self, person: PersonId, team: Team) -> bool {
        self.newcomers.contains(&person) && self.check_has_moved(team).is_ok()
    }

    /// Whether the computer gets a seat back when its occupant goes.
    pub(crate) fn reverts_to_computer(&self, seat: Seat) -> bool {
        self.taken_from_computer.contains(&seat) && !self.would_leave_no_person()
    }

    /// The seat's occupant, if they are a passer-by: someone who took it from the computer and has
    /// never moved.
    fn passer_by_in(&self, seat: Seat) -> Option<PersonId> {
        let person = self.occupant(seat).ok()?.person()?;
        (self.newcomers.contains(&person) && self.reverts_to_computer(seat)).then_some(person)
    }
}

impl Game {
    /// The computer takes its seats back from those who took them and have only missed rounds.
    pub(crate) fn unseat_absent_newcomers(&mut self, now: Time) {
        for entry in self.table.roster.clone() {
            if let Some(person) = self.table.passer_by_in(entry.seat).filter(|_| entry.is_absent())
            {
                self.unseat_passer_by(entry.seat, person, now);
            }
        }
    }

    /// The side to move loses, unless a passer-by let the computer's clock run down.
    pub(crate) fn run_out_of_time(&mut self, team: Team, now: Time) {
        let table = &self.table;
        let passer_by = table.to_move().and_then(|seat| Some((seat, table.passer_by_in(seat)?)));
        let Some((seat, person)) = passer_by else { return self.end(Ending::Time(team)) };
        let length = table.clock.length();
        self.table.clock.restart(length, now + length, now);
        self.unseat_passer_by(seat, person, now);
    }

    fn unseat_passer_by(&mut self, seat: Seat, person: PersonId, now: Time) {
        self.announce(News::Left { seat, person, willingly: false });
        self.tell(person, Note::Unseated(seat));
        self.vacate(seat);
        self.seats_changed(&Input::on_behalf_of(person, now));
    }
}
