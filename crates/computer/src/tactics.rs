//! What one stone would do if nobody else moved.

use crate::board::Board;
use crate::chains::{Chain, ChainId, NO_CHAIN};
use crate::grid::{Colours, EDGE, Point, TEAMS, each_colour, side};
use crate::liberties::Liberties;

/// What a move does. Each number is net, one team's stones less the other's, so it can be negative.
/// A stone is counted for each chain that it is in, which is near enough.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effect {
    /// The other team's stones that come off the board.
    pub taken: i16,
    /// The team's own stones that get out of atari.
    pub rescued: i16,
    /// The other team's stones that come into atari, in chains that the stone doesn't join.
    pub threatened: i16,
    /// The team's own stones that the move leaves in self-atari, the new stone included.
    pub exposed: i16,
    /// The stone itself comes off.
    pub is_suicide: bool,
    /// The point played is some chain's last liberty.
    pub is_last_liberty: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sacrifice {
    /// The stones all but fill the captors' only eye, with a dead shape: one that can't make two
    /// eyes.
    Nakade,
    /// A dead shape, of stones that could be taken anyway. The sacrifice may yet spoil an eye or a
    /// connection.
    Doomed,
    /// Any other shape, or stones that were safe in a seki.
    Waste,
}

pub const LARGEST_DEAD_SHAPE: usize = 6;

impl Board {
    pub(crate) fn effect(&self, point: Point, stone: Colours) -> Effect {
        let around = self.grid().neighbours(point);
        let near = around.iter().fold(0, |all, &next| all | self.at(next));
        let (ours, mut effect) = (side(stone), Effect::default());
        for colour in each_colour(near & !stone) {
            for Chain { liberties, balance, .. } in self.chains_after(point, colour) {
                if liberties == Liberties::NONE {
                    effect.is_last_liberty = true;
                    effect.taken -= ours * balance;
                } else if liberties.at_most_one() {
                    effect.threatened -= ours * balance;
                }
            }
        }

        let (captures, own_liberties) = (effect.is_last_liberty, self.liberties_at(point));
        for colour in each_colour(stone) {
            let (mut liberties, mut worth, mut in_atari) = (own_liberties, 1, 0);
            for part in self.chains_after(point, colour) {
                liberties += part.liberties;
                worth += ours * part.balance;
                if part.liberties == Liberties::NONE {
                    effect.is_last_liberty = true;
                    in_atari += ours * part.balance;
                }
            }
            if captures || !liberties.at_most_one() {
                effect.rescued += in_atari;
            } else if liberties == Liberties::NONE {
                effect.is_suicide = true;
                effect.taken -= worth;
            } else if effect.exposed == 0 || worth > effect.exposed {
                effect.exposed = worth;
            }
        }
        effect
    }

    /// The chains of one colour next to `point`, each once, and without their liberty at `point`.
    fn chains_after(&self, point: Point, colour: usize) -> impl Iterator<Item = Chain> {
        let id = |next: Point| self.chains.id(next, colour) * (self.at(next) >> colour & 1);
        let [a, b, c, d] = self.grid().neighbours(point);
        let ids = [id(a), id(b), id(c), id(d)];
        // A bit mask of the neighbours that are in a given chain.
        let sides = move |id: ChainId| {
            (0..4).fold(0_u32, |all, side| all | u32::from(ids[side] == id) << side)
        };
        let mut left = 0b1111 & !sides(NO_CHAIN);
        std::iter::from_fn(move || {
            let id = *ids.get(left.trailing_zeros() as usize)?;
            left &= !sides(id);
            let (chain, touches) = (*self.chains.get(id), sides(id).count_ones().into());
            Some(Chain {
                liberties: chain.liberties - Liberties::at(point).times(touches),
                ..chain
            })
        })
    }

    /// Whether a point is a true eye: `team`'s stones surround it, and the other team can't cut
    /// them apart.
    pub fn is_eye(&self, point: Point, team: Colours) -> bool {
        let holds = |next: Point| self.at(next) & (team | EDGE) != 0;
        if !self.grid().neighbours(point).into_iter().all(holds) {
            return false;
        }
        let corners = self.grid().diagonals(point).map(|it| self.at(it));
        let cuts = corners.iter().filter(|&&stone| stone & TEAMS == TEAMS & !team).count();
        cuts + usize::from(corners.contains(&EDGE)) < 2
    }

    /// Classifies a self-atari that gives up a chain of several stones.
    pub(crate) fn sacrifice(&self, point: Point, team: Colours) -> Sacrifice {
        let shape: Vec<Point> = self.joined_to(point, team).take(LARGEST_DEAD_SHAPE + 1).collect();
        if self.vital_point(&shape).is_none() {
            return Sacrifice::Waste;
        }
        let border = || shape.iter().flat_map(|&it| self.grid().neighbours(it));
        let mut liberties = border().filter(|&it| it != point && self.at(it) == 0);
        let Some(last) = liberties.next().filter(|&last| liberties.all(|it| it == last)) else {
            return Sacrifice::Waste;
        };
        let other = TEAMS & !team;
        let is_barred = |point: Point| {
            let effect = self.effect(point, other);
            effect.is_suicide || effect.exposed > 0
        };
        let is_shut_in =
            |captor: Point| self.last_liberty_after(captor, other, point) == Some(last);
        if border().filter(|&it| self.at(it) & TEAMS == other).all(is_shut_in) {
            Sacrifice::Nakade
        } else if is_barred(point) && is_barred(last) {
            Sacrifice::Waste
        } else {
            Sacrifice::Doomed
        }
    }

    /// The last liberty of the team's chain at `stone`, if a move at `filled` would leave it in
    /// atari.
    fn last_liberty_after(&self, stone: Point, team: Colours, filled: Point) -> Option<Point> {
        let id = |point: Point| self.chains.id(point, team.trailing_zeros() as usize);
        let is_member = |&next: &Point| self.at(next) & team != 0 && id(next) == id(stone);
        let touches = self.grid().neighbours(filled).into_iter().filter(is_member).count();
        (self.chains.get(id(stone)).liberties - Liberties::at(filled).times(touches as u64))
            .only_one()
    }

    /// The vital point of a dead shape: the point that touches all the others, or all but one
    /// corner. Any other shape has none.
    pub(crate) fn vital_point(&self, shape: &[Point]) -> Option<Point> {
        let grid = self.grid();
        shape.iter().copied().find(|&point| {
            let sides = grid.neighbours(point).map(|it| shape.contains(&it));
            let between = [(0, 1), (0, 2), (3, 1), (3, 2)].map(|(a, b)| sides[a] && sides[b]);
            let mut corners = grid.diagonals(point).into_iter().zip(between);
            let has_corner = corners.any(|(it, between)| between && shape.contains(&it));
            1 + sides.iter().filter(|&&it| it).count() + usize::from(has_corner) == shape.len()
        })
    }
}
