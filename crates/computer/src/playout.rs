//! One game, played on from a position to its end.

use fastrand::Rng;

use crate::board::{Board, fingerprint};
use crate::count::Count;
use crate::enclosure::Seki;
use crate::grid::{Colours, PASS, Point};
use crate::policy::Mover;
use crate::situation::Situation;

/// A playout that hasn't ended is scored once it has placed this many stones for each point.
const MOST_STONES_PER_POINT: usize = 3;
/// The size of the hash table of positions that have occurred. A few are lost when two share a
/// slot, which only delays the end of a playout.
const SLOTS: usize = 1 << 12;

/// How the seats choose their moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Anywhere but in their own eyes, which is how a board's speed is measured.
    Light,
    /// With an eye for captures, escapes and blunders. The computer's own playouts use this.
    Careful,
}

pub struct Playout<'a> {
    situation: &'a Situation,
    sekis: &'a [Seki],
    /// The points of the sekis that still stand.
    in_seki: Vec<Point>,
    start: Board,
    board: Board,
    count: Count,
    /// Each move so far, as (seat, point).
    moves: Vec<(usize, Point)>,
    round: Vec<(Point, Colours)>,
    last: Vec<(Point, Colours)>,
    /// Where seats take turns: the seat to move, the passes in a row, and the point that a ko bars.
    turn: usize,
    passes: u32,
    ko: Point,
    is_over: bool,
    /// The positions that have occurred: each one's fingerprint, and the number of its playout.
    stood: Vec<(u64, u32)>,
    number: u32,
}

/// In place of a playout's number, for a position of the real game.
const EVERY_PLAYOUT: u32 = u32::MAX;

impl<'a> Playout<'a> {
    pub fn new(situation: &'a Situation) -> Playout<'a> {
        let start = situation.board();
        let mut stood = vec![(0, 0); SLOTS];
        let earlier = situation.earlier.iter().map(|it| fingerprint(situation.grid, it));
        for fingerprint in earlier.chain([start.fingerprint()]) {
            stood[fingerprint as usize % SLOTS] = (fingerprint, EVERY_PLAYOUT);
        }
        let mut playout = Playout {
            situation,
            sekis: &[],
            in_seki: Vec::new(),
            board: start.clone(),
            start,
            count: Count::default(),
            moves: Vec::new(),
            round: Vec::new(),
            last: Vec::new(),
            turn: 0,
            passes: 0,
            ko: PASS,
            is_over: false,
            stood,
            number: 0,
        };
        playout.restart();
        playout
    }

    /// Keeps every seat out of these sekis, where random moves would soon cost one team its group.
    pub(crate) fn leaving(mut self, sekis: &'a [Seki]) -> Playout<'a> {
        self.sekis = sekis;
        self.restart();
        self
    }

    pub fn restart(&mut self) {
        self.in_seki.clear();
        self.in_seki.extend(self.sekis.iter().flat_map(|it| &it.points));
        self.board.reset_to(&self.start);
        self.moves.clear();
        self.last.clear();
        let turn = self.situation.turn.unwrap_or_default();
        (self.turn, self.passes, self.ko, self.is_over) = (turn.seat, turn.passes, PASS, false);
        self.number += 1;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The count that [`Playout::finish`] last took.
    pub(crate) fn count(&self) -> &Count {
        &self.count
    }

    pub(crate) fn moves(&self) -> &[(usize, Point)] {
        &self.moves
    }

    /// Where seats take turns, makes seat `turn` the next to move, as if nobody had passed.
    pub(crate) fn give_turn(&mut self, turn: usize) {
        (self.turn, self.passes) = (turn, 0);
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn is_open(&self, point: Point) -> bool {
        point != self.ko && !self.in_seki.contains(&point)
    }

    /// The numbers of the seats that move in the next round.
    pub(crate) fn movers(&self) -> std::ops::Range<usize> {
        match self.situation.turn {
            Some(_) => self.turn..self.turn + 1,
            None => 0..self.situation.seats.len(),
        }
    }

    pub fn stones_placed(&self) -> usize {
        self.moves.iter().filter(|&&(_, point)| point != PASS).count()
    }

    /// Sets a seat's move for the round that [`Playout::close_round`] will play.
    pub(crate) fn choose(&mut self, seat: usize, point: Point) {
        self.round.push((point, self.situation.seats[seat]));
        self.moves.push((seat, point));
    }

    pub(crate) fn close_round(&mut self) {
        self.board.resolve(&self.round);
        for seki in self.sekis {
            if self.board.removed().iter().any(|(point, _)| seki.stones.contains(point)) {
                self.in_seki.retain(|point| !seki.points.contains(point));
            }
        }
        if self.situation.turn.is_some() {
            self.close_turn();
        } else {
            self.is_over = self.round.iter().all(|&(point, _)| point == PASS) || self.has_stood();
        }
        std::mem::swap(&mut self.last, &mut self.round);
        self.round.clear();
    }

    fn close_turn(&mut self) {
        let (point, stone) = self.round[0];
        self.turn = (self.turn + 1) % self.situation.seats.len();
        self.passes = if point == PASS { self.passes + 1 } else { 0 };
        self.ko = match self.board.removed() {
            &[(taken, _)] if self.board.at(point) != 0 => {
                let chain = self.board.chains.at(point, stone.trailing_zeros() as usize);
                if chain.stones == 1 && chain.liberties.at_most_one() { taken } else { PASS }
            }
            _ => PASS,
        };
        self.is_over = self.passes >= 2;
    }

    fn has_stood(&mut self) -> bool {
        let fingerprint = self.board.fingerprint();
        let slot = &mut self.stood[fingerprint as usize % SLOTS];
        let has_stood = slot.0 == fingerprint && slot.1 >= self.number;
        if slot.1 != EVERY_PLAYOUT {
            *slot = (fingerprint, self.number);
        }
        has_stood
    }

    /// Plays to the end, and returns Black's lead, after komi.
    pub fn finish(&mut self, style: Style, random: &mut Rng) -> f32 {
        let (mut placed, most) = (0, MOST_STONES_PER_POINT * self.situation.grid.area());
        while !self.is_over && placed < most {
            if style == Style::Careful {
                self.board.drop_stale_ataris();
            }
            let movers = self.movers();
            // The seat that chooses first gets the best point, so that seat is drawn at random.
            let first = random.u32(..movers.len() as u32) as usize + movers.start;
            for seat in (first..movers.end).chain(movers.start..first) {
                let mover = Mover {
                    board: &self.board,
                    stone: self.situation.seats[seat],
                    chosen: &self.round,
                    last: &self.last,
                    banned: self.ko,
                    in_seki: &self.in_seki,
                };
                let point = match style {
                    Style::Light => mover.light(random),
                    Style::Careful => mover.careful(random),
                };
                placed += usize::from(point != PASS);
                self.choose(seat, point);
            }
            self.close_round();
        }
        f32::from(self.count.take(&self.board)) - self.situation.komi
    }
}
