use std::collections::BTreeSet;

use super::{Counting, Ending, Game, Input, Motion, News, Opening, Phase, Refusal, Stage, Table};
use crate::rules::{Count, Point, Repeat};
use crate::time::{Stamp, Time};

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

    pub(super) fn counted_without(&self, dead: Vec<Point>) -> Ending {
        Ending::Count { count: self.count_without(&dead), dead, agreed: true }
    }

    /// A chain of plain stones lives or dies whole. Fractional chains overlap, so each stone is named.
    fn marked_with(&self, point: Point) -> Vec<Point> {
        let colour = self.position.at(point).iter().next();
        match colour.and_then(|colour| self.position.chain(point, colour)) {
            Some(chain) if !self.settings.has_second_colours() => chain.stones,
            _ => vec![point],
        }
    }

    /// Marks that not everyone accepted are dropped.
    pub(super) fn counted_as_it_stands(&self) -> Ending {
        Ending::Count { count: self.position.count(), dead: Vec::new(), agreed: false }
    }
}

impl Game {
    pub(super) fn open_counting(&mut self, repeat: Option<Repeat>, from: Time, now: Time) {
        let table = &mut self.table;
        table.phase = Phase::Counting(Counting { dead: BTreeSet::new(), opened: from });
        table.clock.restart(table.settings.round, table.settings.deadline_from(from), now);
        for motion in Motion::COUNTING {
            table.open_ballot(motion, from.into());
        }
        self.pending.clear();
        self.announce(News::CountingOpened(repeat));
    }

    /// Changing a mark clears the acceptances, which are for one exact set of marks.
    pub(super) fn mark(
        &mut self,
        dead: bool,
        points: &[Point],
        input: &Input,
    ) -> Result<(), Refusal> {
        let table = &mut self.table;
        table.require(&[Stage::Counting])?;
        if !(input.moderator && table.awaits_referee()) {
            table.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        }
        table.check_in_time(input)?;
        if let Some(&empty) = points.iter().find(|&&point| table.position.at(point).is_empty()) {
            return Err(Refusal::NoStone(empty));
        }
        let mut points: Vec<Point> = points.iter().flat_map(|&it| table.marked_with(it)).collect();
        let Phase::Counting(counting) = &mut table.phase else { return Ok(()) };
        if input.sent.time < counting.opened {
            return Err(Refusal::VoteOutdated);
        }
        let marks = &mut counting.dead;
        points.retain(|&point| if dead { marks.insert(point) } else { marks.remove(&point) });
        if points.is_empty() {
            return Err(Refusal::MarksUnchanged { dead });
        }
        let cleared = table.open_ballot(Motion::Accept, input.sent);
        self.announce(News::Marked { person: input.person, dead, points, cleared });
        Ok(())
    }

    pub(super) fn play_on(&mut self, why: Opening, now: Time) {
        if self.table.is_at_its_limit() {
            return self.open_counting(None, now, now);
        } else if let Some(turns) = &mut self.table.turns {
            turns.passes = 0;
        }
        self.reopen(why, now);
    }

    /// Pending moves are discarded unseen.
    pub(super) fn end(&mut self, ending: Ending) {
        self.pending.clear();
        self.table.phase = Phase::Over(ending.clone());
        self.table.clock.clear_holds();
        self.table.unheard_since = None;
        self.refund_vacations(self.table.as_of);
        self.clear_votes(Stamp::default());
        self.announce(News::Ended(ending));
    }
}
