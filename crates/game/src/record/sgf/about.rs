//! What an SGF file says of its game as a whole.

use super::komi::{self, Writer};
use super::syntax::main_line;
use crate::record::claims::{HANDICAP, KOMI};
use crate::record::{Record, RecordError};
use rules::{Position, Seat, Size};

/// `KO` and `HD` are what some Chinese and Japanese sites write for `KM` and `HA`.
const KEYS: [&str; 9] = ["GM", "SZ", "KM", "KO", "HA", "HD", "RU", "PB", "PW"];

#[derive(Default)]
pub struct About {
    /// For each of `KEYS`, its first non-empty value in any node.
    values: [Option<String>; KEYS.len()],
    writer: Writer,
}

impl About {
    pub fn of(text: &str) -> Result<About, RecordError> {
        let mut about = About::default();
        main_line(text, |_, key, value| {
            if key == "AP" {
                // The Fox server writes two `AP` values, with its own name second.
                about.writer = about.writer.max(Writer::named(value));
            } else if let Some(index) = KEYS.iter().position(|&it| it == key)
                && !value.trim().is_empty()
            {
                about.values[index].get_or_insert_with(|| value.trim().to_owned());
            }
            Ok(())
        })?;
        Ok(about)
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.values[KEYS.iter().position(|&it| it == key)?].as_deref()
    }

    /// The first of these keys that has a value, and that value.
    fn either(&self, keys: [&'static str; 2]) -> Option<(&'static str, &str)> {
        keys.into_iter().find_map(|key| Some((key, self.get(key)?)))
    }

    pub fn empty_game(&self) -> Result<Record, RecordError> {
        if self.get("GM").is_some_and(|game| game != "1") {
            return Err(RecordError::whole("it is SGF for a game other than Go"));
        }
        let size = self.get("SZ").map_or(Ok(Size::STANDARD), |size| size.replace(':', "x").parse());
        let seats = Seat::ORDINARY.to_vec();
        let mut record =
            Record::new(seats.clone(), Position::empty(size.map_err(RecordError::whole)?));
        let named = |(seat, key): (Seat, &str)| Some((seat, self.get(key)?.to_owned()));
        record.heading.players = seats.into_iter().zip(["PB", "PW"]).filter_map(named).collect();
        Ok(record)
    }

    /// Adds the komi and the handicap. Call this after the moves and the setup stones are read.
    pub fn add_claims(&self, record: &mut Record) -> Result<(), RecordError> {
        if let Some((key, value)) = self.either(["KM", "KO"]) {
            let rules = self.get("RU").unwrap_or_default();
            let komi = komi::read(value, self.writer, rules, record.start.size());
            record.claims.komi =
                record.claims.or_note_unreadable(KOMI, format_args!("{key}[{value}]"), komi);
        }
        let (key, value) = self.either(["HA", "HD"]).unwrap_or(("HA", "0"));
        let written = format!("{key}[{value}]");
        let mut stones =
            record.claims.or_note_unreadable(HANDICAP, &written, value.parse().ok()).unwrap_or(0);
        // Fox may write a handicap as Black's first moves, and say that there is none.
        if self.writer == Writer::Fox && stones < 2 {
            stones = record.black_opening().try_into().unwrap_or(0);
        }
        record.take_handicap(stones, written)
    }
}
