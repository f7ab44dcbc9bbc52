//! Commands as lines that the forum accepts as whole posts.

use std::collections::BTreeSet;

/// Words that the command parser passes over, shortest first.
const PADDING: [&str; 4] = ["", " please", " thank you", " thank you very much"];

/// The forum's default demands on a post.
struct Minimum {
    chars: usize,
    distinct_bytes: usize,
}

const IN_PUBLIC: Minimum = Minimum { chars: 20, distinct_bytes: 7 };
const IN_PRIVATE: Minimum = Minimum { chars: 10, distinct_bytes: 3 };

/// It starts with a mention, which does most of the padding and works anywhere in a line.
pub fn public(command: &str, arbiter: &str) -> String {
    padded(&format!("@{arbiter} {command}"), &IN_PUBLIC)
}

pub fn private(command: &str) -> String {
    padded(command, &IN_PRIVATE)
}

fn padded(line: &str, minimum: &Minimum) -> String {
    let [shorter @ .., longest] = PADDING.map(|padding| format!("{line}{padding}"));
    shorter.into_iter().find(|line| minimum.is_met_by(&filled_in(line))).unwrap_or(longest)
}

/// The least that a line can come to: what is `[optional]` left out, and `D4` for each `BLANK`.
fn filled_in(line: &str) -> String {
    let is_blank = |word: &str| word.chars().all(|c| c.is_ascii_uppercase() || c == '…');
    let required = line.split(['[', ']']).step_by(2).flat_map(str::split_whitespace);
    required.map(|word| if is_blank(word) { "D4" } else { word }).collect::<Vec<_>>().join(" ")
}

impl Minimum {
    fn is_met_by(&self, post: &str) -> bool {
        post.chars().count() >= self.chars
            && post.bytes().collect::<BTreeSet<_>>().len() >= self.distinct_bytes
            && post.contains(char::is_lowercase)
    }
}
