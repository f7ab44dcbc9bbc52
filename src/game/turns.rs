//! Games in which seats take turns, such as ordinary Go. Each move is a round that asks one seat, and resolves at once.

use super::{
    Game, Hold, Holder, Input, News, Note, Opening, Past, Phase, Refusal, SentMove, Settings,
    Stage, Table, TimeControl, Turns,
};
use crate::rules::{History, Move, Position, Seat, Step, Team};
use crate::time::{Period, Time};

impl Turns {
    /// For a game that may have been begun elsewhere.
    pub(super) fn after(control: TimeControl, past: &Past) -> Turns {
        if let Some(&(seat, play)) = past.last.as_ref().and_then(|round| round.moves.first()) {
            return Turns {
                passes: (play == Move::Pass).into(),
                ..Turns::new(control, seat.team().other())
            };
        }
        Turns::new(control, first_to_move(past.history.present()))
    }
}

/// After a handicap, White moves first.
pub fn first_to_move(start: &Position) -> Team {
    let stones = start.count().teams;
    if stones.black.stones > 0 && stones.white.stones == 0 { Team::White } else { Team::Black }
}

impl Table {
    /// In ordinary Go, whose turn it is. Teammates go round in order.
    pub fn to_move(&self) -> Option<Seat> {
        self.to_move_after(0)
    }

    /// Whose it will be after so many more moves.
    pub fn to_move_after(&self, moves: u32) -> Option<Seat> {
        let team =
            if moves.is_multiple_of(2) { self.turns?.team } else { self.turns?.team.other() };
        let team_moves = (self.rounds_played + moves) / 2;
        let turn = team_moves % (self.chairs.len() as u32 / 2).max(1);
        Seat::plain(team, turn as u8 + 1)
    }

    pub fn empty_seat_to_move(&self) -> Option<Seat> {
        self.round()?;
        self.to_move().filter(|&seat| self.holder(seat) == Ok(Holder::Empty))
    }

    /// The seat that is to move, if whoever sent that may move for it.
    pub(super) fn turn_of(&self, input: &Input) -> Result<Seat, Refusal> {
        self.require(&[Stage::Playing])?;
        self.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        let seat = self.to_move().ok_or(Refusal::NotNow(self.stage()))?;
        if self.holder(seat)?.person() != Some(input.person) {
            return Err(Refusal::NotTheirTurn(seat));
        } else if self.clock.held_until(Hold::Pause).is_some() {
            return Err(Refusal::ClockStopped);
        }
        self.round_for(None, input).map(|_| seat)
    }

    /// Whether the players couldn't agree on the count, so that a moderator may mark stones and rule.
    pub fn awaits_referee(&self) -> bool {
        self.clock.held_until(Hold::Referee).is_some()
    }

    /// In ordinary Go, the time that the side to move has for it.
    pub(super) fn allowance(&self) -> Option<Period> {
        let (turns, control) = (self.turns?, self.settings.time_control?);
        Some(turns.saved[turns.team].min(control.max_move))
    }

    /// In ordinary Go, a side's time at this moment.
    pub fn time_saved(&self, team: Team, now: Time) -> Option<Period> {
        let turns = self.turns?;
        let running = team == turns.team && self.stage() == Stage::Playing;
        let used = (self.clock.length() - self.clock.left(now)).max(Period::ZERO);
        Some(turns.saved[team] - if running { used } else { Period::ZERO })
    }
}

/// The point must be empty. Where the rules ban repeats, there is no suicide and no position twice.
pub fn check_turn(
    settings: &Settings,
    history: &History,
    seat: Seat,
    play: Move,
) -> Result<(), Refusal> {
    let Some(point) = play.point() else { return Ok(()) };
    let mut after = history.present().clone();
    let outcome = after.resolve(&[(seat, play)]).map_err(|(_, why)| Refusal::Illegal(why))?;
    if !settings.bans_repeats() {
        return Ok(());
    } else if outcome.removed_in(Step::New).next().is_some() {
        return Err(Refusal::Suicide(point));
    }
    history
        .repeat_of(&after)
        .map_or(Ok(()), |it| Err(Refusal::Superko { point, repeats: it.round }))
}

impl Game {
    pub(super) fn take_turn(
        &mut self,
        given: &SentMove,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let table = &self.table;
        let seat = table.turn_of(input)?;
        let Past { history, .. } = past.ok_or(Refusal::NotNow(table.stage()))?;
        table.round_for(given.round, input)?;
        if !given.exact {
            return Err(Refusal::NotExact);
        }
        check_turn(&table.settings, &history, seat, given.play)?;

        if !input.public {
            self.tell(input.person, Note::Played(given.play));
        }
        let times = (input.sent.time, input.written());
        self.play_turn((seat, given.play), history, times, input.now);
        Ok(())
    }

    /// Plays a move that has been checked. It was `sent`, and perhaps edited, by the time `at`.
    pub(super) fn play_turn(
        &mut self,
        (seat, play): (Seat, Move),
        mut history: History,
        (sent, at): (Time, Time),
        now: Time,
    ) {
        let table = &self.table;
        let mover = table.holder(seat).ok().and_then(Holder::person);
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
        }
        if stops {
            self.open_counting(None, now, now);
        }
    }

    /// An extension goes on the clock of the side to move, so that it agrees with the deadline.
    pub(super) fn add_to_turn(&mut self, extension: Period) {
        if let (Phase::Playing(_), Some(turns)) = (&self.table.phase, &mut self.table.turns) {
            turns.saved[turns.team] += extension;
            self.table.clock.lengthen(extension);
        }
    }

    /// Without agreement on the count, play resumes once, and after that a referee is called.
    pub(super) fn disagree(&mut self, now: Time) {
        let Some(turns) = &mut self.table.turns else { return };
        if std::mem::replace(&mut turns.resumed, true) || self.table.is_at_its_limit() {
            self.table.clock.hold(Hold::Referee, now, Time::MAX, now);
            self.announce(News::RefereeNeeded);
        } else {
            self.play_on(Opening::Resumed, now);
        }
    }
}
