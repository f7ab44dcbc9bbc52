use serde::{Deserialize, Serialize};

use super::{Chain, Colour, Colours, Move, Point, Position, Seat, Size};

/// When in a round a chain with no liberty is removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// First, the chains that hold no stone placed this round.
    Old,
    /// Then the chains that do, if they still have no liberty.
    New,
}

/// A chain that had no liberty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Capture {
    pub step: Step,
    pub chain: Chain,
}

/// A stone that left the board. It goes whole, even if its other colours had liberties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Removal {
    pub step: Step,
    pub point: Point,
    pub colours: Colours,
}

/// What a round did to the board, and why.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// By step, then colour. One stone can be in several.
    pub captures: Vec<Capture>,
    /// Each stone once, by step, then point.
    pub removed: Vec<Removal>,
    /// New chains that had no liberty until the old ones went: their stones that still stand.
    pub saved: Vec<Chain>,
}

impl Outcome {
    /// The points emptied in one step.
    pub fn removed_in(&self, step: Step) -> impl Iterator<Item = Point> {
        self.removed.iter().filter(move |stone| stone.step == step).map(|stone| stone.point)
    }
}

/// Why a move can't be played. Suicide is allowed, and there is no ko ban.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    #[error("{0} already has a stone")]
    Occupied(Point),
}

impl Position {
    /// A point must be empty at the start of the round.
    #[inline]
    pub fn check(&self, play: Move) -> Result<(), IllegalMove> {
        match play.point() {
            Some(point) if !self.size().contains(point) => {
                Err(IllegalMove::OffBoard(point, self.size()))
            }
            Some(point) if !self.at(point).is_empty() => Err(IllegalMove::Occupied(point)),
            _ => Ok(()),
        }
    }

    /// Plays one round. If a move is illegal, nothing changes and its seat is named.
    ///
    /// All stones are placed at once, and moves on one point collide into one stone. Old chains
    /// with no liberty are removed; then new chains that still have none.
    pub fn resolve(&mut self, moves: &[(Seat, Move)]) -> Result<Outcome, (Seat, IllegalMove)> {
        for &(seat, play) in moves {
            self.check(play).map_err(|why| (seat, why))?;
        }
        Ok(self
            .place(moves.iter().filter_map(|&(seat, play)| Some((play.point()?, seat.colours())))))
    }

    /// Puts stones on points that were empty, and takes off what is then captured.
    pub(super) fn place(
        &mut self,
        stones: impl Iterator<Item = (Point, Colours)> + Clone,
    ) -> Outcome {
        for (point, colours) in stones.clone() {
            self.set(point, self.at(point) | colours);
        }

        let (size, mut search) = (self.size(), Search::new(self));
        if self.settled {
            for index in stones.clone().map(|(point, _)| size.index(point)) {
                search.examine(index, Colours::NONE);
                // A neighbour that shares a colour is in the chain that was just looked at.
                for next in search.links[index] {
                    search.examine(next.into(), search.cells[index]);
                }
            }
        } else {
            (0..size.area()).for_each(|index| search.examine(index, Colours::NONE));
        }
        let mut old = search.breathless;
        self.settled = true;
        if old.is_empty() {
            return Outcome::default();
        }
        let is_new = |chain: &mut Chain| {
            stones.clone().any(|(point, _)| chain.stones.binary_search(&point).is_ok())
        };
        let new = old.extract_if(.., is_new).collect();
        self.capture(old, new)
    }

