//! Game records: version 1 of the JSON format, and SGF for ordinary Go.

mod bounded;
mod error;
mod export;
mod heading;
mod json;
mod replay;
mod sgf;
mod summary;

pub use error::RecordError;
pub(crate) use export::export;
pub(crate) use heading::Heading;
pub use replay::{Replay, ReplayedRound};
pub(crate) use sgf::to_sgf;

use crate::game::{Komi, Options, RuleSet};
use crate::rules::{Colour, Colours, MOST_ROUNDS_IN_A_GAME, Move, Point, Position, Seat, Team};
use crate::text_file::{self, MAX_BYTES};

/// The name that a record gives the computer.
pub(crate) const COMPUTER: &str = "the computer";

/// The seats, the starting position and each round's moves: all that a game is made from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub(crate) seats: Vec<Seat>,
    pub(crate) start: Position,
    pub(crate) rounds: Vec<Vec<(Seat, Move)>>,
    /// What an SGF file sets up in mid-game, in order.
    pub(crate) edits: Vec<Edit>,
    pub(crate) claims: Claims,
}

/// A rectangle of stones that is put on the board or taken off it, with no capture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Edit {
    rounds_before: usize,
    corners: [Point; 2],
    colours: Colours,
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
    pub const MAX_ROUNDS: usize = MOST_ROUNDS_IN_A_GAME;

    /// Reads a JSON record or the main line of an SGF file. It is UTF-8, unless a byte-order mark
    /// or an SGF file's `CA` says otherwise.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        if bytes.len() > MAX_BYTES {
            return Err(RecordError::too_large());
        }
        let text = text_file::decode(bytes);
        let is_sgf =
            !text.trim_start().starts_with(['{', '[']) && text.contains('(') && text.contains(';');
        let record = if is_sgf { sgf::read(bytes, &text) } else { json::read(&text) };
        if record.is_err() && text.contains('\0') {
            return Err(RecordError::whole("it has zero bytes in it: save it as UTF-8 text"));
        }
        let record = record?;
        if record.rounds.len() > Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} rounds", Record::MAX_ROUNDS)));
        }
        Ok(record)
    }

    /// A position with the edits that follow this many rounds, if there are any.
    fn edited(&self, position: &Position, rounds: usize) -> Option<Position> {
        let first = self.edits.partition_point(|edit| edit.rounds_before < rounds);
        let end = self.edits.partition_point(|edit| edit.rounds_before <= rounds);
        let areas = self.edits[first..end].iter().map(|edit| (edit.corners, edit.colours));
        (first < end).then(|| position.filled(areas))
    }

    /// The points that edits change, after each round that has any.
    pub(crate) fn changes_by_hand(&self, replay: &Replay) -> Vec<(usize, Vec<(Point, Colours)>)> {
        let changes = |round: usize| {
            let played = replay.history.after(round as u32)?;
            let edited = self.edited(played, round)?;
            let changed = played.size().points().filter(|&it| edited.at(it) != played.at(it));
            Some((round, changed.map(|point| (point, edited.at(point))).collect()))
        };
        (1..=self.rounds.len()).filter_map(changes).collect()
    }

    /// Whether it is ordinary Go, with plain stones and one move at a time.
    pub(crate) fn takes_turns(&self) -> bool {
        self.seats.iter().all(|seat| seat.second().is_none())
            && self.rounds.iter().all(|moves| moves.len() == 1)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The settings that a game must have to go on from this record, if any game can.
    pub(crate) fn options(&self) -> Option<Options> {
        let black = self.seats.iter().filter(|seat| seat.team() == Team::Black);
        let colours: Vec<Colour> = black.filter_map(|seat| seat.second()).collect();
        let is_even = self.seats.iter().all(|seat| self.seats.contains(&seat.opposite()));
        if !is_even || !self.edits.is_empty() {
            return None;
        }
        let options =
            Options { size: Some(self.start.size()), komi: self.claims.komi, ..Options::default() };
        if colours.len() * 2 == self.seats.len() {
            let (players, colours) = (Some(self.seats.len()), Some(colours));
            return Some(Options { rules: Some(RuleSet::Fractional), players, colours, ..options });
        }
        // SGF knows only Black and White, however many people played them.
        let players = Some(self.seats.len()).filter(|&players| players > 2);
        self.takes_turns().then_some(Options { rules: Some(RuleSet::Classic), players, ..options })
    }
}
