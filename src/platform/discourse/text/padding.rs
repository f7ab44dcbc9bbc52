//! Commands as lines that the forum accepts as whole posts.

use std::collections::BTreeSet;

use crate::service::purpose::Purpose;
use talk::identity::UserId;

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
    let line = format!("@{arbiter} {command}");
    if is_whole(command) { padded(&line, &IN_PUBLIC) } else { line }
}

pub fn private(command: &str) -> String {
    if is_whole(command) { padded(command, &IN_PRIVATE) } else { command.to_owned() }
}

/// Whether a command is complete. An incomplete one isn't padded, as the padding would come
/// before the words that its reader has to add.
fn is_whole(command: &str) -> bool {
    let purpose = Purpose::in_private(command, &UserId(String::new()));
    purpose.is_command || purpose.changes_something
}

fn padded(line: &str, minimum: &Minimum) -> String {
    let [shorter @ .., longest] = PADDING.map(|padding| format!("{line}{padding}"));
    shorter.into_iter().find(|line| minimum.is_met_by(line)).unwrap_or(longest)
}

impl Minimum {
    fn is_met_by(&self, post: &str) -> bool {
        post.chars().count() >= self.chars
            && post.bytes().collect::<BTreeSet<_>>().len() >= self.distinct_bytes
            && post.contains(char::is_lowercase)
    }
}
