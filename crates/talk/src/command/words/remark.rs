//! What a player may add after a command, to be friendly or to reach a forum's minimum length.

use super::filler::is_filler;
use super::{WordSet, is_listed, is_number};
use crate::command::CommandKind;
use crate::command::certain::{is_condition, is_hedge};
use rules::{Colour, Team};

/// These say nothing that any player's command could depend on.
static COURTESY: WordSet = WordSet::of(
    "gg wp ggwp gl hf glhf good great nice well played game luck have fun everyone everybody all \
    folks friends guys team and a lot so much cheers congratulations congrats",
);
/// After a command's name, these talk about the command instead of giving it.
const ABOUT_IT: &str = "is isn't means meaning does doesn't did will needs takes requires has \
    seems what how why which who where nothing none neither";
/// These may change what is agreed to.
const TERMS: &str = "dead alive with without provided except apart minus stone stones corner \
    behalf as rather my his her their";
/// These make any command depend on something, also in a few other languages.
const PROVISOS: &str = "if subject pending contingent conditional conditionally provisional \
    provisionally providing depends review recount wenn falls sofern si se als om mits";

pub fn is_courtesy<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    words.all(|word| COURTESY.has(word) || is_filler(word))
}

/// Whether words after a command can't be a condition, an argument or another command.
pub fn is_remark<'a>(command: CommandKind, words: impl Iterator<Item = &'a str>) -> bool {
    use CommandKind::{Accept, Agree, Join};

    let mut words = Vec::from_iter(words);
    if words.first().is_none_or(|first| is_listed(ABOUT_IT, first)) {
        return false;
    }
    while let Some(at) = words.windows(2).position(|pair| is_harmless(command, pair)) {
        words.drain(at..at + 2);
    }
    // The other commands give nothing away, so a reason for them may well have a "not".
    let is_binding = matches!(command, Accept | Agree);
    let is_telling = |word: &&str| {
        // "That was a lovely game" doubts nothing.
        let is_doubt =
            is_hedge(word) && !is_listed("was were wait", word) || is_listed(TERMS, word);
        is_doubt && is_binding
            || is_condition(word)
            || is_listed(PROVISOS, word)
            || command == Join && is_listed("not behalf later", word)
            || word.contains(|c: char| c.is_numeric() || c == '@')
            || word.split('-').any(|part| part.parse::<Colour>().is_ok())
            || CommandKind::named(word).is_some_and(|it| {
                it.spec().takes_a_remark && it != command || it.spec().is_destructive
            })
    };
    !words.iter().any(is_telling)
}

/// Two words that only look telling, such as "no complaints", "congrats White" or "12 kyu".
fn is_harmless(command: CommandKind, pair: &[&str]) -> bool {
    let is_someone = |word: &str| word.parse::<Team>().is_ok() || word.starts_with("<@");
    let is_praise = is_listed("played congrats congratulations gg", pair[0]) && is_someone(pair[1])
        || is_someone(pair[0]) && is_listed("good well gg", pair[1]);
    pair[0] == "no" && is_listed("complaints objections objection problem worries", pair[1])
        || is_praise && command != CommandKind::Join
        || is_number(pair[0]) && is_listed("kyu dan", pair[1])
}
