//! Parses the local table's input: messages, edits, deletions and waits.

use std::str::FromStr;

use game::time::Period;

const USUAL_CHANNEL: &str = "table";
/// Long enough for any game, and short of the end of the calendar.
const LONGEST_WAIT: Period = Period::days(36_500);

/// One line of input at the local table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    Blank,
    /// A message with no channel is private.
    Message {
        user: String,
        channel: Option<String>,
        text: String,
    },
    Wait(Period),
    /// An edit of the user's last message.
    Edit {
        user: String,
        text: String,
    },
    Delete {
        user: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("write `ann: TEXT` for a public message, `ann> TEXT` for a private one, or `wait 48h`")]
    Unreadable,
    #[error("`wait` takes a time of up to 100 years, such as `wait 47h 30m`")]
    Wait,
    #[error("that user has no message to edit or delete. Send one first")]
    NothingSent,
    #[error("`arbiter` is the bot's own name. Choose another")]
    Impostor,
}

impl FromStr for Line {
    type Err = BadLine;

    fn from_str(line: &str) -> Result<Line, BadLine> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Line::Blank);
        } else if let Some(message) = message(line) {
            return message;
        }
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (user, text) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        match verb.to_lowercase().as_str() {
            "wait" => rest
                .trim()
                .parse()
                .ok()
                .filter(|&it| it <= LONGEST_WAIT)
                .map(Line::Wait)
                .ok_or(BadLine::Wait),
            "edit" if is_name(user) => Ok(Line::Edit { user: user.into(), text: text.into() }),
            "delete" if is_name(user) && text.is_empty() => Ok(Line::Delete { user: user.into() }),
            _ => Err(BadLine::Unreadable),
        }
    }
}

fn message(line: &str) -> Option<Result<Line, BadLine>> {
    let (sender, rest) = line.split_at(line.find([':', '>'])?);
    let (user, channel) = match (sender.trim().split_once('@'), rest.starts_with(':')) {
        (None, public) => (sender.trim(), public.then_some(USUAL_CHANNEL)),
        (Some((user, channel)), true) => (user, Some(channel)),
        (Some(_), false) => return None,
    };
    if user.eq_ignore_ascii_case(super::ME) {
        return Some(Err(BadLine::Impostor));
    }
    let (text, named) = (rest[1..].trim().to_owned(), is_name(user) && channel.is_none_or(is_name));
    named.then(|| Ok(Line::Message { user: user.into(), channel: channel.map(String::from), text }))
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(|c: char| c.is_whitespace() || c.is_control() || "@<>".contains(c))
}

/// Replaces each `@name` that starts a word with what `mention` returns for the name.
pub fn replace_mentions(text: &str, mut mention: impl FnMut(&str) -> String) -> String {
    let word = |word: &str| {
        let name = word
            .strip_prefix('@')
            .map(|name| name.trim_end_matches([',', '.', ':', ';', '!', '?', '"', '”']));
        match name.filter(|name| is_name(name)) {
            Some(name) => mention(name) + &word[1 + name.len()..],
            None => word.to_owned(),
        }
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// The text without its `attach:PATH` words, and those paths.
pub fn take_attachments(text: &str) -> (String, Vec<String>) {
    let paths = text.split(' ').filter_map(|word| word.strip_prefix("attach:"));
    let rest: Vec<&str> = text.split(' ').filter(|word| !word.starts_with("attach:")).collect();
    (rest.join(" "), paths.map(String::from).collect())
}
