//! Capturing races (semeai), read out move by move. Playouts are too rough to tell filling a seki's
//! liberty from a sacrifice that kills.
//!
//! The teams are taken to move in turn, each with whichever of its seats suits it, and to have no
//! ko threats.

use std::collections::HashMap;

use crate::board::Board;
use crate::grid::{Colours, PASS, Point, TEAMS, each_colour};
use crate::tactics::Sacrifice;

/// A chain with more liberties has got away. The largest dead shape leaves its captor this many.
const MOST_LIBERTIES: usize = 6;
/// A race is read only for a chain that has no more liberties than this to begin with.
const FEW_LIBERTIES: usize = 4;
/// A capture that takes more positions than this to prove is taken to fail.
const MOST_POSITIONS: u32 = 1_000;
/// The same limit for [`Reader::wins_race`], which is asked about far more points.
const MOST_POSITIONS_TO_WIN: u32 = 60;
const MOST_MOVES: usize = 40;

/// The real position, and then the one after each move of the line that is being read.
pub struct Line(Vec<Board>);

impl Line {
    pub fn new(board: &Board) -> Line {
        Line(vec![board.clone()])
    }

    pub fn at(&self, depth: usize) -> &Board {
        &self.0[depth]
    }

    /// Plays a move on the position at `depth`. Returns whether it is worth reading on from: a
    /// suicide or a repeat is not.
    pub fn play(&mut self, depth: usize, point: Point, stone: Colours) -> bool {
        if self.0.len() == depth + 1 {
            self.0.push(self.0[depth].clone());
        }
        let (before, after) = self.0.split_at_mut(depth + 1);
        let board = &mut after[0];
        board.reset_to(&before[depth]);
        board.resolve(&[(point, stone)]);
        let repeats = before.iter().any(|it| it.fingerprint() == board.fingerprint());
        point == PASS || (board.at(point) != 0 && !repeats)
    }
}

pub struct Reader<'a> {
    seats: &'a [Colours],
    line: Line,
    /// Whether the target stone is captured, by a position's fingerprint and the team to move.
    known: HashMap<(u64, Colours), bool>,
    positions_left: u32,
    /// The answers of [`Reader::falls_anyway`], by its arguments, as many moves ask the same
    /// question.
    as_it_stands: HashMap<(Point, Colours, u32), bool>,
}

/// Of a stone's chains, the one with fewest liberties.
struct Weakest {
    stones: Vec<Point>,
    liberties: Vec<Point>,
}

