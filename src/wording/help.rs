//! Help, made from the table of commands.

use super::phrases::own;
use super::{Kind, Message, Span, Text, text};
use crate::command::{COMMANDS, Entry, Group};
use crate::game::SETTINGS;

/// How a command is typed, as a pattern.
pub(super) fn usage(entry: &Entry, public: bool) -> Text {
    let line = format!("{} {}", entry.name, entry.usage).trim_end().to_owned();
    let secret = entry.group == Group::Moves && entry.name != "sub";
    Span::Command { line, public: (public || entry.name == "sub") && !secret }.into()
}

pub fn help(topic: Option<&str>, public: bool) -> Message {
    let text = topic.and_then(Entry::named).map_or_else(|| overview(public), |it| one(it, public));
    Message::new(Kind::Info, text)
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
        let names = COMMANDS.iter().filter(|entry| entry.group == group).map(|entry| entry.name);
        text.line(text!("- **{}**: {}", heading, own(names.collect::<Vec<_>>().join(", "))));
    }
    let (more, rules) = (command("help COMMAND", public), command("rules", public));
    text.paragraph(text!("{} explains one, and {} explains the game. With several games, name one first, as in `#12`.", more, rules));
    text
}

fn one(entry: &Entry, public: bool) -> Text {
    let mut text = usage(entry, public);
    text.line(text!("{}.", entry.summary));
    text.add((entry.group == Group::Moderating).then(|| text!("For moderators.")));
    if entry.name == "new" {
        text.add(text!("For example: `!new 13x13 players=4 round=24h`. The settings:"));
        for (key, takes) in SETTINGS {
            text.line(text!("- `{}`: {}", key, takes));
        }
    }
    text
}
