//! One game of a tournament: its teams, its outcome, and who scores from it.

use serde::{Deserialize, Serialize};

use crate::game::{Ending, GameId, PersonId, Table};
use rules::{ByTeam, Team};

/// One of a tournament's games. Stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    pub round: usize,
    /// In the order of the seats.
    pub teams: ByTeam<Vec<PersonId>>,
    /// `None` until the game has been opened.
    pub game: Option<GameId>,
    pub outcome: Option<Outcome>,
    /// Paired players who had no seat at the game's end, and so score nothing whatever their team
    /// did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walked_out: Vec<PersonId>,
    /// Outsiders who took a vacated seat and played it, and so score what their team did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<(PersonId, Team)>,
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
    /// `None` while the game is being played.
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
    pub(super) fn new(round: usize, teams: ByTeam<Vec<PersonId>>) -> Pairing {
        let (walked_out, stand_ins) = (Vec::new(), Vec::new());
        Pairing { round, teams, game: None, outcome: None, walked_out, stand_ins }
    }

    /// A team's seats can change hands, so its result belongs to those who have them at the end.
    pub(super) fn note_who_played(&mut self, table: &Table) {
        (self.walked_out, self.stand_ins) = (Vec::new(), Vec::new());
        if table.ending().is_some() && self.teams.black.len() > 1 {
            let has_gone = |&it: &PersonId| table.team_of(it) != self.team_of(it);
            self.walked_out = self.people().filter(has_gone).collect();
            let have_played = &table.people() - &table.newcomers;
            let outsiders = have_played.into_iter().filter(|&it| !self.has(it));
            self.stand_ins = outsiders.filter_map(|it| Some((it, table.team_of(it)?))).collect();
        }
    }

    /// A team as it was paired, and then its stand-ins.
    pub fn everyone_on(&self, team: Team) -> impl Iterator<Item = PersonId> {
        let stand_ins = self.stand_ins.iter().filter(move |it| it.1 == team).map(|it| it.0);
        self.teams[team].iter().copied().chain(stand_ins)
    }

    /// The team's players and stand-ins who score its result.
    pub fn scorers_on(&self, team: Team) -> impl Iterator<Item = PersonId> {
        self.everyone_on(team).filter(|it| !self.walked_out.contains(it))
    }

    /// The paired players: Black's, and then White's.
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.teams.black.iter().chain(&self.teams.white).copied()
    }

    pub fn team_of(&self, person: PersonId) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.everyone_on(team).any(|it| it == person))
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
