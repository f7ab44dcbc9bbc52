//! Help, made from the list of commands.

use super::phrases::own;
use super::{Kind, Message, Span, Text, text};
use crate::command::{COMMANDS, CommandKind, Group};
use crate::game::SETTINGS;

/// How a command is typed, as a pattern.
pub(super) fn usage(command: CommandKind, public: bool) -> Text {
    let spec = command.spec();
    let line = format!("{} {}", spec.name, spec.usage).trim_end().to_owned();
    // A substitute's move is always public, and any other move never is.
    let public = if spec.group == Group::Moves { command == CommandKind::Sub } else { public };
    Span::Command { line, public }.into()
}

pub fn help(topic: Option<CommandKind>, public: bool) -> Message {
    Message::new(Kind::Info, topic.map_or_else(|| overview(public), |topic| one(topic, public)))
}

fn overview(public: bool) -> Text {
    let command = |line: &str, public: bool| Span::Command { line: line.to_owned(), public };
    let mut text = text!(
        "I referee **Fractional Go**: two teams, two colours to a stone, and everyone moves at once, in secret."
    );
    text.line(text!("To play, open a game with `!new`, or take a seat with `!join`. Then send me a point in private each round, such as `>D4`."));
    let groups = [
        (Group::Moves, "Moves"),
        (Group::Seats, "Seats"),
        (Group::Looking, "Looking"),
        (Group::Ending, "The end"),
        (Group::Club, "The club"),
        (Group::Personal, "Your data"),
        (Group::Moderating, "Moderators"),
    ];
    for (group, heading) in groups {
        let names = COMMANDS.iter().filter(|spec| spec.group == group).map(|spec| spec.name);
        let names = own(names.collect::<Vec<_>>().join(", "));
        text.line(text!("- **{heading}**: {names}", heading, names));
    }
    let (more, rules) = (command("help COMMAND", public), command("rules", public));
    text.paragraph(text!("{more} explains one, and {rules} explains the game. With several games, name one first, as in `#12`.", more, rules));
    text
}

fn one(command: CommandKind, public: bool) -> Text {
    let mut text = usage(command, public);
    text.line(text!("{summary}.", summary = command.spec().summary));
    text.add((command.spec().group == Group::Moderating).then(|| text!("For moderators.")));
    if command == CommandKind::New {
        text.add(text!("For example: `!new 13x13 players=4 round=24h`. The settings:"));
        for setting in SETTINGS {
            text.line(text!("- `{key}`: {takes}", key = setting.key, takes = setting.takes));
        }
    }
    text
}
