//! Joining and leaving seats, and choosing a seat for someone.

use std::cmp::Reverse;

use crate::game::{
    Ending, Game, Hold, Input, Leaving, News, Note, Occupant, PersonId, Phase, Refusal,
    RosterEntry, Serial, Stage, Table, Wish,
};
use rules::{Seat, Team};

const SEATING: &[Stage] = &[Stage::Lobby, Stage::Playing, Stage::Counting];

impl Serial {
    /// The serial on a lobby's buttons.
    pub const LOBBY: Serial = Serial(0);
}

impl Game {
    pub(crate) fn join(&mut self, wish: Wish, input: &Input) -> Result<(), Refusal> {
        let table = &self.table;
        let wish = match input.button {
            None => wish,
            Some(Serial::LOBBY) if table.stage() == Stage::Lobby || table.is_crowd() => wish,
            Some(question) => {
                Wish::Seat(table.seat_offered_as(question).ok_or(Refusal::OldButton)?)
            }
        };
        table.require(SEATING)?;
        let seat = table.seat_for(input.person, table.wish_of_guest(input.person, wish)?)?;
        self.table.make_seat(seat);
        self.table.former_seats.remove(&input.person);
        self.seat(seat, input.person, input)
    }

    /// Gives someone a seat that is on offer: as its substitute, if they have one of their own.
    pub(crate) fn seat(
        &mut self,
        seat: Seat,
        person: PersonId,
        input: &Input,
    ) -> Result<(), Refusal> {
        self.table.check_side(person, seat.team())?;
        let own = self.table.own_seat(person);
        let displaced = self.table.occupant(seat)?.person().filter(|&other| other != person);
        if let Some(displaced) = displaced {
            self.tell(displaced, Note::Unseated(seat));
        }
        if self.table.stage() == Stage::Lobby {
            if let Some(own) = own {
                self.vacate(own);
            } else {
                self.table.arrivals.retain(|&earlier| earlier != person);
                self.table.arrivals.push(person);
            }
            self.set_occupant(seat, Occupant::Player(person));
            self.announce(News::Joined { seat, occupant: Occupant::Player(person), displaced });
            if !self.start_if_full(input.now) {
                self.tell(person, Note::Waiting(seat));
            }
            return Ok(());
        }
        let occupant =
            if own.is_some() { Occupant::Substitute(person) } else { Occupant::Player(person) };
        if occupant.is_on_offer() && !self.table.occupant(seat)?.is_on_offer() {
            self.table.renew_offer(seat);
        }
        self.set_occupant(seat, occupant);
        if self.table.veterans.insert(person, seat.team()).is_none() {
            self.table.newcomers.insert(person);
        }
        self.announce(News::Joined { seat, occupant, displaced });
        let table = &self.table;
        let past_cut_off = table.settings.rules.has_secret_moves()
            && table.clock.left(input.sent.time) < table.settings.notice;
        let too_late = !self.table.note_return(person, seat) && past_cut_off;
        if let Phase::Playing(round) = &mut self.table.phase {
            round.too_late.retain(|&other| other != seat);
            round.too_late.extend((too_late && own.is_some()).then_some(seat));
        }
        if own.is_none() {
            self.tell(person, Note::Welcome(seat));
        }
        self.seats_changed(input);
        Ok(())
    }

    pub(crate) fn leave(&mut self, leaving: Leaving, input: &Input) -> Result<(), Refusal> {
        if input.button.is_some() && self.table.stage() != Stage::Lobby {
            return Err(Refusal::OldButton);
        }
        self.table.require(SEATING)?;
        if self.table.awaited().contains(&input.person) {
            self.decline(input.person);
            return Ok(());
        }
        let held = self.table.seats_of(input.person);
        let seats = match leaving {
            _ if held.is_empty() => return Err(Refusal::NotAPlayer),
            Leaving::Only if held.len() > 1 => return Err(Refusal::WhichToLeave(held)),
            Leaving::Only | Leaving::All => held,
            Leaving::Seat(seat) if held.contains(&seat) => vec![seat],
            Leaving::Seat(seat) => return Err(Refusal::NotTheirSeat(seat)),
        };
        if self.table.invited.remove(&input.person).is_some() && input.person == self.table.opener {
            // Nobody should be left waiting for a challenger who has gone.
            return self.cancel(input);
        }
        for seat in seats {
            self.announce(News::Left { seat, person: input.person, willingly: true });
            self.table.note_departure(input.person, seat);
            self.vacate(seat);
        }
        self.seats_changed(input);
        Ok(())
    }

    pub(crate) fn cancel(&mut self, input: &Input) -> Result<(), Refusal> {
        self.table.require(&[Stage::Lobby])?;
        if input.person != self.table.opener && !input.moderator {
            return Err(Refusal::NotTheOpener);
        }
        self.end(Ending::Cancelled(input.person));
        Ok(())
    }

    /// Records that a person could read everyone's moves on the platform. If they play, the thread
    /// is told once.
    pub fn note_insider(&mut self, person: PersonId) {
        let table = &mut self.table;
        let has_secrets = table.settings.rules.has_secret_moves() && table.ending().is_none();
        if has_secrets && table.team_of(person).is_some() && table.insiders.insert(person) {
            self.announce(News::InsiderSeated(person));
        }
    }

