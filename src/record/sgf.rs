//! SGF (FF\[4\]), for ordinary Go.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::str::Chars;

use encoding_rs::Encoding;

use super::error::excerpt;
use super::{Claims, Edit, Record, RecordError};
use crate::game::{Ending, Komi, Resolved, Table};
use crate::rules::{ByTeam, Colours, Move, Point, Position, Seat, Size, Team};

/// `text` is the bytes read as Unicode.
pub(super) fn read(bytes: &[u8], text: &str) -> Result<Record, RecordError> {
    let declared = declared_encoding(text).map(|encoding| encoding.decode(bytes).0);
    let text = declared.as_deref().unwrap_or(text);
    let mut record = empty_game(text)?;
    let size = record.start.size();
    let (mut node_now, mut rounds_before) = (0, 0);
    main_line(text, |node, key, value| {
        // A node's stones are set up before its move, in whichever order they are written.
        if node != node_now {
            (node_now, rounds_before) = (node, record.rounds.len());
        }
        let unreadable = || format!("{key}[{}] is not a point of the {size} board", excerpt(value));
        let colours = match key {
            "AB" => Team::Black.colour().into(),
            "AW" => Team::White.colour().into(),
            "AE" => Colours::NONE,
            "B" | "W" if record.rounds.len() == Record::MAX_ROUNDS => {
                return Err(RecordError::whole(format!(
                    "it has over {} moves",
                    Record::MAX_ROUNDS
                )));
            }
            "B" | "W" => {
                let seat = record.seats[usize::from(key == "W")];
                let play = match (value.trim(), point(value, size)) {
                    (_, Some(point)) => Move::Play(point),
                    ("" | "tt", None) => Move::Pass,
                    _ => return Err(RecordError::at(rounds_before + 1, seat, unreadable())),
                };
                record.rounds.push(vec![(seat, play)]);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        let corners = point(one, size).zip(point(other, size));
        let corners = corners.ok_or_else(|| RecordError::whole(unreadable()))?.into();
        record.edits.push(Edit { rounds_before, corners, colours });
        Ok(())
    })?;
    record.start = record.edited(&record.start, 0).unwrap_or(record.start);
    record.edits.retain(|edit| edit.rounds_before > 0);
    Ok(record)
}

/// The names that the first node gives. A file that is no SGF has none.
pub(super) fn players(bytes: &[u8], text: &str) -> BTreeMap<Seat, String> {
    let declared = declared_encoding(text).map(|encoding| encoding.decode(bytes).0);
    let mut players = BTreeMap::new();
    let read = main_line(declared.as_deref().unwrap_or(text), |node, key, name| {
        if let (1, "PB" | "PW") = (node, key) {
            let seat = Seat::plain(if key == "PB" { Team::Black } else { Team::White }, 1);
            players.extend(seat.map(|seat| (seat, name.trim().to_owned())));
        }
        Ok(())
    });
    read.map(|()| players).unwrap_or_default()
}

/// What `CA` names. Editors convert files and leave it, so it counts only if they aren't Unicode.
fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return None;
    }
    let (label, _) = text.split_once("CA[")?.1.split_once(']')?;
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

/// The board and the komi, which the first node gives.
fn empty_game(text: &str) -> Result<Record, RecordError> {
    let (mut game, mut size, mut komi) = (None, None, None);
    main_line(text, |node, key, value| {
        let found = match (node, key) {
            (1, "GM") => &mut game,
            (1, "SZ") => &mut size,
            (1, "KM") => &mut komi,
            _ => return Ok(()),
        };
        found.get_or_insert_with(|| value.trim().to_owned());
        Ok(())
    })?;
    if game.is_some_and(|game| game != "1") {
        return Err(RecordError::whole("it is SGF for a game other than Go"));
    }
    let size = size.map_or(Ok(Size::STANDARD), |size| size.replace(':', "x").parse());
    Ok(Record {
        seats: Team::BOTH.into_iter().filter_map(|team| Seat::plain(team, 1)).collect(),
        start: Position::empty(size.map_err(RecordError::whole)?),
        rounds: Vec::new(),
        edits: Vec::new(),
        claims: Claims { komi: komi.as_deref().and_then(Komi::named), dead: None },
    })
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

/// Hands over each value with its node's number, from 1, and its key. The main line ends at the
/// first closing parenthesis. Nothing is kept, so no file can exhaust the stack or the memory.
fn main_line(
    text: &str,
    mut take: impl FnMut(usize, &str, &str) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    let broken =
        || RecordError::whole("its SGF is cut short or has a stray bracket: export it again");
    let mut opening = text.match_indices('(').map(|(at, _)| &text[at + 1..]);
    let start = opening.find(|rest| rest.trim_start().starts_with(';')).ok_or_else(broken)?;
    let (mut letters, is_garbled) = (start.chars(), text.contains(char::REPLACEMENT_CHARACTER));
    let (mut node, mut key, mut value, mut after_value) = (0, String::new(), String::new(), false);
    loop {
        match letters.next().ok_or_else(broken)? {
            ')' => return Ok(()),
            ';' => node += 1,
            '[' => {
                read_value(&mut letters, &mut value, is_garbled).ok_or_else(broken)?;
                take(node, &key, &value)?;
                after_value = true;
            }
            // Old files spell keys out, as in AddBlack, and only the capitals count.
            letter if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut after_value) {
                    key.clear();
                }
                if letter.is_ascii_uppercase() {
                    key.push(letter);
                }
            }
            letter if letter == '(' || letter.is_whitespace() => {}
            _ => return Err(broken()),
        }
    }
}

/// Reads up to the bracket that closes a value, and undoes escapes.
///
/// In Shift JIS, GBK and Big5, the second half of a character can look like `\` or `]`. So in a
/// file with unreadable bytes, what follows such a bracket decides whether it closes the value.
fn read_value(letters: &mut Chars<'_>, value: &mut String, is_garbled: bool) -> Option<()> {
    value.clear();
    loop {
        let in_doubt = is_garbled && value.ends_with(|last: char| !last.is_ascii());
        let (letter, escaped) = match letters.next()? {
            '\\' => (letters.next()?, true),
            letter => (letter, false),
        };
        if letter == ']' && if in_doubt { can_follow_a_value(letters.as_str()) } else { !escaped } {
            return Some(());
        }
        value.push(letter);
    }
}

fn can_follow_a_value(text: &str) -> bool {
    let text = text.trim_start();
    let after_key = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    text.starts_with([';', '(', ')']) || after_key.trim_start().starts_with('[')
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
