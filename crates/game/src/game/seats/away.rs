//! A player who is away keeps their seat, and a teammate may play it as substitute meanwhile.

use crate::game::{Game, Input, News, Occupant, Phase, Progress, Refusal, Stage, Table, Term};
use crate::time::Time;
use rules::Seat;

impl Table {
    /// Until when a seat's player has said that they are away, if that has yet to pass.
    pub fn away_until(&self, seat: Seat) -> Option<Time> {
        self.away.get(&seat).map(|&(_, until)| until).filter(|&until| until > self.as_of)
    }

    /// Whether a seat's player has said that they are away, or has missed two rounds running.
    pub fn is_away(&self, seat: Seat) -> bool {
        let entry = self.entry(seat).filter(|it| matches!(it.occupant, Occupant::Player(_)));
        self.settings.rules.has_substitutes()
            && entry.is_some_and(|it| it.is_absent() || self.away_until(seat).is_some())
            && !self.is_back(seat)
    }

    /// Whether a seat's player has said `back` in this round, or is seen to have moved.
    pub(crate) fn is_back(&self, seat: Seat) -> bool {
        self.round().is_some_and(|round| round.present.contains(&seat))
    }

    /// Whether a seat's team has someone else, who could play it.
    pub fn has_teammate(&self, seat: Seat) -> bool {
        let mut others =
            self.roster.iter().filter(|it| it.seat.team() == seat.team() && it.seat != seat);
        others.any(|it| matches!(it.occupant, Occupant::Player(_)))
    }

    /// The seats that a substitute may move for: those on offer, and those whose players are away.
    pub fn seats_for_substitutes(&self) -> Vec<Seat> {
        let is_open = |&seat: &Seat| {
            self.occupant(seat).is_ok_and(Occupant::is_on_offer)
                || self.is_away(seat) && self.has_teammate(seat)
        };
        let seats = self.settings.seats.iter().copied();
        seats.filter(|_| self.settings.rules.has_substitutes()).filter(is_open).collect()
    }

    fn set_present(&mut self, seat: Seat, is_present: bool) {
        if let Phase::Playing(round) = &mut self.phase {
            if is_present {
                round.present.insert(seat)
            } else {
                round.present.remove(&seat)
            };
        }
    }

    /// Forgets all of this for a seat that changes hands.
    pub(super) fn forget_absence(&mut self, seat: Seat) {
        self.away.remove(&seat);
        self.set_present(seat, false);
        if let Phase::Playing(round) = &mut self.phase {
            round.covered.remove(&seat);
        }
    }

    fn seat_to_keep(&self, input: &Input) -> Result<Seat, Refusal> {
        if self.is_crowd() {
            return Err(Refusal::NotInACrowd);
        } else if !self.settings.rules.has_substitutes() {
            return Err(Refusal::NotInTurns);
        }
        self.require(Stage::UNDER_WAY)?;
        self.own_seat(input.person).ok_or(Refusal::NotAPlayer)
    }
}

impl Game {
    pub(crate) fn go_away(&mut self, term: Term, input: &Input) -> Result<(), Refusal> {
        let (seat, from) = (self.table.seat_to_keep(input)?, input.sent.time);
        let until = from + term.length_from(from)?;
        // A move that the player has already sent stands, and no teammate can replace it.
        let has_moved = self.progress().is_some_and(|moved| moved.contains(&seat));
        self.table.away.insert(seat, (input.sent, until));
        self.table.set_present(seat, has_moved && self.table.lock(seat).is_none());
        self.announce(News::Away { seat, person: input.person, until });
        Ok(())
    }

    pub(crate) fn come_back(&mut self, input: &Input) -> Result<(), Refusal> {
        let table = &mut self.table;
        let seat = table.seat_to_keep(input)?;
        if !table.is_away(seat) && table.away_until(seat).is_none() {
            return Err(Refusal::NotAway);
        } else if table.away.remove(&seat).is_some_and(|(said, _)| said > input.sent) {
            return Err(Refusal::Overtaken);
        }
        table.set_present(seat, true);
        self.announce(News::Back { seat, person: input.person });
        Ok(())
    }

    /// A player's own move ends their absence. Where it is secret who has moved, that has to wait
    /// until the round closes.
    pub(crate) fn note_own_move(&mut self, seat: Seat, input: &Input) {
        let table = &mut self.table;
        let is_public = table.settings.progress == Progress::Shown || table.lock(seat).is_some();
        if !is_public || !table.is_away(seat) && table.away_until(seat).is_none() {
            return;
        }
        table.set_present(seat, true);
        if table.away_until(seat).is_some() && table.away[&seat].0 <= input.sent {
            table.away.remove(&seat);
            self.announce(News::Back { seat, person: input.person });
        }
    }

    /// Someone who is away, and takes back the move that they had left, can be covered after all.
    pub(crate) fn note_withdrawal(&mut self, seat: Seat) {
        if self.table.away_until(seat).is_some() {
            self.table.set_present(seat, false);
        }
    }

    /// Ends the absences that are over at a round's `deadline`. Returns the seats whose players were
    /// away for that round, and made no move of their own.
    pub(crate) fn settle_absences(&mut self, deadline: Time) -> Vec<Seat> {
        let (table, pending) = (&mut self.table, &self.pending);
        let own_move = |seat: &Seat| pending.get(seat).filter(|it| it.play.is_some());
        table.away.retain(|seat, &mut (said, until)| {
            until >= deadline && own_move(seat).is_none_or(|it| it.sent <= said)
        });
        let covered = table.round().map(|round| round.covered.clone()).unwrap_or_default();
        // A tournament has to know who isn't playing, whatever they say.
        let is_excused =
            |seat: &Seat| table.away.contains_key(seat) && table.settings.tournament.is_none();
        let is_away =
            |seat: &Seat| covered.contains(seat) || is_excused(seat) && own_move(seat).is_none();
        table.settings.seats.iter().copied().filter(is_away).collect()
    }
}
