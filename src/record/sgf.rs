//! SGF (FF\[4\]), for ordinary Go.

use std::fmt::Write;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

use super::error::excerpt;
use super::{Claims, Record, RecordError};
use crate::game::{Ending, Komi, Resolved, Table};
use crate::rules::{ByTeam, Colours, Move, Point, Position, Seat, Size, Team};

type Node = Vec<(String, String)>;

/// Stones that a node puts on or takes off, with no capture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit(Vec<(Point, Colours)>);

impl Edit {
    pub(super) fn apply(&self, position: &Position) -> Result<Position, RecordError> {
        let all = position.stones().chain(self.0.iter().copied());
        let latest: std::collections::BTreeMap<Point, Colours> = all.collect();
        let stones = latest.into_iter().filter(|(_, colours)| !colours.is_empty());
        Position::with_stones(position.size(), stones).map_err(RecordError::whole)
    }
}

/// `text` is the bytes read as Unicode.
pub(super) fn read(bytes: &[u8], text: &str) -> Result<Record, RecordError> {
    let nodes = decode(bytes, text).ok_or_else(|| {
        RecordError::whole("its SGF is cut short or has a stray bracket: export it again")
    })?;
    let root = |key: &str| nodes.first()?.iter().find(|it| it.0 == key).map(|it| it.1.trim());
    if root("GM").is_some_and(|game| game != "1") {
        return Err(RecordError::whole("it is SGF for a game other than Go"));
    }
    let size = root("SZ").map_or(Ok(Size::STANDARD), |size| size.replace(':', "x").parse());
    let size = size.map_err(RecordError::whole)?;

    let seats: Vec<Seat> = Team::BOTH.into_iter().filter_map(|team| Seat::plain(team, 1)).collect();
    let claims = Claims { komi: root("KM").and_then(Komi::named), dead: None };
    let mut record = Record {
        seats,
        start: Position::empty(size),
        rounds: Vec::new(),
        edits: Vec::new(),
        claims,
    };
    for node in &nodes {
        record.add_node(node)?;
        if record.rounds.len().max(record.edits.len()) > Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} moves", Record::MAX_ROUNDS)));
        }
    }
    Ok(record)
}

impl Record {
    fn add_node(&mut self, node: &Node) -> Result<(), RecordError> {
        let (size, played) = (self.start.size(), self.rounds.len());
        let unreadable = |key: &str, value: &str| {
            format!("{key}[{}] is not a point of the {size} board", excerpt(value))
        };
        let mut stones = std::collections::BTreeMap::new();
        for (key, value) in node {
            let colours = match key.as_str() {
                "AB" => Team::Black.colour().into(),
                "AW" => Team::White.colour().into(),
                "AE" => Colours::NONE,
                _ => continue,
            };
            let points =
                rectangle(value, size).ok_or_else(|| RecordError::whole(unreadable(key, value)))?;
            stones.extend(points.map(|point| (point, colours)));
        }
        let edit = Edit(stones.into_iter().collect());
        if !edit.0.is_empty() && played == 0 {
            self.start = edit.apply(&self.start)?;
        } else if !edit.0.is_empty() {
            self.edits.push((played, edit));
        }

        for (key, value) in node.iter().filter(|(key, _)| key == "B" || key == "W") {
            let seat = self.seats[usize::from(key == "W")];
            let play = match (value.trim(), point(value, size)) {
                (_, Some(point)) => Move::Play(point),
                ("" | "tt", None) => Move::Pass,
                _ => return Err(RecordError::at(played + 1, seat, unreadable(key, value))),
            };
            self.rounds.push(vec![(seat, play)]);
        }
        Ok(())
    }
}

/// SGF counts rows from the top.
fn point(letters: &str, size: Size) -> Option<Point> {
    let &[column, row] = letters.trim().as_bytes() else { return None };
    let row = (size.height() - 1).checked_sub(row.checked_sub(b'a')?)?;
    Point::new(column.checked_sub(b'a')?, row).filter(|&point| size.contains(point))
}

fn letters(point: Point, size: Size) -> String {
    [point.column(), size.height() - 1 - point.row()]
        .map(|at| char::from(b'a' + at))
        .iter()
        .collect()
}

fn rectangle(value: &str, size: Size) -> Option<impl Iterator<Item = Point>> {
    let (one, other) = value.split_once(':').unwrap_or((value, value));
    let (one, other) = (point(one, size)?, point(other, size)?);
    let between = |a: u8, b: u8| a.min(b)..=a.max(b);
    let column = move |x: u8| between(one.row(), other.row()).filter_map(move |y| Point::new(x, y));
    Some(between(one.column(), other.column()).flat_map(column))
}

