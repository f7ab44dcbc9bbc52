//! The board that playouts run on. It updates its chains incrementally, whereas the arbiter's own
//! resolver finds them afresh in each round and says why each was captured.

use crate::chains::{Chain, Chains};
use crate::grid::{ByPoint, Colours, EDGE, Grid, PASS, Point, each_colour, scramble};
use crate::liberties::Liberties;

#[derive(Clone)]
pub struct Board {
    grid: Grid,
    cells: ByPoint<Colours>,
    pub(crate) chains: Chains,
    empty: Vec<Point>,
    /// Each empty point's index in `empty`.
    empty_at: ByPoint<u16>,
    /// The last liberty of each chain that has come into atari, newest last. Some of those chains
    /// may no longer be in atari.
    pub(crate) ataris: Vec<Point>,
    /// Stones, each with a colour, whose chain may be down to one liberty or none.
    short: Vec<(Point, usize)>,
    /// The stones that the last round took off.
    removed: Vec<(Point, Colours)>,
    fingerprint: u64,
    round: u32,
}

impl Board {
    /// `stones` go column by column. A chain with no liberty stands until the first round.
    pub fn new(grid: Grid, stones: &[Colours]) -> Board {
        let mut board = Board {
            grid,
            cells: ByPoint::all(EDGE),
            chains: Chains::new(grid),
            empty: Vec::new(),
            empty_at: ByPoint::all(0),
            ataris: Vec::new(),
            short: Vec::new(),
            removed: Vec::new(),
            fingerprint: 0,
            round: 0,
        };
        for point in grid.points() {
            board.set_empty(point);
        }
        for (point, &stone) in grid.points().zip(stones).filter(|&(_, &stone)| stone != 0) {
            board.place(point, stone);
        }
        board.note_ataris();
        board
    }

