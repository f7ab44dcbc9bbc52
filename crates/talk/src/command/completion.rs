//! Autocompletion for a command's fields.

use super::arguments::tournament::VERBS;
use game::club::tournament::Format;
use game::{Options, RuleSet, SETTINGS};
use rules::Size;

/// Completes a field of one word: the `words` that contain what has been typed.
pub fn one_word(typed: &str, words: impl IntoIterator<Item = String>) -> Vec<String> {
    let typed = typed.trim().to_lowercase();
    words.into_iter().filter(|word| word.contains(&typed)).collect()
}

/// The whole text with each completion of its last word. No word or setting is offered twice.
pub fn last_word(typed: &str, words: impl IntoIterator<Item = String>) -> Vec<String> {
    let (done, last) = split(typed);
    let is_new = |word: &String| done.iter().all(|earlier| key(earlier) != key(word));
    let fits = |word: &String| word.starts_with(&last) || word.contains(&format!("={last}"));
    let endings = words.into_iter().filter(is_new).filter(fits);
    // The Enter key picks the first suggestion, so complete text is offered unchanged first.
    let is_whole = match last.split_once('=') {
        Some((key, value)) => Options::default().set(key, value).is_ok(),
        None => last.is_empty() && !done.is_empty(),
    };
    let as_typed = is_whole.then(|| last.clone());
    let endings = as_typed.into_iter().chain(endings.filter(|word| !is_whole || *word != last));
    endings.map(|word| format!("{} {word}", done.join(" ")).trim().to_owned()).collect()
}

/// Completes settings: one value of each, or once a word has been begun, all the usual values.
pub fn settings(typed: &str) -> Vec<String> {
    let each = if split(typed).1.is_empty() { 1 } else { usize::MAX };
    let words = SETTINGS.iter().flat_map(|setting| {
        setting.usual.iter().take(each).map(|value| format!("{}={value}", setting.key))
    });
    last_word(typed, words)
}

/// Completes `tournament`: a verb, and after `new` a format and then settings.
pub fn tournament(typed: &str) -> Vec<String> {
    let owned = |words: &str| Vec::from_iter(words.split(' ').map(str::to_owned));
    match &split(typed).0[..] {
        [] => last_word(typed, owned(VERBS)),
        [verb] if verb == "new" => last_word(typed, Format::ALL.map(|it| it.name().to_owned())),
        [verb, ..] if verb == "new" => settings(typed),
        _ => Vec::new(),
    }
}

/// The words that are finished, and the one that isn't.
fn split(typed: &str) -> (Vec<String>, String) {
    let (done, last) = typed.rsplit_once(char::is_whitespace).unwrap_or(("", typed));
    // A game's name keeps its capitals.
    let is_name = typed.to_lowercase().contains("name=");
    let folded = |word: &str| if is_name { word.to_owned() } else { word.to_lowercase() };
    (done.split_whitespace().map(folded).collect(), folded(last))
}

/// The setting that a word gives. The size and the rules can be typed without their keys.
fn key(word: &str) -> &str {
    match word.split_once('=') {
        Some((key, _)) => key,
        None if word.parse::<Size>().is_ok() => "size",
        None if RuleSet::named(word).is_some() => "rules",
        None => word,
    }
}
