//! Rewords a game's message for someone who is practising.

use crate::command::{CommandKind, Group};
use crate::wording::{Kind, Message, Span, text};
use rules::Move;

/// Makes a game's commands private ones, and prefixes them with `practice` if the reader has a real
/// game too. Calling this again changes nothing.
pub(crate) fn reword(message: &mut Message, has_real_game: bool) {
    let mut asks_for_a_move = has_real_game && message.kind == Kind::Refused;
    for span in &mut message.text.0 {
        let Span::Command { line, public } = span else { continue };
        let first = line.split(' ').next().unwrap_or_default();
        let is_games = match CommandKind::named(first) {
            Some(CommandKind::Help | CommandKind::Games) => false,
            Some(CommandKind::Undo) => true,
            Some(kind) => {
                matches!(kind.spec().group, Group::Moves | Group::Ending | Group::Looking)
            }
            None => first.parse::<Move>().is_ok(),
        };
        *public &= !is_games;
        if is_games && has_real_game {
            asks_for_a_move |= line == "pass";
            line.insert_str(0, "practice ");
        }
    }
    let warning = text!("Put `practice` first, as a point alone goes to your real game.");
    if asks_for_a_move && message.text.0.last() != warning.0.last() {
        message.text.line(warning);
    }
}