    /// Empties a seat and offers it, unless it goes back to the computer, or is in a crowd.
    pub(crate) fn vacate(&mut self, seat: Seat) {
        if self.table.reverts_to_computer(seat) {
            self.set_occupant(seat, Occupant::Computer);
            return self.announce(News::ComputerIsBack(seat));
        } else if self.table.is_crowd() {
            let leaver = self.table.occupant(seat).ok().and_then(Occupant::person);
            self.set_occupant(seat, Occupant::Gone);
            return self.table.leave_crowd(seat, leaver);
        }
        self.set_occupant(seat, Occupant::Empty);
        if self.table.is_under_way() {
            self.table.renew_offer(seat);
            self.announce(News::OnOffer(seat));
            self.offer_to_reserve(seat);
        }
    }

    /// The last occupant's secret move is discarded unseen. A locked move stays.
    pub(crate) fn set_occupant(&mut self, seat: Seat, occupant: Occupant) {
        self.discard_secret(seat);
        self.table.forget_absence(seat);
        if occupant.person().is_none() {
            self.table.taken_from_computer.remove(&seat);
        } else if self.table.occupant(seat) == Ok(Occupant::Computer) {
            self.table.taken_from_computer.insert(seat);
        }
        for entry in self.table.roster.iter_mut().filter(|entry| entry.seat == seat) {
            (entry.occupant, entry.misses) = (occupant, 0);
        }
    }

    /// Clears the votes, so that removing a player never completes one. A crowd changes too often
    /// for that, so its votes are counted again instead.
    pub(crate) fn seats_changed(&mut self, input: &Input) {
        if self.table.is_crowd() {
            self.recount_votes(input);
        } else if self.clear_votes(input.sent) {
            self.announce(News::VotesCleared);
        }
        let people = self.table.people();
        for (hold, _) in self.table.clock.holds().to_vec() {
            if matches!(hold, Hold::Vacation(person) if !people.contains(&person)) {
                self.release(hold, input.now);
            }
        }
        self.refund_vacations(input.now);
    }
}

impl Table {
    fn seat_offered_as(&self, question: Serial) -> Option<Seat> {
        let is_open = self.is_under_way() && question != Serial::LOBBY;
        self.roster.iter().find(|entry| is_open && entry.offer == question).map(|entry| entry.seat)
    }

    /// Gives the seat's offer a new serial, so that old buttons can't take the seat.
    pub(crate) fn renew_offer(&mut self, seat: Seat) {
        let offer = self.next_serial();
        for entry in self.roster.iter_mut().filter(|entry| entry.seat == seat) {
            entry.offer = offer;
        }
    }

    pub(crate) fn check_side(&self, person: PersonId, team: Team) -> Result<(), Refusal> {
        match self.veterans.get(&person) {
            Some(&played) if played != team => Err(Refusal::PlayedForOtherTeam(person, played)),
            _ => Ok(()),
        }
    }

    /// The best seat that fits a wish. Empty seats come first, on the team with the most of them.
    /// The computer's seats come last, on the team with the fewest people.
    pub fn seat_for(&self, person: PersonId, wish: Wish) -> Result<Seat, Refusal> {
        if self.is_crowd() {
            return self.seat_in_crowd(person, wish);
        }
        let own = self.own_seat(person);
        let team = match wish {
            Wish::Any => self.veterans.get(&person).copied(),
            Wish::Team(team) => Some(team),
            Wish::Seat(seat) => self.occupant(seat).map(|_| Some(seat.team()))?,
        };
        team.map_or(Ok(()), |team| self.check_side(person, team))?;
        let fits = |seat: Seat| match wish {
            Wish::Seat(wanted) => seat == wanted,
            _ => team.is_none_or(|team| seat.team() == team),
        };
        let can_have = |entry: &&RosterEntry| match entry.occupant {
            Occupant::Empty => true,
            Occupant::Substitute(_) => own.is_none(),
            Occupant::Computer => own.is_none() || self.stage() == Stage::Lobby,
            Occupant::Player(_) | Occupant::Gone => false,
        };
        let empty = self.seats_where(|occupant| occupant == Occupant::Empty);
        let need = |team: Team| empty.iter().filter(|seat| seat.team() == team).count();
        let free = self.roster.iter().filter(|entry| fits(entry.seat)).filter(can_have);
        let people = |team: Team| self.people_of(team).len();
        let best = free.rev().max_by_key(|&&RosterEntry { seat, occupant, .. }| {
            let is_computers = occupant == Occupant::Computer;
            let crowd = if is_computers { people(seat.team()) } else { 0 };
            (occupant == Occupant::Empty, !is_computers, need(seat.team()), Reverse(crowd))
        });

        let content =
            own.filter(|&own| fits(own) && (self.stage() == Stage::Lobby || best.is_none()));
        match (content, best, wish) {
            (Some(own), _, _) => Err(Refusal::AlreadySeated(own)),
            (None, Some(entry), _) => Ok(entry.seat),
            (None, None, Wish::Seat(seat)) => Err(match self.occupant(seat)?.person() {
                Some(occupant) if occupant != person => Refusal::SeatTaken(seat, occupant),
                Some(_) => Refusal::AlreadySeated(seat),
                None => Refusal::AlreadySeated(own.unwrap_or(seat)),
            }),
            (None, None, _) => Err(Refusal::NoFreeSeat(team)),
        }
    }
}
