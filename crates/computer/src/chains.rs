//! Which chain each stone is in, for each of its colours.

use crate::grid::{ByPoint, Colours, Grid, PASS, Point, each_colour, side};
use crate::liberties::Liberties;

pub type ChainId = u16;
/// A chain that has no stones and no liberties.
pub const NO_CHAIN: ChainId = 0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Chain {
    pub liberties: Liberties,
    pub stones: u16,
    /// Black's stones less White's.
    pub balance: i16,
    /// The last round in which a stone joined the chain.
    pub round: u32,
}

impl Chain {
    pub fn of_one(stone: Colours, liberties: Liberties) -> Chain {
        Chain { liberties, stones: 1, balance: side(stone), round: 0 }
    }

    fn gain(&mut self, part: Chain) {
        self.liberties += part.liberties;
        self.stones += part.stones;
        self.balance += part.balance;
    }

    fn lose(&mut self, part: Chain) {
        self.liberties -= part.liberties;
        self.stones -= part.stones;
        self.balance -= part.balance;
    }
}

/// Every chain on a board. The methods take the board's cells, which say what colours each point
/// has.
#[derive(Clone)]
pub struct Chains {
    grid: Grid,
    ids: ByPoint<[ChainId; Colours::BITS as usize]>,
    chains: Vec<Chain>,
    unused: Vec<ChainId>,
    /// The stones that the last walk (flood fill) reached, and for each point the number of the
    /// last walk that reached it.
    walked: ByPoint<Point>,
    reached_in: ByPoint<u32>,
    walks: u32,
    /// Stones next to a gap in their chain, which may no longer be joined to each other.
    ends: Vec<(ChainId, Point, usize)>,
}

impl Chains {
    pub fn new(grid: Grid) -> Chains {
        Chains {
            grid,
            ids: ByPoint::all([0; _]),
            chains: vec![Chain::default()],
            unused: Vec::new(),
            walked: ByPoint::all(PASS),
            reached_in: ByPoint::all(0),
            walks: 0,
            ends: Vec::new(),
        }
    }

    pub fn reset_to(&mut self, other: &Chains) {
        self.ids.copy_from(&other.ids, self.grid);
        self.chains.clone_from(&other.chains);
        self.unused.clone_from(&other.unused);
        self.reached_in.copy_from(&other.reached_in, self.grid);
        self.walks = other.walks;
    }

    /// The stone at `point` must have `colour`.
    pub fn id(&self, point: Point, colour: usize) -> ChainId {
        self.ids[point][colour]
    }

    pub fn get(&self, id: ChainId) -> &Chain {
        &self.chains[usize::from(id)]
    }

    pub fn at(&self, point: Point, colour: usize) -> &Chain {
        self.get(self.id(point, colour))
    }

    pub fn at_mut(&mut self, point: Point, colour: usize) -> &mut Chain {
        &mut self.chains[usize::from(self.ids[point][colour])]
    }

