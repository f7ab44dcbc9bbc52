//! Answering "Which game?" with a game's name.

use super::words::filler::is_filler;
use super::words::{Words, is_listed, is_number, normalise};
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
    let telling = |mut words: Vec<String>| {
        words.retain(|word| !is_filler(word) && !is_listed("in the one it's its game", word));
        words
    };
    let told = telling(said.clone());
    // A number is a game's number, whatever some other game is called.
    if told.iter().all(|word| is_number(word.trim_start_matches('#'))) && !told.is_empty() {
        return None;
    }
    let has_them = |name: Vec<String>| told.iter().all(|it| name.contains(it));
    let nearly = || only(&|name| telling(name) == told).or_else(|| only(&has_them));
    only(&|name| !said.is_empty() && name == said)
        .or_else(|| nearly().filter(|_| in_part && !told.is_empty()))
}
