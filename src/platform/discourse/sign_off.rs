//! Where a letter ends and its signature begins, when no mail program has marked the place.

use crate::command::{Command, CommandKind, fits_a_move, is_hedge, lists};
use crate::game::Action;

/// A line closes a letter if it has one of these, and otherwise only courtesies or a name.
const FORMAL: &str = "regards sincerely wishes yours faithfully";
const COURTESIES: &str = "best kind kindest warm warmest all the with my many and thanks";
/// These can also open a letter, so they close it only if a name follows.
const THANKS: &str = "thanks thx cheers best";
/// Besides the parser's hedges.
const AFTERTHOUGHTS: &str = "ps edit correction update sorry oops actually instead";

/// Cuts nothing that may be part of a command or may take a move back, so that the parser can
/// refuse what is in doubt. A point below a name is never the move.
pub fn without_signature(text: &str, command_in: impl Fn(&str) -> Option<Command>) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let Some(start) = (1..lines.len()).find(|&index| starts_signature(lines[index])) else {
        return text.to_owned();
    };
    let (letter, signature) = (lines[..start].join("\n"), &lines[start..]);
    let is_move =
        |command: &Command| matches!(command, Command::Act { action: Action::Move(_), .. });
    let has_move = |text: &str| command_in(text).is_some_and(|command| is_move(&command));
    let thinks_again = |word: &str| is_hedge(word) || lists(AFTERTHOUGHTS, word);

    let is_whole = command_in(text).is_some_and(|command| !is_move(&command));
    let in_doubt = signature.iter().any(|line| words(line).any(|word| thinks_again(&word)))
        || has_move(&letter) && signature.iter().any(|line| has_move(line));
    if is_whole || in_doubt && command_in(&letter).is_some() { text.to_owned() } else { letter }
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

/// A few words that the parser makes nothing of, and that end no sentence.
fn is_name(line: &str) -> bool {
    let is_strange = |word: String| {
        let is_point = word.chars().filter(|c| !c.is_ascii_digit()).count() <= 1
            && word.contains(|c: char| c.is_ascii_digit());
        !is_point && !fits_a_move(&word) && CommandKind::named(&word).is_none()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::parse;
    use crate::identity::UserId;

    fn understood(letter: &str) -> Option<Command> {
        let command_in = |text: &str| parse(text, &UserId("me".into())).command.ok();
        command_in(&without_signature(letter, command_in))
    }

    #[test]
    fn greetings_and_signatures_change_nothing() {
        for (letter, meant) in [
            ("D4 please\n\nRegards,\nAnn\nFlat B2", "D4"),
            ("D4 please\n\nCheers, Ann Lee\nFlat B2", "D4"),
            ("D4 thank you\n李建澔2\nRoom B2", "D4"),
            ("Thanks!\n\nD4", "D4"),
            ("Thanks\npass", "pass"),
            ("Hi,\n\nwithdraw please\n\nThanks,\nAnn", "withdraw"),
            ("Hi arbiter,\n\nnew 9x9\nplayers=4\n\nThanks", "new 9x9 players=4"),
            ("join\nblack", "join black"),
        ] {
            assert_eq!(understood(letter), understood(meant), "{letter:?}");
            assert!(understood(meant).is_some());
        }
    }

    #[test]
    fn a_remark_above_a_move_is_no_name() {
        for remark in ["Hmm...", "Tengen!", "Hello", "My move"] {
            let letter = format!("Thanks for the reminder!\n\n{remark}\n\nC2");
            assert!(understood(&letter).is_some(), "{letter:?}");
        }
    }

    #[test]
    fn neither_a_signature_nor_a_move_that_was_taken_back_is_played() {
        for letter in [
            "Thanks, got it.\n\nCheers\nAnn\nG4",
            "Got it, see you.\n\nAnn\nB2",
            "thank you very much\n\nann lee\nB5",
            "Thanks\nAnn\nB6\n<@~annlee> on OGS",
            "D5 thank you\n\nHmm\nE5",
            "D6 thank you\nNope\nE5",
            "D7 thank you\n\nDisregard",
            "D4 thank you\n\nAnn\n\nPS: sorry, make that E5",
            "D8 thanks\n\nRegards,\nAnn\n\nEDIT: no, E5",
        ] {
            assert_eq!(understood(letter), None, "{letter:?}");
        }
    }
}
