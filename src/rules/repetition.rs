use serde::{Deserialize, Serialize};

use super::{Colours, Move, Point, Position, Seat};

/// The position after each round so far. The starting position is round 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct History {
    earlier: Vec<Position>,
    present: Position,
}

/// How a position has stood before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repeat {
    /// The earliest round with this position.
    pub round: u32,
    /// Which time it stands, or would stand: 2 for the first repeat.
    pub time: u32,
}

impl Repeat {
    /// The first repeat of the position after a round.
    pub(crate) fn first_of(round: u32) -> Repeat {
        Repeat { round, time: 2 }
    }
}

/// Moves that would bring back an earlier position if the other seats passed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Threat {
    pub repeat: Repeat,
    /// One way to do it.
    pub moves: Vec<(Seat, Point)>,
    /// Every move that is part of some way: a collided stone can be made by different seats.
    pub parts: Vec<(Seat, Point)>,
}

impl History {
    pub fn new(start: Position) -> History {
        History { earlier: Vec::new(), present: start }
    }

    pub fn push(&mut self, position: Position) {
        self.earlier.push(std::mem::replace(&mut self.present, position));
    }

    /// Forgets the last round, if there is one.
    pub(crate) fn pop(&mut self) {
        if let Some(position) = self.earlier.pop() {
            self.present = position;
        }
    }

    pub fn present(&self) -> &Position {
        &self.present
    }

    /// The position after a round.
    pub fn after(&self, round: u32) -> Option<&Position> {
        self.positions().nth(round as usize)
    }

    /// The repeat that it would be if the next round left `position`.
    pub fn repeat_of(&self, position: &Position) -> Option<Repeat> {
        let mut rounds = (0..).zip(self.positions()).filter(|&(_, stood)| stood == position);
        let (round, _) = rounds.next()?;
        Some(Repeat { round, time: 2 + rounds.count() as u32 })
    }

    /// The earlier positions, other than the present one, that the next round could bring back.
    ///
    /// It finds every case in which all the stones played stay on the board. Each is played out,
    /// so none is false.
    pub fn threats(&self, seats: &[Seat]) -> Vec<Threat> {
        let mut threats: Vec<Threat> = Vec::new();
        for target in self.earlier.iter().filter(|&target| *target != self.present) {
            let Some(missing) = missing_stones(&self.present, target, seats.len()) else {
                continue;
            };
            if threats.iter().any(|known| self.after(known.repeat.round) == Some(target)) {
                continue;
            }
            let ways = ways_to_place(&missing, seats);
            let Some(moves) = ways.first().map(|way| fewest(way, &missing)) else { continue };
            let plays: Vec<_> = moves.iter().map(|&(seat, at)| (seat, Move::Play(at))).collect();
            let mut result = self.present.clone();
            if result.resolve(&plays).is_ok() && result == *target {
                let mut parts = ways.concat();
                parts.sort_unstable();
                parts.dedup();
                threats.extend(self.repeat_of(target).map(|repeat| Threat {
                    repeat,
                    moves,
                    parts,
                }));
            }
        }
        threats
    }

    fn positions(&self) -> impl Iterator<Item = &Position> {
        self.earlier.iter().chain([&self.present])
    }
}

/// The stones that `target` has and `present` lacks, if one round could place them.
fn missing_stones(
    present: &Position,
    target: &Position,
    most: usize,
) -> Option<Vec<(Point, Colours)>> {
    let mut missing = Vec::new();
    for ((point, &now), &then) in present.size().points().zip(present.cells()).zip(target.cells()) {
        if now != then && !then.is_empty() {
            if !now.is_empty() || missing.len() == most {
                return None;
            }
            missing.push((point, then));
        }
    }
    Some(missing)
}

/// Each way for the seats to make exactly these stones, with every seat that can join in doing so.
fn ways_to_place(stones: &[(Point, Colours)], seats: &[Seat]) -> Vec<Vec<(Seat, Point)>> {
    // A colour has two seats, so it is in at most two stones, and each seat has at most two choices.
    let needs_too_many = |colour| {
        stones.iter().filter(|(_, colours)| colours.contains(colour)).count()
            > seats.iter().filter(|seat| seat.colours().contains(colour)).count()
    };
    if stones.iter().flat_map(|(_, colours)| colours.iter()).any(needs_too_many) {
        return Vec::new();
    }
    let mut seats = seats.to_vec();
    seats.sort_by_key(|seat| seat.second());
    let mut ways = vec![Vec::new()];
    for pair in seats.chunk_by(|a, b| a.second() == b.second()) {
        for &seat in pair {
            let fitting = stones.iter().filter(|(_, colours)| colours.includes(seat.colours()));
            let choices: Vec<(Seat, Point)> = fitting.map(|&(point, _)| (seat, point)).collect();
            if !choices.is_empty() {
                let extend = |way: &Vec<_>| -> Vec<Vec<_>> {
                    choices.iter().map(|&choice| [way.as_slice(), &[choice]].concat()).collect()
                };
                ways = ways.iter().flat_map(extend).collect();
            }
        }
        // Nobody else has this colour to give, which keeps the ways to two for each colour.
        if let Some(colour) = pair[0].second() {
            let needing = || stones.iter().filter(|(_, colours)| colours.contains(colour));
            ways.retain(|way| needing().all(|&(point, _)| made_at(way, point).contains(colour)));
        }
    }
    ways.retain(|way| makes(way, stones));
    ways
}

/// The same way without the seats that add nothing to it.
fn fewest(way: &[(Seat, Point)], stones: &[(Point, Colours)]) -> Vec<(Seat, Point)> {
    let mut needed = way.to_vec();
    for spare in way.iter().rev() {
        let rest: Vec<_> = needed.iter().copied().filter(|play| play != spare).collect();
        if makes(&rest, stones) {
            needed = rest;
        }
    }
    needed.sort_unstable();
    needed
}

fn makes(way: &[(Seat, Point)], stones: &[(Point, Colours)]) -> bool {
    stones.iter().all(|&(point, colours)| made_at(way, point) == colours)
}

fn made_at(way: &[(Seat, Point)], point: Point) -> Colours {
    way.iter().filter(|&&(_, at)| at == point).flat_map(|(seat, _)| seat.colours().iter()).collect()
}
