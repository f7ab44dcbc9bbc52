//! The reason that may follow a moderator's order.

use super::Problem;
use super::arguments::Arguments;
use super::filler::is_filler;

impl Arguments<'_> {
    /// A reason is set off from its order, so that "undo would be unfair" undoes nothing.
    pub(super) fn reason(&mut self) -> Result<Option<String>, Problem> {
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

    /// After an order that can't be mistaken for a remark, whatever follows is its reason.
    pub(super) fn reason_however_put(&mut self) -> Result<Option<String>, Problem> {
        let named = self.game;
        match self.reason()? {
            None if self.game == named => self.unmarked_reason(),
            reason => Ok(reason),
        }
    }

    /// With no "because", the words may have been meant as part of the order.
    fn unmarked_reason(&mut self) -> Result<Option<String>, Problem> {
        let mut ahead = self.words.clone();
        while ahead.take_if(is_filler) {}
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
