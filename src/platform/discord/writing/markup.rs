//! A [`Text`] in Discord's markdown.

use super::stones::Stones;
use crate::platform::discord::interaction::slash;
use crate::service::Directory;
use game::time::Time;
use rules::Seat;
use talk::wording::{Span, Text};

pub const FENCE: &str = "```";
const ZERO_WIDTH_SPACE: char = '\u{200b}';

pub struct Markup<'a> {
    pub directory: &'a Directory,
    pub stones: &'a Stones,
    /// Whether a public command that starts with `!` would be seen.
    pub bang_commands: bool,
}

impl Markup<'_> {
    /// Spans that are made of lines get lines of their own.
    pub fn markdown(&self, text: &Text) -> String {
        let mut written = String::new();
        let mut after_lines = false;
        for span in &text.0 {
            let (piece, is_lines) =
                (self.span(span), matches!(span, Span::Block(_) | Span::Seats(_) | Span::Rows(_)));
            let mid_line = !written.is_empty() && !written.ends_with('\n');
            if (is_lines || after_lines) && mid_line && !piece.starts_with('\n') {
                written.push('\n');
            }
            written.push_str(&piece);
            after_lines = is_lines;
        }
        written
    }

    fn span(&self, span: &Span) -> String {
        match span {
            Span::Plain(words) => own_words(words),
            Span::Bold(inner) => format!("**{}**", self.markdown(inner)),
            Span::Code(code) => inline_code(code),
            Span::Block(lines) => {
                format!("{FENCE}\n{}\n{FENCE}", lines.trim_end_matches('\n').replace(FENCE, "'''"))
            }
            Span::Quoted(words) => escaped(words),
            Span::Command { line, public: false } => inline_code(line),
            Span::Command { line, .. } if self.bang_commands => inline_code(&format!("!{line}")),
            Span::Command { line, .. } => inline_code(&slash::shown(line)),
            // Written as a name, since a mention that notifies nobody may show as a bare number.
            Span::Name(person) => match self.directory.people.get(person) {
                Some(user) => self.span(&Span::quoted(&user.name)),
                None => Directory::NOBODY.to_owned(),
            },
            Span::Ping(person) => match self.directory.people.get(person) {
                Some(user) => format!("<@{}>", user.id),
                None => Directory::NOBODY.to_owned(),
            },
            Span::Thread(..) | Span::TournamentThread(_) => match self.directory.link(span) {
                Some(thread) => format!("<#{thread}>"),
                None => Directory::NOWHERE.to_owned(),
            },
            // The angle brackets keep Discord from adding a preview.
            Span::Link { label, address } => format!("[{label}](<{address}>)"),
            Span::Date(time) => timestamp(*time, 'f'),
            Span::Deadline(time) => {
                format!("{} ({})", timestamp(*time, 'F'), timestamp(*time, 'R'))
            }
            // No-break spaces, as inline code drops a space at either end, which would shift the
            // columns.
            Span::Rows(rows) => {
                let row = |(cells, whose): &(String, Text)| {
                    format!(
                        "{} {}",
                        inline_code(&cells.replace(' ', "\u{a0}")),
                        self.markdown(whose)
                    )
                };
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            }
            Span::Seats(rows) => {
                let row = |(seat, about): &(Seat, Text)| {
                    format!("{} **{seat}** {}", self.stones.of(*seat), self.markdown(about))
                };
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            }
        }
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

/// Escapes inline markup only, so that the arbiter's own lists and lines stay as they are.
fn own_words(words: &str) -> String {
    words.chars().flat_map(|c| is_inline_markup(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Escapes someone else's words, so that they show literally anywhere, even at the start of a line.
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
