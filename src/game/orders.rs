use super::{
    Declaration, Delay, Ending, Game, Hold, Holder, Input, News, Note, Opening, Order, Past,
    PersonId, Phase, Refusal, Resolved, Stage,
};
use crate::rules::Seat;
use crate::time::Period;

const UNDER_WAY: &[Stage] = &[Stage::Playing, Stage::Counting];
const LONGEST_CLOCK: Period = Period::days(365);

impl Game {
    /// No order shows a pending move, or makes a round resolve sooner.
    pub(super) fn obey(
        &mut self,
        order: Order,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let table = &self.table;
        let in_lobby = table.stage() == Stage::Lobby;
        let as_opener =
            in_lobby && input.person == table.opener && matches!(order, Order::Vacate(_));
        if !input.moderator && !as_opener {
            return Err(Refusal::NotAModerator);
        }
        match order {
            Order::Undo | Order::Unrate => {}
            Order::Vacate(_) | Order::Seat(..) | Order::Declare(Declaration::Void) if in_lobby => {}
            _ => table.require(UNDER_WAY)?,
        }

        self.announce(News::Ordered { by: input.person, order });
        let (clock, now) = (&mut self.table.clock, input.now);
        match order {
            Order::Declare(_) if in_lobby => self.end(Ending::Cancelled(input.person)),
            Order::Declare(declaration) => self.declare(declaration),
            Order::Vacate(seat) => {
                let person =
                    self.table.holder(seat)?.person().ok_or(Refusal::AlreadyEmpty(seat))?;
                self.announce(News::Left { seat, person, willingly: false });
                self.tell(person, Note::Unseated(seat));
                self.vacate(seat);
                self.seats_changed(input);
            }
            Order::Seat(seat, person) => self.impose(seat, person, input)?,
            Order::Extend(by) if clock.left(now) + by > LONGEST_CLOCK => {
                return Err(Refusal::TooFarOff);
            }
            Order::Extend(by) => {
                clock.release(Hold::Referee, now);
                clock.extend(by, now);
                self.add_to_turn(by);
                self.announce(News::DeadlineMoved(Delay::Extended));
            }
            Order::Pause(length) => {
                clock.hold(Hold::Pause, input.written(), now + length, now);
                self.announce(News::Held(Hold::Pause));
            }
            Order::Resume => {
                clock.held_until(Hold::Pause).ok_or(Refusal::NotPaused)?;
                self.release(Hold::Pause, now);
            }
            Order::Undo => self.undo(past, input)?,
            Order::Unrate
                if !self.table.settings.is_rated()
                    || self.table.ending().is_some_and(Ending::is_cancelled) =>
            {
                return Err(Refusal::AlreadyUnrated);
            }
            Order::Unrate => self.table.settings.unrated = true,
        }
        Ok(())
    }

    fn declare(&mut self, declaration: Declaration) {
        self.end(match declaration {
            Declaration::Resign(team) => Ending::Resignation(team),
            Declaration::Tie => Ending::Tie,
            Declaration::Count if self.table.awaits_referee() => {
                let dead = self.table.dead();
                Ending::Count { count: self.table.count_without(&dead), dead, agreed: false }
            }
            Declaration::Count => self.table.counted_as_it_stands(),
            Declaration::Void => Ending::Void,
        });
    }

    fn impose(&mut self, seat: Seat, person: PersonId, input: &Input) -> Result<(), Refusal> {
        let own = self.table.own_seat(person);
        match self.table.holder(seat)? {
            Holder::Player(holder) if holder == person => Err(Refusal::SeatTaken(seat, person)),
            Holder::Substitute(holder) if holder == person && own.is_some() => {
                Err(Refusal::SeatTaken(seat, person))
            }
            _ => self.seat(seat, person, input),
        }
    }

    /// Takes back the ending, or else the last round. Today's seats stay.
    fn undo(&mut self, past: Option<Past>, input: &Input) -> Result<(), Refusal> {
        let round = match (&self.table.phase, past) {
            (Phase::Lobby | Phase::Over(Ending::Cancelled(_)), _) => {
                return Err(Refusal::NothingToUndo);
            }
            (Phase::Over(_), _) => None,
            (_, Some(Past { mut history, last: Some(last) })) => {
                self.discard_moves();
                history.pop();
                self.rewind(&last);
                self.table.position = history.present().clone();
                self.look_ahead(&history);
                Some(last.number)
            }
            _ => return Err(Refusal::NothingToUndo),
        };
        self.announce(News::Undone { round });
        match round {
            Some(_) => self.reopen(Opening::Undone, input.now),
            None => self.play_on(Opening::Undone, input.now),
        }
        self.clear_votes(input.sent);
        Ok(())
    }

    /// Refunds the misses, grace and clock time of the last round and of the open one.
    fn rewind(&mut self, last: &Resolved) {
        let table = &mut self.table;
        let open = table.round().map(|round| round.graced.clone()).unwrap_or_default();
        for person in last.graced.iter().chain(&open) {
            table.grace_spent.entry(*person).and_modify(|spent| *spent = spent.saturating_sub(1));
        }
        for chair in &mut table.chairs {
            let mut then = last.asked.iter();
            let same = then.find(|then| (then.seat, then.holder) == (chair.seat, chair.holder));
            chair.misses = same.map_or(0, |then| then.misses);
        }
        table.departures.clear();
        table.turns = last.turns.or(table.turns);
        table.rounds_played = last.number - 1;
    }
}
