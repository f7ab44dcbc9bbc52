//! Game records: JSON, a typed list of moves, and SGF for ordinary Go.

mod bounded;
mod claims;
mod error;
mod export;
mod ficgs;
mod foreign;
pub mod govariants;
mod heading;
mod json;
mod list;
mod pasted;
mod playing_on;
mod replay;
mod sgf;
mod summary;
mod tournament;

pub use claims::Claims;
pub use error::RecordError;
pub use export::export;
pub use heading::Heading;
pub use pasted::{looks_like_record, split_off_record};
pub use replay::{Replay, ReplayedRound};
pub use sgf::to_sgf;
pub use tournament::tournament_results;

use crate::game::{Compensation, RuleSet, first_to_move};
use crate::text::{MAX_FILE_BYTES, decode};
use rules::{Collision, Colours, MOST_ROUNDS_IN_A_GAME, Move, Point, Position, Seat, Team};

/// The name that a record gives the computer.
pub const COMPUTER: &str = "the computer";

/// The seats, the starting position and each round's moves: all that a game is made from.
#[derive(Debug, Clone, Eq)]
pub struct Record {
    // What is hidden, here and on `Replay`, is for the arbiter's own crates. The library doesn't
    // promise it.
    #[doc(hidden)]
    pub seats: Vec<Seat>,
    /// How many rounds led to `start`.
    #[doc(hidden)]
    pub rounds_before: u32,
    #[doc(hidden)]
    pub start: Position,
    #[doc(hidden)]
    pub rounds: Vec<Vec<(Seat, Move)>>,
    /// What an SGF file sets up in mid-game, in order.
    #[doc(hidden)]
    pub edits: Vec<Edit>,
    #[doc(hidden)]
    pub claims: Claims,
    #[doc(hidden)]
    pub heading: Heading,
}

/// Ignores the heading, as names and dates don't make a record another game.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        let Record { seats, rounds_before, start, rounds, edits, claims, heading: _ } = self;
        (seats, rounds_before, start) == (&other.seats, &other.rounds_before, &other.start)
            && (rounds, edits, claims) == (&other.rounds, &other.edits, &other.claims)
    }
}

/// A rectangle of stones that is put on the board or taken off it, with no capture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edit {
    /// How many of the record's rounds come before this edit.
    after: usize,
    corners: [Point; 2],
    colours: Colours,
}

impl Record {
    fn has_second_colours(&self) -> bool {
        self.seats.iter().any(|seat| seat.second().is_some())
    }

    /// Far more rounds than any game lasts. This bounds the work that one file can ask for.
    pub const MAX_ROUNDS: usize = MOST_ROUNDS_IN_A_GAME;

