//! The words that can't change what a command means.

use super::CommandKind;
use super::words::{WordSet, lists};

/// May follow any command, so that it is long enough for a forum.
static FILLER: WordSet = WordSet::of(
    "please pls plz kindly thanks thank you thx ty cheers very much many dear \
    arbiter bot for me now ok okay the game padding filler characters chars minimum length",
);

static GREETINGS: WordSet =
    WordSet::of("hi hello hey there greetings dear morning afternoon evening");

pub fn is_filler(word: &str) -> bool {
    let is_one_letter_held = word
        .chars()
        .nth(2)
        .is_some_and(|held| held.is_alphabetic() && word.chars().all(|c| c == held));
    FILLER.has(word) || is_one_letter_held
}

pub fn is_greeting(word: &str) -> bool {
    GREETINGS.has(word)
}

/// Whether a word may come before a command's name, given the word after it.
pub fn is_preamble(word: &str, next: Option<&str>) -> bool {
    match word {
        "good" => next.is_some_and(is_greeting),
        "i" => next.is_some_and(|it| lists("accept agree disagree", it)),
        "for" | "the" => false,
        _ => is_filler(word) || is_greeting(word),
    }
}

/// Words that only spell out what one command already means.
pub fn spells_out(command: CommandKind, word: &str) -> bool {
    const SPELT_OUT: [(CommandKind, &str); 14] = [
        (CommandKind::Withdraw, "my move it this round"),
        (
            CommandKind::Yes,
            "yes yep yeah i do did that that's thats is it it's right correct exactly",
        ),
        (CommandKind::No, "no nope sorry"),
        (CommandKind::Accept, "count score result marks"),
        (CommandKind::Continue, "playing play"),
        (CommandKind::Agree, "to proposal extension pause amendment"),
        (CommandKind::Leave, "my seat lobby"),
        (CommandKind::Join, "a any seat team lobby this"),
        (CommandKind::Fill, "it up this lobby seats with computer"),
        (CommandKind::Learn, "how to play"),
        (CommandKind::Cancel, "lobby this"),
        (CommandKind::Unvote, "my vote votes"),
        (CommandKind::Undo, "last round ending"),
        (CommandKind::Sub, "this round"),
    ];
    SPELT_OUT.iter().any(|&(kind, words)| kind == command && lists(words, word))
}
