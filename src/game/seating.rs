use std::cmp::Reverse;

use super::{
    Chair, Ending, Game, Hold, Holder, Input, Leaving, News, Note, PersonId, Phase, Refusal,
    Serial, Stage, Table, Wish,
};
use crate::rules::{Seat, Team};

const SEATING: &[Stage] = &[Stage::Lobby, Stage::Playing, Stage::Counting];

impl Serial {
    /// What a lobby's buttons answer.
    pub const LOBBY: Serial = Serial(0);
}

impl Game {
    pub(super) fn join(&mut self, wish: Wish, input: &Input) -> Result<(), Refusal> {
        let table = &self.table;
        let wish = match input.answers {
            None => wish,
            Some(Serial::LOBBY) if table.stage() == Stage::Lobby => wish,
            Some(question) => {
                Wish::Seat(table.seat_offered_as(question).ok_or(Refusal::OldButton)?)
            }
        };
        table.require(SEATING)?;
        let seat = table.seat_for(input.person, table.wish_of_guest(input.person, wish)?)?;
        self.seat(seat, input.person, input)
    }

    /// Gives someone a seat that is on offer: as its substitute, if they have one of their own.
    pub(super) fn seat(
        &mut self,
        seat: Seat,
        person: PersonId,
        input: &Input,
    ) -> Result<(), Refusal> {
        self.table.check_side(person, seat.team())?;
        let own = self.table.own_seat(person);
        let displaced = self.table.holder(seat)?.person().filter(|&other| other != person);
        if let Some(displaced) = displaced {
            self.tell(displaced, Note::Unseated(seat));
        }
        if self.table.stage() == Stage::Lobby {
            if let Some(own) = own {
                self.vacate(own);
            }
            self.set_holder(seat, Holder::Player(person));
            self.announce(News::Joined { seat, holder: Holder::Player(person), displaced });
            if !self.start_if_full(input.now) {
                self.tell(person, Note::Waiting(seat));
            }
            return Ok(());
        }
        let holder =
            if own.is_some() { Holder::Substitute(person) } else { Holder::Player(person) };
        if holder.is_on_offer() && !self.table.holder(seat)?.is_on_offer() {
            self.table.renew_offer(seat);
        }
        self.set_holder(seat, holder);
        if self.table.veterans.insert(person, seat.team()).is_none() {
            self.table.newcomers.insert(person);
        }
        self.announce(News::Joined { seat, holder, displaced });
        let table = &self.table;
        let past_cut_off = table.settings.has_secret_moves()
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

    pub(super) fn leave(&mut self, leaving: Leaving, input: &Input) -> Result<(), Refusal> {
        if input.answers.is_some() && self.table.stage() != Stage::Lobby {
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

    pub(super) fn cancel(&mut self, input: &Input) -> Result<(), Refusal> {
        self.table.require(&[Stage::Lobby])?;
        if input.person != self.table.opener && !input.moderator {
            return Err(Refusal::NotTheOpener);
        }
        self.end(Ending::Cancelled(input.person));
        Ok(())
    }

    /// That person could read everyone's moves on the platform. If they play, the thread is told once.
    pub fn note_insider(&mut self, person: PersonId) {
        let table = &mut self.table;
        let has_secrets = table.settings.has_secret_moves() && table.ending().is_none();
        if has_secrets && table.team_of(person).is_some() && table.insiders.insert(person) {
            self.announce(News::InsiderSeated(person));
        }
    }

    /// Empties a seat and offers it, unless it goes back to the computer.
    pub(super) fn vacate(&mut self, seat: Seat) {
        if self.table.reverts_to_computer(seat) {
            self.set_holder(seat, Holder::Computer);
            return self.announce(News::ComputerIsBack(seat));
        }
        self.set_holder(seat, Holder::Empty);
        if self.table.is_under_way() {
            self.table.renew_offer(seat);
            self.announce(News::OnOffer(seat));
        }
    }

    /// The last holder's secret move is discarded unseen. A locked move stays.
    pub(super) fn set_holder(&mut self, seat: Seat, holder: Holder) {
        self.discard_secret(seat);
        if holder.person().is_none() {
            self.table.taken_from_computer.remove(&seat);
        } else if self.table.holder(seat) == Ok(Holder::Computer) {
            self.table.taken_from_computer.insert(seat);
        }
        for chair in self.table.chairs.iter_mut().filter(|chair| chair.seat == seat) {
            (chair.holder, chair.misses) = (holder, 0);
        }
    }

    /// Clears the votes, so that removing a player never completes one.
    pub(super) fn seats_changed(&mut self, input: &Input) {
        if self.clear_votes(input.sent) {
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
        self.chairs.iter().find(|chair| is_open && chair.offer == question).map(|chair| chair.seat)
    }

    /// From now on, only new buttons can take that seat.
    pub(super) fn renew_offer(&mut self, seat: Seat) {
        let offer = self.next_question();
        for chair in self.chairs.iter_mut().filter(|chair| chair.seat == seat) {
            chair.offer = offer;
        }
    }

    pub(super) fn check_side(&self, person: PersonId, team: Team) -> Result<(), Refusal> {
        match self.veterans.get(&person) {
            Some(&played) if played != team => Err(Refusal::PlayedForOtherTeam(person, played)),
            _ => Ok(()),
        }
    }

    /// The best seat that fits a wish: an empty one first, and on the team with the most of those.
    /// The computer's come last, on the team with the fewest people.
    pub fn seat_for(&self, person: PersonId, wish: Wish) -> Result<Seat, Refusal> {
        let own = self.own_seat(person);
        let team = match wish {
            Wish::Any => self.veterans.get(&person).copied(),
            Wish::Team(team) => Some(team),
            Wish::Seat(seat) => self.holder(seat).map(|_| Some(seat.team()))?,
        };
        team.map_or(Ok(()), |team| self.check_side(person, team))?;
        let fits = |seat: Seat| match wish {
            Wish::Seat(wanted) => seat == wanted,
            _ => team.is_none_or(|team| seat.team() == team),
        };
        let can_have = |chair: &&Chair| match chair.holder {
            Holder::Empty => true,
            Holder::Substitute(_) => own.is_none(),
            Holder::Computer => own.is_none() || self.stage() == Stage::Lobby,
            Holder::Player(_) => false,
        };
        let empty = self.seats_where(|holder| holder == Holder::Empty);
        let need = |team: Team| empty.iter().filter(|seat| seat.team() == team).count();
        let free = self.chairs.iter().filter(|chair| fits(chair.seat)).filter(can_have);
        let people = |team: Team| self.people_of(team).len();
        let best = free.rev().max_by_key(|&&Chair { seat, holder, .. }| {
            let is_computers = holder == Holder::Computer;
            let crowd = if is_computers { people(seat.team()) } else { 0 };
            (holder == Holder::Empty, !is_computers, need(seat.team()), Reverse(crowd))
        });

        let content =
            own.filter(|&own| fits(own) && (self.stage() == Stage::Lobby || best.is_none()));
        match (content, best, wish) {
            (Some(own), _, _) => Err(Refusal::AlreadySeated(own)),
            (None, Some(chair), _) => Ok(chair.seat),
            (None, None, Wish::Seat(seat)) => Err(match self.holder(seat)?.person() {
                Some(holder) if holder != person => Refusal::SeatTaken(seat, holder),
                Some(_) => Refusal::AlreadySeated(seat),
                None => Refusal::AlreadySeated(own.unwrap_or(seat)),
            }),
            (None, None, _) => Err(Refusal::NoFreeSeat(team)),
        }
    }
}
