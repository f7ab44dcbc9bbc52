//! Points, places, and why each tie was broken as it was.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Entrant, Outcome, Pairing};
use crate::game::PersonId;
use rules::Team;

/// A score, in quarters: Sonneborn-Berger halves a number that may already end in a half.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub u32);

impl Points {
    pub const WIN: Points = Points(4);
    pub const TIE: Points = Points(2);
    pub const NONE: Points = Points(0);

    pub fn halves(self) -> u32 {
        self.0 / 2
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        f64::from(points.0) / 4.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieBreak {
    /// Points from the games among those who are level.
    EachOther,
    /// The points of the opponents whom they beat, and half of those with whom they tied.
    SonnebornBerger,
    RatingAtEntry,
    /// Whoever comes first in the list of entrants. It settles a title, which can't be shared.
    Order,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub place: usize,
    pub person: PersonId,
    pub points: Points,
    pub sonneborn_berger: Points,
}

/// Some people on the same points.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tie {
    /// Best first, each with what the tie-break gave them: quarters of a point, or a rating.
    pub people: Vec<(Line, u32)>,
    /// `None` if the people share a place.
    pub broken_by: Option<TieBreak>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Standings {
    pub lines: Vec<Line>,
    pub ties: Vec<Tie>,
}

impl Pairing {
    /// The points that this game gives one of its players, once it is over.
    pub fn points(&self, person: PersonId) -> Points {
        match self.outcome {
            _ if self.walked_out.contains(&person) => Points::NONE,
            Some(Outcome::Tie) => Points::TIE,
            Some(outcome)
                if outcome.winner().is_some_and(|it| self.team_of(person) == Some(it)) =>
            {
                Points::WIN
            }
            _ => Points::NONE,
        }
    }
}

/// For each person, the points that each of their games gave them, and the opponents in it.
type Results<'a> = BTreeMap<PersonId, Vec<(Points, &'a [PersonId])>>;

impl Standings {
    /// A bye is a point against nobody. Those who share a place stay in the order of `entrants`.
    pub fn new(
        entrants: &[Entrant],
        games: &[&Pairing],
        byes: &[PersonId],
        tie_breaks: &[TieBreak],
    ) -> Standings {
        let mut results: Results<'_> = entrants.iter().map(|it| (it.person, Vec::new())).collect();
        for game in games {
            for person in Team::BOTH.into_iter().flat_map(|team| game.everyone_on(team)) {
                results.entry(person).or_default().push((game.points(person), game.rivals(person)));
            }
        }
        for &person in byes {
            results.entry(person).or_default().push((Points::WIN, &[]));
        }
        let total = |person: &PersonId| results[person].iter().map(|(points, _)| points.0).sum();
        let line = |entrant: &Entrant| {
            let weighted = results[&entrant.person].iter().map(|(points, rivals)| {
                points.0 * rivals.iter().map(total).sum::<u32>() / Points::WIN.0
            });
            let (points, sonneborn_berger) =
                (Points(total(&entrant.person)), Points(weighted.sum()));
            Line { place: 0, person: entrant.person, points, sonneborn_berger }
        };
        let mut lines: Vec<Line> = entrants.iter().map(line).collect();
        lines.sort_by_key(|line| Reverse(line.points));

        let mut standings = Standings::default();
        for level in lines.chunk_by(|one, other| one.points == other.points) {
            standings.place(level, tie_breaks, entrants, &results);
        }
        standings
    }

    /// Gives the next places to people whom nothing has yet separated.
    fn place(
        &mut self,
        level: &[Line],
        tie_breaks: &[TieBreak],
        entrants: &[Entrant],
        results: &Results<'_>,
    ) {
        let place = self.lines.len() + 1;
        let Some((&tie_break, later)) = tie_breaks.split_first() else {
            let people = Vec::from_iter(level.iter().map(|&line| (Line { place, ..line }, 0)));
            self.lines.extend(people.iter().map(|&(line, _)| line));
            self.ties.extend((level.len() > 1).then_some(Tie { people, broken_by: None }));
            return;
        };
        let value = |line: &Line| {
            let is_level = |rival: &PersonId| level.iter().any(|it| it.person == *rival);
            let entered = entrants.iter().take_while(|it| it.person != line.person).count();
            match tie_break {
                TieBreak::EachOther => {
                    let games = results[&line.person].iter();
                    games.filter(|(_, rivals)| rivals.iter().any(is_level)).map(|it| it.0.0).sum()
                }
                TieBreak::SonnebornBerger => line.sonneborn_berger.0,
                TieBreak::RatingAtEntry => entrants[entered].rating,
                TieBreak::Order => (entrants.len() - entered) as u32,
            }
        };
        let mut people: Vec<(Line, u32)> = level.iter().map(|line| (*line, value(line))).collect();
        people.sort_by_key(|&(_, value)| Reverse(value));
        let groups = Vec::from_iter(people.chunk_by(|one, other| one.1 == other.1));
        if groups.len() > 1 {
            self.ties.push(Tie { people: people.clone(), broken_by: Some(tie_break) });
        }
        for group in groups {
            let still_level = Vec::from_iter(group.iter().map(|&(line, _)| line));
            self.place(&still_level, later, entrants, results);
        }
    }
}
