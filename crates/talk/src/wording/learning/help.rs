//! Help, made from the list of commands.

use crate::command::{COMMANDS, CommandKind, Group, Subject};
use crate::wording::phrases::{either, own};
use crate::wording::{Span, Text, text};
use game::{CHANGEABLE, PersonId, SETTINGS, Stage, Table, Wish};

/// The first few ways to type a command.
pub(crate) fn examples(command: CommandKind, most: usize, public: bool) -> Vec<Span> {
    let spec = command.spec();
    // A substitute's move is always public, and any other move never is.
    let is_move = matches!(spec.group, Group::Moves | Group::Answers | Group::Alone);
    let public = if is_move { command == CommandKind::Sub } else { public };
    let line = |rest: &&str| format!("{} {rest}", spec.name).trim_end().to_owned();
    spec.examples.iter().take(most).map(line).map(|line| Span::Command { line, public }).collect()
}

/// The few commands that someone needs at this stage of `table`, or else to get a game.
pub fn for_now(table: Option<&Table>, reader: PersonId, public: bool) -> Text {
    let command = |line: &str| Span::Command { line: line.to_owned(), public };
    let rules = table.map(|it| it.settings.rules).unwrap_or_default();
    let mut text = match table {
        Some(table) => text!(
            "I referee **{rules}**. For game {game}, just now:",
            rules = rules.in_a_sentence(),
            game = table.id
        ),
        None => text!(
            "I referee **Fractional Go**: two teams, two colours to a stone, and everyone moves at once, in secret."
        ),
    };
    for kind in needed(table, reader) {
        let example = match kind {
            // Where seats take turns, a move can be made in the thread too.
            CommandKind::Move if rules.takes_turns() => Some(command("move D4")),
            CommandKind::New | CommandKind::Join | CommandKind::Challenge => {
                examples(kind, 1, true).pop()
            }
            _ => examples(kind, 1, public).pop(),
        };
        text.line(text!("- {example}: {summary}.", example, summary = kind.spec().summary));
    }
    let (all, one, rule) = (command("help all"), command("help board"), command("help captures"));
    text.paragraph(text!("{all} lists every command, {one} explains one, and {rule} a rule. In private you can just ask.", all, one, rule));
    text
}

fn needed(table: Option<&Table>, reader: PersonId) -> Vec<CommandKind> {
    use CommandKind::*;
    let Some(table) = table else {
        return vec![New, Join, Challenge, Games, Learn, Practice, Rules];
    };
    let (rules, is_seated) = (table.settings.rules, table.team_of(reader).is_some());
    let when = |is_needed: bool, kind: CommandKind| is_needed.then_some(kind);
    let kinds = match table.stage() {
        Stage::Lobby => vec![
            Some(if is_seated { Leave } else { Join }),
            Some(Start),
            when(table.settings.suits_computer(), Fill),
            when(reader == table.opener, Cancel),
            Some(Status),
            Some(Rules),
            Some(Learn),
        ],
        Stage::Over => vec![
            when(is_seated && rules.has_set_seats(), Rematch),
            Some(New),
            Some(Board),
            Some(Page),
            Some(Export),
            Some(Rating),
        ],
        _ if !is_seated => {
            let has_room = table.seat_for(reader, Wish::Any).is_ok();
            [if has_room { Join } else { New }, Status, Board, Why, Score, Page, Rules, Learn]
                .map(Some)
                .into()
        }
        Stage::Counting => [Dead, Alive, Accept, Continue, Score, Status, Referee].map(Some).into(),
        Stage::Playing => {
            let can_sub = table.seats_for_substitutes().iter().any(|&it| {
                table.team_of(reader) == Some(it.team()) && table.own_seat(reader) != Some(it)
            });
            let is_away = table.own_seat(reader).is_some_and(|seat| table.is_away(seat));
            let absence = match rules {
                _ if is_away => Back,
                _ if rules.has_substitutes() => Away,
                _ if table.settings.vacation => Vacation,
                _ => Leave,
            };
            vec![
                Some(Move),
                when(rules.has_secret_moves(), Withdraw).or(Some(Resign)),
                when(can_sub, Sub),
                Some(Status),
                Some(Board),
                Some(Try),
                Some(absence),
                Some(if table.proposal().is_some() { Agree } else { Propose }),
                Some(Referee),
            ]
        }
    };
    kinds.into_iter().flatten().collect()
}

pub fn everything(public: bool) -> Text {
    let command = |line: &str| Span::Command { line: line.to_owned(), public };
    let mut text = text!("**All the commands**");
    let groups = [
        (Group::Moves, "Moves"),
        (Group::Seats, "Seats"),
        (Group::Alone, "On your own"),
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

pub(crate) fn changeable(text: &mut Text) {
    let keys = own(CHANGEABLE.join(", "));
    text.line(text!(
        "These settings can change, from the next round: {keys}. `>help new` says what each takes.",
        keys
    ));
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
