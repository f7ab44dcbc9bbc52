//! The error for a record that can't be read or replayed.

use std::fmt;

use crate::text::MAX_FILE_BYTES;

/// What is wrong with a record, and in which round and seat.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    /// The line number, in a typed list.
    line: Option<usize>,
    round: Option<usize>,
    seat: Option<String>,
    cause: String,
}

impl RecordError {
    #[doc(hidden)]
    pub fn whole(cause: impl fmt::Display) -> RecordError {
        RecordError { line: None, round: None, seat: None, cause: cause.to_string() }
    }

    #[doc(hidden)]
    pub fn too_large() -> RecordError {
        RecordError::whole(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
    }

    pub(super) fn unknown_form() -> RecordError {
        RecordError::whole(
            "it is neither a JSON record, which starts with {, nor SGF, nor a list of moves, which \
             starts like 19x19: black-red white-red",
        )
    }

    pub(super) fn address() -> RecordError {
        RecordError::whole(
            "it is an address, which only `arbiter import` fetches. The host can run that, and it \
             prints the record",
        )
    }

    pub(super) fn on_line(self, line: usize) -> RecordError {
        RecordError { line: Some(line), ..self }
    }

    pub(super) fn in_round(round: usize, cause: impl fmt::Display) -> RecordError {
        RecordError { round: Some(round), ..RecordError::whole(cause) }
    }

    pub(super) fn at(
        round: usize,
        seat: impl fmt::Display,
        cause: impl fmt::Display,
    ) -> RecordError {
        RecordError {
            seat: Some(excerpt(&seat.to_string())),
            ..RecordError::in_round(round, cause)
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}{}", if self.round.is_some() { ", " } else { ": " })?;
        }
        match (self.round, &self.seat) {
            (Some(round), Some(seat)) => write!(f, "round {round}, seat {seat}: {}", self.cause),
            (Some(round), None) => write!(f, "round {round}: {}", self.cause),
            (None, _) => f.write_str(&self.cause),
        }
    }
}

/// A short quote to find the text by in its file, with no control characters for a terminal to act
/// on.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}
