//! Resolving a round: placing every stone at once, then removing captured chains.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Chain, Collision, Colour, Colours, Move, Point, Position, Seat, Size};

/// When in a round a chain with no liberty is removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// First, the chains that hold no stone placed this round.
    Old,
    /// Then the chains that hold such a stone, if they still have no liberty.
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
    /// The captured chains, sorted by step, then colour. One stone can be in several.
    pub captures: Vec<Capture>,
    /// Each removed stone once, sorted by step, then point.
    pub removed: Vec<Removal>,
    /// The new chains that had no liberty until the old ones were removed. Each lists only its
    /// stones that are still on the board.
    pub saved: Vec<Chain>,
}

impl Outcome {
    /// The points emptied in one step.
    pub fn removed_in(&self, step: Step) -> impl Iterator<Item = Point> {
        self.removed.iter().filter(move |stone| stone.step == step).map(|stone| stone.point)
    }
}

/// Why a move can't be played. Suicide is allowed, and there is no ko ban.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IllegalMove {
    OffBoard(Point, Size),
    Occupied(Point),
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            IllegalMove::OffBoard(point, size) => write!(f, "{point} is off the {size} board"),
            IllegalMove::Occupied(point) => write!(f, "{point} already has a stone"),
        }
    }
}

impl std::error::Error for IllegalMove {}

impl Position {
    /// Checks that a move is legal: a pass, or a point that is on the board and empty.
    pub fn check(&self, play: Move) -> Result<(), IllegalMove> {
        match play.point() {
            Some(point) if !self.size().contains(point) => {
                Err(IllegalMove::OffBoard(point, self.size()))
            }
            Some(point) if !self.at(point).is_empty() => Err(IllegalMove::Occupied(point)),
            _ => Ok(()),
        }
    }

    /// Plays one round. If a move is illegal, nothing changes and the error names its seat.
    ///
    /// All stones are placed at once, and moves on one point collide into one stone. Old chains
    /// with no liberty are removed; then new chains that still have none.
    pub fn resolve(&mut self, moves: &[(Seat, Move)]) -> Result<Outcome, (Seat, IllegalMove)> {
        self.resolve_with(Collision::Merge, moves)
    }

    /// Like [`Position::resolve`], with any rule for the points that both teams chose.
    pub fn resolve_with(
        &mut self,
        collision: Collision,
        moves: &[(Seat, Move)],
    ) -> Result<Outcome, (Seat, IllegalMove)> {
        for &(seat, play) in moves {
            self.check(play).map_err(|why| (seat, why))?;
        }
        let stone = |&(seat, play): &(Seat, Move)| Some((play.point()?, seat.colours()));
        Ok(self.place(collision.survivors(moves).iter().filter_map(stone)))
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
            for (point, _) in stones.clone() {
                search.examine(point, Colours::NONE);
                // A neighbour's chain of a shared colour is the one that was just examined.
                for next in size.around(point) {
                    search.examine(next, self.at(point));
                }
            }
        } else {
            size.points().for_each(|point| search.examine(point, Colours::NONE));
        }
        let mut old = search.without_liberty;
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

    fn has_liberty_at(&self, stone: Point) -> bool {
        self.size().around(stone).map(|next| self.at(next)).contains(&Colours::NONE)
    }

    fn capture(&mut self, old: Vec<Chain>, mut new: Vec<Chain>) -> Outcome {
        let mut outcome = Outcome::default();
        if !old.is_empty() {
            self.remove(old, Step::Old, &mut outcome);
            // If a chain lost a stone in the first step, each remaining part has a liberty there.
            let is_saved = |chain: &mut Chain| {
                chain
                    .stones
                    .iter()
                    .any(|&stone| self.at(stone).is_empty() || self.has_liberty_at(stone))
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

/// Finds chains with no liberty. A walk along a chain stops at its first liberty, which is usually
/// near.
struct Search<'a> {
    position: &'a Position,
    /// For each point, the colours whose chain there has been walked, in whole or in part.
    walked: [Colours; Size::MAX_AREA],
    /// For each point, those of the `walked` colours whose chain has a liberty.
    alive: [Colours; Size::MAX_AREA],
    /// The stones of the chain that is being walked.
    stones: Vec<Point>,
    without_liberty: Vec<Chain>,
}

impl<'a> Search<'a> {
    fn new(position: &'a Position) -> Search<'a> {
        let none = [Colours::NONE; Size::MAX_AREA];
        let (stones, without_liberty) = (Vec::new(), Vec::new());
        Search { position, walked: none, alive: none, stones, without_liberty }
    }

    /// Looks at each chain that the stone on a point is in, but for those of the colours to `skip`.
    fn examine(&mut self, point: Point, skip: Colours) {
        let (position, size) = (self.position, self.position.size());
        let colours = position.at(point).without(self.walked[size.index(point)] | skip);
        if !colours.is_empty() && !position.has_liberty_at(point) {
            colours.iter().for_each(|colour| self.walk(point, colour));
        }
    }

    /// Walks a chain until it finds a liberty. A chain with none is added to `without_liberty`.
    fn walk(&mut self, start: Point, colour: Colour) {
        let size = self.position.size();
        self.stones.clear();
        if self.finds_liberty(start, colour) {
            self.stones.iter().for_each(|&stone| self.alive[size.index(stone)] |= colour.into());
        } else {
            self.stones.sort_unstable();
            self.without_liberty.push(Chain { colour, stones: self.stones.clone() });
        }
    }

    fn finds_liberty(&mut self, start: Point, colour: Colour) -> bool {
        let size = self.position.size();
        self.walked[size.index(start)] |= colour.into();
        self.stones.push(start);
        let mut visited = 0;
        while let Some(&stone) = self.stones.get(visited) {
            visited += 1;
            for next in size.around(stone) {
                let (there, index) = (self.position.at(next), size.index(next));
                if there.is_empty() || self.alive[index].contains(colour) {
                    return true;
                } else if there.without(self.walked[index]).contains(colour) {
                    self.walked[index] |= colour.into();
                    self.stones.push(next);
                }
            }
        }
        false
    }
}
