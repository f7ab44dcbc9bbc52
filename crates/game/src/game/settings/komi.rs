//! Komi and handicap compensation: the points that are added to White's count.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use rules::{ByTeam, Count, Team};

/// Points added to White.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Komi {
    pub(crate) halves: i32,
}

impl Komi {
    pub fn named(points: &str) -> Option<Komi> {
        Komi::of(points.trim().parse().ok()?)
    }

    pub fn of(points: f64) -> Option<Komi> {
        let halves = points * 2.0;
        (points.abs() <= 625.0 && halves.fract() == 0.0).then_some(Komi { halves: halves as i32 })
    }

    /// Exact, as an `f64` holds halves without rounding.
    pub fn points(self) -> f64 {
        f64::from(self.halves) / 2.0
    }
}

/// All that is added to White's count: the komi, and a point for each of Black's handicap stones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Compensation {
    pub komi: Komi,
    pub handicap: u8,
}

impl Compensation {
    pub fn points(self) -> f64 {
        self.komi.points() + f64::from(self.handicap)
    }

    /// Each team's points, with this added to White's.
    pub fn totals(self, count: &Count) -> ByTeam<f64> {
        let mut totals = ByTeam::from_fn(|team| f64::from(count.teams[team].points()));
        totals.white += self.points();
        totals
    }

    /// More points win; equal is a tie.
    pub fn leader(self, count: &Count) -> Option<Team> {
        let totals = self.totals(count);
        match totals.black.total_cmp(&totals.white) {
            Ordering::Greater => Some(Team::Black),
            Ordering::Less => Some(Team::White),
            Ordering::Equal => None,
        }
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}
