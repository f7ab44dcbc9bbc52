//! Games in which seats take turns. Each move is a round that asks one seat, and resolves at once.

use crate::game::settings::rule_set::Superko;
use crate::game::{
    Game, Hold, Input, News, Note, Occupant, Past, Phase, Refusal, RuleSet, SentMove, Settings,
    Stage, Table,
};
use crate::time::{Period, Time};
use rules::{History, Move, Position, Seat, Step, Team};

/// After a handicap, White moves first.
pub fn first_to_move(start: &Position) -> Team {
    let stones = start.count().teams;
    if stones.black.stones > 0 && stones.white.stones == 0 { Team::White } else { Team::Black }
}

/// Which of a team's seats plays after `moves` moves by both teams. Its seats rotate in order.
pub fn seat_in_turn(seats: &[Seat], team: Team, moves: u32) -> Option<Seat> {
    let mut theirs = seats.iter().copied().filter(|seat| seat.team() == team);
    let count = theirs.clone().count();
    theirs.nth((moves as usize / 2).checked_rem(count)?)
}

impl Table {
    /// The seat to move, where seats take turns.
    pub fn to_move(&self) -> Option<Seat> {
        self.to_move_after(0)
    }

    /// The seat that will be to move after `moves` more moves.
    pub fn to_move_after(&self, moves: u32) -> Option<Seat> {
        let team =
            if moves.is_multiple_of(2) { self.turns?.team } else { self.turns?.team.other() };
        seat_in_turn(&self.settings.seats, team, self.rounds_played + moves)
    }

    pub fn empty_seat_to_move(&self) -> Option<Seat> {
        self.round()?;
        self.to_move().filter(|&seat| self.occupant(seat) == Ok(Occupant::Empty))
    }

    /// The seat to move, if the sender may move for it.
    pub(crate) fn turn_of(&self, input: &Input) -> Result<Seat, Refusal> {
        self.require(&[Stage::Playing])?;
        self.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        let seat = self.to_move().ok_or(Refusal::NotNow(self.stage()))?;
        if self.occupant(seat)?.person() != Some(input.person) {
            return Err(Refusal::NotTheirTurn(seat));
        } else if self.clock.held_until(Hold::Pause).is_some() {
            return Err(Refusal::ClockStopped);
        }
        self.round_for(None, input).map(|_| seat)
    }

    /// Whether an `undo` or an amendment has caused this move number to be shown with another
    /// position.
    fn has_had_another_board(&self, number: u32) -> bool {
        self.rewritten.is_some_and(|(first, last)| (first..=last).contains(&number))
    }

    /// Records that the position before the open round is about to be taken back or changed.
    pub(crate) fn note_rewrite(&mut self) {
        let open = self.round_number();
        let (first, last) = self.rewritten.unwrap_or((open, open));
        self.rewritten = Some((first.min(open), last.max(open)));
    }

    /// Where seats take turns, the time that the side to move has for this move.
    pub(crate) fn allowance(&self) -> Option<Period> {
        let (turns, control) = (self.turns?, self.settings.time_control?);
        Some(turns.saved[turns.team].min(control.max_move))
    }

    /// Where seats take turns, a side's time at this moment.
    pub fn time_saved(&self, team: Team, now: Time) -> Option<Period> {
        let turns = self.turns?;
        let running = team == turns.team && self.stage() == Stage::Playing;
        let used = (self.clock.length() - self.clock.left(now)).max(Period::ZERO);
        Some(turns.saved[team] - if running { used } else { Period::ZERO })
    }
}

/// The point must be empty, and the rules must allow any suicide or repeat that the move makes.
pub fn check_turn(
    (rules, seats): (RuleSet, &[Seat]),
    history: &History,
    seat: Seat,
    play: Move,
) -> Result<(), Refusal> {
    let Some(point) = play.point() else { return Ok(()) };
    let mut after = history.present().clone();
    let outcome = after.resolve(&[(seat, play)]).map_err(|(_, why)| Refusal::Illegal(why))?;
    if !rules.allows_suicide() && outcome.removed_in(Step::New).next().is_some() {
        return Err(Refusal::Suicide(point));
    }
    let banned = rules.superko().and_then(|superko| match superko {
        Superko::Positional => history.repeat_of(&after).map(|repeat| repeat.round),
        Superko::Situational => history.repeat_in_turn(&after, seats.len()),
    });
    banned.map_or(Ok(()), |repeats| Err(Refusal::Superko { point, repeats }))
}

impl Settings {
    pub fn check_turn(&self, history: &History, seat: Seat, play: Move) -> Result<(), Refusal> {
        check_turn((self.rules, &self.seats), history, seat, play)
    }
}

impl Game {
    pub(crate) fn take_turn(
        &mut self,
        given: &SentMove,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        if self.turn_down_unrestorable(given.play, input) {
            return Ok(());
        }
        let table = &self.table;
        let seat = table.turn_of(input)?;
        let Past { history, .. } = past.ok_or(Refusal::NotNow(table.stage()))?;
        table.round_for(given.round, input)?;
        if !given.exact {
            return Err(Refusal::NotExact);
        } else if given.round.is_some_and(|named| table.has_had_another_board(named)) {
            return Err(Refusal::BoardMayHaveChanged);
        }
        table.settings.check_turn(&history, seat, given.play)?;

        if !input.public {
            self.tell(input.person, Note::Played(given.play));
        }
        let times = (input.sent.time, input.written());
        self.play_turn((seat, given.play), history, times, input.now);
        Ok(())
    }

    /// Plays a move that has been checked. `sent` is when its message was sent, and `at` when that
    /// was last written, which is when the mover's clock stops.
    pub(crate) fn play_turn(
        &mut self,
        (seat, play): (Seat, Move),
        mut history: History,
        (sent, at): (Time, Time),
        now: Time,
    ) {
        let table = &self.table;
        let mover = table.occupant(seat).ok().and_then(Occupant::person);
        let left = table.time_saved(seat.team(), at).unwrap_or_default().max(Period::ZERO);
        let round = Box::new(self.resolve(vec![(seat, play)], &mut history, at));
        let table = &mut self.table;
        let (Some(turns), Some(control)) = (&mut table.turns, table.settings.time_control) else {
            return;
        };
        turns.saved[seat.team()] = (left + control.increment).min(control.max_saved);
        turns.team = seat.team().other();
        turns.passes = if play == Move::Pass { turns.passes + 1 } else { 0 };
        let stops = turns.passes >= 2 || table.is_at_its_limit();

        // The other side's time runs from when they can hear of the move.
        let post = (!stops).then(|| self.open_round(now, Vec::new(), now));
        if let Phase::Playing(next) = &mut self.table.phase {
            next.opened = sent;
        }
        self.announce(News::Resolved { round, post });
        if let Some(mover) = mover {
            self.decline_tie(mover);
            self.drop_declaration_against(mover);
        }
        if stops {
            self.open_counting(None, now, now);
        }
    }

    /// An extension goes on the clock of the side to move, so that it agrees with the deadline.
    pub(crate) fn add_to_turn(&mut self, extension: Period) {
        if let (Phase::Playing(_), Some(turns)) = (&self.table.phase, &mut self.table.turns) {
            turns.saved[turns.team] += extension;
            self.table.clock.lengthen(extension);
        }
    }
}
