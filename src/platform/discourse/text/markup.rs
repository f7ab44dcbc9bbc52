//! A message's words in the forum's Markdown.

use std::collections::BTreeSet;

use super::glossary::in_forum_words;
use super::mentions::is_name_char;
use super::padding;
use crate::config::ForumUrl;
use crate::service::Directory;
use game::text::capitalised;
use game::time::Time;
use game::{PersonId, Room};
use rules::{Seat, Team};
use talk::wording::{Span, Text};

const FENCE: &str = "```";

pub struct Style<'a> {
    pub forum: &'a ForumUrl,
    /// The arbiter's username.
    pub me: &'a str,
    pub directory: &'a Directory,
    /// The forum refuses a post that mentions more people. The rest are only named.
    pub most_mentions: usize,
    /// Leaves out whatever a forum might refuse or lack: links, tables and local dates.
    pub plain: bool,
}

impl Style<'_> {
    pub fn write(&self, text: &Text) -> String {
        let mut writer = Writer { style: self, mentioned: BTreeSet::new() };
        with_blocks_apart(&writer.text(text))
    }
}

struct Writer<'a> {
    style: &'a Style<'a>,
    mentioned: BTreeSet<PersonId>,
}

impl Writer<'_> {
    fn text(&mut self, text: &Text) -> String {
        text.0.iter().map(|span| self.span(span)).collect()
    }

    fn span(&mut self, span: &Span) -> String {
        match span {
            Span::Plain(words) => escaped(&in_forum_words(words)),
            Span::Bold(inner) => format!("**{}**", self.text(inner)),
            // Only code is safe from every plug-in: links, emoji, polls, mentions.
            Span::Code(words) | Span::Quoted(words) => code(words),
            Span::Block(lines) => code_block("text", lines),
            Span::Command { line, public: true } => code(&padding::public(line, self.style.me)),
            Span::Command { line, public: false } => code(&padding::private(line)),
            Span::Name(person) => self.name(*person),
            Span::Ping(person) => self.mention(*person),
            Span::Thread(..) | Span::TournamentThread(_) => self.link(span),
            Span::Link { address, .. } if self.style.plain => code(address),
            Span::Link { label, address } => format!("[{label}](<{address}>)"),
            Span::Date(time) | Span::Deadline(time) if self.style.plain => {
                time.utc().format("%Y-%m-%d %H:%M UTC").to_string()
            }
            Span::Date(time) => local_date(*time, "format=\"LLL\""),
            Span::Deadline(time) => {
                let countdown = local_date(*time, "countdown=\"true\"");
                format!("{} ({countdown})", local_date(*time, "format=\"LLL\""))
            }
            Span::Seats(rows) if self.style.plain || !is_square(rows) => self.list(rows),
            Span::Seats(rows) => self.table(rows),
            // A block of code scrolls sideways on a phone, where a table's cells would wrap.
            Span::Rows(_) => {
                code_block("text", &Text::from(span.clone()).plain(self.style.directory))
            }
        }
    }

    fn name(&self, person: PersonId) -> String {
        match self.style.directory.people.get(&person) {
            None => Directory::NOBODY.to_owned(),
            // A name with a dot could turn into a link, so it goes in code.
            Some(user) if user.name.chars().all(|c| is_name_char(c) && c != '.') => {
                escaped(&user.name)
            }
            Some(user) => code(&user.name),
        }
    }

    fn mention(&mut self, person: PersonId) -> String {
        let user = self.style.directory.people.get(&person);
        let fits = self.mentioned.len() < self.style.most_mentions;
        match user.filter(|user| user.name.chars().all(is_name_char)) {
            Some(user) if fits || self.mentioned.contains(&person) => {
                self.mentioned.insert(person);
                format!("@{}", user.name)
            }
            _ => self.name(person),
        }
    }

    fn link(&self, span: &Span) -> String {
        let Some(topic) = self.style.directory.link(span) else {
            return in_forum_words(Directory::NOWHERE);
        };
        let address = self.style.forum.page(["t", &topic.0]);
        match span {
            _ if self.style.plain => code(address.as_str()),
            Span::Thread(_, Room::Team(team)) => {
                format!("[{}'s topic]({address})", capitalised(team.colour()))
            }
            Span::Thread(..) => format!("[the game's topic]({address})"),
            _ => format!("[the tournament's topic]({address})"),
        }
    }

    /// A column for each team and a row for each second colour.
    fn table(&mut self, rows: &[(Seat, Text)]) -> String {
        let mut table = "\n| | Black | White |\n|---|---|---|\n".to_owned();
        let blacks = rows.iter().filter(|(seat, _)| seat.team() == Team::Black);
        for colour in blacks.filter_map(|(seat, _)| seat.second()) {
            table += &format!("| **{}** |", capitalised(colour));
            for (_, cell) in rows.iter().filter(|(seat, _)| seat.second() == Some(colour)) {
                table += &format!(" {} |", self.text(cell).replace('|', "\\|").replace('\n', " "));
            }
            table.push('\n');
        }
        table
    }

    fn list(&mut self, rows: &[(Seat, Text)]) -> String {
        let items = rows.iter().map(|(seat, about)| format!("- {seat}: {}", self.text(about)));
        items.collect::<Vec<_>>().join("\n")
    }
}

