//! What a player probably meant, kept until they say whether they did. It is as secret as a move.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Input, Intent, PersonId, Refusal, Serial};
use crate::time::{Period, Stamp, Time};

/// How far the host's clock may be ahead of the platform's without a quick `yes` seeming too early.
const CLOCK_SLACK: Period = Period::seconds(2);

// No `Debug`: it must not reach a log.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OpenQuestion {
    pub intent: Intent,
    /// It is open in several games, and is answered by naming one.
    pub which_game: bool,
    /// When the message that raised it was sent.
    pub sent: Stamp,
    asked: Time,
}

impl OpenQuestion {
    /// What its buttons answer. It isn't one of the table's numbers, where a gap would show.
    pub fn number(&self) -> Serial {
        Serial((self.sent.time.millis() as u32).wrapping_add(self.sent.sequence as u32))
    }

    /// Whether whoever sent that can have been answering this question, and not an earlier one.
    pub fn is_answered_by(&self, input: &Input) -> bool {
        match input.answers {
            Some(button) => button == self.number(),
            None => input.sent >= self.sent && input.sent.time + CLOCK_SLACK >= self.asked,
        }
    }

    /// One that comes after the round's last reminder gets its own, halfway to the deadline.
    pub(crate) fn late_reminder(&self, last_reminder: Time, deadline: Time) -> Option<Time> {
        (self.asked >= last_reminder).then(|| self.asked + (deadline - self.asked) / 2)
    }
}

impl Game {
    /// For that person's eyes only.
    pub fn question_for(&self, person: PersonId) -> Option<OpenQuestion> {
        self.questions.get(&person).copied()
    }

    /// Whether it could be done now, as far as can be told without the earlier rounds.
    pub fn could_take(&self, intent: Intent, input: &Input) -> Result<(), Refusal> {
        match intent {
            Intent::Move(play) if self.table.settings.rules.takes_turns() => {
                self.table.turn_of(input)?;
                self.table.position.check(play).map_err(Refusal::Illegal)
            }
            _ => self.clone().act(&intent.action(), input, None),
        }
    }

    pub(crate) fn open_question(
        &mut self,
        intent: Intent,
        which_game: bool,
        input: &Input,
    ) -> Result<(), Refusal> {
        self.could_take(intent, input)?;
        // After a restore, it was first asked long ago, and its answer may be in the same backlog.
        let asked = if self.table.is_read_again(input) { input.sent.time } else { input.now };
        let question = OpenQuestion { intent, which_game, sent: input.sent, asked };
        match self.questions.insert(input.person, question) {
            Some(other) if other.sent > input.sent => Err(Refusal::Overtaken),
            _ => Ok(()),
        }
    }

    /// A question that was raised by a later message stays open.
    pub(crate) fn close_question(&mut self, input: &Input) {
        self.questions.retain(|&person, it| person != input.person || it.sent > input.sent);
    }
}
