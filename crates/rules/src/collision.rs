//! What happens when both teams choose one point.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{ByTeam, Move, Point, Seat};

/// The rule for a point that both teams chose. Teammates on one point always make one stone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collision {
    /// The stone has both teams' colours, as in Fractional Go.
    #[default]
    Merge,
    /// The point stays empty.
    Cancel,
    /// The team with more moves there gets the point. If they are level, the moves merge.
    Majority,
}

impl Collision {
    pub const ALL: [Collision; 3] = [Collision::Merge, Collision::Cancel, Collision::Majority];

    pub fn name(self) -> &'static str {
        match self {
            Collision::Merge => "merge",
            Collision::Cancel => "cancel",
            Collision::Majority => "majority",
        }
    }

    pub fn named(name: &str) -> Option<Collision> {
        Collision::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Each point that was chosen, with how many of each team's moves are on it.
    pub fn tally(moves: &[(Seat, Move)]) -> BTreeMap<Point, ByTeam<usize>> {
        let mut chosen = BTreeMap::<Point, ByTeam<usize>>::new();
        for &(seat, play) in moves {
            if let Move::Play(point) = play {
                chosen.entry(point).or_default()[seat.team()] += 1;
            }
        }
        chosen
    }

    /// A round's moves without those that lose a collision, and so place no stone.
    pub fn survivors(self, moves: &[(Seat, Move)]) -> Cow<'_, [(Seat, Move)]> {
        let survives: fn(usize, usize) -> bool = match self {
            Collision::Merge => return Cow::Borrowed(moves),
            Collision::Cancel => |_, theirs| theirs == 0,
            Collision::Majority => |ours, theirs| ours >= theirs,
        };
        let chosen = Collision::tally(moves);
        let stands = |&(seat, play): &(Seat, Move)| {
            let there = play.point().map(|point| chosen[&point]);
            there.is_none_or(|there| survives(there[seat.team()], there[seat.team().other()]))
        };
        moves.iter().copied().filter(stands).collect()
    }
}