/// Whether the seats fill a table: each has a second colour, shared by a seat of the other team.
fn is_square(rows: &[(Seat, Text)]) -> bool {
    let has_partner = |seat: Seat| {
        let partner = seat.second().and_then(|colour| Seat::new(seat.team().other(), colour));
        rows.iter().any(|(other, _)| Some(*other) == partner)
    };
    !rows.is_empty() && rows.iter().all(|(seat, _)| has_partner(*seat))
}

fn local_date(time: Time, option: &str) -> String {
    format!("[{} timezone=\"UTC\" {option}]", time.utc().format("date=%Y-%m-%d time=%H:%M:%S"))
}

fn escaped(words: &str) -> String {
    let mut escaped = String::new();
    for c in words.chars() {
        match c {
            '\\' | '*' | '_' | '`' | '~' | '<' | '[' | ']' => escaped.extend(['\\', c]),
            // No escape stops a mention, but an invisible joiner does.
            '@' => escaped.push_str("@\u{2060}"),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn code(words: &str) -> String {
    let line = words.replace('`', "'").replace(char::is_control, " ");
    if line.is_empty() { line } else { format!("`{line}`") }
}

pub fn code_block(language: &str, lines: &str) -> String {
    // A longer fence than any in the lines, so that none of them can end the block.
    let longest = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(FENCE.len().max(longest + 1));
    format!("\n{fence}{language}\n{}\n{fence}\n", lines.trim_end_matches('\n'))
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Prose,
    List,
    Table,
    Code,
}

/// Puts one empty line between blocks. Without it, Markdown takes a line into the list or table
/// above it.
fn with_blocks_apart(markdown: &str) -> String {
    let mut lines = Vec::new();
    let (mut above, mut in_code, mut gap) = (None, false, false);
    for line in markdown.lines() {
        let is_fence = line.starts_with(FENCE);
        let block = match line {
            _ if in_code || is_fence => Block::Code,
            _ if line.starts_with("- ") => Block::List,
            _ if line.starts_with('|') => Block::Table,
            _ if line.trim().is_empty() => {
                gap = true;
                continue;
            }
            _ => Block::Prose,
        };
        if above.is_some_and(|above| gap || above != block) {
            lines.push("");
        }
        lines.push(line);
        (above, in_code, gap) = (Some(block), in_code != is_fence, false);
    }
    lines.join("\n")
}

/// An HTML comment, so it doesn't show. It also keeps any two posts from counting as duplicates.
const MARK: (&str, &str) = ("<!-- arbiter ", " -->");

/// Appends the mark by which the arbiter recognises its own post after a doubtful send.
pub fn marked(raw: &str, key: &str) -> String {
    format!("{raw}\n\n{}{key}{}", MARK.0, MARK.1)
}

/// Whether `raw` ends in that key's mark. One further up could be a user's words, quoted.
pub fn is_marked(raw: &str, key: &str) -> bool {
    let mark = raw.rsplit_once(MARK.0).and_then(|(_, rest)| rest.split_once(MARK.1));
    mark.is_some_and(|(marked, _)| marked == key)
}
