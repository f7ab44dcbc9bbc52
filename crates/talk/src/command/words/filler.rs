//! The words that can't change what a command means.

use super::{WordSet, is_listed};

/// Words that may follow any command, so that a post can reach a forum's minimum length.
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
        "i" => next.is_some_and(|it| is_listed("accept agree disagree", it)),
        "for" | "the" => false,
        _ => is_filler(word) || is_greeting(word),
    }
}
