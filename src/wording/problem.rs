//! Why some text is no command, and how to write it.

use super::help::usage;
use super::phrases::{own, quote};
use super::{Span, Text, text};
use crate::command::{
    CommandKind, Doubt, Group, LONGEST_PERIOD, LOWEST_KYU, MAX_CHARS, MOST_ROUNDS, Problem,
};

pub fn explain(problem: &Problem, public: bool) -> Text {
    let help = if public { text!("`!help`") } else { text!("`>help`") };
    match problem {
        Problem::Empty if public => text!("I'm here. {help} lists what I can do.", help),
        Problem::Empty => text!(
            "I found no text to read in that, and I can't read pictures or files. Type your move, such as `>move POINT`."
        ),
        Problem::TooLong => text!(
            "That is over {MAX_CHARS} characters, so I didn't read it. Send just the move or the command.",
            MAX_CHARS
        ),
        Problem::SeveralCommands => {
            text!("That has more than one command, so I did none of them. Send one at a time.")
        }
        Problem::SeveralGames => text!("That names more than one game. Send one message for each."),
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
        Problem::Unknown { like: Some(like) } if public => {
            text!("I don't know that command. Did you mean `!{name}`?", name = like.name())
        }
        Problem::Unknown { like: Some(like) } => {
            text!("I found no move or command in that. Did you mean `>{name}`?", name = like.name())
        }
        Problem::Unknown { like: None } if public => {
            text!("I don't know that command. {help} lists them.", help)
        }
        Problem::Unknown { like: None } => {
            text!(
                "I found no move or command in that. A move is `>move POINT` or `>pass`, and {help} lists the commands.",
                help
            )
        }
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
            text!("{wrong} Write it as {usage}.", wrong, usage = usage(*command, public))
        }
        Problem::Extra { command, word } => {
            let spec = command.spec();
            let mut text = text!(
                "I didn't expect {word} after `{name}`, so I did nothing.",
                word = quote(word),
                name = spec.name
            );
            text.add(text!("Write it as {usage}.", usage = usage(*command, public)));
            if spec.group == Group::Moderating && spec.usage.contains("REASON") {
                text.add(text!("A reason goes after `because`, or a colon."));
            }
            text
        }
        Problem::Point(error) => text!("I can't read that point: {cause}.", cause = own(error)),
        Problem::Setting { given, error } => {
            text!("I can't use {given}: {cause}.", given = Span::quoted(given), cause = own(error))
        }
        Problem::PeriodOutOfRange => text!(
            "That takes a time from 1 second to {LONGEST_PERIOD}, such as 12h or 3d.",
            LONGEST_PERIOD
        ),
        Problem::RankTooLow => {
            text!("The lowest rank is {LOWEST_KYU} kyu, so I did nothing.", LOWEST_KYU)
        }
        Problem::TooManyRounds => {
            text!("I can try up to {MOST_ROUNDS} rounds at once. Leave some out.", MOST_ROUNDS)
        }
        Problem::SeatTwice(seat) => {
            text!("{seat} moves twice in one round there. Put `then` between rounds.", seat = *seat)
        }
    }
}

fn doubted(doubt: &Doubt) -> Text {
    let why = match doubt {
        Doubt::Point(error) => {
            return text!("I can't read that point: {cause}.", cause = own(error));
        }
        Doubt::Several => text!("That names more than one move, and I don't guess."),
        Doubt::Question => text!("That reads like a question, so I didn't take it as a move."),
        Doubt::Word(word) => text!(
            "I can't be sure what you mean by {word}, so I didn't take that as a move.",
            word = quote(word)
        ),
    };
    text!("{why} Send just the one move: `>move POINT` or `>pass`.", why)
}
