//! What follows a moderator's command.

use super::arguments::Arguments;
use super::filler::is_filler;
use super::words::Words;
use super::{Command, Problem};
use crate::game::{Action, Declaration, GameId, Order};
use crate::time::Period;

/// For `extend` and `pause`.
pub const LONGEST_PERIOD: Period = Period::days(60);
const USUAL_PAUSE: Period = Period::days(7);

impl Arguments<'_> {
    pub(super) fn order(&mut self) -> Result<Command, Problem> {
        let order = match self.entry.name {
            "declare" => {
                let order = Order::Declare(self.need(declaration)?);
                let named = self.game;
                let reason = match self.reason()? {
                    None if self.game == named => self.unmarked_reason()?,
                    reason => reason,
                };
                return Ok(Command::Act { action: Action::Order(order), reason });
            }
            "seat" => {
                let seat = self.need(|words| words.take_seat())?;
                let user = self.need(|words| words.take_user())?;
                return Ok(Command::Seat { seat, user, reason: self.reason()? });
            }
            "relocate" => {
                let number =
                    |words: &mut Words<'_>| words.take_as(|it| it.parse().ok().map(GameId));
                self.game = Some(self.game.map_or_else(|| self.need(number), Ok)?);
                return Ok(Command::Relocate { reason: self.reason()? });
            }
            "vacate" => Order::Vacate(self.need(|words| words.take_seat())?),
            "extend" => {
                self.words.take_word("by");
                Order::Extend(within_range(self.need(|words| words.take_period())?)?)
            }
            "pause" => Order::Pause(within_range(self.words.take_period().unwrap_or(USUAL_PAUSE))?),
            "resume" => Order::Resume,
            _ => Order::Undo,
        };
        Ok(Command::Act { action: Action::Order(order), reason: self.reason()? })
    }

    /// A reason is set off from its order, so that "undo would be unfair" undoes nothing.
    fn reason(&mut self) -> Result<Option<String>, Problem> {
        if self.words.gap().contains(':') && self.words.peek(0) != Some("because") {
            return self.unmarked_reason();
        }
        let before = self.words.clone();
        self.skip_filler()?;
        if self.words.take_word("because") || self.words.take_word("reason") {
            return Ok(self.words.take_rest());
        } else if self.words.peek(0).is_some() {
            self.words = before;
        }
        Ok(None)
    }

    /// With no "because", the words may have been meant as part of the order.
    fn unmarked_reason(&mut self) -> Result<Option<String>, Problem> {
        let mut ahead = self.words.clone();
        while ahead.take_as(|word| is_filler(word).then_some(())).is_some() {}
        if ahead.take_period().is_some() && ahead.peek(0).is_none() {
            return Err(self.usage());
        }
        let mut ahead = self.words.clone();
        while self.game.is_none() && ahead.peek(0).is_some() {
            if ahead.take_game().is_some() {
                return Err(Problem::GameInReason);
            }
            ahead.take();
        }
        Ok(self.words.take_rest())
    }
}

fn declaration(words: &mut Words<'_>) -> Option<Declaration> {
    if words.take_word("resign") {
        return words.take_as(|team| team.parse().ok()).map(Declaration::Resign);
    }
    words.take_as(|word| match word {
        "tie" => Some(Declaration::Tie),
        "count" => Some(Declaration::Count),
        "void" => Some(Declaration::Void),
        _ => None,
    })
}

fn within_range(period: Period) -> Result<Period, Problem> {
    let fits = (Period::seconds(1)..=LONGEST_PERIOD).contains(&period);
    fits.then_some(period).ok_or(Problem::PeriodOutOfRange)
}
