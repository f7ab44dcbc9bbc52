//! Starting a lobby with those who have come. The teams are evened, and the spare seats dropped.

use std::cmp::Reverse;

use crate::game::{
    Game, Input, News, Note, Occupant, PersonId, Refusal, RosterEntry, Stage, Table,
};
use rules::{Seat, Team};

impl Game {
    pub(crate) fn start_with_those_seated(&mut self, input: &Input) -> Result<(), Refusal> {
        let table = &mut self.table;
        table.require(&[Stage::Lobby])?;
        if input.person != table.opener && !input.moderator {
            return Err(Refusal::NotTheOpener);
        }
        let left_out = match table.is_crowd() {
            true if table.has_both_teams() => None,
            true => return Err(Refusal::TooFewToStart),
            false => table.even_teams()?,
        };
        table.reserve = left_out;
        self.announce(News::StartedBy(input.person));
        if let Some(person) = left_out {
            self.announce(News::LeftOut(person));
            self.tell(person, Note::LeftOut);
        }
        self.begin(input.now);
        Ok(())
    }

    /// Offers an empty seat to whoever was left out at the start, unless they have had one since.
    pub(super) fn offer_to_reserve(&mut self, seat: Seat) {
        let table = &mut self.table;
        if let Some(person) = table.reserve.take().filter(|it| !table.veterans.contains_key(it)) {
            self.tell(person, Note::SeatIsFree(seat));
        }
    }
}

impl Table {
    /// Makes two equal teams of those who are seated, and returns any odd one out. Those who came
    /// first keep their teams, and as many as can keep their seats.
    fn even_teams(&mut self) -> Result<Option<PersonId>, Refusal> {
        let mut seated = self.in_order_of_coming();
        if self.imported.is_some() {
            return Err(Refusal::SeatsAreRecords);
        } else if seated.len() < 2 {
            return Err(Refusal::TooFewToStart);
        } else if self.people().is_empty() {
            return Err(Refusal::NeedsAPerson);
        }
        let odd = if seated.len() % 2 == 1 { seated.pop() } else { None };
        let seats = self.seats_to_keep(&seated);

        let mut roster: Vec<RosterEntry> = Vec::new();
        let mut members = Team::BOTH.map(|_| Vec::new());
        for entry in seated {
            let own = entry.seat.team();
            let has_room = members[own as usize].len() < seats.len() / 2;
            members[if has_room { own } else { own.other() } as usize].push(entry);
        }
        for (seats, mut team) in seats.chunks(seats.len() / 2).zip(members) {
            let mut displaced =
                Vec::from_iter(team.extract_if(.., |it| !seats.contains(&it.seat))).into_iter();
            for &seat in seats {
                let entry = team.iter().copied().find(|it| it.seat == seat);
                roster.extend(
                    entry.or_else(|| displaced.next()).map(|it| RosterEntry { seat, ..it }),
                );
            }
        }
        (self.settings.seats, self.roster) = (seats, roster);
        self.taken_from_computer.clear();
        Ok(odd.and_then(|entry| entry.occupant.person()))
    }

    /// The opener comes first, and the computer last.
    fn in_order_of_coming(&self) -> Vec<RosterEntry> {
        let mut seated = self.roster.clone();
        seated.retain(|entry| entry.occupant != Occupant::Empty);
        seated.sort_by_key(|entry| {
            let person = entry.occupant.person();
            let place = self.arrivals.iter().position(|&it| Some(it) == person);
            (person.is_none(), person != Some(self.opener), place)
        });
        seated
    }

    /// Black's seats and then White's, one for each of `seated`. The second colours that most of
    /// them have chosen are kept.
    fn seats_to_keep(&self, seated: &[RosterEntry]) -> Vec<Seat> {
        let all = &self.settings.seats;
        let chosen = |seat: &Seat| {
            let has_it =
                |it: &&RosterEntry| seat.second().is_some() && it.seat.second() == seat.second();
            Reverse(seated.iter().filter(has_it).count())
        };
        let mut blacks = all[..all.len() / 2].to_vec();
        blacks.sort_by_key(chosen);
        blacks.truncate(seated.len() / 2);
        let is_kept = |seat: &Seat| blacks.contains(seat) || blacks.contains(&seat.opposite());
        all.iter().copied().filter(is_kept).collect()
    }
}
