//! What a record says of its game beyond the moves.

use std::fmt::Display;

use super::error::excerpt;
use super::{Record, RecordError};
use crate::game::{Komi, RuleSet};
use rules::{Collision, Move, Point, Position, Team};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Claims {
    pub rules: Option<RuleSet>,
    pub collision: Option<Collision>,
    pub komi: Option<Komi>,
    pub handicap: u8,
    pub repeats: Option<u32>,
    pub to_move: Option<Team>,
    /// Set if the game ended in a count: the stones that were agreed to be dead.
    pub dead: Option<Vec<Point>>,
    /// Values that couldn't be parsed. The moves can still be replayed, but no game goes on until
    /// they are corrected or overridden.
    pub unreadable: Vec<Unreadable>,
}

/// A value in a record that couldn't be parsed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("its {what} can't be read from {written}: it must be {wanted}")]
pub struct Unreadable {
    pub what: &'static str,
    written: String,
    wanted: &'static str,
}

pub(super) const KOMI: (&str, &str) = ("komi", "whole or half points, such as 6.5");
pub(super) const HANDICAP: (&str, &str) = ("handicap", "the number of Black's stones at the start");
pub(super) const TO_MOVE: (&str, &str) = ("side to move", "black or white");
pub(super) const DEAD: (&str, &str) = ("list of dead stones", "points of the board");

impl Claims {
    /// Returns `read` unchanged. If it is `None`, records `written` as unreadable.
    pub(super) fn or_note_unreadable<T>(
        &mut self,
        (what, wanted): (&'static str, &'static str),
        written: impl Display,
        read: Option<T>,
    ) -> Option<T> {
        if read.is_none() && self.unreadable.iter().all(|it| it.what != what) {
            self.unreadable.push(Unreadable {
                what,
                written: excerpt(&written.to_string()),
                wanted,
            });
        }
        read
    }
}

impl Record {
    /// How many stones Black plays before White's first.
    pub(super) fn black_opening(&self) -> usize {
        let stones = self.rounds.iter().flatten().filter(|(_, play)| *play != Move::Pass);
        stones.take_while(|(seat, _)| seat.team() == Team::Black).count()
    }

    /// Applies a record's handicap. Its stones are either set up, or played as Black's first moves,
    /// or else put on the usual points. A handicap of one stone only means moving first.
    pub(super) fn take_handicap(
        &mut self,
        stones: u8,
        written: impl Display,
    ) -> Result<(), RecordError> {
        let (size, opening) = (self.start.size(), self.black_opening());
        let is_set_up = self.start.stones().next().is_some();
        if stones < 2 {
            return Ok(());
        } else if self.has_second_colours() {
            self.claims.or_note_unreadable(
                ("handicap", "left out, as only ordinary Go has one"),
                written,
                None::<u8>,
            );
            return Ok(());
        } else if !is_set_up && opening == 0 {
            let no_points = || {
                RecordError::whole(format!(
                    "{size} has no usual points for a handicap of {stones}: set the stones up"
                ))
            };
            self.start = Position::with_handicap(size, stones).ok_or_else(no_points)?;
        }
        // A position from later in a game says nothing of how it began.
        let set_up = self.start.count().teams.black.stones as usize;
        let is_later = self.rounds_before > 0 || self.start.count().teams.white.stones > 0;
        let is_there = is_later || (set_up..=set_up + opening).contains(&usize::from(stones));
        self.claims.handicap = self
            .claims
            .or_note_unreadable(HANDICAP, written, is_there.then_some(stones))
            .unwrap_or(0);
        Ok(())
    }
}
