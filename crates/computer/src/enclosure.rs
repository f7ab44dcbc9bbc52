//! Capturing races in which neither team's stones can get out, as in a seki. There are few points
//! to play, so every move can be read. Counting liberties won't do, as a large eye is worth more
//! liberties than it has points.
//!
//! The teams are taken to move in turn, and to have no ko threats.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::board::Board;
use crate::grid::{BLACK, ByPoint, Colours, PASS, Point, TEAMS, WHITE};
use crate::race::{Line, add_moves};
use crate::tactics::LARGEST_DEAD_SHAPE;

/// A chain is shut in if there are no more empty points than this in the spaces that it touches.
const MOST_ROOM: usize = 8;
/// A shut-in chain with no more room than this may be captured before a race beside it is over.
const FRAIL_ROOM: usize = 3;
/// A race with more empty points than this is too long to read.
const MOST_POINTS: usize = 13;
/// The budget of positions for all reading of one race. If it runs out, the race is left to the
/// playouts.
const MOST_POSITIONS: u32 = 150_000;
const MOST_MOVES: usize = 60;
/// A team has lost the race once this many of its stones at stake are gone. Fewer may be a
/// sacrifice.
const FATAL_LOSS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Lost,
    Drawn,
    Won,
}

/// What a playout must know of a seki to leave it standing.
pub struct Seki {
    /// The seki's eyes and shared liberties.
    pub points: Vec<Point>,
    /// The seki's groups and the walls around them. Playouts may enter the seki once one of these
    /// stones is captured.
    pub stones: Vec<Point>,
}

#[derive(Clone, Copy, Default)]
struct Part {
    is_known: bool,
    /// The chain has little room, and doesn't have two eyes.
    is_shut_in: bool,
    is_frail: bool,
    /// The chain is shut in, and is no sacrifice: neither a dead shape nor inside an opposing eye.
    is_at_stake: bool,
}

pub struct Enclosure {
    /// The race's empty points, and the points of the stones that are shut in.
    pub points: Vec<Point>,
    pub at_stake: Vec<Point>,
    walls: Vec<Point>,
    seats: Vec<Colours>,
    /// The seats whose moves are worth reading away from the walls. Beside a wall, any seat may be
    /// needed to connect.
    inner_seats: Vec<Colours>,
    line: Line,
    /// Whether the victim loses, by a position's fingerprint, its ko, the team to move and the
    /// victim.
    known: HashMap<(u64, Point, Colours, Colours), bool>,
    positions_left: u32,
}

impl Enclosure {
    /// Every enclosed race in which both teams have stones at stake, and which is small enough to
    /// read.
    pub fn all(board: &Board, seats: &[Colours]) -> Vec<Enclosure> {
        let parts = parts(board);
        let (mut all, mut seen) = (Vec::new(), ByPoint::all(false));
        for start in board.grid().points().filter(|&it| parts[it].is_at_stake) {
            if seen[start] {
                continue;
            }
            // Chains are in one race if they share a space, or if one might capture the other.
            let points = board.spread(vec![start], usize::MAX, |from, to| match board.at(from) {
                0 => board.at(to) == 0 || parts[to].is_shut_in,
                stone => {
                    board.at(to) == 0 || board.at(to) & TEAMS == stone & TEAMS || parts[to].is_frail
                }
            });
            points.iter().for_each(|&it| seen[it] = true);
            let at_stake =
                Vec::from_iter(points.iter().copied().filter(|&it| parts[it].is_at_stake));
            let stones = Vec::from_iter(at_stake.iter().map(|&it| board.at(it)));
            if stones.iter().fold(0, |all, it| all | it) & TEAMS == TEAMS
                && points.iter().filter(|&&it| board.at(it) == 0).count() <= MOST_POINTS
            {
                let around = points.iter().flat_map(|&it| board.grid().neighbours(it));
                let walls = around.filter(|&it| board.at(it) & TEAMS != 0 && !points.contains(&it));
                all.push(Enclosure {
                    walls: walls.collect(),
                    points,
                    at_stake,
                    seats: seats.to_vec(),
                    inner_seats: useful_seats(seats, &stones),
                    line: Line::new(board),
                    known: HashMap::new(),
                    positions_left: MOST_POSITIONS,
                });
            }
        }
        all
    }

    /// How the race ends for `stone`'s team after its move, which may be a pass. `None` if that
    /// takes too long to read.
    pub fn after(&mut self, point: Point, stone: Colours) -> Option<Outcome> {
        let (team, other) = (stone & TEAMS, TEAMS & !stone);
        Some(if !self.line.play(0, point, stone) || self.loses(1, team, other)? {
            Outcome::Lost
        } else if self.loses(1, other, other)? {
            Outcome::Won
        } else {
            Outcome::Drawn
        })
    }

    /// Whether neither team can win, and at least one would lose by filling the shared liberties.
    /// The other team may have a liberty in hand, which makes its first stone on a shared liberty a
    /// threat.
    pub fn is_seki(&mut self) -> bool {
        let is_drawn = |team| self.after(PASS, team) == Some(Outcome::Drawn);
        [BLACK, WHITE].into_iter().all(is_drawn)
            && [BLACK, WHITE].into_iter().any(|team| {
                self.inner_seats
                    .clone()
                    .into_iter()
                    .all(|it| it & team == 0 || self.cannot_fill(it))
            })
    }

    fn cannot_fill(&mut self, stone: Colours) -> bool {
        let shared = Vec::from_iter(self.points.iter().copied().filter(|&it| self.is_shared(it)));
        shared.into_iter().enumerate().any(|(depth, point)| {
            !self.line.play(depth, point, stone)
                || self.loses(depth + 1, stone & TEAMS, TEAMS & !stone) == Some(true)
        })
    }

