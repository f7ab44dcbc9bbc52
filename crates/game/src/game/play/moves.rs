//! Taking secret moves, withdrawals and substitutes' locked moves.

use crate::game::{
    Caution, Delay, Game, Hold, Input, Lock, News, Note, Occupant, Pace, Pending, PersonId, Phase,
    Refusal, Round, SentMove, Stage, Table,
};
use crate::time::{Period, Time};
use rules::{Move, Point, Seat};

/// Someone who missed a round and moves this soon in the next may have meant the old one.
const JUST_MISSED: Period = Period::minutes(15);
/// With `pace=early`, the time left once everyone has moved.
const LAST_CALL: Period = Period::minutes(1);

impl Game {
    /// Stores a secret move. The one sent last counts, in whatever order they arrive.
    pub(crate) fn store_move(&mut self, given: &SentMove, input: &Input) -> Result<(), Refusal> {
        self.end_idleness(input.now);
        let seat = self.secret_seat(given.seat, input)?;
        if self.table.lock(seat).is_some() {
            return self.move_too_late_for_own_seat(seat, input);
        }
        let round = self.table.round_for(given.round, input)?;
        let missed_last = round.missed_last_round.contains(&input.person)
            && input.sent.time < round.opened + JUST_MISSED;
        self.table.position.check(given.play).map_err(Refusal::Illegal)?;

        let (play, caution) = (given.play, self.table.caution(seat, given.play));
        let replaces = self.replace(seat, Some(play), input)?;
        if given.replaces.is_some_and(|old| Some(old) != replaces)
            || given.aims_at.is_some_and(|stone| self.table.position.at(stone).is_empty())
        {
            return Err(Refusal::NotExact);
        }
        self.table.reactivate(seat);
        self.tell(input.person, Note::Stored { seat, play, replaces, missed_last, caution });
        self.note_own_move(seat, input);
        if replaces.is_none() {
            self.hasten(input.now);
        }
        Ok(())
    }

    /// A move that is locked stands, but a player who was away is back.
    fn move_too_late_for_own_seat(&mut self, seat: Seat, input: &Input) -> Result<(), Refusal> {
        if !self.table.is_away(seat) {
            return Err(Refusal::Locked(seat));
        }
        self.table.round_for(None, input)?;
        self.tell(input.person, Note::Covered(seat));
        self.note_own_move(seat, input);
        Ok(())
    }

    pub(crate) fn withdraw(&mut self, input: &Input) -> Result<(), Refusal> {
        if !self.table.settings.rules.has_secret_moves() {
            return Err(Refusal::NotInTurns);
        }
        let seat = self.secret_seat(None, input)?;
        if self.table.lock(seat).is_some() {
            return Err(Refusal::Locked(seat));
        }
        self.table.round_for(None, input)?;
        let withdrawn = self.replace(seat, None, input)?;
        self.note_withdrawal(seat);
        self.tell(input.person, withdrawn.map_or(Note::NothingToWithdraw, Note::Withdrawn));
        Ok(())
    }

    fn replace(
        &mut self,
        seat: Seat,
        play: Option<Move>,
        input: &Input,
    ) -> Result<Option<Move>, Refusal> {
        self.close_question(input);
        match self.pending.insert(seat, Pending { play, sent: input.sent }) {
            Some(before) if before.sent > input.sent => Err(Refusal::Overtaken),
            before => Ok(before.and_then(|before| before.play)),
        }
    }

    /// The seat that a private message may move for.
    fn secret_seat(&self, named: Option<Seat>, input: &Input) -> Result<Seat, Refusal> {
        let table = &self.table;
        if input.public {
            return Err(Refusal::MoveInPublic);
        }
        table.require(&[Stage::Playing])?;
        let covered = table.covered_by(input.person);
        match (named, table.own_seat(input.person), covered.first()) {
            (Some(named), _, _) if covered.contains(&named) => Err(Refusal::UseSub(named)),
            // A team's name alone is enough.
            (Some(named), Some(own), _) if !own.colours().includes(named.colours()) => {
                Err(Refusal::WrongSeat { named, own })
            }
            (_, Some(own), _) => Ok(own),
            (_, None, Some(&covered)) => Err(Refusal::UseSub(covered)),
            (_, None, None) => Err(Refusal::NotAPlayer),
        }
    }

    /// Locks a substitute's public move. A teammate may step into an empty seat with it, or play
    /// the seat of someone who is away.
    pub(crate) fn lock_move(&mut self, given: &SentMove, input: &Input) -> Result<(), Refusal> {
        self.end_idleness(input.now);
        let table = &self.table;
        if !table.settings.rules.has_secret_moves() {
            return Err(Refusal::NotInTurns);
        } else if table.is_crowd() {
            return Err(Refusal::NotInACrowd);
        } else if !input.public {
            return Err(Refusal::SubInPrivate);
        }
        table.require(&[Stage::Playing])?;
        let seat = table.seat_to_cover(given.seat, input)?;
        if table.lock(seat).is_some() {
            return Err(Refusal::Locked(seat));
        }
        table.round_for(given.round, input)?;
        match table.cut_off() {
            None => return Err(Refusal::ClockStopped),
            Some(cut_off) if input.sent.time > cut_off => {
                return Err(Refusal::PastCutOff { cut_off });
            }
            Some(cut_off) if input.written() > cut_off => return Err(Refusal::EditedLate),
            Some(_) => table.position.check(given.play).map_err(Refusal::Illegal)?,
        }

        let (person, play) = (input.person, given.play);
        let occupant = table.occupant(seat)?;
        if occupant == Occupant::Empty {
            self.seat(seat, person, input)?;
        } else if let Occupant::Player(owner) = occupant {
            self.questions.remove(&owner);
            // The owner can have a move only where it is secret who has moved, and a refusal would tell.
            if self.pending.remove(&seat).is_some_and(|it| it.play.is_some()) {
                self.tell(owner, Note::Covered(seat));
            }
        }
        if let Phase::Playing(round) = &mut self.table.phase {
            round.covered.extend(matches!(occupant, Occupant::Player(_)).then_some(seat));
            round.locks.insert(seat, Lock { play, by: person, at: input.written() });
        }
        self.announce(News::Locked { seat, person, play });
        self.hasten(input.now);
        Ok(())
    }

