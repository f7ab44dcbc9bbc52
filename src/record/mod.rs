//! Game records: version 1 of the JSON format, and SGF for ordinary Go.

mod error;
mod export;
mod json;
mod replay;
mod sgf;

pub use error::RecordError;
pub(crate) use export::export;
pub use replay::{Replay, ReplayedRound};
pub(crate) use sgf::to_sgf;

use crate::game::{Komi, Options, RuleSet};
use crate::rules::{Colour, Move, Point, Position, Seat, Team};

/// The seats, the starting position and each round's moves: all that a game is made from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub(crate) seats: Vec<Seat>,
    pub(crate) start: Position,
    pub(crate) rounds: Vec<Vec<(Seat, Move)>>,
    /// Positions that an SGF file sets up in mid-game, each before the round with that index.
    pub(crate) edits: Vec<(usize, sgf::Edit)>,
    pub(crate) claims: Claims,
}

/// What a record says of its game beyond the moves. Anything that can't be read is left out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Claims {
    pub komi: Option<Komi>,
    /// Set if the game ended in a count: the stones that were agreed to be dead.
    pub dead: Option<Vec<Point>>,
}

impl Record {
    /// Far more than any game lasts. It bounds the work that one file can ask for.
    pub const MAX_ROUNDS: usize = 5000;

    /// Reads a JSON record or the main line of an SGF file, in any usual encoding.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        if bytes.len() > crate::text_file::MAX_BYTES {
            return Err(RecordError::too_large());
        }
        let text = crate::text_file::decode(bytes);
        let is_sgf =
            !text.trim_start().starts_with(['{', '[']) && text.contains('(') && text.contains(';');
        let record = if is_sgf { sgf::read(bytes, &text)? } else { json::read(&text)? };
        if record.rounds.len() > Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} rounds", Record::MAX_ROUNDS)));
        }
        Ok(record)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The settings that a game must have to go on from this record, if any game can.
    pub(crate) fn options(&self) -> Option<Options> {
        let black = self.seats.iter().filter(|seat| seat.team() == Team::Black);
        let colours: Vec<Colour> = black.filter_map(|seat| seat.second()).collect();
        let is_even = self.seats.iter().all(|seat| self.seats.contains(&seat.opposite()));
        let size = Some(self.start.size()).filter(|_| is_even && self.edits.is_empty())?;
        let options = Options { size: Some(size), komi: self.claims.komi, ..Options::default() };
        if colours.len() * 2 == self.seats.len() {
            let (players, colours) = (Some(self.seats.len()), Some(colours));
            return Some(Options { rules: Some(RuleSet::Fractional), players, colours, ..options });
        }
        // SGF knows only Black and White, however many people played them.
        let players = Some(self.seats.len()).filter(|&players| players > 2);
        let takes_turns = colours.is_empty() && self.rounds.iter().all(|moves| moves.len() == 1);
        takes_turns.then_some(Options { rules: Some(RuleSet::Classic), players, ..options })
    }
}