    fn capture(&mut self, old: Vec<Chain>, mut new: Vec<Chain>) -> Outcome {
        let most_removed = old.iter().chain(&new).map(|chain| chain.stones.len()).sum();
        let mut outcome =
            Outcome { removed: Vec::with_capacity(most_removed), ..Outcome::default() };
        if !old.is_empty() {
            self.remove(old, Step::Old, &mut outcome);
            let breathes = |stone| self.size().neighbours(stone).any(|it| self.at(it).is_empty());
            // A chain that lost a stone in the first step has that point as a liberty of every part.
            let is_saved = |chain: &mut Chain| {
                chain.stones.iter().any(|&stone| self.at(stone).is_empty() || breathes(stone))
            };
            outcome.saved = new.extract_if(.., is_saved).collect();
        }
        self.remove(new, Step::New, &mut outcome);

        outcome.saved.retain_mut(|chain| {
            chain.stones.retain(|&stone| !self.at(stone).is_empty());
            !chain.stones.is_empty()
        });
        outcome.saved.sort_by_key(|chain| (chain.colour, chain.stones[0]));
        outcome.captures.sort_by_key(|lost| (lost.step, lost.chain.colour, lost.chain.stones[0]));
        outcome.removed.sort_by_key(|stone| (stone.step, stone.point));
        outcome
    }

    fn remove(&mut self, chains: Vec<Chain>, step: Step, outcome: &mut Outcome) {
        for chain in chains {
            for &point in &chain.stones {
                let colours = self.at(point);
                if !colours.is_empty() {
                    outcome.removed.push(Removal { step, point, colours });
                    self.set(point, Colours::NONE);
                }
            }
            outcome.captures.push(Capture { step, chain });
        }
    }
}

/// Finds chains with no liberty. It leaves a chain at its first liberty, which is usually near.
///
/// Its tests use `|` and not `||`, as a processor can't predict what stands on a Go board.
struct Search<'a> {
    size: Size,
    links: &'a [[u16; 4]],
    cells: &'a [Colours],
    /// For each point, the colours whose chain there has been walked, in whole or in part.
    walked: [Colours; Size::MAX_AREA],
    /// Of those, the colours whose chain has a liberty.
    breathing: [Colours; Size::MAX_AREA],
    /// With a place to spare, as each step is written down before it is known to count.
    trail: [u16; Size::MAX_AREA + 1],
    breathless: Vec<Chain>,
}

impl<'a> Search<'a> {
    #[inline]
    fn new(position: &'a Position) -> Search<'a> {
        Search {
            size: position.size(),
            links: position.size().links(),
            cells: position.cells(),
            walked: [Colours::NONE; _],
            breathing: [Colours::NONE; _],
            trail: [0; _],
            breathless: Vec::new(),
        }
    }

    /// Looks at those of a stone's chains that have none of the colours to `skip`.
    #[inline(always)]
    fn examine(&mut self, index: usize, skip: Colours) {
        let colours = self.cells[index].without(self.walked[index] | skip);
        let is_empty = |side: usize| self.cells[usize::from(self.links[index][side])].is_empty();
        if !(colours.is_empty() | is_empty(0) | is_empty(1) | is_empty(2) | is_empty(3)) {
            for colour in colours.iter() {
                self.walk(index, colour);
            }
        }
    }

    /// Follows a chain to its first liberty, and keeps it if it has none.
    fn walk(&mut self, start: usize, colour: Colour) {
        let (cells, bit) = (self.cells, Colours::from(colour));
        self.walked[start] |= bit;
        self.trail[0] = start as u16;
        let (mut visited, mut length, mut breathes) = (0, 1, false);
        while visited < length && !breathes {
            for &link in &self.links[usize::from(self.trail[visited])] {
                let next = usize::from(link);
                breathes |= cells[next].is_empty() | (self.breathing[next].0 & bit.0 != 0);
                let unwalked = cells[next].0 & bit.0 & !self.walked[next].0;
                self.walked[next].0 |= unwalked;
                self.trail[length] = link;
                length += usize::from(unwalked != 0);
            }
            visited += 1;
        }
        let trail = self.trail[..length].iter().map(|&index| usize::from(index));
        if breathes {
            trail.for_each(|index| self.breathing[index] |= bit);
        } else {
            let mut stones: Vec<Point> = trail.map(|index| self.size.point_at(index)).collect();
            stones.sort_unstable();
            self.breathless.push(Chain { colour, stones });
        }
    }
}