    /// Reads a JSON record, a typed list of moves, FICGS's export, or an SGF file's main line. The bytes are
    /// UTF-8, unless a byte-order mark or an SGF file's `CA` says otherwise.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        Record::read_as(bytes, None)
    }

    /// Like [`Record::read`], with `rules` as the default for a record that names none.
    #[doc(hidden)]
    pub fn read_as(bytes: &[u8], rules: Option<RuleSet>) -> Result<Record, RecordError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(RecordError::too_large());
        }
        let text = decode(bytes);
        let bare = pasted::without_fence(&text).trim_start();
        let record = match bare {
            "" => Err(RecordError::whole("it is empty. Save the record into it")),
            json if json.starts_with('{') => json::read(json, rules),
            tagged if ficgs::start(tagged) == Some(0) => ficgs::read(&text, rules),
            typed if list::opens_with_heading(typed) => list::read(&text, rules),
            other if !other.starts_with('[') && sgf::start(other).is_some() => {
                sgf::read(bytes, &text)
            }
            typed if list::has_moves(typed) => list::read(&text, rules),
            other if govariants::is_address(other) => Err(RecordError::address()),
            _ => Err(RecordError::unknown_form()),
        };
        if let Some(refusal) = record.is_err().then(|| foreign::refusal(bare)).flatten() {
            return Err(refusal);
        } else if record.is_err() && text.contains('\0') {
            return Err(RecordError::whole("it has zero bytes in it: save it as UTF-8 text"));
        }
        record?.checked()
    }

    fn new(seats: Vec<Seat>, start: Position) -> Record {
        let (rounds, edits) = (Vec::new(), Vec::new());
        let (claims, heading) = (Claims::default(), Heading::default());
        Record { seats, rounds_before: 0, start, rounds, edits, claims, heading }
    }

    fn checked(self) -> Result<Record, RecordError> {
        if self.rounds_played() as usize > Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} rounds", Record::MAX_ROUNDS)));
        } else if self.claims.rules == Some(RuleSet::Turns)
            && let Some((number, _)) = self.numbered().find(|(_, moves)| moves.len() != 1)
        {
            return Err(RecordError::in_round(number, "with rules=turns, a round has one move"));
        }
        let is_crowd = self.rules().is_for_a_crowd();
        if is_crowd && self.has_second_colours() {
            return Err(RecordError::whole("with rules=community, seats have no second colour"));
        } else if !is_crowd && self.collision() != Collision::Merge {
            return Err(RecordError::whole("its collision rule needs rules=community"));
        }
        Ok(self)
    }

    fn rounds_played(&self) -> u32 {
        self.rounds_before + self.rounds.len() as u32
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &Vec<(Seat, Move)>)> {
        (self.rounds_before as usize + 1..).zip(&self.rounds)
    }

    /// `position` with the edits that follow this many of the record's rounds, or `None` if there
    /// are no such edits.
    fn edited(&self, position: &Position, rounds: usize) -> Option<Position> {
        let first = self.edits.partition_point(|edit| edit.after < rounds);
        let end = self.edits.partition_point(|edit| edit.after <= rounds);
        let areas = self.edits[first..end].iter().map(|edit| (edit.corners, edit.colours));
        (first < end).then(|| position.filled(areas))
    }

    /// The points that edits change, after each round that has any.
    #[doc(hidden)]
    pub fn changes_by_hand(&self, replay: &Replay) -> Vec<(usize, Vec<(Point, Colours)>)> {
        let changes = |(round, _): (usize, _)| {
            let played = replay.history.after(round as u32)?;
            let edited = self.edited(played, round - self.rounds_before as usize)?;
            let changed = played.size().points().filter(|&it| edited.at(it) != played.at(it));
            let changed = Vec::from_iter(changed.map(|point| (point, edited.at(point))));
            (!changed.is_empty()).then_some((round, changed))
        };
        self.numbered().filter_map(changes).collect()
    }

    /// Ordinary Go is known by its plain stones, played one at a time. Community Go must be named.
    #[doc(hidden)]
    pub fn rules(&self) -> RuleSet {
        if self.claims.rules == Some(RuleSet::Community) {
            RuleSet::Community
        } else if self.has_second_colours() {
            self.claims.rules.filter(|&it| it == RuleSet::Turns).unwrap_or_default()
        } else if self.rounds.iter().all(|moves| moves.len() == 1) {
            RuleSet::Classic
        } else {
            RuleSet::Fractional
        }
    }

    #[doc(hidden)]
    pub fn collision(&self) -> Collision {
        self.claims.collision.unwrap_or_default()
    }

    /// Where seats take turns, the team that moves next.
    #[doc(hidden)]
    pub fn to_move(&self) -> Team {
        self.claims.to_move.unwrap_or_else(|| self.usual_to_move())
    }

    fn usual_to_move(&self) -> Team {
        if let Some((seat, _)) = self.rounds.last().and_then(|moves| moves.first()) {
            return seat.team().other();
        }
        match (self.rounds_before, self.claims.handicap) {
            (0, 0) => first_to_move(&self.start),
            (moves, handicap) if moves.is_multiple_of(2) == (handicap == 0) => Team::Black,
            _ => Team::White,
        }
    }

    /// The record's komi and handicap. Komi is 0 unless the record names one.
    #[doc(hidden)]
    pub fn compensation(&self) -> Compensation {
        Compensation { komi: self.claims.komi.unwrap_or_default(), handicap: self.claims.handicap }
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }
}
