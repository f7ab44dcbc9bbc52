//! Buttons and the move form: their ids, and the commands that they stand for.

use super::{Command, CommandKind, Problem, Request, parse};
use crate::identity::UserId;
use game::{Action, GameId, SentMove, Serial};

/// What a button stands for: a command in one game, as the answer to one question.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Press {
    pub game: GameId,
    pub question: Serial,
    pub line: String,
}

impl Press {
    /// The button's id. Buttons stay on posts for months, so its format must not change.
    pub fn id(&self) -> String {
        format!("{}:{}:{}", self.game, self.question.0, self.line)
    }

    /// Whether the button's answer is for its presser alone: it answers a private question, which
    /// only whoever was asked can, or it asks for a link that signs in.
    pub fn is_private(&self) -> bool {
        use CommandKind::{No, Page, Yes};
        matches!(CommandKind::named(&self.line), Some(Yes | No | Page))
    }

    pub fn from_id(id: &str) -> Option<Press> {
        let mut parts = id.splitn(3, ':');
        let game = GameId(parts.next()?.parse().ok()?);
        let question = Serial(parts.next()?.parse().ok()?);
        Some(Press { game, question, line: parts.next()?.to_owned() })
    }
}

/// What a Move button opens: a form that only its sender can see, for a move or a withdrawal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct MoveForm {
    pub game: Option<GameId>,
    /// The only round that the form is for, so that nobody can move from an earlier round's post.
    pub round: Option<u32>,
    pub takes_turns: bool,
}

impl MoveForm {
    /// The id of the button and of its form. As with [`Press::id`], the format must not change.
    pub fn id(self) -> String {
        let game = self.game.map(|game| game.to_string()).unwrap_or_default();
        let round = self.round.map(|round| round.to_string()).unwrap_or_default();
        format!("{}:{game}:{round}", if self.takes_turns { "turn" } else { "move" })
    }

    pub fn from_id(id: &str) -> Option<MoveForm> {
        let [kind, game, round] = id.split(':').collect::<Vec<_>>()[..] else { return None };
        let (game, round) = (game.parse().ok().map(GameId), round.parse().ok());
        let form = MoveForm { game, round, takes_turns: kind == "turn" };
        (form.id() == id).then_some(form)
    }

    /// Parses what was typed in the form.
    pub fn read(self, text: &str, me: &UserId) -> Request {
        let Request { game, command } = parse(text, me);
        let command = match command {
            // A turn is final, so it is checked against the form's round, as if that had been
            // typed.
            Ok(Command::Act { action: Action::Move(sent), reason })
                if self.takes_turns && self.game.is_some() && game.is_none() =>
            {
                let action = Action::Move(SentMove { round: sent.round.or(self.round), ..sent });
                Ok(Command::Act { action, reason })
            }
            _ if self.game.is_some() && game.is_some() && game != self.game => {
                Err(Problem::SeveralGames)
            }
            Ok(Command::Act { action: Action::Move(_) | Action::Withdraw, .. })
            | Ok(Command::Yes | Command::No)
            | Err(Problem::Move(_) | Problem::SeveralGames) => command,
            Ok(Command::Moves(_)) => Err(Problem::SeveralGames),
            _ => Err(Problem::Usage { command: CommandKind::Move, found: None }),
        };
        Request { game: self.game.or(game), command }
    }
}
