//! Area scoring: each team's stones and territory.

use serde::{Deserialize, Serialize};

use crate::{ByTeam, Colours, Point, Position, Team};

/// One team's points, before komi.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Stones that have the team's colour.
    pub stones: u32,
    /// Points of the empty areas whose adjacent stones all have the team's colour.
    pub territory: u32,
}

impl Tally {
    /// Stones plus territory.
    pub fn points(self) -> u32 {
        self.stones + self.territory
    }
}

/// The count of a position. A stone or an area can score for both teams.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// Each team's tally, including what it shares with the other team.
    pub teams: ByTeam<Tally>,
    /// The stones and territory that score for both teams.
    pub shared: Tally,
}

impl Position {
    /// Counts the board as it stands, with every stone alive.
    pub fn count(&self) -> Count {
        let mut count = Count::default();
        let mut add = |owners: Colours, part: fn(&mut Tally) -> &mut u32| {
            owners.teams().for_each(|team| *part(&mut count.teams[team]) += 1);
            *part(&mut count.shared) += u32::from(owners.teams().count() == Team::BOTH.len());
        };
        for (_, colours) in self.stones() {
            add(colours, |tally| &mut tally.stones);
        }
        for (_, owners) in self.territory() {
            add(owners, |tally| &mut tally.territory);
        }
        count
    }

    /// Each empty point that scores, with the colours of the teams that it scores for.
    pub fn territory(&self) -> Vec<(Point, Colours)> {
        let mut territory = Vec::new();
        for area in self.size().regions(|point| self.at(point).is_empty()) {
            let surrounds = |team: &Team| {
                let next_to = area.iter().flat_map(|&point| self.size().neighbours(point));
                let mut stones = next_to.map(|point| self.at(point)).filter(|at| !at.is_empty());
                stones.all(|stone| stone.contains(team.colour()))
            };
            let owners: Colours =
                Team::BOTH.into_iter().filter(surrounds).map(Team::colour).collect();
            if !owners.is_empty() {
                territory.extend(area.into_iter().map(|point| (point, owners)));
            }
        }
        territory
    }
}
