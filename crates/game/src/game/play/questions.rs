//! Open questions: the move that a player probably meant, kept until they confirm or deny it. A
//! question is as secret as a move.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Input, Intent, PersonId, Refusal, Serial};
use crate::time::{Period, Stamp, Time};

/// How far the host's clock may be ahead of the platform's without a quick `yes` seeming too early.
const CLOCK_SLACK: Period = Period::seconds(2);

// No `Debug`: the intended move must not reach a log.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OpenQuestion {
    pub intent: Intent,
    /// The question is open in several games, and is answered by naming one.
    pub which_game: bool,
    /// When the message that raised the question was sent.
    pub sent: Stamp,
    asked: Time,
}

impl OpenQuestion {
    /// The serial on the question's buttons. It doesn't come from the table's public counter, where
    /// a gap would reveal the question.
    pub fn number(&self) -> Serial {
        Serial((self.sent.time.millis() as u32).wrapping_add(self.sent.sequence as u32))
    }

    /// Whether `input` can be an answer to this question, and not to an earlier one.
    pub fn is_answered_by(&self, input: &Input) -> bool {
        match input.button {
            Some(button) => button == self.number(),
            None => input.sent >= self.sent && input.sent.time + CLOCK_SLACK >= self.asked,
        }
    }

    /// A question asked after the round's last reminder gets its own, halfway to the deadline.
    pub(crate) fn late_reminder(&self, last_reminder: Time, deadline: Time) -> Option<Time> {
        (self.asked >= last_reminder).then(|| self.asked + (deadline - self.asked) / 2)
    }
}

impl Game {
    /// A person's open question. For their eyes only.
    pub fn question_for(&self, person: PersonId) -> Option<OpenQuestion> {
        self.questions.get(&person).copied()
    }

    /// Checks that `intent` would be accepted, as far as can be told without the earlier rounds.
    pub fn could_take(&self, intent: Intent, input: &Input) -> Result<(), Refusal> {
        let own = self.table.own_seat(input.person);
        if let Some(seat) = own.filter(|&seat| self.table.lock(seat).is_some()) {
            return Err(Refusal::Locked(seat));
        }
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
        // After a restore, the question was first asked long ago, and its answer may be in the same
        // backlog.
        let asked = if self.table.is_read_again(input) { input.sent.time } else { input.now };
        let question = OpenQuestion { intent, which_game, sent: input.sent, asked };
        match self.questions.insert(input.person, question) {
            Some(other) if other.sent > input.sent => Err(Refusal::Overtaken),
            _ => Ok(()),
        }
    }

    /// Closes the sender's question, unless a later message raised it.
    pub(crate) fn close_question(&mut self, input: &Input) {
        self.questions.retain(|&person, it| person != input.person || it.sent > input.sent);
    }
}
