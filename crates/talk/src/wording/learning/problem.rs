//! Why some text is no command, and how to write it.

use super::help::examples;
use super::small_talk;
use crate::command::{CommandKind, Doubt, LOWEST_KYU, MAX_CHARS, Problem};
use crate::wording::hosting::trouble;
use crate::wording::phrases::{either, own, quote};
use crate::wording::{Span, Text, text};
use game::LONGEST_TERM;
use game::club::tournament::Format;

pub fn explain(problem: &Problem, public: bool) -> Text {
    let help = if public { text!("`!help`") } else { text!("`>help`") };
    match problem {
        Problem::Empty if public => text!("I'm here. {help} lists what I can do.", help),
        Problem::Empty => text!(
            "I found no text to read in that, and I can't read pictures or files. Type the point that you want to play."
        ),
        Problem::TooLong => text!(
            "That is over {MAX_CHARS} characters, so I didn't read it. Send just the move or the command.",
            MAX_CHARS
        ),
        Problem::OwnFault => trouble::own_fault(),
        Problem::NotOnTheBoard => crate::wording::live::shown::not_offered(),
        Problem::SeveralCommands => {
            text!("That has more than one command, so I did none of them. Send one at a time.")
        }
        Problem::SeveralGames => text!(
            "That names more than one game. Send one message for each, or only the moves, each after its game: `#1 D4 #2 E5`."
        ),
        Problem::GameInReason => text!(
            "That reason names a game, so I can't be sure which one you mean. Put the game's number before the order, or the reason after `because`."
        ),
        Problem::Asked(command) => text!(
            "That reads like a question, so I did nothing. `{name}`: {summary}. To do it, leave out the question mark.",
            name = command.name(),
            summary = command.spec().summary
        ),
        Problem::Extra { command: CommandKind::Cancel, .. } if !public => {
            text!(
                "`cancel` closes a lobby, so I did nothing. To take back your move, say `>withdraw`."
            )
        }
        Problem::Unknown { like: Some(like) } if !like.spec().is_destructive => {
            let name = Span::Command { line: like.name().to_owned(), public };
            // Not phrased as a question, since a `yes` could confirm some other open question.
            text!("I did nothing with that. The nearest command is {name}.", name)
        }
        Problem::Unknown { .. } if public => {
            text!("I don't know that command. {help} lists them.", help)
        }
        Problem::Unknown { .. } => small_talk::not_understood(),
        Problem::Move(doubt) => doubted(doubt),
        Problem::Usage { command, found } => {
            let wrong = match found {
                Some(word) if word.starts_with("<@") => {
                    text!("I can't use a mention there, so I did nothing.")
                }
                Some(word) => {
                    text!("I can't use {word} there, so I did nothing.", word = quote(word))
                }
                None => text!("That needs a little more."),
            };
            text!("{wrong} {mend}", wrong, mend = how_to_write(*command, public))
        }
        Problem::Extra { command, word } => {
            let spec = command.spec();
            let mut text = text!(
                "I didn't expect {word} after `{name}`, so I did nothing.",
                word = quote(word),
                name = spec.name
            );
            text.add(how_to_write(*command, public));
            if spec.takes_a_reason() {
                text.add(text!("A reason goes after `because`, or a colon."));
            }
            text
        }
        Problem::Point(error) => text!("I can't read that point: {cause}.", cause = own(error)),
        Problem::Setting { given, error } => {
            text!("I can't use {given}: {cause}.", given = Span::quoted(given), cause = own(error))
        }
        Problem::Terms { given, error } => {
            text!("I can't use {given}: {cause}.", given = Span::quoted(given), cause = own(error))
        }
        Problem::NeedsAFormat => text!(
            "Say which format comes after `tournament new`: {formats}.",
            formats = either(Format::ALL.map(|it| text!("`{name}`", name = it.name())))
        ),
        Problem::PeriodOutOfRange => text!(
            "That takes a time from 1 second to {LONGEST_TERM}, such as 12h or 3d.",
            LONGEST_TERM
        ),
        Problem::BadDate => bad_date(),
        Problem::NeedsAPlace => {
            text!("Say where to zoom in: a point, or a corner such as `top left`.")
        }
        Problem::RankTooLow => {
            text!("The lowest rank is {LOWEST_KYU} kyu, so I did nothing.", LOWEST_KYU)
        }
        Problem::InPractice(problem) => explain(problem, public),
        Problem::SeatTwice(seat) => {
            text!(
                "That names {seat} twice, so I did nothing. Give each seat one move.",
                seat = *seat
            )
        }
    }
}

pub fn bad_date() -> Text {
    text!(
        "I can't read that date, or its weekday is another day's. Write it like `Monday`, `1 March 6 pm` or `2027-03-01 18:00 CET`. A time with no zone is in UTC."
    )
}

/// Someone whose words only began like a destructive command mustn't be told to give it.
fn how_to_write(command: CommandKind, public: bool) -> Text {
    let is_everyday_word = command.spec().is_destructive && command.spec().examples[0].is_empty();
    if is_everyday_word || command == CommandKind::Forget {
        let help = Span::Command { line: format!("help {}", command.name()), public };
        return text!("{help} says what that command does.", help);
    }
    text!("Write it like {lines}.", lines = either(examples(command, 5, public)))
}

fn doubted(doubt: &Doubt) -> Text {
    match doubt {
        Doubt::Point(error) => text!("I can't read that point: {cause}.", cause = own(error)),
        Doubt::Several => {
            text!("That names more than one move, and I don't guess. Send the one that you want.")
        }
        Doubt::Unsure => {
            text!("I took no move from that. To move, send just the point, or `>pass`.")
        }
    }
}