    /// With `pace=early`, brings the deadline forward when no seat can still move. It does so once
    /// in a round, so that nobody can cancel an extension by moving again.
    pub(crate) fn hasten(&mut self, now: Time) {
        let table = &self.table;
        let (Some(round), Some(deadline)) = (table.round(), table.deadline()) else { return };
        let subs_can_move = table.cut_off().is_some_and(|cut_off| now <= cut_off);
        let waiting = self.unmoved().any(|entry| match entry.occupant {
            Occupant::Player(_) if table.away_until(entry.seat).is_some() => {
                subs_can_move && table.has_teammate(entry.seat)
            }
            Occupant::Player(_) => table.is_active(entry),
            Occupant::Computer => true,
            Occupant::Substitute(_) => subs_can_move,
            Occupant::Empty | Occupant::Gone => false,
        });
        let noticed = round.locks.values().map(|lock| lock.at + table.settings.notice);
        let soonest = noticed.fold(now + LAST_CALL, Time::max);
        // With no person seated, the computer would post a round a minute.
        let is_early = table.settings.pace == Pace::Early && !table.people().is_empty();
        if is_early && !waiting && !round.hastened && soonest < deadline {
            if let Phase::Playing(round) = &mut self.table.phase {
                round.hastened = true;
            }
            self.table.clock.cut_short(soonest, now);
            self.announce(News::DeadlineMoved(Delay::Early));
        }
    }
}

impl Table {
    /// The open round, if a message belongs to it: `opened <= sent < deadline`.
    pub(crate) fn round_for(&self, named: Option<u32>, input: &Input) -> Result<&Round, Refusal> {
        let round = self.round().ok_or(Refusal::NotNow(self.stage()))?;
        if let Some(until) = self.clock.held_until(Hold::Vacation(input.person)) {
            return Err(Refusal::OnVacation { until });
        } else if input.sent.time < round.opened {
            return Err(Refusal::BetweenRounds);
        } else if round.awaits.is_some() {
            return Err(Refusal::NotOpenYet);
        } else if round.in_doubt.is_some_and(|(from, to)| (from..to).contains(&input.sent.time)) {
            return Err(Refusal::RoundInDoubt);
        }
        self.check_in_time(input)?;
        match named {
            Some(named) if named != self.round_number() => Err(Refusal::WrongRound(named)),
            _ => Ok(round),
        }
    }

    /// Whether a person's moves are refused until a vacation or a pause has ended.
    pub fn is_closed_to(&self, person: PersonId) -> bool {
        let is_held = |hold: Hold| self.clock.held_until(hold).is_some();
        is_held(Hold::Vacation(person)) || self.settings.rules.takes_turns() && is_held(Hold::Pause)
    }

    pub(crate) fn check_in_time(&self, input: &Input) -> Result<(), Refusal> {
        match self.deadline() {
            Some(deadline) if input.sent.time >= deadline => Err(Refusal::Late { deadline }),
            Some(deadline) if input.written() >= deadline => Err(Refusal::EditedLate),
            _ => Ok(()),
        }
    }

    fn seat_to_cover(&self, named: Option<Seat>, input: &Input) -> Result<Seat, Refusal> {
        let team = self.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        let covered = self.covered_by(input.person);
        let (own, mut free) = (self.own_seat(input.person), self.seats_for_substitutes());
        free.retain(|&seat| {
            let has_substitute = matches!(self.occupant(seat), Ok(Occupant::Substitute(_)));
            seat.team() == team && own.is_some_and(|own| own != seat) && !has_substitute
        });
        if let Some(seat) = named {
            self.occupant(seat)?;
            let theirs = covered.contains(&seat) || free.contains(&seat);
            return if theirs { Ok(seat) } else { Err(Refusal::NotCovering(seat)) };
        }
        // A locked move can't be taken back, so the seat is never guessed.
        let seats = if covered.is_empty() { free } else { covered };
        match seats[..] {
            [] => Err(Refusal::NothingToCover),
            [seat] => Ok(seat),
            _ => Err(Refusal::WhichToCover(seats)),
        }
    }

    /// What a move could repeat. It uses public facts only.
    pub fn caution(&self, seat: Seat, play: Move) -> Caution {
        let (position, point) = (&self.position, play.point());
        let is_empty = |at: Point| position.at(at).is_empty();
        let has_liberty = point.is_some_and(|at| position.size().neighbours(at).any(is_empty));
        // A stone with a liberty stays on the board, so the costly trial can be skipped.
        if !has_liberty {
            let mut alone = position.clone();
            if alone.resolve(&[(seat, play)]).is_ok() && alone == *position {
                return Caution::Unchanged(self.if_unchanged);
            }
        }
        let mover = if self.is_crowd() { Seat::ORDINARY[seat.team() as usize] } else { seat };
        let part = point.map(|point| (mover, point));
        let threats = self.threats.iter().filter(|it| part.is_some_and(|p| it.parts.contains(&p)));
        let gravest = threats.map(|threat| threat.repeat).max_by_key(|repeat| repeat.time);
        gravest.map_or(Caution::None, Caution::Repeats)
    }
}
