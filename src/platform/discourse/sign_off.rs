//! Where a letter ends and its signature begins, when no mail program has marked the place.

use crate::command::Entry;

/// Lines of nothing but these words close a letter, if they have one of `FORMAL`.
const COURTESIES: &str = "best kind kindest warm warmest all the with my many and thanks";
const FORMAL: &str = "regards sincerely wishes yours faithfully";
/// These can also open a letter, so they close it only if a name follows.
const THANKS: &str = "thanks thank thx cheers best";
/// Words that lead up to a move or take one back, and so are nobody's name.
const NO_NAMES: &str = "i my move pass play please arbiter bot black white game round no not \
    sorry oops wait actually correction edit update ps maybe instead ignore kidding nevermind so \
    ok okay now here and or but then again";

pub fn without_signature(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let mut previous = None;
    for (index, &line) in lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        if let Some(previous) = previous.replace(line)
            && starts_signature(previous, line)
            && !lines[index..].iter().any(|line| line.trim_start().starts_with(['!', '@']))
        {
            return lines[..index].join("\n");
        }
    }
    text.to_owned()
}

fn starts_signature(previous: &str, line: &str) -> bool {
    let (closing, name) = line.split_once(',').unwrap_or((line, ""));
    let is_formal = has_any(closing, FORMAL)
        && words(closing).all(|word| lists(FORMAL, word) || lists(COURTESIES, word));
    let is_thanks = has_any(closing, THANKS) && !closing.contains(|c: char| c.is_ascii_digit());
    is_formal && (name.trim().is_empty() || is_name(name))
        || is_thanks && words(closing).count() <= 2 && is_name(name)
        || has_any(previous, THANKS) && is_name(line)
}

fn is_name(line: &str) -> bool {
    let count = words(line).count();
    let could_be_part = |word: &str| {
        let is_point = word.chars().filter(|c| !c.is_ascii_digit()).count() <= 1
            && word.contains(|c: char| c.is_ascii_digit());
        let is_known = [NO_NAMES, THANKS].iter().any(|list| lists(list, word));
        !is_point
            && !is_known
            && Entry::named(word).is_none()
            && (count == 1 || !word.starts_with(char::is_lowercase))
    };
    (1..=3).contains(&count) && !line.contains([':', '?']) && words(line).all(could_be_part)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn has_any(line: &str, list: &str) -> bool {
    words(line).any(|word| lists(list, word))
}

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::without_signature;

    #[test]
    fn a_signature_is_cut_off() {
        for (letter, signature) in [
            ("Thanks, got it.\n\nCheers", "\nAnn\nG4"),
            ("thank you very much", "\n\nAnn\nB2"),
            ("D4 please", "\n\nRegards,\nAnn\nFlat B2"),
            ("D4 please", "\n\nCheers, Ann Lee\nFlat B2"),
            ("D4 thank you", "\n李建澔2\nB2"),
        ] {
            assert_eq!(without_signature(&format!("{letter}{signature}")).trim(), letter);
        }
    }

    #[test]
    fn a_greeting_or_a_second_thought_is_no_signature() {
        for letter in [
            "Hi,\n\nD4\n\nThanks",
            "Thanks!\n\nD4",
            "Thanks\npass",
            "Thanks, Ann\n\nMy move\nD4",
            "D4 thank you\n\nSorry\nE5",
            "Good game, thanks\nBob\n!accept",
        ] {
            assert_eq!(without_signature(letter), letter);
        }
    }
}