    fn add(&mut self, chain: Chain) -> ChainId {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.chains.push(chain);
            (self.chains.len() - 1) as ChainId
        });
        self.chains[usize::from(id)] = chain;
        id
    }

    /// Joins a new stone to its neighbours of one colour. `alone` is the stone as a chain by
    /// itself.
    pub fn add_stone(
        &mut self,
        cells: &ByPoint<Colours>,
        (point, colour): (Point, usize),
        alone: Chain,
    ) -> &mut Chain {
        let mut joined: Option<Point> = None;
        for next in self.grid.neighbours(point) {
            if cells[next] >> colour & 1 == 1 {
                self.at_mut(next, colour).liberties -= Liberties::at(point);
                match joined {
                    None => joined = Some(next),
                    Some(first) => self.join(cells, [first, next], point, colour),
                }
            }
        }
        self.ids[point][colour] = match joined {
            Some(first) => {
                self.at_mut(first, colour).gain(alone);
                self.id(first, colour)
            }
            None => self.add(alone),
        };
        self.at_mut(point, colour)
    }

    /// Merges the smaller of two stones' chains into the larger. `between` is the new stone that
    /// connects them.
    fn join(
        &mut self,
        cells: &ByPoint<Colours>,
        stones: [Point; 2],
        between: Point,
        colour: usize,
    ) {
        let [mut small, mut large] = stones;
        if self.id(small, colour) == self.id(large, colour) {
            return;
        } else if self.at(small, colour).stones > self.at(large, colour).stones {
            std::mem::swap(&mut small, &mut large);
        }
        let (old, new) = (self.id(small, colour), self.id(large, colour));
        // The smaller chain may be made of parts that touch only through the new stone, so the
        // relabelling starts there.
        (self.walked[0], self.ids[between][colour]) = (between, new);
        let (mut visited, mut count) = (0, 1);
        while visited < count {
            for next in self.grid.neighbours(self.walked[visited]) {
                let is_old = (cells[next] >> colour & 1 == 1) & (self.id(next, colour) == old);
                self.ids[next][colour] = if is_old { new } else { self.id(next, colour) };
                self.walked[count] = next;
                count += Point::from(is_old);
            }
            visited += 1;
        }
        let part = *self.get(old);
        self.at_mut(large, colour).gain(part);
        self.unused.push(old);
    }

    /// Takes a stone out of its chain. `alone` is the stone as a chain by itself. [`Chains::split`]
    /// must follow.
    pub fn drop_stone(&mut self, (point, colour): (Point, usize), alone: Chain) {
        let chain = self.at_mut(point, colour);
        chain.lose(alone);
        if chain.stones == 0 {
            self.unused.push(self.id(point, colour));
        }
    }

    pub fn members(&mut self, cells: &ByPoint<Colours>, start: Point, colour: usize) -> &[Point] {
        let count = self.walk(cells, (start, colour), Point::MAX).unwrap_or(0);
        self.walked.first(count)
    }

    /// Lists a chain's stones in `walked`, breadth first. Returns how many there are, or `None` if
    /// the walk gave up after visiting `most`.
    ///
    /// The loop doesn't branch on what stands at a point, as a processor can't predict that.
    fn walk(&mut self, cells: &ByPoint<Colours>, from: (Point, usize), most: u16) -> Option<u16> {
        let (start, colour) = from;
        self.walks += 1;
        (self.walked[0], self.reached_in[start]) = (start, self.walks);
        let (mut visited, mut count) = (0, 1);
        while visited < count.min(most) {
            for next in self.grid.neighbours(self.walked[visited]) {
                let was = std::mem::replace(&mut self.reached_in[next], self.walks);
                self.walked[count] = next;
                count += cells[next] >> colour & Point::from(was != self.walks);
            }
            visited += 1;
        }
        (visited == count).then_some(count)
    }

    /// Splits the chains that have lost stones to a capture in another colour. Any part may be in
    /// atari, so a stone of each is added to `short`.
    pub fn split(
        &mut self,
        cells: &ByPoint<Colours>,
        removed: &[(Point, Colours)],
        short: &mut Vec<(Point, usize)>,
    ) {
        let mut ends = std::mem::take(&mut self.ends);
        for &(point, stone) in removed {
            for next in self.grid.neighbours(point) {
                let shared = each_colour(cells[next] & stone);
                ends.extend(shared.map(|colour| (self.id(next, colour), next, colour)));
            }
        }
        ends.sort_unstable_by_key(|&(id, point, _)| u32::from(id) << 16 | u32::from(point));
        for ends in ends.chunk_by_mut(|one, other| one.0 == other.0) {
            self.split_one(cells, ends, short);
        }
        ends.clear();
        self.ends = ends;
    }

    /// Splits one chain. Walks from each end in turn, further each time, so that a large part
    /// needn't be walked in full.
    fn split_one(
        &mut self,
        cells: &ByPoint<Colours>,
        mut ends: &mut [(ChainId, Point, usize)],
        short: &mut Vec<(Point, usize)>,
    ) {
        let mut most = 4;
        loop {
            let (_, start, colour) = ends[0];
            if ends.len() == 1 {
                return short.push((start, colour));
            }
            let whole = self.walk(cells, (start, colour), most);
            let mut apart = 0;
            for index in 1..ends.len() {
                ends[apart] = ends[index];
                apart += usize::from(self.reached_in[ends[index].1] != self.walks);
            }
            if let Some(count) = whole
                && apart > 0
            {
                self.detach(cells, count, colour);
                short.push((start, colour));
            } else {
                ends[apart].1 = start;
                apart += 1;
                most += most / 2;
            }
            ends = &mut ends[..apart];
        }
    }

    /// Makes a chain of the stones that were just walked.
    fn detach(&mut self, cells: &ByPoint<Colours>, count: u16, colour: usize) {
        let (old, new) = (self.id(self.walked[0], colour), self.add(Chain::default()));
        let mut part = Chain::default();
        for &point in self.walked.first(count) {
            part.gain(Chain::of_one(cells[point], Liberties::around(point, self.grid, cells)));
            self.ids[point][colour] = new;
        }
        self.chains[usize::from(new)] = part;
        self.chains[usize::from(old)].lose(part);
    }
}
