//! A lobby that keeps seats for certain people. Nobody has one until they take it.

use crate::game::{
    Ending, Game, News, Occupant, PersonId, Refusal, Seating, Settings, Table, Wish,
};
use rules::{Seat, Team};

impl Seating {
    /// The challenger takes their team's first seat. The others are dealt to alternate teams,
    /// starting with the opposing one.
    pub fn of_challenge(
        settings: &Settings,
        (challenger, team): (PersonId, Team),
        others: &[PersonId],
    ) -> Vec<Seating> {
        let each = settings.seats.len() / 2;
        let mut seating = vec![Seating::Open; each * 2];
        let people = [Seating::Player(challenger)].into_iter();
        let people = people.chain(others.iter().copied().map(Seating::KeptFor));
        for (index, person) in people.take(each * 2).enumerate() {
            seating[(index + team as usize) % 2 * each + index / 2] = person;
        }
        seating
    }

    /// The same people and partners, with the teams' colours swapped unless Black has a handicap.
    pub fn of_rematch(table: &Table, asker: PersonId) -> Vec<Seating> {
        let seating = |&seat: &Seat| {
            let before = if table.settings.handicap > 0 { seat } else { seat.opposite() };
            match table.occupant(before) {
                Ok(Occupant::Player(person)) if person == asker => Seating::Player(person),
                Ok(Occupant::Player(person)) => Seating::KeptFor(person),
                Ok(Occupant::Computer) => Seating::Computer,
                _ => Seating::Open,
            }
        };
        table.settings.seats.iter().map(seating).collect()
    }
}

impl Table {
    /// Those who are invited and have no seat.
    pub fn awaited(&self) -> Vec<PersonId> {
        self.invited.keys().copied().filter(|&it| self.own_seat(it).is_none()).collect()
    }

    /// How many empty seats are kept for nobody.
    pub fn spare_seats(&self) -> usize {
        self.seats_where(|occupant| occupant == Occupant::Empty)
            .len()
            .saturating_sub(self.awaited().len())
    }

    /// Applies the invitations to a wish. Someone with no preference gets the seat that is kept for
    /// them, or else one that is kept for nobody.
    pub(crate) fn wish_of_guest(&self, person: PersonId, wish: Wish) -> Result<Wish, Refusal> {
        let awaited = self.awaited();
        if awaited.is_empty() || self.own_seat(person).is_some() {
            return Ok(wish);
        } else if !awaited.contains(&person) && self.spare_seats() == 0 {
            return Err(Refusal::KeptForOthers);
        }
        let mut empty = self.seats_where(|occupant| occupant == Occupant::Empty);
        match self.invited.get(&person) {
            Some(meant) => empty.retain(|seat| seat == meant),
            None => empty.retain(|seat| awaited.iter().all(|it| self.invited[it] != *seat)),
        }
        Ok(match (wish, empty.first()) {
            (Wish::Any, Some(&seat)) => Wish::Seat(seat),
            _ => wish,
        })
    }
}

impl Game {
    /// Opens an invited person's seat to anyone. Cancels the lobby if only its opener is left.
    pub(crate) fn decline(&mut self, person: PersonId) {
        self.table.invited.remove(&person);
        self.announce(News::Declined(person));
        let table = &self.table;
        let others = table.invited.keys().copied().chain(table.people());
        if others.into_iter().all(|it| it == table.opener) {
            self.end(Ending::Cancelled(person));
        }
    }
}
