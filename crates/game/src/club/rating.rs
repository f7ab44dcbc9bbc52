//! Ratings, by the method of the FICGS correspondence server.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{PersonId, Resolved, Table};
use rules::{ByTeam, Seat, Team};

/// A win counts as a performance of the opponent's rating plus this. It is also the widest rating
/// gap that counts.
const MARGIN: f64 = 350.0;
/// If the loser placed fewer stones than this, the winner gains nothing.
const FEWEST_MOVES: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Kyu(u32),
    Dan(u32),
}

impl Rank {
    /// The highest that players may give themselves.
    pub const DECLARABLE: Rank = Rank::Kyu(10);

    /// `15k`, `15kyu`, `2d` or `2dan`.
    pub fn named(word: &str) -> Option<Rank> {
        let (number, unit) = word.split_at(word.find(|c: char| !c.is_ascii_digit())?);
        match (number.parse().ok()?, unit) {
            (number @ 1.., "k" | "kyu") => Some(Rank::Kyu(number)),
            (number @ 1..=9, "d" | "dan") => Some(Rank::Dan(number)),
            _ => None,
        }
    }

    /// The highest rank that a rating has reached.
    pub fn of(rating: u32) -> Rank {
        match rating / 100 {
            hundreds @ ..=20 => Rank::Kyu(21 - hundreds),
            hundreds => Rank::Dan(hundreds - 20),
        }
    }

    pub fn rating(self) -> u32 {
        match self {
            Rank::Kyu(n) => 2100_u32.saturating_sub(n.saturating_mul(100)),
            Rank::Dan(n) => 2000 + 100 * n,
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rank::Kyu(n) => write!(f, "{n} kyu"),
            Rank::Dan(n) => write!(f, "{n} dan"),
        }
    }
}

/// One line of a server's ledger for one rule set. Ratings follow from the lines in order, so
/// removing a game's line corrects every rating that came after it. Stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LedgerLine {
    Set { person: PersonId, rating: u32, by_moderator: bool },
    Game(Finish),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// For each seat, whoever played most of its rounds.
    pub players: ByTeam<Vec<PersonId>>,
    /// `None` is a tie.
    pub winner: Option<Team>,
    /// How many stones the losers placed: the team's total if seats take turns, or else its busiest
    /// seat's.
    pub losers_moves: usize,
    /// For each person, how many rounds they were asked to move in, and how many of those they
    /// missed.
    pub attendance: BTreeMap<PersonId, (u32, u32)>,
    /// A win can't lower a rating, nor a loss raise one. Results from release 0.1 lack this.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_way: bool,
}

impl LedgerLine {
    /// Everyone whose standing this line affects.
    pub fn people(&self) -> BTreeSet<PersonId> {
        match self {
            LedgerLine::Set { person, .. } => [*person].into(),
            LedgerLine::Game(Finish { players, attendance, .. }) => players
                .black
                .iter()
                .chain(&players.white)
                .chain(attendance.keys())
                .copied()
                .collect(),
        }
    }

    /// Updates the standings by this line.
    pub fn apply(&self, standings: &mut BTreeMap<PersonId, Standing>) {
        match self {
            &LedgerLine::Set { person, rating, by_moderator } => {
                let standing = standings.entry(person).or_default();
                (standing.rating, standing.set_by_moderator) = (rating, by_moderator);
                standing.was_set = true;
            }
            LedgerLine::Game(finish) => finish.apply(standings),
        }
    }

