//! Help, made from the list of commands.

use crate::command::{COMMANDS, CommandKind, Group, Subject};
use crate::wording::phrases::{either, own};
use crate::wording::{Span, Text, text};
use game::SETTINGS;

/// The first few ways to type a command.
pub(crate) fn examples(command: CommandKind, most: usize, public: bool) -> Vec<Span> {
    let spec = command.spec();
    // A substitute's move is always public, and any other move never is.
    let is_move = matches!(spec.group, Group::Moves | Group::Answers | Group::Alone);
    let public = if is_move { command == CommandKind::Sub } else { public };
    let line = |rest: &&str| format!("{} {rest}", spec.name).trim_end().to_owned();
    spec.examples.iter().take(most).map(line).map(|line| Span::Command { line, public }).collect()
}

pub fn overview(public: bool) -> Text {
    let command = |line: &str| Span::Command { line: line.to_owned(), public };
    let mut text = text!(
        "I referee **Fractional Go**: two teams, two colours to a stone, and everyone moves at once, in secret."
    );
    text.line(text!("To play, open a game with `!new`, or take a seat with `!join`. Then send me a point in private each round, such as `>D4`."));
    text.line(for_newcomers());
    let groups = [
        (Group::Moves, "Moves"),
        (Group::Seats, "Seats"),
        (Group::Looking, "Looking"),
        (Group::Ending, "Votes and counting"),
        (Group::Club, "The club"),
        (Group::Personal, "Your data"),
        (Group::Moderating, "Moderators"),
    ];
    for (group, heading) in groups {
        let names = COMMANDS.iter().filter(|spec| spec.group == group).map(|spec| spec.name);
        let names = own(names.collect::<Vec<_>>().join(", "));
        text.line(text!("- **{heading}**: {names}", heading, names));
    }
    let (one, rule) = (command("help join"), command("help captures"));
    text.paragraph(text!("{one} explains a command, and {rule} a rule. In private you can just ask. With several games, name one first, as in `#12`.", one, rule));
    text
}

pub fn for_newcomers() -> Text {
    text!("New to it? Send me `>learn` for short lessons, or `>practice` to play the computer.")
}

pub fn command(command: CommandKind, public: bool) -> Text {
    let spec = command.spec();
    let mut text = text!("**{name}**: {summary}.", name = spec.name, summary = spec.summary);
    text.add((spec.group == Group::Moderating).then(|| text!("For moderators.")));
    text.line(text!(
        "For example: {lines}.",
        lines = either(examples(command, usize::MAX, public))
    ));
    if spec.takes_a_reason() {
        text.add(text!("A reason can follow, after `because`."));
    }
    (spec.more_help)(&mut text);
    text
}

pub(crate) fn topics(text: &mut Text) {
    let names = own(Subject::NAMED.map(|(name, _)| name).join(", "));
    text.line(text!("The topics are {names}.", names));
}

pub(crate) fn undo(text: &mut Text) {
    text.line(text!("In a practice game it is yours to use."));
}

pub(crate) fn practice(text: &mut Text) {
    text.line(text!("It is 9x9 for four at `level=2`, unless you say. The levels are 1 to 3, and `rules=classic` is ordinary Go, at which the computer is weak."));
    text.line(text!("With a seat in a real game, start each message with `practice`. Otherwise `>D4` or `>undo` alone will do."));
}

pub(crate) fn tournament(text: &mut Text) {
    text.paragraph(crate::wording::tournament::help());
}

pub(crate) fn settings(text: &mut Text) {
    text.add("The settings:");
    for setting in SETTINGS {
        text.line(text!("- `{key}`: {takes}", key = setting.key, takes = setting.takes));
    }
}
