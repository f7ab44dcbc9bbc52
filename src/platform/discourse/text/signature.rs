//! Finds the signature in a post that was written like a letter or sent by mail.

use crate::service::purpose::{Purpose, casts_doubt, is_known_word};
use talk::identity::UserId;

/// A line is a closing if it has one of these words, and otherwise only courtesies or a name.
const FORMAL: &str = "regards sincerely wishes yours faithfully";
const COURTESIES: &str = "best kind kindest warm warmest all the with my many and thanks";
/// These can also open a letter, so they close it only if a name follows.
const THANKS: &str = "thanks thx cheers best";
/// These may take a move back, as may any word that casts doubt.
const AFTERTHOUGHTS: &str = "ps edit correction update sorry oops actually instead";

/// Drops what a mail program adds: the line above a quote, and all from its signature on.
pub fn without_mail_extras(text: &str) -> String {
    let letter = text.lines().take_while(|line| !is_mail_mark(line));
    let opens_quote = |line: &str| line.starts_with("On ") && line.ends_with("wrote:");
    letter.filter(|line| !opens_quote(line.trim())).collect::<Vec<_>>().join("\n")
}

fn is_mail_mark(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    matches!(&*line, "--" | "\\--")
        || ["________", "sent from my ", "get outlook for"].iter().any(|it| line.starts_with(it))
        || line.starts_with('-')
            && line.trim_start_matches(['-', ' ']).starts_with("original message")
}

/// Drops a closing and a name that the author typed, and what is below them.
///
/// It cuts nothing that may be part of a command or may take a move back, so that the arbiter can
/// refuse what is in doubt. A point below a name is never the move.
pub fn without_closing(text: &str, me: &UserId) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let Some(start) = (1..lines.len()).find(|&index| starts_signature(lines[index])) else {
        return text.to_owned();
    };
    let (letter, signature) = (lines[..start].join("\n"), &lines[start..]);
    let (whole, above) = (Purpose::in_private(text, me), Purpose::in_private(&letter, me));
    let thinks_again = |word: String| casts_doubt(&word) || lists(AFTERTHOUGHTS, &word);
    let in_doubt = signature.iter().any(|line| words(line).any(thinks_again))
        || above.is_move && signature.iter().any(|line| Purpose::in_private(line, me).is_move);
    let keeps_all = whole.is_command && !whole.is_move || in_doubt && above.is_command;
    if keeps_all { text.to_owned() } else { letter }
}

fn starts_signature(line: &str) -> bool {
    let (closing, name) = line.split_once(',').unwrap_or((line, ""));
    let is_formal = words(closing).any(|word| lists(FORMAL, &word))
        && words(closing).all(|word| lists(FORMAL, &word) || lists(COURTESIES, &word));
    let is_thanks = lists(THANKS, &closing.trim().to_lowercase());
    is_name(line)
        || is_formal && name.trim().is_empty()
        || (is_formal || is_thanks) && is_name(name)
}

/// Whether a line looks like a name: a few words that mean nothing to the arbiter, and end no
/// sentence.
fn is_name(line: &str) -> bool {
    let is_strange = |word: String| {
        let is_point = word.chars().filter(|c| !c.is_ascii_digit()).count() <= 1
            && word.contains(|c: char| c.is_ascii_digit());
        !is_point && !is_known_word(&word)
    };
    (1..=3).contains(&words(line).count())
        && !line.contains([':', '?', '!', '=', '@'])
        && !line.trim_end().ends_with(['.', ',', '…'])
        && words(line).all(is_strange)
}

fn words(line: &str) -> impl Iterator<Item = String> {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '\'');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
