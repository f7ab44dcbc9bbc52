//! A game's earlier positions, and the moves that would repeat one.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Collision, Colours, Point, Position, Seat, Team};

/// The limit on a game's rounds, far above any real game's length. It bounds the work that one game
/// or one file can ask for.
pub const MOST_ROUNDS_IN_A_GAME: usize = 5000;

/// The position after each round so far. The starting position is round 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct History {
    /// How many rounds were played before the first known position.
    rounds_before: u32,
    /// Never empty.
    positions: Vec<Arc<Position>>,
    /// For each distinct position, the repeat that its next occurrence would be.
    repeats: HashMap<Arc<Position>, Repeat>,
}

/// A recurrence of an earlier position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repeat {
    /// The earliest round with this position.
    pub round: u32,
    /// How many times the position has stood, counting this one: 2 for the first repeat.
    pub time: u32,
}

impl Repeat {
    /// The first repeat of the position that `round` left.
    pub fn first_of(round: u32) -> Repeat {
        Repeat { round, time: 2 }
    }
}

/// Moves that would bring back an earlier position if the other seats passed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Threat {
    /// The repeat that the moves would cause.
    pub repeat: Repeat,
    /// One set of moves that causes the repeat, with none to spare.
    pub moves: Vec<(Seat, Point)>,
    /// Every move that is part of some way to cause the repeat, as different seats can make the
    /// same collided stone.
    pub parts: Vec<(Seat, Point)>,
}

impl History {
    /// A history in which `start` is round 0.
    pub fn new(start: Position) -> History {
        History::starting_after(0, start)
    }

    /// A history in which `start` is the position after `rounds_before` rounds, and the earlier
    /// positions are unknown.
    pub fn starting_after(rounds_before: u32, start: Position) -> History {
        let mut history = History { rounds_before, positions: Vec::new(), repeats: HashMap::new() };
        history.push(start);
        history
    }

    /// Records the position that the next round left.
    pub fn push(&mut self, position: Position) {
        let first = Repeat::first_of(self.rounds_before + self.positions.len() as u32);
        let position = Arc::new(position);
        self.repeats.entry(position.clone()).and_modify(|repeat| repeat.time += 1).or_insert(first);
        self.positions.push(position);
    }

    /// Removes the last round, if there is one. The starting position always stays.
    pub fn pop(&mut self) {
        if self.positions.len() > 1
            && let Some(position) = self.positions.pop()
            && let Some(repeat) = self.repeats.remove(&position)
            && repeat != Repeat::first_of(repeat.round)
        {
            self.repeats.insert(position, Repeat { time: repeat.time - 1, ..repeat });
        }
    }

