//! Opening the count, playing on from it, and ending the game.

use std::collections::BTreeSet;

use crate::game::{Counting, Ending, Game, Motion, News, Opening, Phase, Table};
use crate::time::{Stamp, Time};
use rules::{Count, Point, Repeat};

impl Table {
    /// The stones that are marked dead, or were agreed to be.
    pub fn dead(&self) -> Vec<Point> {
        match &self.phase {
            Phase::Counting(counting) => counting.dead.iter().copied().collect(),
            Phase::Over(Ending::Count { dead, .. }) => dead.clone(),
            _ => Vec::new(),
        }
    }

    pub fn count_without(&self, dead: &[Point]) -> Count {
        self.position.without(dead.iter().copied()).count()
    }

    /// The ending in which all the marks stand. `agreed` says whether everyone accepted them.
    pub(crate) fn counted_with_marks(&mut self, agreed: bool) -> Ending {
        let dead = [self.dead(), std::mem::take(&mut self.marks_left_out)].concat();
        Ending::Count { count: self.count_without(&dead), dead, agreed }
    }

    /// The ending in which only the `standing` marks count. The others are kept aside, so that a
    /// moderator can still make them stand.
    pub(crate) fn counted_with_only(&mut self, standing: &BTreeSet<Point>) -> Ending {
        let (dead, left_out): (Vec<_>, _) =
            self.dead().into_iter().partition(|it| standing.contains(it));
        self.marks_left_out = left_out;
        Ending::Count { count: self.count_without(&dead), dead, agreed: false }
    }
}

impl Game {
    pub(crate) fn open_counting(&mut self, repeat: Option<Repeat>, from: Time, now: Time) {
        let table = &mut self.table;
        table.apply_changes();
        table.end_of_round();
        table.votes.ballots.retain(|ballot| ballot.motion != Motion::Count);
        table.phase = Phase::Counting(Counting { opened: from, ..Counting::default() });
        table.clock.restart(table.settings.round, table.settings.deadline_from(from), now);
        for motion in Motion::COUNTING {
            table.open_ballot(motion, from.into());
        }
        self.clear_secrets();
        self.announce(News::CountingOpened(repeat));
    }

    pub(crate) fn play_on(&mut self, why: Opening, now: Time) {
        self.table.marks_left_out.clear();
        if self.table.is_at_its_limit() {
            return self.open_counting(None, now, now);
        } else if let Some(turns) = &mut self.table.turns {
            turns.passes = 0;
        }
        self.reopen(why, now);
    }

    /// Ends the game. Pending moves are discarded unseen.
    pub(crate) fn end(&mut self, ending: Ending) {
        self.clear_secrets();
        self.table.phase = Phase::Over(ending.clone());
        self.table.clock.clear_holds();
        (self.table.posts_failing_since, self.table.thread_lost_since) = (None, None);
        self.refund_vacations(self.table.as_of);
        self.clear_votes(Stamp::default());
        self.announce(News::Ended(ending));
    }
}
