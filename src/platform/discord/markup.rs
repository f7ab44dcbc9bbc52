//! A [`Text`] in Discord's markdown, or as bare text for a file.

use super::slash;
use crate::rules::{Colour, Seat};
use crate::service::Directory;
use crate::time::Time;
use crate::wording::{Span, Text};

pub const FENCE: &str = "```";
const ZERO_WIDTH_SPACE: char = '\u{200b}';

pub struct Markup<'a> {
    pub directory: &'a Directory,
    /// Whether a public command that starts with `!` would be seen.
    pub bang_commands: bool,
}

impl Markup<'_> {
    pub fn markdown(&self, text: &Text) -> String {
        write(text, |span| match span {
            Span::Plain(words) => own_words(words),
            Span::Bold(inner) => format!("**{}**", self.markdown(inner)),
            Span::Code(code) => inline_code(code),
            Span::Block(lines) => {
                format!("{FENCE}\n{}\n{FENCE}", lines.trim_end_matches('\n').replace(FENCE, "'''"))
            }
            Span::Quoted(words) => escaped(words),
            Span::Command { line, public } => inline_code(&self.command(line, *public)),
            Span::Name(person) | Span::Ping(person) => match self.directory.people.get(person) {
                Some(user) => format!("<@{}>", user.id),
                None => Directory::NOBODY.to_owned(),
            },
            Span::Thread(game, room) => match self.directory.threads.get(&(*game, *room)) {
                Some(thread) => format!("<#{thread}>"),
                None => Directory::NOWHERE.to_owned(),
            },
            Span::Date(time) => timestamp(*time, 'f'),
            Span::Deadline(time) => {
                format!("{} ({})", timestamp(*time, 'F'), timestamp(*time, 'R'))
            }
            Span::Seats(rows) => seat_rows(rows, |seat, about| {
                let stones: String = seat.colours().iter().map(emoji).collect();
                format!("{stones} **{seat}** {}", self.markdown(about))
            }),
        })
    }

    pub fn bare(&self, text: &Text) -> String {
        write(text, |span| match span {
            Span::Plain(words) | Span::Code(words) | Span::Quoted(words) => words.clone(),
            Span::Block(lines) => lines.trim_end_matches('\n').to_owned(),
            Span::Bold(inner) => self.bare(inner),
            Span::Command { line, public } => self.command(line, *public),
            Span::Name(person) | Span::Ping(person) => {
                let user = self.directory.people.get(person);
                user.map_or(Directory::NOBODY, |user| &user.name).to_owned()
            }
            Span::Thread(..) => Directory::NOWHERE.to_owned(),
            Span::Date(time) | Span::Deadline(time) => time.rfc3339(),
            Span::Seats(rows) => {
                seat_rows(rows, |seat, about| format!("{seat}: {}", self.bare(about)))
            }
        })
    }

    fn command(&self, line: &str, public: bool) -> String {
        match (public, self.bang_commands) {
            (false, _) => line.to_owned(),
            (true, true) => format!("!{line}"),
            (true, false) => slash::shown(line),
        }
    }
}

/// Joins the spans, giving lines of their own to those that are made of lines.
fn write(text: &Text, form: impl Fn(&Span) -> String) -> String {
    let mut written = String::new();
    let mut after_lines = false;
    for span in &text.0 {
        let (piece, is_lines) = (form(span), matches!(span, Span::Block(_) | Span::Seats(_)));
        let mid_line = !written.is_empty() && !written.ends_with('\n');
        if (is_lines || after_lines) && mid_line && !piece.starts_with('\n') {
            written.push('\n');
        }
        written.push_str(&piece);
        after_lines = is_lines;
    }
    written
}

fn seat_rows(rows: &[(Seat, Text)], form: impl Fn(Seat, &Text) -> String) -> String {
    rows.iter().map(|(seat, about)| form(*seat, about)).collect::<Vec<_>>().join("\n")
}

/// There are only nine coloured discs, so the last three colours get the nearest shapes.
fn emoji(colour: Colour) -> char {
    match colour {
        Colour::Black => '⚫',
        Colour::White => '⚪',
        Colour::Red => '🔴',
        Colour::Green => '🟢',
        Colour::Blue => '🔵',
        Colour::Yellow => '🟡',
        Colour::Purple => '🟣',
        Colour::Orange => '🟠',
        Colour::Brown => '🟤',
        Colour::Cyan => '💠',
        Colour::Pink => '🌸',
        Colour::Magenta => '🌺',
    }
}

fn timestamp(time: Time, style: char) -> String {
    format!("<t:{}:{style}>", time.utc().timestamp())
}

fn inline_code(code: &str) -> String {
    format!("`{}`", code.replace('`', "'"))
}

fn is_inline_markup(c: char) -> bool {
    matches!(c, '\\' | '*' | '_' | '~' | '`' | '|')
}

/// The arbiter's own lists and lines stay as they are.
fn own_words(words: &str) -> String {
    words.chars().flat_map(|c| is_inline_markup(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Someone else's words, shown as they are wherever they stand, the start of a line included.
fn escaped(words: &str) -> String {
    let mut text = String::new();
    let mut chars = words.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().unwrap_or(' ');
        let starts_a_block = match c {
            '#' | '-' | '+' => text.is_empty(),
            '.' => next == ' ' && !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit()),
            _ => false,
        };
        if starts_a_block || is_inline_markup(c) || matches!(c, '<' | '>' | '[' | ']') {
            text.push('\\');
        }
        text.push(c);
        // Mentions, addresses and emoji names are found even behind a backslash, so split them.
        let splits = match c {
            '@' | '<' => next != ' ',
            ':' => next != ' ' && !next.is_ascii_digit(),
            '.' => next.is_alphabetic(),
            _ => false,
        };
        if splits {
            text.push(ZERO_WIDTH_SPACE);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_words_can_not_ping_link_or_format() {
        let cases = [
            ("@everyone <@1> <#2>", r"@·everyone \<·@·1\> \<·#2\>"),
            ("[a](https://b.c) discord.gg/d", r"\[a\](https:·//b.·c) discord.·gg/d"),
            (r"**a** ||b|| `c` ~d_ \", r"\*\*a\*\* \|\|b\|\| \`c\` \~d\_ \\"),
            ("# big\n> quote", r"\# big \> quote"),
            ("-# small", r"\-# small"),
            ("12. item", r"12\. item"),
            ("Away until 20:00, komi 6.5 (black-red).", "Away until 20:00, komi 6.5 (black-red)."),
        ];
        for (words, shown) in cases {
            assert_eq!(escaped(words).replace(ZERO_WIDTH_SPACE, "·"), shown);
        }
    }

    #[test]
    fn a_block_gets_lines_of_its_own() {
        let markup = Markup { directory: &Directory::default(), bang_commands: true };
        let words = |words: &str| Span::Plain(words.to_owned());
        let text = Text(vec![words("Before"), Span::Block("a\nb\n".into()), words("after")]);
        assert_eq!(markup.markdown(&text), "Before\n```\na\nb\n```\nafter");
    }
}
