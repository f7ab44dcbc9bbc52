//! Sentences with their mentions, times and commands left for a platform to format.

use serde::{Deserialize, Serialize};

use crate::wording::Lane;
use game::text::on_one_line;
use game::time::Time;
use game::{GameId, Komi, PersonId, Room, TournamentId};
use rules::{Colour, Colours, Move, Point, Seat, Size};

/// A message's words. Text waits in the outbox and stays in the log, so this is a stored format.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    /// The arbiter's own words. A line may start with `- ` to be an item of a list.
    Plain(String),
    Bold(Text),
    /// The arbiter's own words, in a fixed-width font.
    Code(String),
    /// Whole lines in a fixed-width font.
    Block(String),
    /// Someone else's words, on one line. They must never format, link or ping.
    Quoted(String),
    /// A command to type, without any prefix. The platform shows a form that works there.
    Command {
        line: String,
        public: bool,
    },
    /// Names a person without notifying them.
    Name(PersonId),
    /// Names a person and notifies them.
    Ping(PersonId),
    /// A link to one of a game's threads.
    Thread(GameId, Room),
    /// A link to a tournament's thread.
    TournamentThread(TournamentId),
    /// A link in the arbiter's own words. The address has no space or angle bracket in it.
    Link {
        label: String,
        address: String,
    },
    /// A date and time, in the reader's own zone where the platform can.
    Date(Time),
    /// Like `Date`, and also says how far off the time is.
    Deadline(Time),
    /// Whole lines: something about each seat, Black's first.
    Seats(Vec<(Seat, Text)>),
    /// Whole lines of a table: each has cells in a fixed-width font, and then a name. Names come
    /// last, as they have no fixed width.
    Rows(Vec<(String, Text)>),
}

impl Span {
    /// Longer than any real reason or word, and short enough to leave room for the rest of a post.
    const QUOTE_CHARS: usize = 300;

    /// The thread that this span links to, if it links to one.
    pub fn thread(&self) -> Option<Lane> {
        match *self {
            Span::Thread(game, room) => Some(Lane::Room(game, room)),
            Span::TournamentThread(tournament) => Some(Lane::Tournament(tournament)),
            _ => None,
        }
    }

