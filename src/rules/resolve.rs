use serde::{Deserialize, Serialize};

use super::{Chain, Colours, Move, Point, Position, Seat, Size};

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
        let placed = || moves.iter().filter_map(|&(seat, play)| Some((play.point()?, seat)));
        for (point, seat) in placed() {
            self.set(point, self.at(point) | seat.colours());
        }

        let (size, mut search) = (self.size(), Search::new(self));
        if self.settled {
            for index in placed().map(|(point, _)| size.index(point)) {
                search.examine(index, Colours::NONE);
                // A neighbour that shares a colour is in the chain that was just looked at.
                size.around(index)
                    .into_iter()
                    .for_each(|next| search.examine(next, search.cells[index]));
            }
        } else {
            (0..size.area()).for_each(|index| search.examine(index, Colours::NONE));
        }
        let breathless = search.breathless;
        self.settled = true;
        if breathless.is_empty() {
            return Ok(Outcome::default());
        }
        let is_new = |chain: &Chain| placed().any(|(point, _)| chain.stones.contains(&point));
        let (new, old) = breathless.into_iter().partition(is_new);
        Ok(self.capture(old, new))
    }

    fn capture(&mut self, old: Vec<Chain>, new: Vec<Chain>) -> Outcome {
        let mut outcome = Outcome::default();
        self.remove(old, Step::Old, &mut outcome);
        // A chain that lost a stone in the first step has that point as a liberty of every part.
        let (saved, doomed): (Vec<Chain>, Vec<Chain>) = new.into_iter().partition(|chain| {
            chain.stones.iter().any(|&stone| self.at(stone).is_empty() || self.breathes(stone))
        });
        self.remove(doomed, Step::New, &mut outcome);

        outcome.saved = saved;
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

    #[inline]
    fn breathes(&self, point: Point) -> bool {
        self.size().neighbours(point).any(|next| self.at(next).is_empty())
    }
}

/// Finds chains with no liberty. It leaves a chain at its first liberty, which is usually near.
struct Search<'a> {
    size: Size,
    cells: &'a [Colours],
    /// For each point, the colours whose chain there has been walked, in whole or in part.
    walked: [Colours; Size::MAX_AREA],
    /// Of those, the colours whose chain has a liberty.
    breathing: [Colours; Size::MAX_AREA],
    trail: [u16; Size::MAX_AREA],
    breathless: Vec<Chain>,
}

impl<'a> Search<'a> {
    fn new(position: &'a Position) -> Search<'a> {
        let (size, cells, none) =
            (position.size(), position.cells(), [Colours::NONE; Size::MAX_AREA]);
        Search {
            size,
            cells,
            walked: none,
            breathing: none,
            trail: [0; Size::MAX_AREA],
            breathless: Vec::new(),
        }
    }

    /// Looks at those of a stone's chains that have none of the colours to `skip`.
    fn examine(&mut self, index: usize, skip: Colours) {
        let colours = self.cells[index].without(self.walked[index] | skip);
        if colours.is_empty() || self.size.around(index).iter().any(|&it| self.cells[it].is_empty())
        {
            return;
        }
        for colour in colours.iter() {
            let (breathes, length) = self.walk(index, colour.into());
            let trail = self.trail[..length].iter().map(|&index| usize::from(index));
            if breathes {
                trail.for_each(|index| self.breathing[index] |= colour.into());
            } else {
                let mut stones: Vec<Point> = trail.map(|index| self.size.point_at(index)).collect();
                stones.sort_unstable();
                self.breathless.push(Chain { colour, stones });
            }
        }
    }

    /// Says whether it found a liberty, and how long its trail is. With none, that is the whole chain.
    fn walk(&mut self, start: usize, colour: Colours) -> (bool, usize) {
        self.walked[start] |= colour;
        self.trail[0] = start as u16;
        let (mut visited, mut length) = (0, 1);
        while visited < length {
            for next in self.size.around(self.trail[visited].into()) {
                if self.cells[next].is_empty() || self.breathing[next].includes(colour) {
                    return (true, length);
                } else if self.cells[next].without(self.walked[next]).includes(colour) {
                    self.walked[next] |= colour;
                    self.trail[length] = next as u16;
                    length += 1;
                }
            }
            visited += 1;
        }
        (false, length)
    }
}
