//! Why some text is no command, and how to write it.

use super::help::usage;
use super::phrases::{own, period, quote};
use super::{Span, Text, text};
use crate::command::{
    CommandKind, Doubt, Group, LONGEST_PERIOD, LOWEST_KYU, MAX_CHARS, MOST_ROUNDS, Problem,
};

pub fn explain(problem: &Problem, public: bool) -> Text {
    let help = if public { text!("`!help`") } else { text!("`>help`") };
    match problem {
        Problem::Empty if public => text!("I'm here. {} lists what I can do.", help),
        Problem::Empty => text!(
            "I found no text to read in that, and I can't read pictures or files. Type your move, such as `>move POINT`."
        ),
        Problem::TooLong => text!(
            "That is over {} characters, so I didn't read it. Send just the move or the command.",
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
            "That reads like a question, so I did nothing. `{}`: {}. To do it, leave out the question mark.",
            command.name(),
            command.spec().summary
        ),
        Problem::Extra { command: CommandKind::Cancel, .. } if !public => {
            text!(
                "`cancel` closes a lobby, so I did nothing. To take back your move, say `>withdraw`."
            )
        }
        Problem::Unknown { like: Some(like) } if public => {
            text!("I don't know that command. Did you mean `!{}`?", like.name())
        }
        Problem::Unknown { like: Some(like) } => {
            text!("I found no move or command in that. Did you mean `>{}`?", like.name())
        }
        Problem::Unknown { like: None } if public => {
            text!("I don't know that command. {} lists them.", help)
        }
        Problem::Unknown { like: None } => {
            text!(
                "I found no move or command in that. A move is `>move POINT` or `>pass`, and {} lists the commands.",
                help
            )
        }
        Problem::Move(doubt) => doubted(doubt),
        Problem::Usage { command, found } => {
            let wrong = match found {
                Some(word) if word.starts_with("<@") => {
                    text!("I can't use a mention there, so I did nothing.")
                }
                Some(word) => text!("I can't use {} there, so I did nothing.", quote(word)),
                None => text!("That needs a little more."),
            };
            text!("{} Write it as {}.", wrong, usage(*command, public))
        }
        Problem::Extra { command, word } => {
            let spec = command.spec();
            let mut text =
                text!("I didn't expect {} after `{}`, so I did nothing.", quote(word), spec.name);
            text.add(text!("Write it as {}.", usage(*command, public)));
            if spec.group == Group::Moderating && spec.usage.contains("REASON") {
                text.add(text!("A reason goes after `because`, or a colon."));
            }
            text
        }
        Problem::Point(error) => text!("I can't read that point: {}.", own(error)),
        Problem::Setting { given, error } => {
            text!("I can't use {}: {}.", Span::quoted(given), own(error))
        }
        Problem::PeriodOutOfRange => text!(
            "That takes a time from 1 second to {}, such as 12h or 3d.",
            period(LONGEST_PERIOD)
        ),
        Problem::RankTooLow => text!("The lowest rank is {} kyu, so I did nothing.", LOWEST_KYU),
        Problem::TooManyRounds => {
            text!("I can try up to {} rounds at once. Leave some out.", MOST_ROUNDS)
        }
        Problem::SeatTwice(seat) => {
            text!("{} moves twice in one round there. Put `then` between rounds.", *seat)
        }
    }
}

fn doubted(doubt: &Doubt) -> Text {
    let why = match doubt {
        Doubt::Point(error) => return text!("I can't read that point: {}.", own(error)),
        Doubt::Several => text!("That names more than one move, and I don't guess."),
        Doubt::Question => text!("That reads like a question, so I didn't take it as a move."),
        Doubt::Word(word) => text!(
            "I can't be sure what you mean by {}, so I didn't take that as a move.",
            quote(word)
        ),
    };
    text!("{} Send just the one move: `>move POINT` or `>pass`.", why)
}