/// In Shift JIS, GBK and Big5 half of a character can look like `\` or `]`, so the encoding matters
/// even though names and comments are not used.
fn decode(bytes: &[u8], text: &str) -> Option<Vec<Node>> {
    if !text.contains(char::REPLACEMENT_CHARACTER) || bytes.contains(&0) {
        return main_line(text);
    }
    let label = text.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
    let read_as = |encoding: &'static Encoding| main_line(&encoding.decode(bytes).0);
    let declared = label.and_then(|(label, _)| Encoding::for_label(label.as_bytes()));
    // A wrong guess can only break the file or swallow nodes.
    let guesses = [WINDOWS_1252, GBK, SHIFT_JIS, EUC_KR, BIG5].into_iter();
    declared.and_then(read_as).or_else(|| guesses.filter_map(read_as).max_by_key(Vec::len))
}

/// The nodes up to the first closing parenthesis, which is where the main line ends. No tree is
/// built, so no depth of nesting can exhaust the stack.
fn main_line(text: &str) -> Option<Vec<Node>> {
    let mut opening = text.match_indices('(').map(|(at, _)| &text[at + 1..]);
    let mut letters = opening.find(|rest| rest.trim_start().starts_with(';'))?.chars();
    let (mut nodes, mut key, mut after_value) = (Vec::<Node>::new(), String::new(), false);
    loop {
        match letters.next()? {
            ')' => return Some(nodes),
            ';' => nodes.push(Node::new()),
            '[' => {
                let mut value = String::new();
                loop {
                    match letters.next()? {
                        ']' => break,
                        '\\' => value.push(letters.next()?),
                        letter => value.push(letter),
                    }
                }
                nodes.last_mut()?.push((key.clone(), value));
                after_value = true;
            }
            // Old files spell keys out, as in AddBlack, and only the capitals count.
            letter if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut after_value) {
                    key.clear();
                }
                key.extend(Some(letter).filter(|it| it.is_ascii_uppercase() && key.len() < 8));
            }
            letter if letter == '(' || letter.is_whitespace() => {}
            _ => return None,
        }
    }
}

/// An ordinary game as SGF. `players` are the users' own names.
pub fn to_sgf(
    table: &Table,
    start: &Position,
    rounds: &[Resolved],
    players: &ByTeam<String>,
) -> String {
    let (size, komi) = (table.settings.size, table.settings.komi);
    let initial = |team: Team| if team == Team::Black { 'B' } else { 'W' };
    let square = size.width() == size.height();
    let side = if square { size.width().to_string() } else { size.to_string().replace('x', ":") };
    let date = table.created.utc().date_naive();
    let mut sgf = format!(
        "(;GM[1]FF[4]CA[UTF-8]AP[arbiter:{}]SZ[{side}]KM[{komi}]RU[Chinese]GN[Game {}]DT[{date}]",
        env!("CARGO_PKG_VERSION"),
        table.id,
    );
    for team in Team::BOTH {
        let name = players[team].replace('\\', "\\\\").replace(']', "\\]");
        write!(sgf, "P{}[{name}]", initial(team)).ok();
        let stones = start.stones().filter(|(_, colours)| colours.contains(team.colour()));
        let stones: String =
            stones.map(|(point, _)| format!("[{}]", letters(point, size))).collect();
        if !stones.is_empty() {
            write!(sgf, "A{}{stones}", initial(team)).ok();
        }
    }
    if let Some(ending) = table.ending() {
        let result = match (ending, ending.winner(komi).map(initial)) {
            (Ending::Count { count, .. }, Some(winner)) => {
                let totals = komi.totals(count);
                format!("{winner}+{}", (totals.black - totals.white).abs())
            }
            (Ending::Time(_), Some(winner)) => format!("{winner}+T"),
            (_, Some(winner)) => format!("{winner}+R"),
            (Ending::Void | Ending::Cancelled(_), None) => "Void".to_owned(),
            (_, None) => "0".to_owned(),
        };
        write!(sgf, "RE[{result}]").ok();
    }
    for (seat, play) in rounds.iter().flat_map(|round| &round.moves) {
        let at = play.point().map(|point| letters(point, size)).unwrap_or_default();
        write!(sgf, "\n;{}[{at}]", initial(seat.team())).ok();
    }
    sgf + ")\n"
}
