//! Answering "Which game?" with a game's name.

use super::words::filler::is_filler;
use super::words::{Words, is_listed, normalise};
use game::GameId;

/// The one game that a message names in full. With `in_part`, some of the name's words will do.
pub fn named_game(text: &str, names: &[(GameId, &str)], in_part: bool) -> Option<GameId> {
    let words = |text: &str| Vec::from_iter(Words::new(&normalise(text)).into_lower());
    let said = words(text);
    let only = |fits: &dyn Fn(Vec<String>) -> bool| match Vec::from_iter(
        names.iter().filter(|(_, name)| fits(words(name))),
    )[..]
    {
        [&(game, _)] => Some(game),
        _ => None,
    };
    let is_aside = |word: &&String| is_filler(word) || is_listed("in one it's its", word);
    let telling = Vec::from_iter(said.iter().filter(|word| !is_aside(word)));
    let has_them =
        |name: Vec<String>| !telling.is_empty() && telling.iter().all(|it| name.contains(it));
    only(&|name| !said.is_empty() && name == said).or_else(|| only(&has_them).filter(|_| in_part))
}
