//! Tells commands from ordinary talk in a public channel.

use super::certain::fits_a_move;
use super::parse::take_wish_to_join;
use super::words::{Words, as_point, is_number, normalise};
use super::{CommandKind, parse};
use crate::identity::UserId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Heard {
    /// A line addressed to the arbiter, without its prefix.
    Command(String),
    Several,
    /// Nothing but a point or `pass`, perhaps with its game and round. From a player, it was
    /// probably meant as a move.
    BareMove,
    /// A `!` and a word one typo away from a command. It may be meant for another bot.
    Slip(CommandKind),
    Talk,
}

/// A command follows a mention of the arbiter, or a `!` that starts a line.
pub fn hear_in_public(text: &str, me: &UserId) -> Heard {
    let (text, mention) = (normalise(text), format!("<@{me}>"));
    let outside_code = text.split("```").step_by(2).flat_map(str::lines).map(str::trim);
    let lines: Vec<&str> =
        outside_code.filter(|it| !it.is_empty() && !it.starts_with('>')).collect();

    let mut commands: Vec<&str> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let banged = line.strip_prefix('!').filter(|rest| !rest.starts_with([' ', '!', '[']));
        if let Some(rest) = banged.filter(|rest| starts_as_command(rest)) {
            commands.push(rest);
        } else if let Some((before, after)) = line.split_once(&mention) {
            let next_line = lines.get(index + 1).copied().filter(|next| !next.starts_with('!'));
            let rest =
                if Words::new(after).peek(0).is_some() { after } else { next_line.unwrap_or("") };
            let opens = index == 0 && before.is_empty() && (!rest.is_empty() || lines.len() == 1);
            // In the middle of a sentence, people talk about the arbiter more than to it.
            let meant = is_addressed(before) || !changes_anything(rest, me);
            if opens || (starts_as_command(rest) && meant) {
                commands.push(rest.trim());
            }
        }
    }
    commands.dedup();
    match commands[..] {
        [] if is_bare_move(&text) => Heard::BareMove,
        [] => lines.iter().find_map(|line| slip(line)).map_or(Heard::Talk, Heard::Slip),
        [line] => Heard::Command(line.to_owned()),
        _ => Heard::Several,
    }
}

fn slip(line: &str) -> Option<CommandKind> {
    let word = line.strip_prefix('!')?.split_whitespace().next()?;
    CommandKind::nearest(&word.to_lowercase())
}

fn starts_as_command(line: &str) -> bool {
    let mut words = Words::new(line);
    words.take_game();
    take_wish_to_join(&mut words)
        || words
            .peek(0)
            .is_some_and(|word| CommandKind::named(word).is_some() || as_point(word).is_some())
}

/// Whether a mention after these words speaks to the arbiter: "OK then, @arbiter".
fn is_addressed(before: &str) -> bool {
    let sentence = before.rsplit(['.', '!', '?', ':']).next().unwrap_or_default();
    Words::new(sentence).into_lower().all(|word| fits_a_move(&word))
}

fn changes_anything(line: &str, me: &UserId) -> bool {
    parse(line, me).command.ok().is_none_or(|command| command.does_something())
}

fn is_bare_move(text: &str) -> bool {
    // The board page's line is "game 1 round 1 move D4".
    let mut words = Words::new(text);
    words.take_game();
    if words.peek(0) == Some("round") && words.peek(1).is_some_and(is_number) {
        words.skip(2);
    }
    words.take_word("move");
    let said = !text.contains('?') && !text.trim_start().starts_with('>');
    said && match (words.peek(0), words.peek(1), words.peek(2)) {
        (Some(word), None, _) => word == "pass" || as_point(word).is_some(),
        (Some(column), Some(row), None) => {
            column.len() == 1 && is_number(row) && as_point(&format!("{column}{row}")).is_some()
        }
        _ => false,
    }
}
