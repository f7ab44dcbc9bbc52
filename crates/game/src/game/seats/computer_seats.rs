//! The computer's part in a game: the seats that it takes, its moves, and the dead stones that it
//! suggests. Its search runs elsewhere, from the table alone.

use crate::game::{
    Game, Hold, Input, News, Note, Occupant, Past, Pending, Phase, Refusal, Stage, Table,
};
use crate::time::Time;
use rules::{Move, Point, Seat, Team};

/// What a game is waiting for the computer to work out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Move(Seat),
    DeadStones,
}

impl Table {
    pub fn computer_seats(&self) -> Vec<Seat> {
        self.seats_where(|occupant| occupant == Occupant::Computer)
    }

    /// Whether one more seat would give the computer every seat of a turn-based game. It would then
    /// post the whole game in a few minutes.
    pub(crate) fn would_leave_no_person(&self) -> bool {
        self.settings.rules.takes_turns() && self.computer_seats().len() + 1 == self.roster.len()
    }

    /// Whether the computer has a seat, or has one to go back to.
    pub fn has_computer(&self) -> bool {
        !self.computer_seats().is_empty() || !self.taken_from_computer.is_empty()
    }

    /// Whether the computer plays for a team that has no person to vote for it.
    pub(crate) fn is_left_to_computer(&self, team: Team) -> bool {
        self.people_of(team).is_empty()
            && self.computer_seats().iter().any(|seat| seat.team() == team)
    }
}

impl Game {
    pub fn task_for_computer(&self) -> Option<Task> {
        match &self.table.phase {
            Phase::Counting(counting) => counting.suggestion_for.map(|_| Task::DeadStones),
            _ => self.seats_to_think_for().first().copied().map(Task::Move),
        }
    }

    /// The computer's seats that could move now, and haven't.
    pub fn seats_to_think_for(&self) -> Vec<Seat> {
        let table = &self.table;
        let is_stopped = |hold: Hold| table.clock.held_until(hold).is_some();
        // A move that is played at once must wait for a pause to end, as a person's does.
        let can_move = |seat: Seat| match table.to_move() {
            Some(turn) => turn == seat && !is_stopped(Hold::Pause) && !is_stopped(Hold::Thread),
            None => self.move_of(seat).is_none(),
        };
        let mut seats = if table.round().is_some() { table.computer_seats() } else { Vec::new() };
        seats.retain(|&seat| can_move(seat));
        seats
    }

    /// Takes the computer's move, unless the game has moved on from `shown`, the table it searched.
    pub fn take_computer_move(
        &mut self,
        (seat, play): (Seat, Move),
        shown: &Table,
        past: Past,
        now: Time,
    ) {
        let table = &self.table;
        let is_same =
            (shown.rounds_played, &shown.position) == (table.rounds_played, &table.position);
        if !is_same || !self.seats_to_think_for().contains(&seat) {
            return;
        }
        let is_legal = table.settings.check_turn(&past.history, seat, play).is_ok();
        assert!(is_legal, "the computer chose an illegal move");
        if table.settings.rules.takes_turns() {
            self.play_turn((seat, play), past.history, (now, now), now);
        } else {
            self.pending.insert(seat, Pending { play: Some(play), sent: now.into() });
            if self.has_any_move() {
                self.end_idleness(now);
            }
            self.hasten(now);
            self.close_if_all_practised(Some(past), now);
        }
    }

    /// Gives the computer all of a lobby's free seats, which starts the game.
    pub(crate) fn fill(&mut self, input: &Input) -> Result<(), Refusal> {
        let table = &self.table;
        table.require(&[Stage::Lobby])?;
        if input.person != table.opener && !input.moderator {
            return Err(Refusal::NotTheOpener);
        } else if !table.settings.suits_computer() {
            return Err(Refusal::NotForComputer);
        } else if table.people().is_empty()
            && (!input.moderator || table.settings.rules.takes_turns())
        {
            return Err(Refusal::NeedsAPerson);
        }
        let seats = table.seats_where(|occupant| occupant == Occupant::Empty);
        for &seat in &seats {
            self.set_occupant(seat, Occupant::Computer);
        }
        self.announce(News::Filled { by: input.person, seats });
        self.start_if_full(input.now);
        Ok(())
    }

    pub(crate) fn seat_computer(&mut self, seat: Seat, input: &Input) -> Result<(), Refusal> {
        let table = &self.table;
        if !table.settings.suits_computer() {
            return Err(Refusal::NotForComputer);
        }
        let occupant = table.occupant(seat)?;
        if occupant == Occupant::Computer {
            return Err(Refusal::AlreadyComputer(seat));
        } else if table.would_leave_no_person() {
            return Err(Refusal::NeedsAPerson);
        }
        let displaced = occupant.person();
        if let Some(person) = displaced {
            self.tell(person, Note::Unseated(seat));
        }
        self.set_occupant(seat, Occupant::Computer);
        self.announce(News::Joined { seat, occupant: Occupant::Computer, displaced });
        if self.table.stage() == Stage::Lobby {
            self.start_if_full(input.now);
        } else {
            self.table.settings.unrated = true;
            self.table.renew_offer(seat);
            self.seats_changed(input);
        }
        Ok(())
    }

    /// Asks the computer for the dead stones. Outside practice this must be done in public, or the
    /// answer would be a secret hint.
    pub(crate) fn ask_for_suggestion(&mut self, input: &Input) -> Result<(), Refusal> {
        if !input.public && !self.table.settings.practice {
            return Err(Refusal::SuggestionInPrivate);
        }
        self.table.check_marker(input)?;
        if let Phase::Counting(counting) = &mut self.table.phase {
            counting.suggestion_for = Some(input.person);
        }
        Ok(())
    }

    /// Replaces the marks with the computer's dead stones, unless the position differs from
    /// `shown`.
    pub fn take_suggestion(&mut self, dead: Vec<Point>, shown: &Table, now: Time) {
        let table = &mut self.table;
        let Phase::Counting(counting) = &mut table.phase else { return };
        if shown.position != table.position {
            return;
        }
        let Some(person) = counting.suggestion_for.take() else { return };
        let changed = !counting.dead.iter().eq(&dead);
        let cleared = changed && self.set_marks(dead.into_iter().collect(), person, now.into());
        self.announce(News::Suggested { person, cleared });
        self.call_if_marks_may_lapse(crate::game::timing::timers::LAST_REMINDER, now);
    }
}