    fn is_shared(&self, point: Point) -> bool {
        let board = self.line.at(0);
        board.at(point) == 0 && self.teams_beside(board, point) == TEAMS
    }

    fn is_by_wall(&self, point: Point) -> bool {
        self.line.at(0).grid().neighbours(point).iter().any(|it| self.walls.contains(it))
    }

    /// Outside liberties are left out, as playouts must fill them to capture a wall that is dead.
    pub fn as_seki(&self) -> Seki {
        let is_inside = |&point: &Point| self.is_shared(point) || !self.is_by_wall(point);
        Seki {
            points: self.points.iter().copied().filter(is_inside).collect(),
            stones: [self.at_stake.as_slice(), &self.walls].concat(),
        }
    }

    /// Whether the team `victim` loses the race, from the position `depth` moves down the line.
    /// `None` if that takes too long to read.
    fn loses(&mut self, depth: usize, victim: Colours, mover: Colours) -> Option<bool> {
        let (start, board) = (self.line.at(0), self.line.at(depth));
        if !board.removed().is_empty() {
            for team in [victim, TEAMS & !victim] {
                let is_gone = |&&it: &&Point| start.at(it) & team != 0 && board.at(it) & team == 0;
                if self.at_stake.iter().filter(is_gone).count() >= FATAL_LOSS {
                    return Some(team == victim);
                }
            }
        }
        let ko = if let &[(point, _)] = board.removed() { point } else { PASS };
        let key = (board.fingerprint(), ko, mover, victim);
        if let Some(&loses) = self.known.get(&key) {
            return Some(loses);
        }
        if depth >= MOST_MOVES {
            return None;
        }
        self.positions_left = self.positions_left.checked_sub(1)?;
        let defends = mover == victim;
        let mut moves = Vec::new();
        for point in self.moves(board, mover, defends) {
            let is_outer = point != PASS && self.is_by_wall(point);
            let seats = if is_outer { &self.seats } else { &self.inner_seats };
            add_moves(&mut moves, board, point, mover, seats);
        }
        let mut loses = defends;
        for (point, stone) in moves {
            if self.line.play(depth, point, stone)
                && self.loses(depth + 1, victim, TEAMS & !mover)? != defends
            {
                loses = !defends;
                break;
            }
        }
        self.known.insert(key, loses);
        Some(loses)
    }

    /// A team's moves in the race, likeliest first: captures of stones at stake, moves that cost
    /// the team no liberty, a pass, and then the rest.
    pub fn moves(&self, board: &Board, team: Colours, may_pass: bool) -> Vec<Point> {
        let empty = self.points.iter().copied().filter(|&it| board.at(it) == 0);
        let mut moves = Vec::from_iter(empty.chain(may_pass.then_some(PASS)));
        moves.sort_by_cached_key(|&point| {
            if point == PASS {
                return Reverse((false, true, 0));
            }
            let (around, teams) = (board.grid().neighbours(point), self.teams_beside(board, point));
            let room = around.iter().filter(|&&it| board.at(it) == 0).count();
            let wins = teams & !team != 0 && board.effect(point, team).taken >= FATAL_LOSS as i16;
            Reverse((wins, teams & team == 0, room))
        });
        moves
    }

    /// The teams that have a stone at stake next to a point.
    pub fn teams_beside(&self, board: &Board, point: Point) -> Colours {
        let near =
            board.grid().neighbours(point).into_iter().filter(|it| self.at_stake.contains(it));
        near.fold(0, |all, it| all | board.at(it)) & TEAMS
    }
}

/// The seats worth reading, as each extra seat multiplies the positions. If a team's stones at
/// stake are all one seat's, that seat is the best to join them. But any seat may be needed once a
/// group has second colours to cut apart.
fn useful_seats(seats: &[Colours], stones: &[Colours]) -> Vec<Colours> {
    let own = Vec::from_iter(seats.iter().copied().filter(|it| stones.contains(it)));
    if own.len() == 2 && stones.iter().all(|it| own.contains(it)) { own } else { seats.to_vec() }
}

/// For each stone, the part that its chain of the team's colour plays in a race.
fn parts(board: &Board) -> ByPoint<Part> {
    let mut parts = ByPoint::all(Part::default());
    for start in board.grid().points() {
        let team = board.at(start) & TEAMS;
        if parts[start].is_known || !matches!(team, BLACK | WHITE) {
            continue;
        }
        let chain = board.spread(vec![start], usize::MAX, |_, to| board.at(to) & TEAMS == team);
        let reach = board.spread(chain.clone(), chain.len() + MOST_ROOM, |_, to| board.at(to) == 0);
        let room = &reach[chain.len()..];
        let eyes = room.iter().filter(|&&it| board.is_eye(it, team)).count();
        let is_shut_in = room.len() <= MOST_ROOM && eyes < 2;
        let part = Part {
            is_known: true,
            is_shut_in,
            is_frail: is_shut_in && room.len() <= FRAIL_ROOM,
            is_at_stake: is_shut_in
                && board.vital_point(&chain).is_none()
                && !is_in_eye(board, &reach, team),
        };
        chain.into_iter().for_each(|stone| parts[stone] = part);
    }
    parts
}

/// Whether a team's chain and its room make a small space that one opposing chain surrounds.
fn is_in_eye(board: &Board, space: &[Point], team: Colours) -> bool {
    let other = TEAMS & !team;
    let around = space.iter().flat_map(|&it| board.grid().neighbours(it));
    let opposing = around.filter(|&it| board.at(it) & other != 0);
    let mut ids = opposing.map(|it| board.chains.id(it, other.trailing_zeros() as usize));
    let first = ids.next();
    space.len() <= LARGEST_DEAD_SHAPE && ids.all(|it| Some(it) == first)
}
