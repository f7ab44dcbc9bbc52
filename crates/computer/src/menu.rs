//! The moves that a seat considers in one position, and what it has learnt of each.
//!
//! A playout is worth from 0 to 1 to a seat. All arithmetic is of the kinds that every processor
//! does alike, so that a seed gives the same move anywhere.

use fastrand::Rng;

use crate::board::Board;
use crate::grid::{Colours, EDGE, PASS, Point, TEAMS};
use crate::policy::is_sound;
use crate::tactics::Effect;

/// A move's prior, [`Choice::promise`], counts as this many playouts.
const IMPRESSION: f32 = 8.0;
/// A move's RAVE playouts, in which it was played at any time, together count as this many at most.
const MOST_BORROWED: f32 = 1000.0;
/// The exploration bonus for a move that has seldom been tried. Up to as much again is added at
/// random, as seats that choose in step would only ever try the same few combinations.
const CURIOSITY: f32 = 0.05;
/// How often regret matching ignores its regrets and picks uniformly at random.
const EXPLORATION: f32 = 0.1;

/// How a seat picks the move to try next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// The move with the best mean plus exploration bonus. The computer plays by this method, and
    /// is measured against the others.
    DecoupledUct,
    /// At random, in proportion to the seat's regret at not having played each move all along.
    RegretMatching,
    /// Flat Monte Carlo: each move equally often, with no tree.
    Flat,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Choice {
    pub point: Point,
    /// The prior: how much better than the seat's other moves this one looks before any playout.
    pub promise: f32,
    /// Taken off the move's estimated worth, however well its playouts go.
    pub penalty: f32,
    pub tries: f32,
    pub total: f32,
    /// RAVE: `tries` and `total` for the playouts in which the seat played this point at any time.
    later: f32,
    later_total: f32,
    regret: f32,
}

impl Choice {
    /// A move that is known to gain more than its playouts will show.
    pub fn favoured(point: Point, bonus: f32) -> Choice {
        Choice { point, penalty: -bonus, ..Choice::default() }
    }

    pub fn mean(&self) -> f32 {
        self.total / self.tries.max(1.0)
    }

    pub fn came_later(&mut self, weight: f32, worth: f32) {
        self.later += weight;
        self.later_total += weight * worth;
    }

    /// Blends the move's own playouts, RAVE and the prior. `usual` is the mean worth of all the
    /// seat's moves.
    fn estimate(&self, usual: f32) -> f32 {
        let borrowed = MOST_BORROWED / (self.later + MOST_BORROWED);
        let total = self.total + borrowed * self.later_total + IMPRESSION * (usual + self.promise);
        total / (self.tries + borrowed * self.later + IMPRESSION) - self.penalty
    }
}

#[derive(Debug, Clone)]
pub struct Menu {
    pub seat: usize,
    /// The first choice is the pass.
    pub choices: Vec<Choice>,
    tries: f32,
    total: f32,
}

impl Menu {
    /// A menu of every point that is `open`, except the team's own eyes and moves that only lose
    /// its stones.
    pub fn new(board: &Board, seat: usize, stone: Colours, open: impl Fn(Point) -> bool) -> Menu {
        let mut choices = vec![Choice { point: PASS, promise: -0.3, ..Choice::default() }];
        for point in board.grid().points().filter(|&it| board.at(it) == 0 && open(it)) {
            let effect = board.effect(point, stone);
            let saves = effect.rescued > 0 && !effect.is_suicide;
            let is_harmless =
                effect.taken == 0 && !effect.is_suicide && !board.is_eye(point, stone & TEAMS);
            if effect.taken > 0 || saves || is_harmless {
                let promise = promise(board, (point, stone), effect);
                choices.push(Choice { point, promise, ..Choice::default() });
            }
        }
        Menu { seat, choices, tries: 0.0, total: 0.0 }
    }

    fn usual(&self) -> f32 {
        (self.total + 0.5) / (self.tries + 1.0)
    }

    /// Returns the index in `choices` of the move to try next.
    pub fn pick(&self, method: Method, random: &mut Rng) -> usize {
        let any = |random: &mut Rng| random.u32(..self.choices.len() as u32) as usize;
        match method {
            Method::DecoupledUct => {
                let (usual, mut best, mut most) = (self.usual(), 0, f32::MIN);
                for (index, choice) in self.choices.iter().enumerate() {
                    let doubt = (1.0 + random.f32()) / (choice.tries + IMPRESSION).sqrt();
                    let hope = choice.estimate(usual) + CURIOSITY * doubt;
                    if hope > most {
                        (best, most) = (index, hope);
                    }
                }
                best
            }
            Method::RegretMatching if random.f32() >= EXPLORATION => {
                let mut left = random.f32() * self.choices.iter().map(|it| it.regret).sum::<f32>();
                let drawn = self.choices.iter().position(|choice| {
                    left -= choice.regret;
                    left < 0.0
                });
                drawn.unwrap_or_else(|| any(random))
            }
            Method::RegretMatching | Method::Flat => any(random),
        }
    }

    pub fn record(&mut self, method: Method, picked: usize, worth: f32) {
        (self.tries, self.total) = (self.tries + 1.0, self.total + worth);
        self.choices[picked].tries += 1.0;
        self.choices[picked].total += worth;
        if method == Method::RegretMatching {
            let usual = self.usual();
            let got = self.choices[picked].estimate(usual);
            for choice in &mut self.choices {
                choice.regret = (choice.regret + choice.estimate(usual) - got).max(0.0);
            }
        }
    }

    /// Adds the tries of another search that began with the same menu.
    pub fn absorb(&mut self, other: &Menu) {
        for (choice, same) in self.choices.iter_mut().zip(&other.choices) {
            choice.tries += same.tries;
            choice.total += same.total;
        }
    }
}

/// A move's prior. Captures and escapes look good. Self-atari looks bad, and so does a move on the
/// first or second line with no stone near.
fn promise(board: &Board, (point, stone): (Point, Colours), effect: Effect) -> f32 {
    let mut promise = 0.15 * f32::from((effect.taken + effect.rescued).clamp(-3, 3))
        + 0.05 * f32::from(effect.threatened.clamp(-2, 2));
    if effect.exposed > 0 || !is_sound(board, (point, stone), effect) {
        promise -= 0.2;
    }
    if board.grid().ring(point).iter().all(|&it| board.at(it) & !EDGE == 0) {
        promise += match board.grid().line(point) {
            1 => -0.2,
            2 => -0.1,
            3 | 4 => 0.05,
            _ => 0.0,
        };
    }
    promise
}
