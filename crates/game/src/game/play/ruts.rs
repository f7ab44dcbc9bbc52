//! Notices an exchange that some seats keep repeating while the rest play on. The whole position
//! never comes back then, so the rule of repetition doesn't end it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{Resolved, Table};
use rules::Point;

/// A rut is pointed out when it has come up this often.
const TIMES_TO_TELL: u32 = 3;
/// A ko's point is played in every second round.
const LONGEST_GAP: u32 = 2;

/// A point whose stones keep being played and captured.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rut {
    point: Point,
    times: u32,
    last_round: u32,
}

impl Table {
    /// Returns the points to mention after `round`, which followed `last`.
    pub(super) fn note_ruts(&mut self, round: &Resolved, last: Option<&Resolved>) -> Vec<Point> {
        if self.is_crowd() {
            return Vec::new();
        }
        let removed = [Some(round), last].into_iter().flatten().flat_map(|it| &it.outcome.removed);
        let emptied = BTreeSet::from_iter(removed.map(|stone| stone.point));
        let played = BTreeSet::from_iter(round.moves.iter().filter_map(|(_, play)| play.point()));
        let mut stuck = Vec::new();
        for point in &played & &emptied {
            let earlier = self.ruts.extract_if(.., |rut| rut.point == point).next();
            let times = earlier.map_or(1, |rut| rut.times + 1);
            self.ruts.push(Rut { point, times, last_round: round.number });
            stuck.extend((times == TIMES_TO_TELL).then_some(point));
        }
        self.ruts.retain(|rut| round.number - rut.last_round < LONGEST_GAP);
        // A ko has two points, and is pointed out once.
        let is_told = |point: Point| {
            self.ruts.iter().any(|it| {
                it.times >= TIMES_TO_TELL
                    && it.last_round < round.number
                    && self.settings.size.neighbours(point).any(|next| next == it.point)
            })
        };
        stuck.retain(|&point| !is_told(point));
        stuck
    }
}
