use std::fmt;

use crate::text_file::MAX_BYTES;

/// What is wrong with a record, and in which round and seat.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    round: Option<usize>,
    seat: Option<String>,
    cause: String,
}

impl RecordError {
    pub(crate) fn whole(cause: impl fmt::Display) -> RecordError {
        RecordError { round: None, seat: None, cause: cause.to_string() }
    }

    pub(crate) fn too_large() -> RecordError {
        RecordError::whole(format!("it is over the limit of {} MiB", MAX_BYTES >> 20))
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
        match (self.round, &self.seat) {
            (Some(round), Some(seat)) => write!(f, "round {round}, seat {seat}: {}", self.cause),
            (Some(round), None) => write!(f, "round {round}: {}", self.cause),
            (None, _) => f.write_str(&self.cause),
        }
    }
}

/// Enough of a file's own text to find it by, with nothing that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}
