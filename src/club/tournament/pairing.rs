use serde::{Deserialize, Serialize};

use crate::game::{Ending, GameId, PersonId, Table};
use crate::rules::{ByTeam, Team};

/// One of a tournament's games. Stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub round: usize,
    /// In the order of the seats.
    pub teams: ByTeam<Vec<PersonId>>,
    /// Unless it has yet to be opened.
    pub game: Option<GameId>,
    pub outcome: Option<Outcome>,
    /// Those who had no seat at its end, and so score nothing whatever their team did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walked_out: Vec<PersonId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won(Team),
    WonByForfeit(Team),
    Tie,
    Void,
}

impl Outcome {
    /// Nothing while the game is being played.
    pub fn of(table: &Table) -> Option<Outcome> {
        let ending = table.ending()?;
        Some(match (ending, ending.winner(table.settings.compensation())) {
            (Ending::Forfeit(_), Some(team)) => Outcome::WonByForfeit(team),
            (_, Some(team)) => Outcome::Won(team),
            (Ending::Void | Ending::Cancelled(_), None) => Outcome::Void,
            (_, None) => Outcome::Tie,
        })
    }

    pub fn winner(self) -> Option<Team> {
        match self {
            Outcome::Won(team) | Outcome::WonByForfeit(team) => Some(team),
            Outcome::Tie | Outcome::Void => None,
        }
    }
}

impl Pairing {
    /// Black's, and then White's.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.teams.black.iter().chain(&self.teams.white).copied()
    }

    pub fn team_of(&self, person: PersonId) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.teams[team].contains(&person))
    }

    pub fn has(&self, person: PersonId) -> bool {
        self.team_of(person).is_some()
    }

    pub fn rivals(&self, person: PersonId) -> &[PersonId] {
        self.team_of(person).map_or(&[], |team| &self.teams[team.other()])
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }
}