    /// The latest position.
    pub fn present(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    /// How many rounds have been played, including [`History::rounds_before`].
    pub fn rounds(&self) -> u32 {
        self.rounds_before + self.positions.len() as u32 - 1
    }

    /// How many rounds were played before [`History::start`].
    pub fn rounds_before(&self) -> u32 {
        self.rounds_before
    }

    /// The earliest known position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after `round`, or `None` if that round is unplayed or its position is unknown.
    pub fn after(&self, round: u32) -> Option<&Position> {
        self.positions.get(round.checked_sub(self.rounds_before)? as usize).map(Arc::as_ref)
    }

    /// The repeat that the next round would cause by leaving `position`, or `None` if the position
    /// is new.
    pub fn repeat_of(&self, position: &Position) -> Option<Repeat> {
        self.repeats.get(position).copied()
    }

    /// Situational superko, for a game in which `seats` seats take turns. Returns the latest round
    /// that left `position` with the same seat to move as the next round would.
    pub fn repeat_in_turn(&self, position: &Position, seats: usize) -> Option<u32> {
        self.repeat_of(position)?;
        let mut rounds = (self.rounds_before..=self.rounds() + 1).rev().step_by(seats).skip(1);
        rounds.find(|&round| self.after(round) == Some(position))
    }

    /// The earlier positions, other than the present one, that the next round could bring back.
    ///
    /// The search finds every case in which all the stones played stay on the board. Each candidate
    /// is played out, so there are no false positives.
    pub fn threats(&self, seats: &[Seat]) -> Vec<Threat> {
        self.threats_by(seats.len(), |stones, repeat| Threat::of_placing(stones, seats, repeat))
    }

    /// Like [`History::threats`], for `players` whose stones have only their team's colour. Any
    /// teammate could make a move, so each is given to its team's first seat.
    pub fn threats_by_teams(&self, players: usize, collision: Collision) -> Vec<Threat> {
        self.threats_by(players, |stones, repeat| {
            let movers = |&(point, colours): &(Point, Colours)| {
                colours.teams().map(move |team: Team| (Seat::ORDINARY[team as usize], point))
            };
            let moves = Vec::from_iter(stones.iter().flat_map(movers));
            let is_possible = collision != Collision::Cancel || moves.len() == stones.len();
            is_possible.then(|| Threat { repeat, parts: moves.clone(), moves })
        })
    }

    /// `placing` says how a round could place up to `most` given stones, if it could.
    fn threats_by(
        &self,
        most: usize,
        placing: impl Fn(&[(Point, Colours)], Repeat) -> Option<Threat>,
    ) -> Vec<Threat> {
        // Scan the whole board once here, so that each trial need only look near its own stones.
        let mut present = self.present().clone();
        present.settled = present.clone().place(std::iter::empty()).removed.is_empty();

        let threat = |(target, &repeat): (&Arc<Position>, &Repeat)| {
            let missing = missing_stones(&present, target, most)?;
            let mut result = present.clone();
            result.place(missing.iter().copied());
            if result != **target || result == present {
                return None;
            }
            placing(&missing, repeat)
        };
        let mut threats: Vec<Threat> = self.repeats.iter().filter_map(threat).collect();
        threats.sort_by_key(|threat| threat.repeat.round);
        threats
    }
}

/// The stones that `target` has and `present` lacks, if one round could place them.
fn missing_stones(
    present: &Position,
    target: &Position,
    most: usize,
) -> Option<Vec<(Point, Colours)>> {
    if target.stone_count > present.stone_count + most {
        return None;
    }
    let mut missing = Vec::new();
    for (point, then) in target.stones() {
        let now = present.at(point);
        if now != then {
            if !now.is_empty() || missing.len() == most {
                return None;
            }
            missing.push((point, then));
        }
    }
    Some(missing)
}

impl Threat {
    /// The ways in which `seats` could place exactly these stones, or `None` if there is no way.
    ///
    /// Collided stones can be made in a thousand ways, so each way is only a bit set, with one bit
    /// for each move that would add no wrong colour to a stone.
    fn of_placing(stones: &[(Point, Colours)], seats: &[Seat], repeat: Repeat) -> Option<Threat> {
        let mut seats = seats.to_vec();
        seats.sort_by_key(|seat| seat.second());
        let mut moves: Vec<(Seat, Point)> = Vec::new();
        for seat in seats {
            let fitting = stones.iter().filter(|(_, colours)| colours.includes(seat.colours()));
            moves.extend(fitting.map(|&(point, _)| (seat, point)));
        }
        // A way must have, for each colour of each stone, one of the moves that give it.
        let mut needs: Vec<u128> = Vec::new();
        for &(point, colours) in stones {
            for colour in colours.iter() {
                let mut givers = 0;
                for (bit, &(seat, at)) in (0_u32..).zip(&moves) {
                    if at == point && seat.colours().contains(colour) {
                        givers |= 1_u128.checked_shl(bit)?;
                    }
                }
                needs.push(NonZero::new(givers)?.get());
            }
        }

        // Each seat with a fitting move plays one. Drop a way once it lacks a colour that no later
        // seat can supply.
        let (mut ways, mut bits) = (vec![0_u128], 0..0);
        for choices in moves.chunk_by(|one, other| one.0 == other.0) {
            bits = bits.end..bits.end + choices.len() as u32;
            ways =
                ways.iter().flat_map(|way| bits.clone().map(move |bit| way | 1 << bit)).collect();
            for need in needs.iter().filter(|need| bits.contains(&need.ilog2())) {
                ways.retain(|way| way & need != 0);
            }
        }
        let mut fewest = *ways.first()?;
        for spare in (0..bits.end).rev().map(|bit| 1 << bit) {
            if needs.iter().all(|need| fewest & !spare & need != 0) {
                fewest &= !spare;
            }
        }
        let listed = |way: u128| {
            let chosen = (0_u32..).zip(&moves).filter(|(bit, _)| way >> bit & 1 == 1);
            let mut chosen: Vec<_> = chosen.map(|(_, &play)| play).collect();
            chosen.sort_unstable();
            chosen
        };
        let parts = listed(ways.iter().fold(0, |all, way| all | way));
        Some(Threat { repeat, moves: listed(fewest), parts })
    }
}