    /// A user's words, on one line and cut short if need be.
    pub fn quoted(words: &str) -> Span {
        let line = on_one_line(words);
        Span::Quoted(match line.char_indices().nth(Span::QUOTE_CHARS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        })
    }
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, more: impl Into<Text>) {
        self.append(more.into());
    }

    // Separate from the generic `push`, so that it is compiled only once.
    fn append(&mut self, more: Text) {
        for span in more.0 {
            match span {
                Span::Plain(words) => self.push_words(&words),
                span => self.0.push(span),
            }
        }
    }

    fn push_words(&mut self, words: &str) {
        match self.0.last_mut() {
            Some(Span::Plain(last)) => last.push_str(words),
            _ if words.is_empty() => {}
            _ => self.0.push(Span::Plain(words.to_owned())),
        }
    }

    /// Adds a sentence on the same line.
    pub fn add(&mut self, more: impl Into<Text>) {
        self.join(" ", more.into());
    }

    /// Adds a line.
    pub fn line(&mut self, more: impl Into<Text>) {
        self.join("\n", more.into());
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, more: impl Into<Text>) {
        self.join("\n\n", more.into());
    }

    fn join(&mut self, gap: &'static str, more: Text) {
        if !self.is_empty() && !more.is_empty() {
            self.push_words(gap);
        }
        self.push(more);
    }

    /// Every span, those inside others included.
    pub fn spans(&self) -> Vec<&Span> {
        let mut all = Vec::new();
        for span in &self.0 {
            all.push(span);
            match span {
                Span::Bold(inner) => all.extend(inner.spans()),
                Span::Seats(rows) => all.extend(rows.iter().flat_map(|(_, row)| row.spans())),
                Span::Rows(rows) => all.extend(rows.iter().flat_map(|(_, row)| row.spans())),
                _ => {}
            }
        }
        all
    }

    /// The same words, notifying nobody.
    #[must_use]
    pub fn hushed(self) -> Text {
        let hush = |span: Span| match span {
            Span::Ping(person) => Span::Name(person),
            Span::Bold(inner) => Span::Bold(inner.hushed()),
            Span::Seats(rows) => {
                Span::Seats(rows.into_iter().map(|(seat, it)| (seat, it.hushed())).collect())
            }
            Span::Rows(rows) => {
                Span::Rows(rows.into_iter().map(|(cells, it)| (cells, it.hushed())).collect())
            }
            other => other,
        };
        Text(self.0.into_iter().map(hush).collect())
    }

    /// Fills a template's holes. Prefer `text!`, which checks their names.
    pub fn fill(template: &'static str, values: &[(&str, Text)]) -> Text {
        let mut text = Text::default();
        for (index, part) in template.split("**").enumerate() {
            if index % 2 == 0 {
                text.push_with_code(part, values);
            } else {
                let mut bold = Text::default();
                bold.push_with_code(part, values);
                text.0.push(Span::Bold(bold));
            }
        }
        text
    }

    fn push_with_code(&mut self, template: &str, values: &[(&str, Text)]) {
        for (index, part) in template.split('`').enumerate() {
            if index % 2 == 0 {
                self.push_filled(part, values);
            } else {
                let mut code = Text::default();
                code.push_filled(part, values);
                self.0.push(code.into_code());
            }
        }
    }

    fn push_filled(&mut self, template: &str, values: &[(&str, Text)]) {
        let mut stretches = template.split('{');
        self.push_words(stretches.next().unwrap_or_default());
        for (name, words) in stretches.filter_map(|stretch| stretch.split_once('}')) {
            let value = values.iter().find(|(known, _)| *known == name);
            self.push(value.map(|(_, value)| value.clone()));
            self.push_words(words);
        }
    }

    fn into_code(self) -> Span {
        let own_words = |span: Span| if let Span::Plain(words) = span { Some(words) } else { None };
        let code: String = self.0.into_iter().filter_map(own_words).collect();
        match code.split_at_checked(1) {
            Some((mark @ ("!" | ">"), line)) if !line.is_empty() => {
                Span::Command { line: line.to_owned(), public: mark == "!" }
            }
            _ => Span::Code(code),
        }
    }

    /// Whether each `{hole}` in `these` is also in `those`. `text!` checks this at compile time.
    pub const fn holes_are_in(these: &str, those: &str) -> bool {
        let mut these = these.as_bytes();
        while let [first, rest @ ..] = these {
            if *first == b'{' && !has_hole(those.as_bytes(), these) {
                return false;
            }
            these = rest;
        }
        true
    }
}

/// Whether `text` contains the start of `hole`, up to its first `}`.
const fn has_hole(mut text: &[u8], hole: &[u8]) -> bool {
    while let [_, rest @ ..] = text {
        let mut at = 0;
        while at < text.len() && at < hole.len() && text[at] == hole[at] {
            if hole[at] == b'}' {
                return true;
            }
            at += 1;
        }
        text = rest;
    }
    false
}

/// Builds a [`Text`], as in `text!("Game {game} is over. {result}", game = table.id, result)`.
///
/// A hole with no value, or a value with no hole, doesn't compile. `**` makes bold, backticks make
/// code, and code that starts with `!` or `>` is a public or a private command. Values are never
/// read as markup.
macro_rules! text {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const _: () = {
            let (template, names) = ($template, concat!($("{", stringify!($name), "}"),*));
            assert!($crate::wording::Text::holes_are_in(template, names), "a hole has no value");
            assert!($crate::wording::Text::holes_are_in(names, template), "a value has no hole");
        };
        $crate::wording::Text::fill($template, &[$(
            (stringify!($name), Into::into({ $(let $name = $value;)? $name }))
        ),*])
    }};
}
pub(crate) use text;

impl From<Span> for Text {
    fn from(span: Span) -> Text {
        match span {
            Span::Plain(words) if words.is_empty() => Text::default(),
            span => Text(vec![span]),
        }
    }
}

impl From<PersonId> for Text {
    fn from(person: PersonId) -> Text {
        Span::Name(person).into()
    }
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(value: Option<T>) -> Text {
        value.map(Into::into).unwrap_or_default()
    }
}

// A `String` or a borrowed `&str` may be a user's text, so neither converts implicitly.
macro_rules! own_words {
    ($($name:ty),+) => {$(
        impl From<$name> for Text {
            fn from(value: $name) -> Text {
                Span::Plain(value.to_string()).into()
            }
        }
    )+};
}
own_words!(&'static str, u32, usize, i64, f64, GameId, TournamentId, Komi);
own_words!(Colour, Colours, Move, Point, Seat, Size);
