//! A touch on the live board: what the board showed, and the commands that it may stand for.

use serde::{Deserialize, Serialize};

use super::{Command, Problem, Request, parse};
use crate::identity::UserId;
use game::{Action, GameId, SentMove, Serial, Table};

/// What a browser showed when it was touched. A held message has one, so this is a stored format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch {
    pub game: GameId,
    pub round: u32,
    /// A checksum of the stones, as an `amend` changes them and keeps the round's number.
    pub position: u32,
    /// For a vote, the ballot. Each set of marks has its own.
    pub question: Option<Serial>,
}

impl Touch {
    /// A touch on the game as it is now.
    pub fn on(table: &Table) -> Touch {
        let position = crc32fast::hash(table.position.pack().as_bytes());
        Touch { game: table.id, round: table.round_number(), position, question: None }
    }

    pub fn is_out_of_date(self, table: &Table) -> bool {
        Touch { question: None, ..self } != Touch::on(table)
    }

    /// Parses the board's line. A browser can play, mark and vote in the game that it shows. It
    /// can't give orders, leave a seat or sign another browser in.
    pub fn read(self, line: &str, me: &UserId) -> Request {
        let is_allowed = |action: &Action| match action {
            Action::Move(sent) => *sent == SentMove::exactly(sent.play),
            Action::Withdraw | Action::Mark(_) => true,
            Action::Vote(_) | Action::Agree | Action::Disagree | Action::Unvote => {
                self.question.is_some()
            }
            _ => false,
        };
        let command = match parse(line, me) {
            Request { game: None, command: Ok(Command::Act { action, .. }) }
                if is_allowed(&action) =>
            {
                Ok(Command::Act { action, reason: None })
            }
            _ => Err(Problem::NotOnTheBoard),
        };
        Request { game: Some(self.game), command }
    }
}