impl<'a> Reader<'a> {
    pub fn new(board: &Board, seats: &'a [Colours]) -> Reader<'a> {
        let (known, as_it_stands) = Default::default();
        Reader { seats, line: Line::new(board), known, positions_left: 0, as_it_stands }
    }

    /// Whether a move gives up stones that the other team couldn't take, and kills nothing by it.
    pub fn is_self_harm(&mut self, point: Point, stone: Colours) -> bool {
        let (board, team) = (self.line.at(0), stone & TEAMS);
        let (mut own, rivals) = racers(board, point, team);
        let effect = board.effect(point, stone);
        if rivals.is_empty()
            || effect.taken > 0
            || board.sacrifice(point, team) == Sacrifice::Nakade
        {
            return false;
        }
        let other = TEAMS & !team;
        self.line.play(0, point, stone);
        own.retain(|it| weakest(self.line.at(1), it.stones[0], it.liberties.len() - 1).is_some());
        own.retain(|it| !self.falls_anyway(it.stones[0], other, MOST_POSITIONS));
        // `falls_anyway` may have overwritten the line, so play the move again.
        self.line.play(0, point, stone);
        let is_lost = own.iter().any(|it| self.falls(1, it.stones[0], other, MOST_POSITIONS));
        is_lost && !rivals.into_iter().any(|rival| self.falls(1, rival, other, MOST_POSITIONS))
    }

    /// Whether a move saves stones or kills them, where a pass would not.
    pub fn wins_race(&mut self, point: Point, stone: Colours) -> bool {
        let (team, other) = (stone & TEAMS, TEAMS & !stone);
        let [own, rivals] =
            [team, other].map(|it| beside(self.line.at(0), &[point], it, FEW_LIBERTIES));
        let is_race = !racers(self.line.at(0), point, team).1.is_empty();
        let saved = own.iter().filter(|_| is_race).map(|it| (it.stones[0], false));
        let killed = rivals.iter().map(|it| (it.stones[0], true));
        saved.chain(killed).any(|(target, falls)| {
            self.falls_anyway(target, other, MOST_POSITIONS_TO_WIN) != falls
                && self.line.play(0, point, stone)
                && self.falls(1, target, other, MOST_POSITIONS_TO_WIN) == falls
        })
    }

    /// Whether a stone can be captured from the real position. This may overwrite `self.line`.
    fn falls_anyway(&mut self, target: Point, mover: Colours, positions: u32) -> bool {
        let question = (target, mover, positions);
        let known = self.as_it_stands.get(&question).copied();
        let falls = known.unwrap_or_else(|| self.falls(0, target, mover, positions));
        self.as_it_stands.insert(question, falls);
        falls
    }

    /// Whether a stone can be captured from the position `depth` moves down the line.
    fn falls(&mut self, depth: usize, target: Point, mover: Colours, positions: u32) -> bool {
        self.known.clear();
        self.positions_left = positions;
        self.read(depth, target, mover)
    }

    fn read(&mut self, depth: usize, target: Point, mover: Colours) -> bool {
        let board = self.line.at(depth);
        if board.at(target) == 0 {
            return true;
        }
        let (key, defends) = ((board.fingerprint(), mover), board.at(target) & mover != 0);
        if let Some(&falls) = self.known.get(&key) {
            return falls;
        }
        if depth == MOST_MOVES || self.positions_left == 0 {
            return false;
        }
        self.positions_left -= 1;
        let Some(chain) = weakest(board, target, MOST_LIBERTIES) else { return false };
        let mut moves = moves(board, &chain, mover, self.seats);
        if defends {
            moves.push((PASS, mover));
        }
        let succeeds = moves.into_iter().any(|(point, stone)| {
            self.line.play(depth, point, stone)
                && self.read(depth + 1, target, TEAMS & !mover) != defends
        });
        self.known.insert(key, succeeds != defends);
        succeeds != defends
    }
}

/// A stone's chain with fewest liberties, or `None` if each of its chains has more than `most`.
fn weakest(board: &Board, start: Point, most: usize) -> Option<Weakest> {
    let chain = |colour: usize| {
        let (mut stones, mut liberties) = (Vec::new(), Vec::new());
        for stone in board.joined_to(start, 1 << colour) {
            stones.push(stone);
            for next in board.grid().neighbours(stone) {
                if board.at(next) == 0 && !liberties.contains(&next) {
                    liberties.push(next);
                }
            }
            if liberties.len() > most {
                return None;
            }
        }
        Some(Weakest { stones, liberties })
    };
    each_colour(board.at(start)).filter_map(chain).min_by_key(|it| it.liberties.len())
}

/// The weakest chain of each of `team`'s stones beside `points`, if it has at most `most`
/// liberties.
fn beside(board: &Board, points: &[Point], team: Colours, most: usize) -> Vec<Weakest> {
    let (mut chains, mut seen) = (Vec::new(), Vec::new());
    for next in points.iter().flat_map(|&it| board.grid().neighbours(it)) {
        if board.at(next) & TEAMS == team {
            let ids =
                Vec::from_iter(each_colour(board.at(next)).map(|it| board.chains.id(next, it)));
            if !seen.contains(&ids) {
                seen.push(ids);
                chains.extend(weakest(board, next, most));
            }
        }
    }
    chains
}

/// The team's chains beside a point that are short of liberties, and a stone of each opposing chain
/// that is short too and shares a liberty with them.
fn racers(board: &Board, point: Point, team: Colours) -> (Vec<Weakest>, Vec<Point>) {
    let own = beside(board, &[point], team, FEW_LIBERTIES);
    let liberties = Vec::from_iter(own.iter().flat_map(|it| it.liberties.iter().copied()));
    let rivals = beside(board, &liberties, TEAMS & !team, FEW_LIBERTIES);
    (own, rivals.iter().map(|it| it.stones[0]).collect())
}

/// The moves that `team` may play in the race for a chain: the chain's liberties, and those of the
/// weak attacking chains near it.
fn moves(
    board: &Board,
    chain: &Weakest,
    team: Colours,
    seats: &[Colours],
) -> Vec<(Point, Colours)> {
    let attacker = TEAMS & !board.at(chain.stones[0]);
    let mut points = chain.liberties.clone();
    let around = [chain.stones.as_slice(), &chain.liberties].concat();
    for neighbour in beside(board, &around, attacker, chain.liberties.len() + 1) {
        points.extend(neighbour.liberties);
    }
    points.sort_unstable();
    points.dedup();
    let mut moves = Vec::new();
    for point in points {
        add_moves(&mut moves, board, point, team, seats);
    }
    // Captures, then the points with most room, decide a race soonest.
    moves.sort_by_cached_key(|&(point, stone)| {
        let room = board.grid().neighbours(point).iter().filter(|&&it| board.at(it) == 0).count();
        std::cmp::Reverse((board.effect(point, stone).taken, room))
    });
    moves
}

/// Adds a move at `point` for each of a team's seats. Seats whose second colours join nothing there
/// are as good as each other, so one stands for them all.
pub fn add_moves(
    moves: &mut Vec<(Point, Colours)>,
    board: &Board,
    point: Point,
    team: Colours,
    seats: &[Colours],
) {
    if point == PASS {
        return moves.push((PASS, team));
    }
    let near = board.grid().neighbours(point).iter().fold(0, |all, &it| all | board.at(it));
    for &stone in seats.iter().filter(|&&it| it & team != 0) {
        if !moves.iter().any(|&(at, by)| at == point && by & near == stone & near) {
            moves.push((point, stone));
        }
    }
}