    /// The line for a game that has ended.
    pub fn of_game(table: &Table, rounds: &[Resolved]) -> LedgerLine {
        let winner = table.ending().and_then(|ending| ending.winner(table.settings.compensation()));
        let mut attendance = BTreeMap::<PersonId, (u32, u32)>::new();
        // For each seat and person: rounds played, rounds held, and the last of those.
        let mut service = BTreeMap::<(Seat, PersonId), (u32, u32, u32)>::new();
        for entry in &table.roster {
            service.extend(entry.occupant.person().map(|person| ((entry.seat, person), (0, 0, 0))));
        }
        for (round, (seat, person)) in
            rounds.iter().flat_map(|it| it.able().map(move |who| (it, who)))
        {
            let moved = round.move_of(seat).is_some();
            let (asked, missed) = attendance.entry(person).or_default();
            (*asked, *missed) = (*asked + 1, *missed + u32::from(!moved));
            let (played, held, last) = service.entry((seat, person)).or_default();
            (*played, *held, *last) = (*played + u32::from(moved), *held + 1, round.number);
        }
        for &person in rounds.iter().flat_map(|round| &round.skipped_last) {
            let (asked, missed) = attendance.entry(person).or_default();
            (*asked, *missed) = (*asked + 1, *missed + 1);
        }

        let seats =
            |team: Team| table.settings.seats.iter().copied().filter(move |it| it.team() == team);
        let players = ByTeam::from_fn(|team| {
            let owner = |seat: Seat| {
                let occupants = service.iter().filter(|((held, _), _)| *held == seat);
                occupants
                    .min_by_key(|&(_, service)| Reverse(service))
                    .map(|(&(_, person), _)| person)
            };
            seats(team).filter_map(owner).collect()
        });
        // Rounds from an imported record were played elsewhere, and earn nothing here.
        let played_here = || rounds.iter().filter(|round| round.closed.is_some());
        let moves =
            |seat: Seat| played_here().filter_map(|round| round.move_of(seat)?.point()).count();
        let losers = winner.into_iter().flat_map(|team| seats(team.other())).map(moves);
        // Teammates who take turns share one side's moves.
        let losers_moves = if table.settings.rules.takes_turns() {
            losers.sum()
        } else {
            losers.max().unwrap_or(0)
        };
        LedgerLine::Game(Finish { players, winner, losers_moves, attendance, one_way: true })
    }
}

/// One person's rating, results and attendance. Stored as JSON.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub rating: u32,
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    pub rounds: u32,
    pub missed: u32,
    pub set_by_moderator: bool,
    /// The person or a moderator has set the rating, at some time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_set: bool,
}

/// A rating starts at 0, and says little of anyone's strength before this many results.
pub const RESULTS_FOR_A_RANK: u32 = 10;

impl Standing {
    /// `None` while there is too little to go by.
    pub fn rank(self) -> Option<Rank> {
        let is_known = self.was_set || self.wins + self.losses >= RESULTS_FOR_A_RANK;
        is_known.then(|| Rank::of(self.rating))
    }

    pub fn may_declare(self) -> bool {
        self.wins + self.losses == 0 && !self.set_by_moderator
    }
}

impl Finish {
    fn apply(&self, all: &mut BTreeMap<PersonId, Standing>) {
        for (&person, &(asked, missed)) in &self.attendance {
            let standing = all.entry(person).or_default();
            (standing.rounds, standing.missed) =
                (standing.rounds + asked, standing.missed + missed);
        }
        let average = ByTeam::from_fn(|team| {
            let ratings = self.players[team].iter().map(|it| all.get(it).map_or(0, |it| it.rating));
            ratings.map(f64::from).sum::<f64>() / self.players[team].len().max(1) as f64
        });
        let contested = Team::BOTH.iter().all(|&team| !self.players[team].is_empty());
        let lopsided = self.winner.is_some_and(|won| average[won] - average[won.other()] > MARGIN);

        for team in Team::BOTH {
            let mut people = self.players[team].clone();
            people.sort_unstable();
            people.dedup();
            for person in people {
                let standing = all.entry(person).or_default();
                let (old, opponent) = (f64::from(standing.rating), average[team.other()]);
                let new = match self.winner.map(|winner| winner == team) {
                    None => {
                        standing.ties += 1;
                        old
                    }
                    Some(true) => {
                        standing.wins += 1;
                        let earned = self.losers_moves >= FEWEST_MOVES;
                        let new = (8.0 * old + 2.0 * (opponent + MARGIN)) / 10.0;
                        if !earned || (self.one_way && new < old) { old } else { new }
                    }
                    Some(false) => {
                        standing.losses += 1;
                        let upset = average[team] - opponent > MARGIN;
                        let opponent = if upset { opponent.max(old - MARGIN) } else { opponent };
                        let new = (9.0 * old + opponent - MARGIN) / 10.0;
                        if self.one_way { new.min(old) } else { new }
                    }
                };
                if contested && !lopsided {
                    standing.rating = new.round().max(0.0) as u32;
                }
            }
        }
    }
}
