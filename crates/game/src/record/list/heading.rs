//! What comes before a typed list's first round.

use super::rounds::Entry;
use super::words::Word;
use crate::game::Options;
use crate::record::error::excerpt;
use crate::record::{Record, RecordError};
use rules::{Colours, MOST_ROUNDS_IN_A_GAME, Move, Point, Position, Seat, Size, Team};

const EXAMPLE: &str = "19x19: black-red black-green white-red white-green";

#[derive(Default)]
pub struct ListHeading {
    size: Option<Size>,
    seats: Vec<Seat>,
    options: Options,
    pub handicap: u8,
    first_round: Option<u32>,
    to_move: Option<Team>,
    stones: Vec<(Point, Colours)>,
}

impl ListHeading {
    /// Consumes a line's heading words, and returns how many there were. The rest begin the first
    /// round.
    pub fn take(&mut self, words: &[Word]) -> Result<usize, String> {
        let (has_seats, mut is_setup, mut stone) = (self.seats.len() > 1, false, None);
        for (index, word) in words.iter().enumerate() {
            let is_played = matches!(words.get(index + 1), Some(Word::Move(_)));
            match (word, stone) {
                (&Word::Size(size), _) if self.size.is_none() => self.size = Some(size),
                (Word::Setting(key, value), _) => self.set(key, value)?,
                (Word::Setup, _) => is_setup = true,
                (&Word::Colours(colours), _) if is_setup => stone = Some(colours),
                (&Word::Move(Some(Move::Play(point))), Some(colours)) => {
                    self.set_up(point, colours)?
                }
                (Word::Move(_), _) if is_setup => {
                    return Err("stones are set up like this: setup black-red C3 D4".to_owned());
                }
                (Word::Colours(_) | Word::Seat(_), _) if !(has_seats && is_played) => {
                    self.seat(word)?
                }
                _ => return Ok(index),
            }
        }
        Ok(words.len())
    }

    fn seat(&mut self, word: &Word) -> Result<(), String> {
        let seat = word.seat().ok_or("a seat has black or white, and at most one other colour")?;
        if self.seats.contains(&seat) {
            return Err(format!("seat {seat} is listed twice"));
        }
        self.seats.push(seat);
        Ok(())
    }

    fn set_up(&mut self, point: Point, colours: Colours) -> Result<(), String> {
        self.check()?;
        self.stones.push((point, colours));
        self.start().map(drop)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let wrong = |why: &dyn ToString| {
            format!("{} can't be read: {}", excerpt(&format!("{key}={value}")), why.to_string())
        };
        match key {
            "rules" | "collision" | "komi" | "handicap" | "repeats" => {
                self.options.set(key, value).map_err(|why| wrong(&why))?
            }
            "to_move" => self.to_move = Some(value.parse().map_err(|why| wrong(&why))?),
            "first_round" => {
                let first = value
                    .parse()
                    .ok()
                    .filter(|&it| (1..=MOST_ROUNDS_IN_A_GAME as u32).contains(&it));
                self.first_round = Some(first.ok_or_else(|| wrong(&"it takes a round's number"))?);
            }
            _ => {
                return Err(wrong(
                    &"a list takes rules, collision, komi, handicap, repeats, first_round and to_move",
                ));
            }
        }
        self.handicap = self.options.handicap.unwrap_or(0);
        Ok(())
    }

    pub fn check(&self) -> Result<(), String> {
        let is_plain = self.seats.iter().all(|seat| seat.second().is_none());
        match (self.size, self.seats.len(), self.options.rules) {
            (None, 1.., _) => Err(format!("the board's size must come first, as in {EXAMPLE}")),
            (_, 0, _) => {
                Err(format!("the board's size and the seats must come first, as in {EXAMPLE}"))
            }
            (_, _, Some(rules)) if !is_plain && !rules.has_second_colours() => {
                Err(format!("rules={rules} has no second colours"))
            }
            (_, _, Some(rules)) if is_plain && rules.has_second_colours() => {
                Err(format!("rules={rules} needs seats with second colours"))
            }
            _ => Ok(()),
        }
    }

    fn start(&self) -> Result<Position, String> {
        let size = self.size.unwrap_or(Size::STANDARD);
        Position::with_stones(size, self.stones.iter().copied()).map_err(|why| why.to_string())
    }

    /// A record with no rounds yet. If it starts from a position, its numbering follows the `first`
    /// entry's.
    pub fn record(&self, first: Option<&Entry>) -> Result<Record, RecordError> {
        let mut record = Record::new(self.seats.clone(), self.start().map_err(RecordError::whole)?);
        let Options { rules, collision, komi, repeats, .. } = self.options;
        let claims = &mut record.claims;
        claims.collision = collision;
        (claims.rules, claims.komi, claims.repeats, claims.to_move) =
            (rules, komi, repeats, self.to_move);
        let numbered =
            if self.stones.is_empty() { None } else { first.and_then(|entry| entry.number) };
        let first = self.first_round.or(numbered).unwrap_or(1);
        record.rounds_before = first.saturating_sub(1).min(MOST_ROUNDS_IN_A_GAME as u32);
        Ok(record)
    }
}
