//! Rendering a message's text with no markup.

use crate::wording::{Lane, Span, Text};
use game::PersonId;
use game::time::Time;

/// What to call people and threads in plain text.
pub trait Names {
    fn person(&self, person: PersonId, pinged: bool) -> String;
    fn thread(&self, lane: &Lane) -> String;
}

impl Text {
    /// The words with no markup, for a terminal or a file. Times are in UTC.
    pub fn plain(&self, names: &impl Names) -> String {
        let date =
            |time: Time| time.rfc3339()[.."2027-01-01T00:00".len()].replace('T', " ") + " UTC";
        let span = |span: &Span| match span {
            Span::Plain(words) | Span::Quoted(words) => words.clone(),
            Span::Block(lines) => lines.trim_end().to_owned(),
            Span::Bold(inner) => inner.plain(names),
            Span::Code(line) | Span::Command { line, public: false } => format!("`{line}`"),
            Span::Command { line, public: true } => format!("`!{line}`"),
            Span::Name(person) => names.person(*person, false),
            Span::Ping(person) => names.person(*person, true),
            Span::Thread(game, room) => names.thread(&Lane::Room(*game, *room)),
            Span::TournamentThread(id) => names.thread(&Lane::Tournament(*id)),
            Span::Link { label, address } => format!("{label}: {address}"),
            Span::Date(time) | Span::Deadline(time) => date(*time),
            Span::Rows(rows) => {
                let row = |(cells, whose): &(String, Text)| {
                    format!("{cells}  {}", whose.plain(names)).trim_end().to_owned()
                };
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            }
            Span::Seats(rows) => {
                let width = rows.iter().map(|(seat, _)| seat.to_string().len()).max().unwrap_or(0);
                let row = |(seat, text): &(_, Text)| {
                    format!("  {:width$}  {}", ToString::to_string(seat), text.plain(names))
                };
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            }
        };
        self.0.iter().map(span).collect()
    }
}
