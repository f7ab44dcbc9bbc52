//! Replies to a greeting, to thanks, and to a question that the arbiter can't answer.

use super::practice::button;
use crate::command::Topic;
use crate::wording::{Kind, Message, Text, Tone, text};

/// `is_playing` is set if the sender has a seat in some game.
pub fn reply(topic: Topic, is_playing: bool) -> Message {
    let text = match topic {
        Topic::Greeting => welcome(is_playing),
        Topic::Thanks => text!("You're welcome."),
        Topic::Goodbye => text!("Thank you, and good luck."),
        Topic::Nod => text!("All right."),
        _ => text!(
            "I don't know the answer to that. I can tell you the deadline, your move, your team, the score or a rule, and `>help` has the rest. To reach a person, say `>referee` and what you need."
        ),
    };
    let message = Message::new(Kind::Info, text);
    if topic != Topic::Greeting || is_playing {
        return message;
    }
    message.with_buttons([
        button("learn", "Learn", Tone::Inviting),
        button("practice", "Practise", Tone::Neutral),
    ])
}

fn welcome(is_playing: bool) -> Text {
    match is_playing {
        true => {
            text!("Hello! Send me a point to move, or ask me about your game. `>help` has more.")
        }
        false => text!(
            "Hello! I referee **Fractional Go**. New to it? Say `>learn` for six short lessons, or `>practice` to play the computer. To play with people, say `!join` in a game's thread, or open a game with `!new`."
        ),
    }
}

/// For a message in which nothing could be made out. It may have been meant as a move.
pub fn not_understood() -> Text {
    text!("I found no move in that. Send me a point, or `>pass`, or ask me a question.")
}
