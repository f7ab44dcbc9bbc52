//! Seats in a crowd. Each is made for one person, and is never given to another.

use std::collections::BTreeSet;

use crate::game::{
    Occupant, PersonId, Progress, Refusal, RosterEntry, Seating, Serial, Settings, Stage, Table,
    Wish,
};
use rules::{ByTeam, Position, Seat, Size, Team};

pub const MOST_IN_A_CROWD: usize = 100;
/// After this many misses in a row, a player isn't reminded or counted.
pub const MISSES_UNTIL_INACTIVE: u32 = 3;
/// The most players that each side of a board is chosen for. A larger crowd gets the largest board.
const SIDES: [(usize, u8); 5] = [(8, 19), (16, 25), (28, 31), (45, 37), (70, 43)];
const LARGEST_SIDE: u8 = 50;

impl Settings {
    /// Makes a crowd's first seats: a record's, and enough more for the `named` players, who take
    /// their team's in order. Returns what becomes of each seat.
    pub fn seat_crowd(&mut self, recorded: &[Seat], named: &ByTeam<Vec<PersonId>>) -> Vec<Seating> {
        let mut seats = Vec::new();
        for team in Team::BOTH {
            let theirs =
                BTreeSet::from_iter(recorded.iter().copied().filter(|it| it.team() == team));
            let fresh = (1..=u8::MAX).filter_map(|number| Seat::plain(team, number));
            let all = theirs.iter().copied().chain(fresh.filter(|it| !theirs.contains(it)));
            let players = named[team].iter().copied().map(Seating::Player);
            let seating = players.chain(std::iter::repeat(Seating::Open));
            seats.extend(all.zip(seating).take(theirs.len().max(named[team].len())));
        }
        seats.sort_by_key(|(seat, _)| (seat.number(), seat.team()));
        self.seats = seats.iter().map(|&(seat, _)| seat).collect();
        seats.into_iter().map(|(_, seating)| seating).collect()
    }
}

impl Table {
    pub fn is_crowd(&self) -> bool {
        self.settings.rules.is_for_a_crowd()
    }

    /// Whether a seat has a person who is reminded and counted. Only a crowd has any who aren't.
    pub fn is_active(&self, entry: &RosterEntry) -> bool {
        entry.occupant.person().is_some()
            && (!self.is_crowd() || entry.misses < MISSES_UNTIL_INACTIVE)
    }

    pub fn active_people(&self) -> BTreeSet<PersonId> {
        Team::BOTH.into_iter().flat_map(|team| self.active_people_of(team)).collect()
    }

    pub fn active_people_of(&self, team: Team) -> BTreeSet<PersonId> {
        let theirs = self.roster.iter().filter(|it| it.seat.team() == team && self.is_active(it));
        theirs.filter_map(|entry| entry.occupant.person()).collect()
    }

    /// A player who moves is active at once, unless that would give away who has moved.
    pub(crate) fn reactivate(&mut self, seat: Seat) {
        if self.is_crowd() && self.settings.progress == Progress::Shown {
            for entry in self.roster.iter_mut().filter(|entry| entry.seat == seat) {
                entry.misses = entry.misses.min(MISSES_UNTIL_INACTIVE - 1);
            }
        }
    }

    /// The seats that haven't been given up for good.
    pub fn seats_in_use(&self) -> Vec<Seat> {
        self.seats_where(|occupant| occupant != Occupant::Gone)
    }

    /// Someone who has left gets their own seat back. A newcomer gets a new one, on the team with
    /// fewer active players, and can choose only if the teams are level.
    pub(super) fn seat_in_crowd(&self, person: PersonId, wish: Wish) -> Result<Seat, Refusal> {
        let wanted = match wish {
            Wish::Any => None,
            Wish::Team(team) => Some(team),
            Wish::Seat(seat) => Some(seat.team()),
        };
        let active = ByTeam::from_fn(|team| self.active_people_of(team).len());
        if let Some(own) = self.own_seat(person) {
            return Err(Refusal::AlreadySeated(own));
        } else if self.people().len() >= MOST_IN_A_CROWD {
            return Err(Refusal::CrowdIsFull);
        } else if let Some(&seat) = self.former_seats.get(&person) {
            let team = seat.team();
            if wanted == Some(team.other()) {
                return Err(Refusal::PlayedForOtherTeam(person, team));
            } else if self.newcomers.contains(&person) && active[team] > active[team.other()] {
                // Or friends could each join and leave while the teams are level, and all come back.
                return Err(Refusal::OwnTeamIsLarger(team));
            }
            return Ok(seat);
        }
        let rank = |team: Team| (active[team], Some(team) != wanted, self.people_of(team).len());
        let team = if rank(Team::White) < rank(Team::Black) { Team::White } else { Team::Black };
        if wanted == Some(team.other()) {
            return Err(Refusal::OtherTeamIsSmaller(team));
        }
        let theirs = self.settings.seats.iter().filter(|seat| seat.team() == team);
        let last = theirs.filter_map(|seat| seat.number()).max().unwrap_or(0);
        last.checked_add(1).and_then(|next| Seat::plain(team, next)).ok_or(Refusal::NoMoreSeats)
    }

    /// Adds a seat, unless the game has it already.
    pub(super) fn make_seat(&mut self, seat: Seat) {
        if self.entry(seat).is_none() {
            self.settings.seats.push(seat);
            let (occupant, offer) = (Occupant::Gone, Serial::LOBBY);
            self.roster.push(RosterEntry { seat, occupant, misses: 0, offer });
        }
    }

    /// Gives up a seat. In a new game's lobby nobody has a side yet, so the seat goes altogether.
    pub(super) fn leave_crowd(&mut self, seat: Seat, leaver: Option<PersonId>) {
        if self.stage() == Stage::Lobby && self.imported.is_none() {
            self.settings.seats.retain(|&other| other != seat);
            self.roster.retain(|entry| entry.seat != seat);
        } else {
            self.former_seats.extend(leaver.map(|person| (person, seat)));
        }
    }

    pub(super) fn has_both_teams(&self) -> bool {
        Team::BOTH.into_iter().all(|team| !self.people_of(team).is_empty())
    }

    /// Whether the board's size has yet to be chosen.
    pub fn awaits_board(&self) -> bool {
        self.settings.fits_board && self.veterans.is_empty()
    }

    pub(super) fn fit_board(&mut self) {
        let players = self.people().len();
        let side = SIDES.into_iter().find(|it| players <= it.0).map_or(LARGEST_SIDE, |it| it.1);
        self.settings.size = Size::new(side, side).expect("each side is within the limit");
        self.position = Position::empty(self.settings.size);
    }
}
