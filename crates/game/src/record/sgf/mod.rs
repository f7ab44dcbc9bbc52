//! SGF (FF\[4\]) for ordinary Go, as Go servers and editors really write it.

mod about;
mod komi;
mod syntax;
mod write;

use encoding_rs::Encoding;

pub(super) use syntax::start;
pub use write::to_sgf;

use super::claims::{DEAD, TO_MOVE};
use super::error::excerpt;
use super::{Edit, Record, RecordError};
use about::About;
use rules::{Colours, Move, Point, Position, Size, Team};
use syntax::main_line;

/// The arbiter's own property, for a dead stone that lies in none of the other side's territory.
const ALSO_DEAD: &str = "XD";

/// The main line, as far as it has been read.
struct Reader {
    record: Record,
    node: usize,
    /// How many moves came before `node`.
    moves_before: usize,
    /// The territory since the last move: each rectangle, with the colours that are dead in it.
    territory: Option<Vec<([Point; 2], Colours)>>,
    /// The node that the territory began in.
    counted_in: usize,
}

/// `text` is `bytes` already decoded as Unicode. It is decoded again if `CA` calls for that.
pub(super) fn read(bytes: &[u8], text: &str) -> Result<Record, RecordError> {
    let declared = declared_encoding(text).map(|encoding| encoding.decode(bytes).0);
    let text = declared.as_deref().unwrap_or(text);
    let about = About::of(text)?;
    let mut reader = Reader {
        record: about.empty_game()?,
        node: 0,
        moves_before: 0,
        territory: None,
        counted_in: 0,
    };
    main_line(text, |node, key, value| reader.take(node, key, value.trim()))?;

    let Reader { mut record, territory, .. } = reader;
    record.start = record.edited(&record.start, 0).unwrap_or(record.start);
    record.edits.retain(|edit| edit.after > 0);
    if record.start.stones().next().is_none() {
        record.rounds_before = 0;
    }
    about.add_claims(&mut record)?;
    // An illegal move is for the replay to report.
    if let Some(areas) = territory
        && let Ok(replay) = record.replay()
    {
        let end = replay.position();
        let doomed = Position::empty(end.size()).filled(areas.into_iter());
        let dead = end.stones().filter(|&(point, colours)| doomed.at(point).includes(colours));
        record.claims.dead = Some(dead.map(|(point, _)| point).collect());
    }
    Ok(record)
}

impl Reader {
    fn take(&mut self, node: usize, key: &str, value: &str) -> Result<(), RecordError> {
        // A node's stones are set up before its move, in whichever order they are written.
        if node != self.node {
            (self.node, self.moves_before) = (node, self.record.rounds.len());
        }
        let [black, white] = Team::BOTH.map(|team| Colours::from(team.colour()));
        match key {
            "B" | "W" => return self.take_move(key, value),
            "AB" => return self.set_up(key, value, black),
            "AW" => return self.set_up(key, value, white),
            "AE" => return self.set_up(key, value, Colours::NONE),
            "TB" => self.count(key, value, white),
            "TW" => self.count(key, value, black),
            ALSO_DEAD => self.count(key, value, black | white),
            "PL" if !value.is_empty() => {
                let team = match value.to_lowercase().as_str() {
                    "b" | "1" | "black" => Some(Team::Black),
                    "w" | "2" | "white" => Some(Team::White),
                    _ => None,
                };
                let claims = &mut self.record.claims;
                claims.to_move =
                    claims.or_note_unreadable(TO_MOVE, format_args!("PL[{value}]"), team);
            }
            "MN" if self.moves_before == 0 && !value.is_empty() => {
                let before = value.parse::<u16>().ok().map(|first| first.saturating_sub(1).into());
                let wanted = ("first move's number", "a whole number");
                let before = self.record.claims.or_note_unreadable(
                    wanted,
                    format_args!("MN[{value}]"),
                    before,
                );
                self.record.rounds_before = before.unwrap_or(0);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_move(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        let record = &mut self.record;
        let (seat, size) = (record.seats[usize::from(key == "W")], record.start.size());
        if record.rounds.len() == Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} moves", Record::MAX_ROUNDS)));
        }
        let play = match (value, point(value, size)) {
            (_, Some(point)) => Move::Play(point),
            ("" | "tt", None) => Move::Pass,
            _ => {
                return Err(RecordError::at(
                    record.rounds.len() + 1,
                    seat,
                    off_board(key, value, size),
                ));
            }
        };
        record.rounds.push(vec![(seat, play)]);
        record.claims.to_move = None;
        // Play went on after that count.
        if self.counted_in != self.node {
            self.territory = None;
        }
        Ok(())
    }

    fn set_up(&mut self, key: &str, value: &str, colours: Colours) -> Result<(), RecordError> {
        let size = self.record.start.size();
        if !value.is_empty() {
            let corners = rectangle(value, size)
                .ok_or_else(|| RecordError::whole(off_board(key, value, size)))?;
            self.record.edits.push(Edit { after: self.moves_before, corners, colours });
        }
        Ok(())
    }

    fn count(&mut self, key: &str, value: &str, dead: Colours) {
        // Players who disagree mark the board again, and the last marks stand.
        if self.counted_in != self.node {
            (self.territory, self.counted_in) = (Some(Vec::new()), self.node);
        }
        if let (Some(areas), false) = (&mut self.territory, value.is_empty()) {
            let corners = rectangle(value, self.record.start.size());
            let corners = self.record.claims.or_note_unreadable(
                DEAD,
                format_args!("{key}[{value}]"),
                corners,
            );
            areas.extend(corners.map(|corners| (corners, dead)));
        }
    }
}

/// The encoding that `CA` names. Editors convert files without updating `CA`, so it is trusted only
/// if the file isn't valid Unicode.
fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return None;
    }
    let (label, _) = text.split_once("CA[")?.1.split_once(']')?;
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn off_board(key: &str, value: &str, size: Size) -> String {
    format!("{key}[{}] is not a point of the {size} board", excerpt(value))
}

/// One point, or two opposite corners such as `aa:cc`.
fn rectangle(value: &str, size: Size) -> Option<[Point; 2]> {
    let (one, other) = value.split_once(':').unwrap_or((value, value));
    Some([point(one, size)?, point(other, size)?])
}

/// The letters of SGF's columns and rows.
const SGF_LINES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// SGF counts rows from the top.
pub(super) fn point(letters: &str, size: Size) -> Option<Point> {
    let &[column, row] = letters.trim().as_bytes() else { return None };
    let line = |letter: u8| SGF_LINES.iter().position(|&it| it == letter).map(|it| it as u8);
    let row = (size.height() - 1).checked_sub(line(row)?)?;
    Point::new(line(column)?, row).filter(|&point| size.contains(point))
}
