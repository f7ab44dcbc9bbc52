//! What a player may add after a command, to be friendly or to reach a forum's minimum length.

use super::filler::is_filler;
use super::{WordSet, is_listed};
use crate::command::CommandKind;
use crate::command::certain::{is_condition, is_hedge};
use rules::Colour;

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

pub fn is_courtesy<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    words.all(|word| COURTESY.has(word) || is_filler(word))
}

/// Whether words can't be a condition, an argument or another command.
pub fn is_remark<'a>(words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_telling = |word: &str| {
        // "That was a lovely game" doubts nothing.
        is_hedge(word) && !is_listed("was were wait", word)
            || is_condition(word)
            || is_listed(TERMS, word)
            || word.contains(|c: char| c.is_numeric() || c == '@')
            || word.split('-').any(|part| part.parse::<Colour>().is_ok())
            || CommandKind::named(word)
                .is_some_and(|it| it.spec().takes_a_remark || it.spec().is_destructive)
    };
    words.clone().next().is_some_and(|first| !is_listed(ABOUT_IT, first))
        && !words.into_iter().any(is_telling)
}