    /// Becomes a copy of a board of the same size, without allocating.
    pub fn reset_to(&mut self, other: &Board) {
        self.cells.copy_from(&other.cells, self.grid);
        self.empty_at.copy_from(&other.empty_at, self.grid);
        self.chains.reset_to(&other.chains);
        self.empty.clone_from(&other.empty);
        self.ataris.clone_from(&other.ataris);
        self.short.clone_from(&other.short);
        self.removed.clone_from(&other.removed);
        (self.fingerprint, self.round) = (other.fingerprint, other.round);
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn at(&self, point: Point) -> Colours {
        self.cells[point]
    }

    /// Column by column.
    pub fn stones(&self) -> Vec<Colours> {
        self.grid.points().map(|point| self.at(point)).collect()
    }

    /// In no order.
    pub fn empty_points(&self) -> &[Point] {
        &self.empty
    }

    pub(crate) fn removed(&self) -> &[(Point, Colours)] {
        &self.removed
    }

    /// The position's Zobrist hash: different positions almost surely have different fingerprints.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The empty points next to `point`.
    pub(crate) fn liberties_at(&self, point: Point) -> Liberties {
        Liberties::around(point, self.grid, &self.cells)
    }

    /// Plays one round. Each move is a pass or an empty point, with its seat's colours.
    pub fn resolve(&mut self, moves: &[(Point, Colours)]) {
        self.round += 1;
        self.removed.clear();
        for &(point, _) in moves {
            // This skips a pass, which is on the border, and a collided stone that is already
            // placed.
            if self.at(point) == 0 {
                let here = moves.iter().map(|&(at, colours)| if at == point { colours } else { 0 });
                self.place(point, here.fold(0, |all, colours| all | colours));
            }
        }
        if !self.short.is_empty() {
            self.capture(false);
            self.capture(true);
            self.note_ataris();
            self.short.clear();
        }
    }

    fn place(&mut self, point: Point, stone: Colours) {
        self.cells[point] = stone;
        self.fingerprint ^= share(point, stone);
        let place = self.empty_at[point];
        self.empty_at[self.empty.last().copied().unwrap_or(PASS)] = place;
        self.empty.swap_remove(place.into());

        let around = self.grid.neighbours(point);
        for next in around {
            for colour in each_colour(self.at(next) & !stone) {
                let chain = self.chains.at_mut(next, colour);
                chain.liberties -= Liberties::at(point);
                if chain.liberties.at_most_one() {
                    self.short.push((next, colour));
                }
            }
        }
        let alone = Chain::of_one(stone, self.liberties_at(point));
        for colour in each_colour(stone) {
            let chain = self.chains.add_stone(&self.cells, (point, colour), alone);
            chain.round = self.round;
            if chain.liberties.at_most_one() {
                self.short.push((point, colour));
            }
        }
    }

    /// Removes, all at once, the chains with no liberty: those that gained a stone in this round if
    /// `new` is set, and otherwise the old ones.
    fn capture(&mut self, new: bool) {
        let first = self.removed.len();
        for &(start, colour) in self.short.iter().filter(|it| self.cells[it.0] != 0) {
            let chain = self.chains.at_mut(start, colour);
            if chain.liberties == Liberties::NONE && (chain.round == self.round) == new {
                // Makes the chain fail the test above, so that its stones are listed only once.
                chain.round = if new { 0 } else { self.round };
                let stones = self.chains.members(&self.cells, start, colour);
                self.removed.extend(stones.iter().map(|&point| (point, self.cells[point])));
            }
        }
        let mut end = first;
        for index in first..self.removed.len() {
            // A stone is listed once for each of its captured chains, so drop the duplicates.
            let (point, stone) = self.removed[index];
            if self.at(point) != 0 {
                self.lift(point, stone);
                self.removed[end] = (point, stone);
                end += 1;
            }
        }
        self.removed.truncate(end);
        if end > first {
            self.chains.split(&self.cells, &self.removed[first..], &mut self.short);
        }
    }

    fn lift(&mut self, point: Point, stone: Colours) {
        self.set_empty(point);
        self.fingerprint ^= share(point, stone);
        let alone = Chain::of_one(stone, self.liberties_at(point));
        for colour in each_colour(stone) {
            self.chains.drop_stone((point, colour), alone);
        }
        for next in self.grid.neighbours(point) {
            for colour in each_colour(self.at(next)) {
                self.chains.at_mut(next, colour).liberties += Liberties::at(point);
            }
        }
    }

    fn set_empty(&mut self, point: Point) {
        self.cells[point] = 0;
        self.empty_at[point] = self.empty.len() as u16;
        self.empty.push(point);
    }

    fn note_ataris(&mut self) {
        for &(point, colour) in self.short.iter().filter(|it| self.cells[it.0] != 0) {
            if let Some(last) = self.chains.at(point, colour).liberties.only_one()
                && !self.ataris.contains(&last)
            {
                self.ataris.push(last);
            }
        }
        self.ataris.retain(|&point| self.cells[point] == 0);
    }

    pub(crate) fn drop_stale_ataris(&mut self) {
        let Board { grid, cells, chains, ataris, .. } = self;
        let is_short = |stone: Point| {
            each_colour(cells[stone]).any(|colour| chains.at(stone, colour).liberties.at_most_one())
        };
        ataris
            .retain(|&point| cells[point] == 0 && grid.neighbours(point).into_iter().any(is_short));
    }

    /// A flood fill: extends `found` to each neighbour that `steps(from, to)` allows. Stops once
    /// there are over `most` points.
    pub(crate) fn spread(
        &self,
        mut found: Vec<Point>,
        most: usize,
        steps: impl Fn(Point, Point) -> bool,
    ) -> Vec<Point> {
        let mut visited = 0;
        while visited < found.len() && found.len() <= most {
            let from = found[visited];
            visited += 1;
            for to in self.grid.neighbours(from) {
                if steps(from, to) && !found.contains(&to) {
                    found.push(to);
                }
            }
        }
        found
    }

    /// A point and the stones of one colour that are joined to it, nearest first.
    pub(crate) fn joined_to(&self, start: Point, colour: Colours) -> impl Iterator<Item = Point> {
        let (mut found, mut visited) = (vec![start], 0);
        std::iter::from_fn(move || {
            let point = *found.get(visited)?;
            visited += 1;
            for next in self.grid.neighbours(point) {
                if self.at(next) & colour != 0 && !found.contains(&next) {
                    found.push(next);
                }
            }
            Some(point)
        })
    }
}

/// What [`Board::fingerprint`] would be for these stones.
pub(crate) fn fingerprint(grid: Grid, stones: &[Colours]) -> u64 {
    let stones = grid.points().zip(stones).filter(|&(_, &stone)| stone != 0);
    stones.fold(0, |all, (point, &stone)| all ^ share(point, stone))
}

/// One stone's Zobrist key, which is XORed into a fingerprint.
fn share(point: Point, stone: Colours) -> u64 {
    scramble(u64::from(point) << 16 | u64::from(stone))
}
