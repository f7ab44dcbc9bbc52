//! What a message is for, judged from its text alone. A platform with a request quota asks this
//! before it spends requests on a message, and so needs to know nothing of commands.

use std::panic::catch_unwind;

use game::{Action, GameId, Order};
use talk::command::{self, Command, CommandKind, Heard, Impression, hear_in_public, parse};
use talk::identity::UserId;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Purpose {
    /// The arbiter may answer the message.
    pub is_for_arbiter: bool,
    /// The message parses, as a move or as any other command.
    pub is_command: bool,
    pub is_move: bool,
    /// The message is a move, or withdraws one.
    pub sets_a_move: bool,
    /// The game that the message names.
    pub game: Option<GameId>,
    /// The message is more than a question or talk.
    pub changes_something: bool,
    /// The message is `forget me`.
    pub forgets_author: bool,
    /// The message is the order `resume`, after which a closed thread is worth retrying.
    pub resumes_game: bool,
    /// The message is a challenge, in which anyone may name several people.
    pub invites: bool,
    /// The people whom the command is about, besides its author.
    pub names: Vec<UserId>,
}

impl Purpose {
    /// `me` is the arbiter's own account. A message that panics the parser counts as meant for the
    /// arbiter, so that the service gets to refuse it.
    pub fn in_private(text: &str, me: &UserId) -> Purpose {
        let unknown =
            Purpose { is_for_arbiter: true, changes_something: true, ..Purpose::default() };
        catch_unwind(|| Purpose::parsed(text, me)).unwrap_or(unknown)
    }

    fn parsed(text: &str, me: &UserId) -> Purpose {
        let request = parse(text, me);
        let Ok(command) = &request.command else {
            // Unclear text may still decide a move, by prompting "Did you mean…?" or by answering
            // "Which game?".
            let changes_something = Impression::of(text, &request)
                .is_some_and(|it| it.may_be_a_move() || it.number.is_some());
            return Purpose { is_for_arbiter: true, changes_something, ..Purpose::default() };
        };
        let action = if let Command::Act { action, .. } = command { Some(action) } else { None };
        let is_move =
            matches!(action, Some(Action::Move(_))) || matches!(command, Command::Moves(_));
        Purpose {
            is_for_arbiter: true,
            is_command: true,
            is_move,
            sets_a_move: is_move || action == Some(&Action::Withdraw),
            game: request.game,
            changes_something: command.does_something(),
            forgets_author: *command == Command::Forget,
            resumes_game: matches!(action, Some(Action::Order(Order::Resume))),
            invites: matches!(command, Command::Challenge { .. }),
            names: command.users().into_iter().cloned().collect(),
        }
    }

    pub fn in_public(text: &str, me: &UserId) -> Purpose {
        match catch_unwind(|| hear_in_public(text, me)).unwrap_or(Heard::Talk) {
            Heard::Command(line) => Purpose::in_private(&line, me),
            heard => Purpose { is_for_arbiter: heard != Heard::Talk, ..Purpose::default() },
        }
    }
}

/// Whether a lower-case word names a command, or may stand beside a move.
pub fn is_known_word(word: &str) -> bool {
    command::fits_a_move(word) || CommandKind::named(word).is_some()
}

/// Whether a lower-case word puts a move in doubt, anywhere in its message.
pub fn casts_doubt(word: &str) -> bool {
    command::is_hedge(word)
}
